import pytest

TEXT = "Open a generated file before reporting success."
FILE = ".gov/lessons/open.yaml"


@pytest.fixture(autouse=True)
def _by_words(repo):
    repo.write({"gov.yaml": "search: {mode: lexical}\nworkspaces: [apps/*]\n", "src/a.py": "", "lib/b.py": ""})


def add(repo, text, *flags, cwd=""):
    result = repo.gov("lesson", "add", text, "--mistake", "It went wrong.", *flags, "--format", "json", cwd=cwd)
    assert result.code == 0, result.err
    return result.json


# @scenario stays-corrected/repeat
def test_a_repeat_is_dated_and_widens_the_lesson(repo):
    repo.write({FILE: f"# kept\ntext: {TEXT}\nsteps: [test]\npaths: [src]\n"})
    scope = ("--step", "review", "--path", "lib", "--path", "src/a.py", "--date", "2026-06-11")
    added = add(repo, "Before you report success, open the generated file", *scope)
    assert (added["id"], added["matched"], added["repeats"]) == ("open", "words", ["2026-06-11"])
    assert repo.read(FILE).startswith(f"# kept\ntext: {TEXT}\nsteps: [test, review]\npaths: [src, lib]\n")
    out = repo.gov("lesson", "add", TEXT.upper()).out
    assert TEXT in out and "--new" in out and "gov lesson promote open" in out
    assert add(repo, "Look at it.", "--repeat-of", "open")["matched"] == "named"
    assert not add(repo, TEXT, "--new")["repeat"]
    assert repo.findings(command="check") == []


def test_a_rule_counts_a_repeat_but_is_not_widened(repo):
    repo.write({"rules/open.yaml": f"text: {TEXT}\nsteps: [test]\n"})
    added = add(repo, TEXT, "--step", "plan", "--path", "lib")
    assert (added["kind"], added["unreached"], len(added["repeats"])) == ("rule", ["step plan"], 1)
    assert "plan" not in repo.read("rules/open.yaml")


# @scenario stays-corrected/kept-apart
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Mock the database in unit tests.", "Don't mock the database in unit tests."),
        ("Run migrations before the deploy.", "Run migrations after the deploy."),
        ("Run migrations before the deploy.", "Run the deploy before migrations."),
        ("Use tabs, not spaces.", "Use spaces, not tabs."),
        ("Retry failed uploads 3 times.", "Retry failed uploads 5 times."),
        ("Compare tokens with ==.", "Compare tokens with !=."),
        ("Indent generated YAML config files with tabs.", "Indent generated YAML config files with spaces."),
    ],
)
def test_other_advice_is_a_new_lesson(repo, old, new):
    first, second = add(repo, old), add(repo, new)
    assert not second["repeat"] and second["similar"]["id"] == first["id"]


def test_a_siblings_lesson_is_not_repeated(repo):
    repo.write({"apps/a/x.py": "", "apps/b/x.py": ""})
    first, second = add(repo, TEXT, "--path", "apps/a/x.py"), add(repo, TEXT, "--path", "x.py", cwd="apps/b")
    assert (first["id"][:2], second["id"][:2], second["repeat"]) == ("a:", "b:", False)
    assert repo.findings(command="check") == []


# @scenario stays-corrected/promote
def test_promote_keeps_the_dates(repo):
    repo.write({FILE: f"text: {TEXT}\nmistake: Guessed.\ndate: 2026-01-01\nrepeats: [2026-02-02]\nsteps: [test]\n"})
    assert repo.gov("lesson", "promote", "open").code == 0
    assert all(part in repo.read("rules/open.yaml") for part in (TEXT, "why: Guessed.", "01-01", "02-02", "test"))
    assert not (repo.root / FILE).exists()
    twin = add(repo, TEXT, "--new")
    assert repo.gov("lesson", "promote", twin["id"]).code == 1
    assert repo.gov("lesson", "drop", twin["id"]).code == 0
    assert not (repo.root / twin["path"]).exists()


def test_drop_keeps_the_other_lessons_of_a_file(repo):
    repo.write({FILE: "id: a\ntext: One.\n---\nid: b\ntext: Two.\n"})
    assert repo.gov("lesson", "drop", "b").code == 0
    assert repo.read(FILE) == "id: a\ntext: One.\n"
    assert repo.gov("lesson", "drop", "b").code == 1


@pytest.mark.parametrize("flags", [[" "], [TEXT, "--step", "tset"], [TEXT, "--date", "04/05/2026"]])
def test_bad_input_writes_nothing(repo, flags):
    assert repo.gov("lesson", "add", *flags).code == 2
    assert not (repo.root / ".gov").exists()
