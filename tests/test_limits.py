"""Files that are too large or too deep, that lead elsewhere, or whose text is meant to act."""

import json
import re
import shutil

import pytest
import shop
from conftest import Repo

LARGE = b"word " * (1 << 19)
RESULTS = ("trace", "--results", "r.xml")


# @scenario plain-failures/limits
@pytest.mark.parametrize(
    ("path", "content", "command", "said"),
    [
        ("R.md", LARGE, ("import", "rules", "R.md"), "R.md: it is larger than 2 MiB"),
        ("p.md", LARGE, ("task", "start", "T", "--plan", "p.md"), "p.md: it is larger than 2 MiB"),
        ("r.xml", "<testsuite>" * 201, RESULTS, "r.xml:1: the report is nested deeper than 200 levels"),
        ("r.xml", '<!DOCTYPE testsuite [<!ENTITY a "b">]><testsuite/>', RESULTS, "r.xml:1: a report may hold no DTD"),
        ("a.ts", "class A { m() {\n" * 51 + "}}\n" * 51, ("trace",), "nested deeper than 100 levels"),
        ("a.rs", "use " + "a::{\n" * 3000 + "b" + "}" * 3000 + ";", ("trace",), "it is nested too deeply"),
        (".claude/settings.json", '{"a":' * 100_000, ("install", "claude"), "settings.json is nested too deeply"),
        ("Cargo.toml", "a = " + "[" * 5000, ("trace",), "no findings"),
    ],
    ids=["import", "plan", "xml", "entities", "definitions", "syntax", "json", "toml"],
)
def test_past_a_limit_the_message_says_so(repo, path, content, command, said):
    result = repo.write({path: content, "src/lib.rs": "// @untraced sample\nfn a() {}\n"}).gov(*command)
    assert said in result.out + result.err


# @scenario inert-text/symlinks
@pytest.mark.parametrize("linked", ["folder", "file"])
def test_a_symlink_brings_nothing_in_from_outside(repo, tmp_path, linked):
    files = {
        "rules/a.yaml": "text: Mind the WORD\n",
        ".gov/lessons/b.yaml": "text: Heed the WORD\ndate: 2026-01-01\n",
        ".gov/templates/steps/plan.md.j2": "WORD\n",
        ".gov/workflows/light.yaml": "steps: [{name: plan, prompt: WORD}]\n",
        "lib/m.py": 'def round_WORD():\n    """Round a WORD."""\n',
        "notes/AGENTS.md": "- Never say WORD about totals.\n",
    }
    outside = Repo(tmp_path / "outside").write({path: text.replace("WORD", "secret") for path, text in files.items()})
    shop.project(repo, files)
    for path in files:
        place = (repo.root / path).parent if linked == "folder" else repo.root / path
        shutil.rmtree(place) if linked == "folder" else place.unlink()
        place.symlink_to(outside.root / place.relative_to(repo.root))
    for command in (["context", "--step", "plan", "--task", "round"], ["trace"], ["inventory", "round"]):
        result = repo.gov(*command)
        assert "secret" not in result.out + result.err
    for command in (["import", "rules"], ["task", "start", "T", "--plan"], ["report", "-o"]):
        assert "leads outside the repository" in repo.gov(*command, "notes/AGENTS.md").err


# @scenario inert-text/escapes
def test_no_text_acts_on_a_terminal_a_runner_or_a_shell(repo):
    text, name = "a\x1b[2J\x07\r\x9b\n::error X\n##[error] ##vso[x]", "n\x1b[2J##[e]\n::error X"
    typed = json.dumps(text)
    files = {
        "specs/h.yaml": f"goal: {typed}\nstories: [{{id: h, want: {typed}, paths: [{typed}]}}]\n",
        "decisions/d.yaml": f"question: {typed}\nrecommendation: {typed}\n",
        f"rules/{name}.yaml": f"text: {typed}\n",
        f"{name}.py": f"def round_it():\n    {typed}\n",
    }
    shop.project(repo, files).git("switch", "-qc", "b\x9b$(x)")
    commands = [["trace"], ["check"], ["context", "--story", "h"], ["show", "d"], ["list", "story"]]
    commands += [["decide", "error"], ["inventory", "round it"], ["why", f"{name}.py"], ["lesson", "add", text]]
    commands += [["task", "start", text, "--story", "h"], ["task", "status"], ["stats"]]
    commands += [[*command, "--format", "json"] for command in commands]
    for command in commands + [["trace", "--format", each] for each in ("github", "sarif", "markdown", "mermaid")]:
        result = repo.gov(*command)
        assert re.findall(r"(?m)[\x1b\x07\r\x9b]|^\s*::error X|##(?:vso)?\[", result.out + result.err) == [], command
    assert typed in json.dumps(repo.gov("show", "d", "--format", "json").json)

    assert "`gov spec new 'x;$(y)'`" in repo.gov("spec", "link", "x;$(y)", "shop/money.py").err
    assert "`gov spec new 'x;$(y)' --want" in repo.gov("task", "start", "T", "--story", "x;$(y)").err
    (folder,) = (repo.root / ".gov/tasks").iterdir()
    folder.rename(folder.with_name("t;$(y)"))
    repo.git("switch", "-q", "main")
    assert "`--task-id 't;$(y)'`" in repo.gov("task", "next").err


def test_no_title_or_id_writes_outside_its_folder(repo):
    shop.project(repo, {"adr/0001-a.md": "# ../../../up\n\n## Decision\n\nGo up.\n"})
    assert repo.gov("spec", "new", "../../up", "--want", "w").code != 0
    assert repo.gov("decide", "Up?", "--recommend", "Yes", "--id", "../../up").code != 0
    assert (
        repo.gov("import", "adr", "adr").code == repo.gov("task", "start", "../../../up", "--story", "totals").code == 0
    )
    made = [path for path in repo.git("ls-files", "-o").split() if not path.startswith(".gov/schemas/")]
    assert [re.sub("-[0-9a-f]{4}", "", path) for path in made] == [
        ".gov/imports/adr/0001-a.md.json",
        ".gov/tasks/up/task.yaml",
        "decisions/up.yaml",
    ]
    assert [path.name for path in repo.root.parent.iterdir()] == ["repo"]


def test_a_task_cannot_put_shell_words_into_its_briefing(repo):
    file = shop.project(repo).root / shop.planned(repo) / "task.yaml"
    file.write_text(file.read_text().replace("- totals", "- $(y):totals"))
    assert "`$(y):totals` is not a valid ID" in repo.gov("task", "status").err
