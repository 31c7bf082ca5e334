"""A task's plan and changes scope its briefing, and leftover room lists the other decisions."""

import json

import pytest

INDEX = "## Other decisions (read any that bears on the work: `gov show decision/ID`)"


def decision(question, **fields):
    return json.dumps({"question": question, "recommendation": "Alpha", "wrong_pattern": "Beta", **fields})


@pytest.fixture
def project(repo):
    return repo.commit(
        {
            "gov.yaml": "search: {mode: lexical}\n",
            "specs/todo.yaml": "stories: [{id: due, status: planned, want: add a due date to items}]\n",
            "backend/models.py": "def make_item():\n    return {}\n",
            "frontend/form.ts": "export const fields = 1\n",
            "decisions/schema.yaml": decision("How does the schema change?"),
            "decisions/models.yaml": decision("Who validates?", paths=["backend/**"]),
            "decisions/forms.yaml": decision("Which widgets?", paths=["frontend/**"]),
            "decisions/jobs.yaml": decision("Which queue runs jobs?", wrong_pattern="A Celery worker with Redis"),
            "decisions/gone.yaml": decision("Which editor?", status="deprecated", reason="Nobody cares."),
            "decisions/idea.yaml": decision("Which mascot?", status="proposed"),
        }
    )


def briefing(repo, *flags):
    return repo.gov("context", *flags, "--format", "json").json


def given(repo, *flags):
    return {item["id"]: item["why"] for item in briefing(repo, *flags)["items"] if item["kind"] in ("decision", "rule")}


def start(repo, plan=None):
    assert repo.gov("task", "start", "Due dates", "--story", "due").code == 0
    (folder,) = repo.root.glob(".gov/tasks/*")
    if plan:
        (folder / "plan.yaml").write_text(json.dumps({"actions": [{"do": "Add it", "story": "due"}]} | plan))


def symbol(name, use="EXTEND"):
    return {"symbols": [{"need": "one thing", "use": use, "symbol": name}]}


def action(text):
    return {"actions": [{"do": text, "story": "due"}]}


# @scenario briefing/from-the-plan
@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        (None, {}),
        (symbol("backend/models.py:make_item"), {"models": "path backend/models.py"}),
        (symbol("make_item"), {"models": "path backend/models.py"}),
        (symbol("frontend/due/picker.ts:Picker", "NEW-OK"), {"forms": "path frontend/due/picker.ts"}),
        (action("Put a field in `form.ts`."), {"forms": "path frontend/form.ts"}),
        (action("Write backend/due.py and/or more"), {"models": "path backend/due.py"}),
        (action("Restyle frontend/"), {"forms": "path frontend/form.ts"}),
        (action("Remind from a Celery worker, through Redis"), {"jobs": "relevant to the plan"}),
        ({"actions": "not a list", "colour": 1}, {}),
    ],
)
def test_the_plan_scopes_the_briefing(project, plan, expected):
    start(project, plan)
    assert given(project) == expected


def test_the_files_changed_so_far_scope_it_and_rule_nothing_out(project):
    project.commit(
        {
            "rules/typed.yaml": "text: Annotate.\nsteps: [implement]\npaths: [backend/**]\n",
            "rules/yaml.yaml": "text: Quote.\npaths: ['*.yaml']\n",
        }
    )
    start(project)
    project.commit({"frontend/form.ts": "export const fields = 2\n"})
    assert given(project, "--step", "implement") == {"forms": "path frontend/form.ts", "typed": "step implement"}
    project.write({"backend/new.py": "X = 1\n"})
    assert sorted(given(project)) == ["forms", "models"]
    assert sorted(given(project, "--path", "frontend")) == ["forms"]


# @scenario decision-index/unscoped
@pytest.mark.parametrize("step", ["plan", "inventory"])
def test_leftover_room_lists_the_other_living_decisions(project, step):
    answer = briefing(project, "--step", step, "--task", "add a due date to items", "--path", "backend/models.py")
    lines = answer["text"].splitlines()
    assert answer["index"] == ["jobs", "schema", "forms"]
    assert lines[lines.index(INDEX) + 1 :][:3] == [
        "- jobs: Which queue runs jobs?",
        "- schema: How does the schema change?",
        "- forms: Which widgets?",
    ]
    assert "Alpha" in project.gov("show", "decision/schema").out


def test_later_steps_get_no_index(project):
    assert briefing(project, "--step", "implement") == {
        "version": 1,
        "text": "",
        "items": [],
        "omitted": [],
        "index": [],
    }


# @scenario decision-index/leftover
@pytest.mark.parametrize("budget", [40, 100, 300])
def test_the_index_takes_no_room_from_anything_else_and_starts_with_the_most_relevant(project, budget):
    project.write({f"decisions/a{n}.yaml": decision(f"What about topic{n}?") for n in range(80)})
    project.write({"rules/small.yaml": "text: Keep commits small.\n"})
    task = "topic61 needs a wide calendar popup, keyboard support, translations, reminders and a printable agenda"
    answer = briefing(project, "--step", "plan", "--task", task, "--budget", str(budget))
    assert (len(answer["text"].encode()) <= budget * 3.6, answer["omitted"]) == (True, [])
    assert [item["id"] for item in answer["items"]] == ["small"]
    assert answer["index"][:1] == ["a61"] * (budget > 40)
    assert (f"- and {84 - len(answer['index'])} more" in answer["text"]) == (budget > 40)


def test_a_conversation_starts_with_the_index_and_a_prompt_still_brings_the_record(project):
    def hook(**event):
        feed = json.dumps({"session_id": "s", "cwd": str(project.root), **event})
        return project.gov_process("hook", "claude", stdin=feed).out

    assert "- jobs: Which queue runs jobs?" in hook(hook_event_name="SessionStart", source="startup")
    told = hook(hook_event_name="UserPromptSubmit", prompt="Start a Celery worker with Redis")
    assert ("Wrong pattern: A Celery worker" in told, "Other decisions" in told) == (True, False)


def test_shared_paths_and_headings_are_said_once(repo):
    notes = (
        "# Notes\n## Backend\n### Step 1: Tests\n- Always use pytest.\n- Never sleep in a test.\n"
        "### Logs\n- Always log JSON.\n## Never do this\n### Git\n- Always keep x > 1: it matters.\n"
    )
    repo.write({"CLAUDE.md": notes, "api/a.py": ""})
    repo.gov("import", "rules", "CLAUDE.md")
    repo.write({f"rules/{id}.yaml": f"text: 'Menu > {id}: go.'\npaths: [api/**]\n" for id in ("one", "two")})
    assert briefing(repo, "--path", "api/a.py")["text"].splitlines()[3:] == [
        "- [always-keep-x-1-it-matters] Never do this, Git: Always keep x > 1: it matters.",
        "- [always-log-json] Logs: Always log JSON.",
        "- Step 1: Tests:",
        "  - [always-use-pytest] Always use pytest.",
        "  - [never-sleep-in-a-test] Never sleep in a test.",
        "- In api/**:",
        "  - [one] Menu > one: go.",
        "  - [two] Menu > two: go.",
    ]
