"""`gov show`, `gov list` and `gov spec new`."""

import subprocess
import sys

import pytest

DECISION = "question: Where?\nrecommendation: {}\nwrong_pattern: Elsewhere\n"


@pytest.fixture
def project(repo):
    return repo.write(
        {
            "gov.yaml": "workspaces: [clients/*]\n",
            "specs/help.yaml": """
                goal: Visitors find answers  # the point
                stories:
                  - id: faq
                    want: browse answers
                  - {id: chat, want: ask, status: planned}

                scenarios:
                  - {story: faq, id: lists, then: [they are listed, in order]}
            """,
            "decisions/old.yaml": DECISION.format("Here") + "status: deprecated\nsuperseded_by: faq\n",
            "decisions/faq.yaml": DECISION.format("There") + "stories: [faq]\n",
            "decisions/no.yaml": DECISION.format("Nowhere") + "status: rejected\n",
            "clients/shop/specs/cart.yaml": "stories: [{id: cart, want: buy}]\n",
            "clients/blog/specs/post.yaml": "stories: [{id: post, want: write}]\n",
        }
    )


def ids(repo, *arguments, cwd=""):
    return [each["id"] for each in repo.gov("list", *arguments, "--format", "json", cwd=cwd).json["records"]]


def test_show_a_story_with_what_is_tied_to_it(project):
    assert project.gov("show", "story/FAQ").out.splitlines() == [
        "story faq (active)  specs/help.yaml:3",
        "  goal: Visitors find answers",
        "  want: browse answers",
        "",
        "scenarios:",
        "  faq/lists  active  they are listed; in order",
        "",
        "decisions:",
        "  faq  active  Where?",
    ]
    assert project.gov("show", "faq/lists", "--format", "json").json["then"] == [
        "they are listed",
        "in order",
    ]
    assert len(project.gov("show", "help", "--format", "json").json["stories"]) == 2


def test_show_leads_to_the_successor_and_marks_a_refusal(project):
    assert "recommendation: There" in project.gov("show", "old").out
    assert [each["id"] for each in project.gov("show", "old", "--format", "json").json["successors"]] == ["faq"]
    assert "refused: Nowhere" in project.gov("show", "no").out


@pytest.mark.parametrize(
    ("id", "said"),
    [("faq", "`decision/faq`"), ("chta", "did you mean `chat`?"), ("cart", "did you mean `shop:cart`?")],
)
def test_show_says_what_to_type_instead(project, id, said):
    result = project.gov("show", id)
    assert (result.code, result.out) == (1, "")
    assert said in result.err


def test_list_by_kind_status_and_workspace(project):
    assert ids(project, "stories") == ["blog:post", "shop:cart", "faq", "chat"]
    assert ids(project, "story", "--status", "Planned") == ["chat"]
    assert ids(project, "stories", cwd="clients/shop") == ["shop:cart", "faq", "chat"]
    assert ids(project, "goals", "--workspace", "blog") == ["blog:post", "help"]
    assert project.gov("list", "rules") == (0, "no rules\n", "")
    for wrong in (["storeys"], ["rules", "--status", "active"], ["decisions", "--status", "done"]):
        assert project.gov("list", *wrong).code == 2


def test_list_says_when_records_may_be_missing(project):
    assert "run `gov check`" in project.write({"rules/a.yaml": "why: w\n"}).gov("list", "rules").err


def test_a_new_story_is_planned_and_valid(repo):
    assert repo.gov("spec", "new", "export-csv").code == 0
    assert repo.read("specs/export-csv.yaml") == (
        "# yaml-language-server: $schema=../.gov/schemas/spec.json\n"
        "stories:\n  - id: export-csv\n    want: export csv\n    status: planned\n"
    )
    assert repo.read(".gov/schemas/spec.json") == repo.gov("schema", "spec").out
    made = repo.gov("spec", "new", "Print: a café's menu", "--goal", "Paper", "--format", "json").json
    assert (made["id"], made["path"]) == ("print-a-cafes-menu", "specs/paper.yaml")
    assert repo.findings(command="check") == []


@pytest.mark.parametrize(
    "where", [("--goal", "visitors find answers."), ("--file", "specs/help.yaml"), ("--file", "help")]
)
def test_a_new_story_joins_an_existing_goal(project, where):
    before = project.read("specs/help.yaml")
    flags = ("--as", "visitor", "--want", "no", "--status", "active", "--path", "*.html")
    assert project.gov("spec", "new", "search", *flags, *where).code == 0
    added = '  - id: search\n    as: visitor\n    want: "no"\n    status: active\n    paths:\n      - "*.html"\n'
    assert project.read("specs/help.yaml") == before.replace("\nscenarios", f"{added}\nscenarios")


def test_a_new_story_finds_its_own_file(project):
    project.write({"specs/blank.yaml": "# to do\n"})
    for arguments, cwd, path in [
        (["help"], "", "specs/help-2.yaml"),
        (["faq"], "clients/shop", "clients/shop/specs/faq.yaml"),
        (["blog:feed"], "", "clients/blog/specs/feed.yaml"),
        (["pay", "--file", "clients/shop/specs/cart.yaml"], "", "clients/shop/specs/cart.yaml"),
        (["later", "--file", "blank"], "", "specs/blank.yaml"),
    ]:
        assert project.gov("spec", "new", *arguments, "--format", "json", cwd=cwd).json["path"] == path
    assert project.read("specs/blank.yaml").startswith("# to do\nstories:")
    assert "$schema=../../../.gov/" in project.read("clients/shop/specs/faq.yaml")
    assert project.findings(command="check") == []


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["FAQ"], 1),
        (["a", "--file", "help", "--goal", "Another goal"], 1),
        (["a", "--path", " "], 1),
        (["../a"], 2),
        (["? !"], 2),
        (["a", "--want", ""], 2),
        (["a", "--file", "../a.yaml"], 2),
        (["a", "--file", "decisions/a.yaml"], 2),
        (["a", "--workspace", "nowhere"], 2),
    ],
)
def test_a_refused_story_writes_nothing(project, arguments, code):
    result = project.commit().gov("spec", "new", *arguments)
    assert (result.code, project.git("status", "--porcelain")) == (code, "")
    assert "help:" in result.err


def test_writers_take_turns(project):
    command = [sys.executable, "-m", "governance", "spec", "new", "--file", "help"]
    writers = [subprocess.Popen([*command, id], cwd=project.root, stdout=subprocess.DEVNULL) for id in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert {"a", "b", "c"} < set(ids(project, "stories"))
