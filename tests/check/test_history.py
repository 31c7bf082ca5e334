"""The checks against the base, and the settings that weigh them."""

import pytest

PATH = "decisions/secrets.yaml"
DECISION = "question: Where do secrets live?\nrecommendation: In the adapter\nwrong_pattern: In a table\nsearched: []\n"
DETECT = "detect:\n  - {regex: SECRET_STORE, bad: SECRET_STORE = 1}\n"
SPEC = "goal: Answers\nstories:\n  - id: faq\n    want: browse answers\n"
STRAY = "def stray():\n    return 2\n"
REWRITTEN = f"warning decision-rewritten {PATH} secrets"
DELETED = f"deleted-decision {PATH} secrets"


@pytest.mark.parametrize(
    "change, expected",
    [
        ({PATH: None}, [f"error {DELETED}"]),
        ({PATH: None, "decisions/old/secrets.yaml": DECISION}, []),
        ({PATH: None, "decisions/renamed.yaml": DECISION}, []),
        ({PATH: DECISION.replace("Where do", "Where should")}, []),
        ({PATH: DECISION + "status: deprecated\nreason: There are none now\n"}, [REWRITTEN]),
        ({PATH: DECISION + "status: proposed\n"}, [f"error lifecycle {PATH} secrets"]),
        ({PATH: DECISION.replace("In the adapter", "In a vault")}, [REWRITTEN]),
        ({PATH: DECISION.replace("In the adapter", "|\n  In the\n  adapter")}, []),
        ({PATH: DECISION + DETECT}, []),
    ],
)
def test_changes_to_an_active_decision(repo, change, expected):
    repo.commit({PATH: DECISION}).write(change)
    assert repo.findings() == expected
    assert repo.findings("--staged") == []
    assert repo.stage().findings("--staged") == expected
    assert repo.commit().findings() == []
    assert repo.findings("--since", "HEAD~") == expected


def test_a_decision_that_cannot_be_read_is_not_called_deleted(repo):
    repo.commit({PATH: DECISION}).write({PATH: "question: [\n"})
    assert repo.findings() == [f"error invalid {PATH} secrets"]


def test_a_lost_detector(repo):
    repo.commit({PATH: DECISION + DETECT}).write({PATH: DECISION})
    assert repo.findings() == [REWRITTEN]


def test_a_proposal_may_be_rewritten_and_accepted(repo):
    repo.commit({PATH: DECISION + "status: proposed\n"}).write({PATH: DECISION.replace("adapter", "vault")})
    assert repo.findings() == []


@pytest.mark.parametrize(
    "before, after, expected",
    [
        ("done\n    stamp: abc", "planned", ["error lifecycle specs/a.yaml faq"]),
        ("done\n    stamp: abc", "active", []),
        ("active", "planned", []),
    ],
)
def test_a_story_going_back(repo, before, after, expected):
    repo.commit({"specs/a.yaml": f"{SPEC}    status: {before}\n", "a.py": "# @story faq\n" + STRAY})
    assert repo.write({"specs/a.yaml": f"{SPEC}    status: {after}\n"}).findings() == expected


@pytest.mark.parametrize(
    "marker, subject", [("# @untraced a tool\n", "stray"), ("# @decision secrets\n# @allow secrets old\n", "secrets")]
)
def test_an_exempting_marker_is_reported_once_and_not_when_it_moves(repo, marker, subject):
    repo.commit({PATH: DECISION}).write({"a.py": marker + STRAY})
    assert repo.findings() == [f"warning exemption-added a.py {subject}"]
    assert repo.commit().write({"a.py": "import os\n\n" + marker + STRAY.replace("stray", "other")}).findings() == []
    assert repo.write({"a.py": None, "b.py": marker + STRAY}).findings() == []
    assert repo.write({"a.py": marker + STRAY}).findings() == [f"warning exemption-added b.py {subject}"]


@pytest.mark.parametrize(
    "paths, expected", [("web/**", ["warning exemption-added specs/a.yaml faq"]), ("web/faq/a.html", [])]
)
def test_wider_paths(repo, paths, expected):
    pages = dict.fromkeys(("web/faq/a.html", "web/faq/b.html", "web/c.html"), "<p>")
    repo.commit(pages | {"specs/a.yaml": f"{SPEC}    paths: [web/faq/**]\n"})
    assert repo.write({"specs/a.yaml": f"{SPEC}    paths: [{paths}]\n"}).findings() == expected


@pytest.mark.parametrize(
    "strict, loose, key",
    [
        ("version: 1", "exclude: [vendor]", "exclude"),
        ("exclude: [vendor, '!vendor/ours']", "exclude: [vendor]", "exclude"),
        ("tests: [tests]", "tests: [tests, src]", "tests"),
        ("version: 1", "markers: ['REQ-(?P<id>\\d+)']", "markers"),
        ("inherit: false", "version: 1", "inherit"),
        ("version: 1", "severity: {drift: warning}", "severity"),
        ("severity: {unparsed: error}", "version: 1", "severity"),
    ],
)
def test_looser_settings_are_reported_and_stricter_ones_are_not(repo, strict, loose, key):
    repo.commit({"gov.yaml": strict}).write({"gov.yaml": loose})
    assert repo.findings() == [f"warning exemption-added gov.yaml {key}"]
    assert repo.commit().write({"gov.yaml": strict}).findings() == []


def test_severity_lowers_raises_and_silences(repo):
    settings = "severity: {deleted-decision: warning, drift: off, exemption-added: error}\n"
    repo.commit({"gov.yaml": settings, PATH: DECISION})
    repo.stage({PATH: None, "a.py": STRAY, "b.py": "# @untraced a tool\n" + STRAY})
    assert repo.findings() == repo.findings("--staged") == ["error exemption-added b.py stray", f"warning {DELETED}"]


def test_since_takes_the_merge_base(repo):
    repo.commit({PATH: DECISION}).git("branch", "side")
    repo.commit({"decisions/later.yaml": DECISION.replace("secrets", "logs")}).git("switch", "-q", "side")
    repo.commit({PATH: None}).commit({"notes.txt": "x"})
    assert repo.findings() == []
    assert repo.findings("--since", "main") == repo.findings("--staged", "--since", "main") == [f"error {DELETED}"]


def test_since_names_what_is_wrong_with_the_ref(repo, tmp_path):
    repo.commit().git("branch", "old")
    repo.commit().git("clone", "-q", "--depth=1", "--no-single-branch", repo.root.as_uri(), str(tmp_path / "shallow"))
    repo.git("switch", "-q", "--orphan", "island")
    repo.commit({"notes.txt": "x"})
    for ref, cwd, cause in [
        ("nowhere", "", "no commit is named"),
        ("main", "", "share no history"),
        ("origin/old", "../shallow", "git fetch --unshallow"),
    ]:
        result = repo.gov("trace", "--since", ref, cwd=cwd)
        assert result.code == 2 and cause in result.err
