"""`gov init` adopts a repository, and its baseline follows the code around."""

import itertools

import pytest
from conftest import Repo

BASELINE = ".gov/baseline.yaml"
SPEC = "goal: Answers\nstories:\n  - id: faq\n    want: browse answers\n"
DECISION = "question: Where do secrets live?\nrecommendation: Outside\nwrong_pattern: Inside\nsearched: []\n"
TOTAL = "def total(items):\n    return sum(item.price * item.quantity for item in items)\n"
GREET = "def greet(person):\n    print('Hello', person.title, person.surname)\n"
STRAY = "def stray(socket):\n    socket.shutdown(timeout=30)\n"
LEGACY = {"billing.py": TOTAL, "people.py": GREET}


def adopt(repo, files=LEGACY):
    assert repo.commit(files).gov("init").code == 0
    assert repo.findings() == []
    assert repo.stage().findings("--staged") == []
    return repo.commit()


def unused(subject):
    return f"warning baseline-unused {BASELINE} {subject}"


def test_init_makes_the_folders_and_prints_the_next_steps(repo):
    result = repo.commit(LEGACY).gov("init")
    assert result.code == 0 and "baselined 2 findings" in result.out and "gov spec new" in result.out
    assert all((repo.root / folder).is_dir() for folder in ("specs", "decisions", "rules"))
    assert repo.gov("trace", "--format", "json").json["summary"]["baselined"] == 2


def test_init_baselines_every_kind_of_code_finding(repo):
    odd = {
        "broken.py": "def broken(:\n",
        "tagged.py": "# @story nowhere\n" + TOTAL + "# @story nowhere\n" + GREET + "# @untraced\n" + STRAY,
        'a [b]/é "c".py': TOTAL,
        "web/app.ts": "export function run() {}\nexport class Box { open() {} }\n",
        "main.go": "package main\n\nfunc main() {}\n",
    }
    adopt(repo, odd)
    assert repo.findings() == []
    assert repo.write({"new.py": "# @story nowhere\nx = 1\n"}).findings() == ["error unknown-id new.py nowhere"]


def test_init_overwrites_nothing(repo):
    repo.commit(LEGACY | {"gov.yaml": "# mine\nversion: 1\n", ".gov/.gitattributes": "# mine\n", "specs/a.md": "x"})
    before = repo.contents()
    assert repo.gov("init").code == 0
    assert before.items() < repo.contents().items()
    before = repo.write({"stray.py": STRAY}).contents()
    assert repo.gov("init").code == 0
    assert repo.contents() == before
    assert repo.findings() == ["error drift stray.py stray"]


@pytest.mark.parametrize(
    "other",
    [
        {"specs/api.yaml": "openapi: 3.0.0\n200: ok\n"},
        {"rules/deep/alerts.yml": "groups: []\n"},
        {"rules/chart.yaml": "{{ template }}: [\n"},
        {"rules": "a makefile\n"},
        {"specs/api.yaml": "openapi: 3.0.0\n", "specs/load.yaml": "config: {}\nscenarios:\n  - flow: []\n"},
        {"specs/api.yaml": "openapi: 3.0.0\n", "gov": "a program\n"},
        {".gitignore": "/specs\n"},
    ],
)
def test_init_keeps_records_apart_from_other_yaml(repo, other):
    adopt(repo, LEGACY | other)
    assert "records:" in repo.read("gov.yaml")
    assert repo.gov("spec", "new", "faq", "--want", "browse answers").code == 0
    assert [story["id"] for story in repo.gov("trace", "--format", "json").json["stories"]] == ["faq"]


def test_init_keeps_existing_records_in_sight(repo):
    repo.commit({"decisions/secrets.yaml": DECISION, "specs/api.yaml": "openapi: 3.0.0\n"})
    assert "set `records: FOLDER`" in repo.gov("init").out
    assert repo.gov("show", "secrets").code == 0


def test_init_says_when_git_ignores_what_it_wrote(repo):
    assert "git ignores .gov/baseline.yaml" in repo.commit(LEGACY | {".gitignore": ".gov\n"}).gov("init").out
    repo.git("add", "-f", ".gov")
    assert repo.findings() == []


def test_init_says_when_git_ignores_a_record_folder_wherever_it_stands(repo):
    assert "git ignores records in specs/" in repo.commit({".gitignore": "specs/\n"}).gov("init").out
    assert "records:" not in repo.read("gov.yaml")


@pytest.mark.parametrize(
    "command",
    [
        ("spec", "new", "faq"),
        ("decide", "Where are secrets?", "--recommend", "In the environment", "--wrong", "In a table"),
        ("lesson", "add", "Open the file first."),
    ],
)
def test_no_record_is_written_where_git_would_hide_it(repo, command):
    before = repo.commit({".gitignore": "specs\ndecisions/\n.gov/lessons\n"}).contents()
    refused = repo.gov(*command)
    assert refused.code == 1 and "git ignores" in refused.err and "git check-ignore -v" in refused.err
    assert repo.contents() == before


def test_init_from_a_subfolder_adopts_the_whole_repository(repo):
    assert repo.commit(LEGACY | {"deep/er.py": STRAY}).gov("init", cwd="deep").code == 0
    assert [path.name for path in (repo.root / "deep").iterdir()] == ["er.py"]
    assert repo.findings() == repo.findings(cwd="deep") == []


def test_init_before_the_first_commit(repo):
    assert repo.write(LEGACY).gov("init").code == 0
    assert repo.findings() == repo.stage().findings("--staged") == []
    assert repo.stage({"stray.py": STRAY}).findings("--staged") == ["error drift stray.py stray"]


def test_init_with_uncommitted_work(repo):
    repo.commit(LEGACY).write({"new.py": STRAY + "class Box:\n    def open(self):\n        stray(1)\n"}).gov("init")
    assert repo.findings() == []


def test_init_outside_git(tmp_path):
    plain = Repo(tmp_path).write(LEGACY | {"deep/er.py": STRAY})
    assert plain.gov("init").code == 0
    assert plain.findings() == []
    assert plain.write({"stray.py": STRAY}).findings(cwd="deep") == ["error drift stray.py stray"]


def test_baseline_grows_only_with_add(repo):
    before = adopt(repo).read(BASELINE)
    assert repo.write({"stray.py": STRAY}).gov("baseline").code == 0
    assert (repo.read(BASELINE), repo.findings()) == (before, ["error drift stray.py stray"])
    assert repo.gov("baseline", "--add").code == 0
    assert repo.findings() == [f"warning exemption-added {BASELINE} stray"]
    assert repo.commit().findings() == []


def test_baseline_excuses_no_gap(repo):
    adopt(repo).write({"specs/help.yaml": SPEC}).gov("baseline", "--add")
    assert repo.findings() == ["error gap specs/help.yaml faq"]


@pytest.mark.parametrize(
    "change", [{"billing.py": None}, {"billing.py": "# @story faq\n" + TOTAL, "specs/a.yaml": SPEC}]
)
def test_an_entry_that_is_not_needed_warns_until_pruned(repo, change):
    assert adopt(repo).write(change).findings() == [unused("total")]
    assert "1 removed" in repo.gov("baseline").out
    assert repo.findings() == []


def test_a_new_function_does_not_inherit_an_entry(repo):
    adopt(repo).write({"copy.py": TOTAL})
    assert repo.findings() == ["error drift copy.py total"]
    repo.write({"copy.py": None, "billing.py": STRAY})
    expected = ["error drift billing.py stray", unused("total")]
    assert repo.findings() == expected
    assert repo.commit().findings() == expected


class Wanderer:
    """One baselined function, and the things that happen to it."""

    def __init__(self):
        self.path, self.name, self.words, self.left = "billing.py", "total", "price", {}

    def rename(self):
        self.name += "_again"

    def rewrite(self):
        self.words += "x"

    def rename_file(self):
        self.left[self.path], self.path = None, f"new_{self.path}"

    def move(self):
        self.left[self.path], self.path = "# moved away\n", f"other_{self.path}"

    def files(self):
        a, b, c, d = (f"{self.words}_{letter}" for letter in "abcd")
        left, self.left = self.left, {}
        return left | {self.path: f"\ndef {self.name}({a}, {b}):\n    return {a}.{c} + {b}.{d}\n"}


@pytest.mark.parametrize(
    "steps",
    [
        *itertools.permutations(("rename", "rewrite", "move")),
        ("rename", "rename_file", "rewrite", "rename", "rewrite"),
        ("rewrite", "rename_file", "rename", "rewrite", "move", "rename"),
    ],
    ids="-".join,
)
def test_an_entry_follows_its_function_over_several_commits(repo, steps):
    function = Wanderer()
    adopt(repo, function.files() | {"people.py": GREET})
    for step in steps:
        getattr(function, step)()
        assert repo.stage(function.files()).findings("--staged") == [], step
        assert repo.commit().findings() == [], step
    assert repo.write({"stray.py": STRAY}).findings() == ["error drift stray.py stray"]
    assert "1 moved" in repo.write({"stray.py": None}).gov("baseline").out
    assert repo.findings() == []


def test_many_functions_renamed_and_later_rewritten(repo):
    def code(name, word):
        return {"a.py": "".join(f"def {name}{n}({word}{n}):\n    return {word}{n}.{word}_{n}\n" for n in range(20))}

    adopt(repo, code("old", "first")).commit(code("new", "first")).commit(code("new", "second"))
    assert repo.findings() == []


def test_a_later_mention_of_the_old_name_does_not_hide_the_rename(repo):
    adopt(repo).commit({"billing.py": TOTAL.replace("total", "amount")})
    repo.commit({"billing.py": "# once called total\n" + STRAY.replace("stray", "amount")})
    assert repo.findings() == []


def test_moved_lines_and_edits_leave_the_file_alone(repo):
    before = adopt(repo).read(BASELINE)
    repo.write({"billing.py": "import os\n\n\n" + STRAY.replace("stray", "total")}).gov("baseline")
    assert (repo.read(BASELINE), repo.findings()) == (before, [])


def test_a_renamed_folder_of_same_named_things(repo):
    files = {"a/main.py": TOTAL, "b/main.py": TOTAL, "b/bad.py": "def bad(:\n", "b/tag.py": "# @story nowhere\nx = 1\n"}
    adopt(repo, {f"old/{path}": text for path, text in files.items()}).git("mv", "old", "new")
    assert repo.findings("--staged") == []


def test_branches_that_change_the_baseline_merge(repo):
    adopt(repo).git("switch", "-qc", "side")
    repo.write({"c1.py": STRAY, "billing.py": TOTAL.replace("total", "amount")}).gov("baseline", "--add")
    repo.commit().git("switch", "-q", "main")
    repo.write({"c2.py": "def other():\n    return 7\n", "people.py": None}).gov("baseline", "--add")
    repo.commit().git("merge", "--no-edit", "side")
    # Keeping both sides' lines may bring back a pruned neighbour.
    assert set(repo.findings()) <= {unused("greet"), unused("total")}
    repo.gov("baseline")
    assert repo.findings() == []
    assert repo.gov("trace", "--format", "json").json["summary"]["baselined"] == 3


def test_a_rename_on_one_branch_and_an_edit_on_the_other(repo):
    adopt(repo).git("switch", "-qc", "side")
    repo.commit({"billing.py": None, "money.py": TOTAL}).git("switch", "-q", "main")
    repo.commit({"billing.py": STRAY.replace("stray", "total")}).git("merge", "--no-edit", "side")
    assert repo.findings() == []


def test_baseline_mends_conflict_markers(repo):
    *head, ours, theirs = adopt(repo).read(BASELINE).splitlines()
    repo.write({BASELINE: "\n".join([*head, "<<<<<<< HEAD", ours, "=======", theirs, ">>>>>>> side", ""])})
    assert repo.findings() == [f"error invalid {BASELINE} baseline"]
    repo.gov("baseline")
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    "before, after",
    [
        (TOTAL, "def helper(x):\n    return x.price\ndef total(items):\n    return sum(map(helper, items))\n"),
        ("print(1 + 1)\n", "def helper():\n    return 1 + 1\nprint(helper())\n"),
        (TOTAL + "print(1 + 1)\n", TOTAL + "def helper():\n    return 1 + 1\nprint(helper())\n"),
        (
            "if __name__ == '__main__':\n    print(2)\n",
            "def helper():\n    print(2)\nif __name__ == '__main__':\n    helper()\n",
        ),
        (
            "import os\nHOME = os.getenv('H')\n",
            "import os\ndef helper():\n    return os.getenv('H')\nHOME = helper()\n",
        ),
    ],
)
def test_a_helper_extracted_from_legacy_code_warns_only_while_new(repo, before, after):
    adopt(repo, {"old.py": before}).stage({"old.py": after})
    assert repo.findings("--staged") == ["warning drift old.py helper"]
    assert repo.commit().findings() == []
    assert repo.findings("--since", "HEAD~") == ["warning drift old.py helper"]
    repo.gov("baseline")
    assert repo.write({"old.py": after + STRAY}).findings() == ["error drift old.py stray"]


def test_a_method_that_nothing_names_warns_only_while_new(repo):
    page = "class Page:\n    # @story faq\n    def show(self):\n        return self.title()\n"
    repo.commit({"specs/help.yaml": SPEC, "page.py": page})
    repo.write({"page.py": page + "".join(f"    def {n}(self):\n        pass\n" for n in ("title", "__len__", "idle"))})
    assert repo.findings() == ["warning drift page.py Page.idle"]
    assert repo.commit().findings() == []
