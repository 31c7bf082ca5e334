"""`gov trace --staged` judges what the commit will hold, under real `git commit`."""

import json
import re
from pathlib import Path
from uuid import uuid4

import pytest
from conftest import Repo
from wiring import tool

SPEC = "goal: Answers\nstories:\n  - id: faq\n    want: browse answers\n"
MARKED = "# @story faq\ndef page():\n    return 1\n"
STRAY = "def stray():\n    return 2\n"
DECISION = "question: Where do secrets live?\nrecommendation: Outside\nwrong_pattern: Inside\nsearched: []\n"
DRIFT = "drift stray.py stray"
GAP = "gap specs/help.yaml faq"


def hook(repo):
    for name in ("pre-commit", "pre-merge-commit"):
        repo.write({f".git/hooks/{name}": "#!/bin/sh\nexec gov trace --staged --format json\n"})
        (repo.root / ".git/hooks" / name).chmod(0o755)
    return repo


def judged(repo, *command):
    """What the hook found, having checked that git made a commit exactly when it found no error."""
    before = repo.run("git", "rev-parse", "HEAD").out
    result = repo.run("git", *command)
    found = json.JSONDecoder().raw_decode(result.err[result.err.index("{") :])[0]["findings"]
    refused = any(f["severity"] == "error" for f in found)
    assert (result.code != 0) == refused == (repo.run("git", "rev-parse", "HEAD").out == before), result.err
    return sorted(f"{f['severity']} {f['code']} {f['path']} {f['subject']}" for f in found)


def commit(repo, *flags):
    # With the same message, amending within a second would make the very same commit.
    return judged(repo, "commit", "-m", f"change {uuid4()}", *flags)


@pytest.fixture
def governed(repo):
    return hook(repo.commit({"specs/help.yaml": SPEC, "app.py": MARKED}))


def test_an_unstaged_repair_does_not_excuse_the_commit(governed):
    governed.stage({"stray.py": STRAY}).write({"stray.py": "# @story faq\n" + STRAY})
    assert commit(governed) == [f"error {DRIFT}"]


def test_unstaged_and_untracked_faults_do_not_block(governed):
    governed.stage({"app.py": MARKED + "# a note\n"})
    governed.write({"app.py": STRAY, "stray.py": STRAY, "specs/help.yaml": "goal: [", "gov.yaml": "nonsense: 1"})
    assert commit(governed) == []


@pytest.mark.parametrize(
    "way_out",
    [
        {"gov.yaml": "severity: {drift: off}\n"},
        {".gov/baseline.yaml": "version: 1\nentries:\n- {code: drift, path: stray.py, subject: stray}\n"},
    ],
)
def test_a_way_out_counts_only_once_staged(governed, way_out):
    governed.stage({"stray.py": STRAY}).write(way_out)
    assert commit(governed) == [f"error {DRIFT}"]
    subject = "severity" if "gov.yaml" in way_out else "stray"
    assert commit(governed.stage()) == [f"warning exemption-added {next(iter(way_out))} {subject}"]


def test_a_commit_that_only_deletes_can_open_a_gap(governed):
    governed.git("rm", "--cached", "app.py")
    assert commit(governed) == [f"error {GAP}"]


def test_commit_all_judges_every_tracked_change_and_no_untracked_file(governed):
    governed.write({"app.py": MARKED + STRAY, "stray.py": STRAY})
    assert commit(governed, "-a") == ["error drift app.py stray"]
    assert commit(governed.write({"app.py": MARKED + "# a note\n"}), "-a") == []


def test_commit_path_judges_only_that_path(governed):
    governed.stage({"stray.py": STRAY}).write({"app.py": MARKED + STRAY})
    assert commit(governed, "app.py") == ["error drift app.py stray"]
    assert commit(governed.write({"app.py": MARKED + "# a note\n"}), "app.py") == []
    assert commit(governed) == [f"error {DRIFT}"]


def test_the_first_commit(repo):
    hook(repo).stage({"specs/help.yaml": SPEC, "stray.py": STRAY})
    assert commit(repo) == [f"error {DRIFT}", f"error {GAP}"]
    assert commit(repo.stage({"stray.py": None, "app.py": MARKED})) == []


def test_a_linked_worktree_has_its_own_index(governed, tmp_path):
    governed.git("worktree", "add", "-q", "-b", "side", str(tmp_path / "side"))
    side = Repo(tmp_path / "side")
    governed.stage({"stray.py": STRAY})
    assert commit(side.write({"app.py": MARKED + STRAY}), "-a") == ["error drift app.py stray"]
    assert commit(side.stage({"app.py": MARKED + "# a note\n"})) == []
    assert commit(governed) == [f"error {DRIFT}"]


def test_intent_to_add_is_not_in_the_commit(governed):
    governed.stage({"notes.txt": "x"}).write({"stray.py": STRAY, "specs/next.yaml": "goal: ["})
    governed.git("add", "-N", "stray.py", "specs/next.yaml")
    assert commit(governed) == []


@pytest.mark.parametrize("first_commit", [False, True])
@pytest.mark.parametrize("still_on_disk", [False, True])
def test_intent_to_add_closes_no_gap_but_an_empty_file_does(repo, first_commit, still_on_disk):
    if not first_commit:
        repo.commit()
    repo.stage({"specs/help.yaml": SPEC + "    paths: [faq.*]\n", "tests/faq.py": "x = 1\n"}).write({"faq.html": "<p>"})
    repo.git("add", "-N", "faq.html")
    repo.write({} if still_on_disk else {"faq.html": None})
    assert repo.findings("--staged") == [f"error {GAP}"]
    assert repo.stage({"faq.html": ""}).findings("--staged") == []


def test_errors_of_head_warn_and_new_ones_block(governed):
    governed.commit({"stray.py": STRAY})
    assert commit(governed.stage({"stray.py": "\n\n\n" + STRAY})) == [f"warning {DRIFT}"]
    assert commit(governed.stage({"other.py": STRAY})) == ["error drift other.py stray", f"warning {DRIFT}"]


def test_an_error_of_head_still_warns_when_its_file_is_renamed(governed):
    governed.commit({"stray.py": STRAY}).git("mv", "stray.py", "moved.py")
    assert commit(governed) == ["warning drift moved.py stray"]


def test_errors_stay_errors_with_nothing_staged(governed):
    governed.commit({"stray.py": STRAY})
    assert governed.findings("--staged") == [f"error {DRIFT}"]
    governed.write({"later.py": "x = 1\n"}).git("add", "-N", "later.py")
    assert governed.findings("--staged") == [f"error {DRIFT}"]


@pytest.mark.parametrize("change", [("--chmod=+x", "app.py"), ("--add", "--cacheinfo", f"160000,{'1' * 40},library")])
def test_a_mode_or_a_submodule_is_something_staged(governed, change):
    governed.commit({"stray.py": STRAY}).git("update-index", *change)
    assert commit(governed) == [f"warning {DRIFT}"]


def test_broken_settings_can_be_repaired(governed):
    governed.commit({"gov.yaml": "nonsense: [\n", ".gov/baseline.yaml": "entries: [\n"})
    assert commit(governed.stage({"gov.yaml": "version: 1\n", ".gov/baseline.yaml": None})) == []


def diverge(repo, theirs, ours):
    repo.git("switch", "-qc", "side")
    repo.commit(theirs).git("switch", "-q", "main")
    repo.commit(ours)


def test_a_merge_is_not_blamed_for_either_parent(governed):
    governed.commit({"decisions/secrets.yaml": DECISION})
    theirs = {"stray.py": STRAY, "decisions/secrets.yaml": None, "tool.py": "# @untraced a tool\n" + STRAY}
    diverge(governed, theirs, {"ours.py": STRAY})
    assert judged(governed, "merge", "--no-edit", "side") == ["warning drift ours.py stray", f"warning {DRIFT}"]


def test_a_merge_is_refused_for_what_only_the_two_together_cause(governed):
    governed.commit({"second.py": MARKED})
    diverge(governed, {"app.py": None}, {"second.py": None})
    assert judged(governed, "merge", "--no-edit", "side") == [f"error {GAP}"]


def test_a_conflicted_merge(governed):
    diverge(governed, {"notes.txt": "theirs", "stray.py": STRAY}, {"notes.txt": "ours"})
    assert governed.run("git", "merge", "side").code == 1
    result = governed.gov("trace", "--staged")
    assert result.code == 2 and "notes.txt has an unresolved merge conflict" in result.err
    governed.stage({"notes.txt": "both", "new.py": STRAY})
    assert commit(governed) == ["error drift new.py stray", f"warning {DRIFT}"]
    assert commit(governed.stage({"new.py": None})) == [f"warning {DRIFT}"]


def test_under_the_pre_commit_tool(repo):
    shipped = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"
    tool(repo, "pre-commit", "validate-manifest", str(shipped))
    # The installed gov stands in for the one that pre-commit would download.
    hooks, count = re.subn("language: python", "language: system", shipped.read_text(encoding="utf-8"))
    assert count == 1
    config = "repos:\n- repo: local\n  hooks:\n" + re.sub("(?m)^(?=.)", "  ", hooks)
    repo.commit({".pre-commit-config.yaml": config, "specs/help.yaml": SPEC, "app.py": MARKED})
    assert repo.run("pre-commit", "install").code == 0

    repo.git("rm", "-q", "app.py")
    refused = repo.run("git", "commit", "-m", "delete")
    assert refused.code == 1 and "gov-trace" in refused.err and "gap" in refused.err

    repo.commit({"app.py": MARKED, "stray.py": STRAY})
    repo.stage({"app.py": MARKED + "# a note\n"}).write({"app.py": MARKED + "# a note\n" + STRAY})
    repo.git("commit", "-m", "partly staged")
    assert repo.read("app.py").endswith(STRAY)

    everything = repo.run("pre-commit", "run", "--all-files")
    assert everything.code == 1 and "stray.py" in everything.out
    repo.write({"notes.txt": "x"}).git("add", "notes.txt")
    assert (repo.run("pre-commit", "run").code, repo.run("pre-commit", "run", "--all-files").code) == (0, 1)
