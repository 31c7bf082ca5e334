"""Sparse checkouts, blobless clones and Git LFS, made by the real git."""

import shutil

import pytest
from conftest import Repo

SPEC = "stories:\n  - {id: totals, want: add up a basket}\n  - {id: cart, want: show the cart}\n"
TOTAL = "# @story totals\ndef total(prices):\n    return sum(prices)\n"
STRAY = "def stray():\n    return 2\n"
DECISION = "question: Where do secrets live?\nrecommendation: Outside\nwrong_pattern: Inside\nsearched: []\n"
ROUTES = "from flask import Flask\n\napp = Flask(__name__)\n\n\n@app.get('/old')\ndef old():\n    return ''\n"
PROJECT = {
    "gov.yaml": "version: 1\nseverity: {unclaimed: error}\n",
    "specs/shop.yaml": SPEC,
    "decisions/secrets.yaml": DECISION,
    "rules/sleep.yaml": "text: Never sleep.\ndetect: [{regex: 'sleep\\(', bad: 'sleep(1)'}]\n",
    "src/basket.py": TOTAL,
    "src/money.py": "def cents(amount):\n    return amount * 100\n",
    "web/cart.py": "from src.money import cents\n\n\n# @story cart\ndef cart():\n    return cents(1)\n",
}
NOT_CHECKED = "source files whose content this clone has not fetched were not checked"


def blobless(origin, *folders):
    """A clone without the blobs that its checkout does not need. With folders, it is sparse too."""
    origin.git("config", "uploadpack.allowFilter", "true")
    clone = Repo(origin.root.parent / "clone")
    sparse = ["--sparse"] if folders else []
    origin.git("clone", "-q", "--filter=blob:none", "--template=", *sparse, origin.root.as_uri(), str(clone.root))
    if folders:
        clone.git("sparse-checkout", "set", *folders)
    return clone


def notes(repo, *flags):
    return repo.gov("trace", *flags, "--format", "json").json["notes"]


# @scenario partial-checkouts/keeps-content
@pytest.mark.parametrize("index", ["--no-sparse-index", "--sparse-index"])
def test_a_writer_starts_from_the_file_that_was_left_out(repo, index):
    repo.commit(PROJECT).git("sparse-checkout", "set", index, "src")
    assert repo.gov("spec", "new", "faq", "--want", "see answers", "--file", "specs/shop.yaml").code == 0
    assert repo.read("specs/shop.yaml").startswith(SPEC) and "faq" in repo.read("specs/shop.yaml")
    assert repo.git("status", "--short") == " M specs/shop.yaml\n"


def test_new_tests_are_added_to_a_test_file_that_was_left_out(repo):
    spec = SPEC + "scenarios:\n  - {story: totals, id: sums, when: prices are added, then: the sum is shown}\n"
    repo.commit(PROJECT | {"specs/shop.yaml": spec})
    assert repo.gov("spec", "tests", "totals", "--framework", "pytest").code == 0
    path = repo.git("ls-files", "--others").strip()
    old = "def test_old():\n    assert 1 + 1 == 2\n"
    repo.commit({path: old}).git("sparse-checkout", "set", "src", "specs")
    assert repo.gov("spec", "tests", "totals", "--framework", "pytest").code == 0
    assert old in repo.read(path) and "@scenario totals/sums" in repo.read(path)


def test_a_marker_keeps_the_mode_of_a_file_that_was_left_out(repo):
    repo.write(PROJECT | {"bin/run.py": STRAY})
    (repo.root / "bin/run.py").chmod(0o755)
    repo.commit().git("sparse-checkout", "set", "specs")
    assert repo.gov("spec", "link", "totals", "bin/run.py:stray").code == 0
    assert repo.read("bin/run.py") == "# @story totals\n" + STRAY
    assert repo.git("diff", "--summary") == ""


def test_a_deletion_of_a_file_that_was_left_out_reaches_git(repo):
    repo.commit(PROJECT | {".gov/lessons/round.yaml": "text: Round prices once.\n"}).git(
        "sparse-checkout", "set", "src"
    )
    assert repo.gov("lesson", "drop", "round").code == 0
    assert repo.git("status", "--short") == " D .gov/lessons/round.yaml\n"


def test_nothing_is_written_over_a_file_that_cannot_be_read(repo):
    clone = blobless(repo.commit(PROJECT | {"site/index.html": "<p>ours</p>"}), "src")
    for command, folder in [
        (("spec", "new", "faq", "--want", "see answers", "--file", "specs/shop.yaml"), "specs"),
        (("report", "-o", "site/index.html"), "site"),
    ]:
        result = clone.gov(*command)
        assert result.code != 0 and f"git sparse-checkout add {folder}" in result.err
    assert clone.git("status", "--short") == ""


# @scenario partial-checkouts/rest-is-checked
def test_files_that_are_here_are_checked_beside_many_that_are_not(repo):
    many = {f"app/m{number}.py": f"X = {number}\n" for number in range(250)}
    clone = blobless(repo.commit(PROJECT | many), "src", "specs", "rules", "decisions")
    clone.stage({"src/basket.py": TOTAL + "# A note.\n"})
    assert clone.findings("--staged") == []
    assert notes(clone, "--staged") == [f"{NOT_CHECKED}: 250 in app/, 1 in web/"]

    clone.stage({"src/basket.py": TOTAL + "sleep(1)\n", "src/new.py": STRAY})
    errors = ["error drift src/new.py stray", "error rule-violation src/basket.py sleep"]
    assert clone.findings("--staged") == errors
    assert clone.findings() == [*errors, "warning drift src/money.py cents", "warning gap specs/shop.yaml cart"]

    clone.git("sparse-checkout", "disable")
    assert (clone.findings(), clone.findings("--staged"), notes(clone)) == (errors, errors, [])


def test_content_that_is_staged_again_is_no_longer_missing(repo):
    many = {f"app/m{number}.py": STRAY.replace("2", f"{number}") for number in range(250)}
    clone = blobless(repo.commit(PROJECT | many), "src", "specs", "rules", "decisions")
    assert clone.stage({"src/basket.py": TOTAL + "\n"}).findings("--staged") == []
    assert clone.stage({"src/new.py": STRAY}).findings("--staged")[-1] == "error drift src/new.py stray"


def test_records_that_were_not_fetched_are_named_once_and_block_nothing(repo):
    clone = blobless(repo.commit(PROJECT), "src", "web")
    clone.stage({"src/tax.py": "# @story totals\ndef tax():\n    return 0\n"})
    assert clone.findings("--staged") == [
        "warning invalid decisions/secrets.yaml decisions/secrets.yaml",
        "warning unknown-id src/tax.py totals",
    ]
    assert "git sparse-checkout add decisions rules specs" in clone.gov("trace", "--staged").out


def test_the_baseline_neither_loses_nor_lends_the_entries_of_unfetched_files(repo):
    repo.commit(PROJECT | {"old/tool.py": STRAY + "sleep(1)\n"}).gov("init")
    clone = blobless(repo.commit(), "src", "web", "specs", "rules", "decisions", ".gov")
    assert clone.gov("baseline").code == 0
    assert clone.git("status", "--short") == ""
    refused = clone.gov("baseline", "--add")
    assert refused.code == 1 and "old/tool.py" in refused.err
    assert clone.stage({"src/new.py": STRAY}).findings("--staged") == ["error drift src/new.py stray"]


def test_since_names_what_the_base_lacks_and_its_cure_works(repo):
    repo.commit(PROJECT | {"src/app.py": ROUTES}).gov("init")
    repo.commit().commit({"decisions/secrets.yaml": None, "src/app.py": ROUTES + "# A note.\n", "src/new.py": STRAY})
    clone = blobless(repo)
    assert clone.findings("--since", "HEAD~1") == [
        "error drift src/new.py stray",
        "warning deleted-decision decisions/secrets.yaml decisions/secrets.yaml",
        "warning unparsed decisions/secrets.yaml decisions/secrets.yaml",
    ]
    cure = clone.gov("trace", "--since", "HEAD~1").out.partition("help: `")[2].partition("`")[0]
    clone.git(*cure.split()[1:])
    assert clone.findings("--since", "HEAD~1") == repo.findings("--since", "HEAD~1")
    assert "error deleted-decision decisions/secrets.yaml secrets" in clone.findings("--since", "HEAD~1")


def test_a_task_is_checked_without_the_old_content_of_what_it_changed(repo):
    repo.commit(PROJECT).git("switch", "-qc", "feature")
    assert repo.gov("task", "start", "Totals", "--story", "totals").code == 0
    clone = blobless(repo.commit({"src/basket.py": TOTAL + "# One.\n"}))
    assert clone.write({"src/basket.py": TOTAL + "# Two.\n"}).findings() == []


def test_a_treeless_clone_names_the_command_that_fetches_the_base(repo):
    repo.commit(PROJECT).commit({"src/new.py": STRAY}).git("config", "uploadpack.allowFilter", "true")
    clone = Repo(repo.root.parent / "clone")
    repo.git("clone", "-q", "--filter=tree:0", repo.root.as_uri(), str(clone.root))
    result = clone.gov("trace", "--since", "HEAD~1")
    assert result.code == 2
    clone.git(*result.err.partition("help: `git ")[2].partition("`")[0].split())
    assert clone.findings("--since", "HEAD~1") == ["error drift src/new.py stray"]


@pytest.fixture
def in_lfs(repo):
    if not shutil.which("git-lfs"):
        pytest.skip("git-lfs is not installed")
    repo.git("lfs", "install", "--local", "--skip-repo")
    repo.commit(PROJECT | {".gitattributes": "src/*.py filter=lfs diff=lfs merge=lfs -text\n"})
    assert repo.git("show", "HEAD:src/basket.py").startswith("version https:")
    return repo


# @scenario partial-checkouts/lfs
def test_a_source_file_in_lfs_is_read_by_its_content(in_lfs):
    assert in_lfs.stage({"notes.txt": "x"}).findings("--staged") == []
    assert in_lfs.stage({"src/new.py": STRAY}).findings("--staged") == ["error drift src/new.py stray"]


def test_a_marker_is_written_into_an_lfs_file_that_was_left_out(in_lfs):
    in_lfs.commit({"src/new.py": STRAY}).git("sparse-checkout", "set", "specs")
    assert in_lfs.gov("spec", "link", "totals", "src/new.py:stray").code == 0
    assert in_lfs.read("src/new.py") == "# @story totals\n" + STRAY


def test_a_file_that_lfs_has_not_fetched_is_only_noted(in_lfs):
    clone = Repo(in_lfs.root.parent / "clone")
    in_lfs.git("clone", "-q", str(in_lfs.root), str(clone.root))
    assert clone.stage({"notes.txt": "x"}).findings("--staged") == []
    assert notes(clone) == [f"{NOT_CHECKED}: 2 in src/"]
    shutil.copytree(in_lfs.root / ".git/lfs", clone.root / ".git/lfs")
    assert (clone.findings(), notes(clone), notes(clone, "--staged")) == ([], [], [])


def test_no_story_is_added_while_an_unfetched_spec_could_hold_its_id(repo):
    clone = blobless(repo.commit(PROJECT), "src")
    refused = clone.gov("spec", "new", "cart", "--want", "see the cart")
    assert refused.code == 1 and "git sparse-checkout add specs" in refused.err
    assert clone.git("status", "--short") == ""

    goal = "{id: sums, goal: Sums, stories: [{id: cart, want: sums, surfaces: [{at: 'src/money.py:cents'}]}]}"
    clone.write({"sheet.yaml": f"version: 1\ngoals: [{goal}]\n"})
    refused = clone.gov("spec", "apply", "sheet.yaml")
    assert refused.code == 1 and "git sparse-checkout add specs" in refused.err

    clone.git("sparse-checkout", "add", "specs")
    assert "exists already" in clone.gov("spec", "new", "cart", "--want", "see the cart").err
