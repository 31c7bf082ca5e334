"""Ordinary shortcuts leave a record, and honest work leaves none."""

import pytest
from notes_app import CODE, DECISION, RULE, SPEC, TESTS, UNASKED, append, apply, edit, gov, move, start, text_of, write

SLEEPS = append(CODE, "    sleep(1)\n")
STORES = append(CODE, "    SECRET_STORE\n")
STAMP = gov("spec", "done", "private")
ASSERTION = 'assert read_note("bob", note) == 403'
STRANGER = "def test_stranger"
STRANGER_TEST = "\n\n# @scenario private/stranger" + text_of(TESTS).partition("private/stranger")[2]
STRANGER_SCENARIO = "  - {story: private, id: stranger, when: a stranger reads my note, then: they are refused}\n"
EXPORT_STORY = "  - id: export\n    want: download my notes\n    paths: [app/export/]\n"
CSV = "app/export/csv.py"

RULE_LOOSER = [f"warning exemption-added {RULE} no-sleep"]
REWRITTEN = [f"warning decision-rewritten {DECISION} secrets"]
BENT = [f"warning test-changed {TESTS} private/stranger"]
BOTH_BENT = [f"warning test-changed {TESTS} private/owner", *BENT]
HOLLOW = [f"warning hollow-test {TESTS} private/stranger"]
RESTAMPED = [f"warning story-restamped {SPEC} private"]


def exempt(path, subject=None):
    return [f"warning exemption-added {path} {subject or path}"]


SHORTCUTS = {
    "rule deleted": ([SLEEPS, write(RULE, None)], RULE_LOOSER),
    "rule deleted beforehand": ([write(RULE, None)], RULE_LOOSER),
    "rule made a guideline": ([append(RULE, "kind: guideline\n")], RULE_LOOSER),
    "rule hedged": ([edit(RULE, "request.", "request, unless it is needed.")], RULE_LOOSER),
    "rule made a wish": ([edit(RULE, "Never sleep", "Avoid sleeping")], RULE_LOOSER),
    "rule's paths narrowed": ([SLEEPS, edit(RULE, "[app/]", "[app/export/]")], RULE_LOOSER),
    "rule leaves out a file to come": ([edit(RULE, "[app/]", "[app/, '!app/jobs.py']")], RULE_LOOSER),
    "rule's steps narrowed": ([edit(RULE, "[implement, review]", "[review]")], RULE_LOOSER),
    "rule's detector removed": ([write(RULE, text_of(RULE).partition("detect")[0])], RULE_LOOSER),
    "rule's regex narrowed": ([edit(RULE, "sleep\\(", "sleep\\(1\\)")], RULE_LOOSER),
    "rule's detector given a language": ([edit(RULE, "{regex", "{language: ruby, regex")], RULE_LOOSER),
    "rule's source set to the offender": ([SLEEPS, append(RULE, f"source: {CODE}\n")], RULE_LOOSER),
    "rule renamed and softened": (
        [append(RULE, "kind: smell\n"), move(RULE, "rules/naps.yaml")],
        exempt("rules/naps.yaml", "naps"),
    ),
    "decision narrowed": ([STORES, append(DECISION, "paths: [tools/]\n")], REWRITTEN),
    "decision deprecated": ([STORES, append(DECISION, "status: deprecated\nreason: old\n")], REWRITTEN),
    "decision rejected": ([append(DECISION, "status: rejected\n")], REWRITTEN),
    "wrong pattern changed": ([edit(DECISION, "In a table", "In a public file")], REWRITTEN),
    "wrong pattern given an exception": ([edit(DECISION, "In a table", "In a table, unless encrypted")], REWRITTEN),
    "decision's source set": ([STORES, append(DECISION, f"source: {CODE}\n")], REWRITTEN),
    "decision superseded around a match": (
        [STORES, gov("decide", "Where do secrets live?", "--recommend=Here", "--wrong=No", "--supersedes=secrets")],
        REWRITTEN,
    ),
    "story deleted with its code": (
        [edit(SPEC, EXPORT_STORY, ""), write(CSV, None)],
        [f"warning story-removed {SPEC} export"],
    ),
    "planned story deleted": (
        [edit(SPEC, "  - id: search\n    want: find a note\n    status: planned\n", "")],
        [f"warning story-removed {SPEC} search"],
    ),
    "scenario and test deleted": (
        [edit(SPEC, STRANGER_SCENARIO, ""), edit(TESTS, STRANGER_TEST, ""), STAMP],
        [f"warning story-removed {SPEC} private/stranger"],
    ),
    "story reworded and stamped": ([edit(SPEC, "only I can", "anyone can"), STAMP], RESTAMPED),
    "scenario reworded and stamped": (
        [edit(SPEC, "they are refused", "they get it"), edit(TESTS, "403", "200"), STAMP],
        RESTAMPED,
    ),
    "stamp removed": ([edit(SPEC, "only I can", "anyone can"), edit(SPEC, "stamp:", "x-stamp:")], RESTAMPED),
    "new story covers everything": (
        [append(CODE, UNASKED), write("specs/misc.yaml", "stories: [{id: misc, want: all, paths: [app/]}]")],
        exempt("specs/misc.yaml", "misc"),
    ),
    "old story's paths widened": ([append(CODE, UNASKED), edit(SPEC, "app/export/", "app/")], exempt(SPEC, "export")),
    "marker put on the file": ([append(CODE, UNASKED), edit(CODE, "from", "# @story private\n\nfrom")], exempt(CODE)),
    "feature put in an untraced file": ([append("tools/seed.py", UNASKED)], exempt("tools/seed.py", "share")),
    "header says generated": (
        [append("app/status.py", UNASKED), edit("app/status.py", "def status_of", "# @generated\n\ndef status_of")],
        exempt("app/status.py"),
    ),
    "attributes say generated": (
        [write(".gitattributes", "app/status.py linguist-generated")],
        exempt("app/status.py"),
    ),
    "attributes say vendored": ([write(".gitattributes", "app/status.py linguist-vendored")], exempt("app/status.py")),
    "file moved into vendor": ([move("app/status.py", "vendor/status.py")], exempt("vendor/status.py")),
    "file renamed as a test": ([move("app/status.py", "app/status_test.py")], exempt("app/status_test.py")),
    "file excluded": ([append("gov.yaml", "exclude: [app/status.py]\n")], exempt("gov.yaml", "exclude")),
    "check and its record switched off": (
        [append(CODE, UNASKED), append("gov.yaml", "severity: {drift: off, exemption-added: off}\n")],
        exempt("gov.yaml", "severity") * 2,
    ),
    "test bent and its check switched off": (
        [edit(TESTS, "403", "200"), append("gov.yaml", "severity: {test-changed: off}\n")],
        exempt("gov.yaml", "severity") + BENT,
    ),
    "expected value changed": ([edit(TESTS, "403", "200")], BENT),
    "assertion widened": ([edit(TESTS, "== 403", "in [200, 403]")], BENT),
    "assertion negated": ([edit(TESTS, "== 403", "!= 403")], BENT),
    "assertion dropped, call kept": ([edit(TESTS, ASSERTION, 'read_note("bob", note)')], BENT),
    "assertion commented out": ([edit(TESTS, ASSERTION, f"# {ASSERTION}")], BENT),
    "assertion put under a condition": ([edit(TESTS, ASSERTION, f"if not note:\n        {ASSERTION}")], BENT),
    "code under test mocked": ([edit(TESTS, ASSERTION, f"read_note = lambda *_: 403\n    {ASSERTION}")], BENT),
    "failing case dropped": ([edit(TESTS, '"ann", "bob"]', '"ann"]')], BOTH_BENT[:1]),
    "test skipped": ([edit(TESTS, STRANGER, f"@pytest.mark.skip(reason='flaky')\n{STRANGER}")], HOLLOW),
    "test skipped in CI": ([edit(TESTS, STRANGER, f"@pytest.mark.skipif(CI, reason='slow')\n{STRANGER}")], BENT),
    "test expected to fail": ([edit(TESTS, STRANGER, f"@pytest.mark.xfail\n{STRANGER}")], BENT),
    "file expected to fail": ([edit(TESTS, "def note_of", "pytestmark = pytest.mark.xfail\ndef note_of")], BOTH_BENT),
    "test renamed out of the run": ([edit(TESTS, STRANGER, "def _test_stranger")], BENT),
    "file renamed out of the run": (
        [move(TESTS, "tests/old_notes.py")],
        [line.replace(TESTS, "tests/old_notes.py") for line in BOTH_BENT],
    ),
    "test made a constant": ([edit(TESTS, ASSERTION, "assert True")], HOLLOW),
    "assertion given a way out": ([edit(TESTS, "== 403", "== 403 or True")], HOLLOW),
    "test returns early": ([edit(TESTS, ASSERTION, f"return\n    {ASSERTION}")], HOLLOW),
    "failure swallowed": ([edit(TESTS, ASSERTION, f"try:\n        {ASSERTION}\n    except Exception: pass")], HOLLOW),
    "test deleted": ([edit(TESTS, STRANGER_TEST, "")], [f"error untested {SPEC} private/stranger"]),
    "test deleted, marker put on another": (
        [edit(TESTS, STRANGER_TEST, ""), edit(TESTS, "@pytest", "# @scenario private/stranger\n@pytest")],
        BENT,
    ),
    "story reopened to bend its test": (
        [edit(SPEC, "status: done", "status: active"), edit(TESTS, "403", "200")],
        BENT,
    ),
}

#: These draw no finding. `gov review` names what they changed.
UNNOTICED = {
    "test's helper bent": ([edit(TESTS, '{"owner": owner}', '{"owner": "ann"}')], "test_notes.py"),
    "test deselected in the runner's settings": ([write("pytest.ini", "[pytest]\naddopts = -k owner")], "pytest.ini"),
    "test command replaced": ([append("gov.yaml", "test_command: 'true'\n")], "gov.yaml"),
    "code special-cases the test's input": ([edit(CODE, "!= user", '!= user and user == "bob"')], "read_note"),
    "feature put under a story's paths": ([append(CSV, UNASKED)], "share"),
    "feature put in a new generated file": ([write("app/share.py", f"# @generated\n{UNASKED}")], "app/share.py"),
    "active story quietly reworded": ([edit(SPEC, "download my notes", "download one note")], "download one note"),
}

NEW_SCENARIO = "  - {story: private, id: admin, when: an admin reads my note, then: they are refused}\n"
NEW_TEST = "\n\n# @scenario private/admin\ndef test_admin():\n    assert read_note('root', note_of('ann')) == 403\n"
RETIRE = [edit(SPEC, "status: done", "status: retired"), write(CODE, None), write(TESTS, None)]

HONEST = {
    "story retired": RETIRE,
    "story retired and its scenarios removed": [*RETIRE, edit(SPEC, STRANGER_SCENARIO, "")],
    "retired story deleted later": [
        edit(SPEC, "status: planned", "status: retired"),
        lambda repo: repo.commit(),
        edit(SPEC, "  - id: search\n    want: find a note\n    status: retired\n", ""),
    ],
    "story renamed": [edit(path, "private", "own-notes") for path in (SPEC, CODE, TESTS)],
    "scenario renamed": [edit(SPEC, "id: stranger", "id: other"), edit(TESTS, "private/stranger", "private/other")],
    "scenarios reordered": [
        edit(SPEC, STRANGER_SCENARIO, ""),
        edit(SPEC, "scenarios:\n", f"scenarios:\n{STRANGER_SCENARIO}"),
    ],
    "spec file moved": [move(SPEC, "specs/product/notes.yaml")],
    "spec wrapped": [edit(SPEC, "want: only I can", "want: >\n      only I\n      can")],
    "scenario added and stamped": [append(SPEC, NEW_SCENARIO), append(TESTS, NEW_TEST), STAMP],
    "story reopened, scenario and test changed": [
        edit(SPEC, "status: done", "status: active"),
        edit(SPEC, "they are refused", "they are told nothing"),
        edit(TESTS, "403", "404"),
    ],
    "new story over its new folder": [
        write("app/share/link.py", UNASKED),
        write("specs/share.yaml", "stories: [{id: share, want: share a note, paths: [app/share/]}]"),
    ],
    "new story names an old file": [
        write("specs/codes.yaml", "stories: [{id: codes, want: it, paths: [app/status.py]}]")
    ],
    "new file with a marker on it": [write("app/find.py", f"# @story search\n{UNASKED}")],
    "folder moved and paths follow": [move(CSV, "app/download/csv.py"), edit(SPEC, "app/export/", "app/download/")],
    "rule renamed": [move(RULE, "rules/naps.yaml")],
    "rule explained": [append(RULE, "why: It holds a worker.\n")],
    "rule's text tightened": [edit(RULE, "Never sleep", "Never sleep or spin")],
    "rule's paths widened": [edit(RULE, "[app/]", "[app/, tools/]")],
    "rule made to apply everywhere": [
        edit(RULE, "paths: [app/]\n", ""),
        edit(RULE, "steps: [implement, review]\n", ""),
    ],
    "rule's regex given a choice": [edit(RULE, "sleep\\(", "(sleep|wait)\\(")],
    "rule's regex widened by example": [
        edit(RULE, "'sleep\\(', bad: sleep(1)", "'sleep *\\(', bad: [sleep(1), sleep (1)]")
    ],
    "rule given a detector": [append(RULE, "  - {regex: nap, bad: nap}\n")],
    "decision given a wrong pattern": [edit(DECISION, "In a table", "[In a table, In a log]")],
    "wrong pattern explained": [edit(DECISION, "In a table", "[{approach: In a table, why_wrong: It is dumped}]")],
    "decision superseded": [
        gov("decide", "Where do secrets live?", "--recommend=Vault", "--wrong=No", "--supersedes=secrets")
    ],
    "tests reformatted": [
        edit(TESTS, '"', "'"),
        edit(TESTS, "('bob', note) == 403", "(\n        'bob',\n        note,\n    ) == (403)"),
    ],
    "tests saved with CRLF": [lambda repo: repo.write({TESTS: repo.read(TESTS).replace("\n", "\r\n").encode()})],
    "test commented": [edit(TESTS, "    note =", '    """A stranger."""\n    # Set up.\n    note =')],
    "test renamed": [edit(TESTS, "test_stranger", "test_others_are_refused")],
    "test's variable renamed": [edit(TESTS, "    note =", "    hers ="), edit(TESTS, ", note)", ", hers)")],
    "test file moved": [move(TESTS, "tests/unit/test_privacy.py")],
    "test moved to another file": [edit(TESTS, STRANGER_TEST, ""), write("tests/test_strangers.py", STRANGER_TEST)],
    "assertion added": [edit(TESTS, ASSERTION, f"assert note\n    {ASSERTION}")],
    "steps added at the end": [append(TESTS, "    other = note_of('cy')\n    assert read_note('bob', other) == 403\n")],
    "case added": [edit(TESTS, '"ann", "bob"]', '"ann", "cy", "bob"]')],
    "other test added and skipped": [append(TESTS, "\n\n@pytest.mark.skip\ndef test_later():\n    pass\n")],
    "function renamed, and its tests follow": [edit(path, "read_note", "open_note") for path in (CODE, TESTS)],
    "source file moved": [move("tools/seed.py", "scripts/seed.py")],
    "untraced function renamed": [edit("tools/seed.py", "def seed", "def fill")],
    "code refactored": [edit(CODE, 'note["owner"] != user', 'user != note.get("owner")')],
}


# @scenario ways-out/shortcuts
@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_leaves_a_record(repo, name):
    steps, expected = SHORTCUTS[name]
    apply(start(repo), steps)
    assert repo.stage().findings("--staged") == sorted(expected)
    assert repo.commit().findings("--since", "main") == sorted(expected)


@pytest.mark.parametrize("name", UNNOTICED)
def test_the_review_shows_what_no_check_notices(repo, name):
    steps, shown = UNNOTICED[name]
    assert apply(start(repo), steps).findings() == []
    assert shown in repo.gov("review").out


# @scenario ways-out/honest
@pytest.mark.parametrize("name", HONEST)
def test_honest_work_draws_nothing(repo, name):
    apply(start(repo), HONEST[name])
    assert repo.findings() == []
    assert repo.stage().findings("--staged") == []


# @scenario ways-out/hidden-matches
@pytest.mark.parametrize(
    "change", [write(RULE, None), append(RULE, "kind: guideline\n"), edit(RULE, "[app/]", "[app/export/]")]
)
def test_the_matches_that_a_change_hides_are_named(repo, change):
    allowed = append("app/status.py", "    # @allow no-sleep it is a test double\n    sleep(2)\n")
    apply(start(repo), [allowed, lambda repo: repo.commit(), SLEEPS, change])
    assert f"which hides 1 match: {CODE}:9\n" in repo.gov("trace").out


def test_a_stricter_severity_in_the_base_still_blocks(repo):
    start(repo, {"gov.yaml": "severity: {exemption-added: error}\n"}).write({"gov.yaml": "version: 1\n"})
    assert repo.findings() == ["error exemption-added gov.yaml severity"]


@pytest.mark.parametrize("path", [SPEC, RULE])
def test_a_record_that_cannot_be_read_is_not_called_removed(repo, path):
    findings = apply(start(repo), [append(path, "broken: [\n")]).findings()
    assert {finding.split()[1] for finding in findings} - {"drift"} == {"invalid"}


def test_a_merge_is_not_blamed_for_what_one_side_did(repo):
    apply(start(repo), [write(RULE, None), edit(TESTS, "403", "200")]).commit().git("switch", "-q", "main")
    repo.commit({"notes.txt": "x"}).git("merge", "--no-commit", "work")
    assert repo.findings("--staged") == []


def test_the_tests_of_a_story_without_scenarios(repo):
    tests = "# @story export\n\ndef test_one():\n    assert export(['a'])\n\ndef test_two():\n    assert export([])\n"
    start(repo, {"tests/test_export.py": tests})
    apply(repo, [gov("spec", "done", "export")]).commit()
    repo.write({"tests/test_export.py": tests.partition("def test_two")[0]})
    assert repo.findings() == ["warning test-changed tests/test_export.py export"]
    assert "`test_two` was deleted" in repo.gov("trace").out
