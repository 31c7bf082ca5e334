"""What the report says of tasks, in a real browser."""

import json

import pytest
import report_browser
from report_browser import crawled, expect, rows, visit

browser, opened = report_browser.browser, report_browser.opened

FILES = {
    "gov.yaml": "test_command: touch ../ran\n",
    "specs/a.yaml": "goal: g\nstories: [{id: pay, want: pay by card}]\n",
    "app.py": "# @story pay\ndef pay(): pass\n",
    ".gov/workflows/signed.yaml": """
        version: 1
        steps:
          - {name: implement, gates: [code]}
          - {name: sign, gates: [approval], loop: {to: implement, max: 1}}
          - {name: release, gates: [trace, suite]}
        """,
}


def task_file(step, *events, workflow="full", title="Take payments", at="2026-03-10T09:00:00Z"):
    """A task that started at `step`. Each event is its kind and its further fields."""
    logged = [{"event": event, "step": step, "at": at, **more} for event, more in (("start", {}), *events)]
    status = "closed" if logged[-1]["event"] == "close" else "open"
    fields = {"version": 1, "title": title, "workflow": workflow, "branch": "main", "stories": ["pay"]}
    return json.dumps(fields | {"status": status, "step": step, "events": logged})


# @scenario report/open-tasks
def test_a_task_that_waits_for_approval_leads_and_its_commands_work(repo, opened):
    repo.commit(FILES)
    id = repo.gov("task", "start", "Take payments", "--story", "pay", "--workflow", "signed", "--format", "json").json[
        "id"
    ]
    assert [repo.gov("task", "next").code for _ in range(2)] == [0, 1]
    page = opened()
    expect(page.locator("h1")).to_have_text("1 task waits for a person")
    page.get_by_role("link", name="Take payments").click()
    expect(page.locator(".lead")).to_have_text("Waits at the sign step for somebody to approve the work.")
    expect(page.locator("ol li")).to_have_text(["Sign by a person (now)", "Release by an agent"])
    assert rows(page, "What happened")[-1].startswith("Held back at the sign step Nobody has approved the work")
    commands = "\n".join(page.locator(".tile pre").all_text_contents()).splitlines()
    assert commands == [
        f"gov task approve --task-id {id}",
        f"gov task next --task-id {id}",
        f'gov task return --task-id {id} --reason "WHAT TO CHANGE"',
    ]

    assert repo.gov(*commands[0].split()[1:]).code == 0
    expect(opened().locator("h1")).to_have_text("Nothing needs attention")
    assert "Meets every condition of the sign step" in rows(page, "Tasks under way")[0]
    repo.write({"app.py": "# @story pay\ndef pay(): return 1\n"})
    expect(opened().locator("h1")).to_have_text("1 task waits for a person")

    assert repo.gov("task", "return", "--reason", "Name the currency").code == 0
    expect(visit(opened(), f"task/{id}").locator("section", has_text="Why it was")).to_contain_text("Name the currency")
    crawled(page)


# @scenario report/open-tasks
def test_gates_are_checked_without_running_the_tests(repo, opened):
    refused = ("block", {"failed": ["suite"]})
    repo.commit(FILES | {".gov/tasks/a/task.yaml": task_file("release", workflow="signed")})
    repo.write({".gov/tasks/b/task.yaml": task_file("release", refused, workflow="signed"), "b.py": "def f(): pass\n"})
    page = visit(opened(), "task/a")
    assert rows(page, "To leave") == [
        "The work brought new problems Details ! In the way",
        "All tests pass This needs a run of the tests, and the report runs nothing. – Not checked",
    ]
    expect(visit(page, "task/b").locator(".lead")).to_have_text(
        "Waits for an agent at the release step: the work brought new problems; not all tests pass."
    )
    every_gate = {f".gov/tasks/{step}/task.yaml": task_file(step) for step in ("plan", "lock", "suite", "review")}
    repo.write(every_gate)
    crawled(opened())
    assert not (repo.root.parent / "ran").exists()


LOOPED = [("loop", {"to": "run-tests"})] * 4


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"task.yaml": task_file("plan").replace("main", "merged")}, "its branch is gone"),
        ({"task.yaml": task_file("plan", workflow="gone")}, "its workflow cannot be read"),
        ({"task.yaml": task_file("plan", ("pass", {"to": "test"}))}, "its step was changed by hand"),
        ({"task.yaml": task_file("review"), "verdict.yaml": "verdict: abort\n"}, "the reviewer says to give it up"),
        ({"task.yaml": task_file("plan", ("agent", {"fault": "exited with 1"}))}, "the agent's last run failed"),
        ({"task.yaml": task_file("pull-request", ("block", {"failed": ["pull-request"]}))}, "could not be opened"),
        ({"task.yaml": task_file("run-tests", *LOOPED, ("block", {"failed": ["green"]}))}, "sent back as often as"),
    ],
    ids=["branch", "workflow", "step", "aborted", "agent", "action", "loops"],
)
def test_a_task_that_cannot_go_on_says_why(repo, opened, files, why):
    repo.commit(FILES | {f".gov/tasks/a/{name}": text for name, text in files.items()})
    page = opened()
    expect(page.locator(".waiting .row")).to_contain_text(why)
    expect(visit(page, "task/a").locator(".badges")).to_have_text("✕Stopped")
    expect(page.locator(".tile")).to_contain_text("gov task close --task-id a --force")


def test_open_tasks_come_first_and_a_moment_has_one_date(repo, opened):
    tasks = {
        "a": task_file("approval", title="Oldest", at="2026-03-01T09:00:00Z"),
        "b": task_file("plan", title="Older", at="2026-03-02T09:00:00Z"),
        "c": task_file("merge", ("close", {}), title="Newest"),
    }
    lesson = {".gov/lessons/l.yaml": "date: 2026-03-01\ntext: Ask first.\n"}
    repo.commit(FILES | lesson | {f".gov/tasks/{id}/task.yaml": text for id, text in tasks.items()})
    page = visit(opened(), "process")
    assert [row.split()[0] for row in rows(page, "Tasks")] == ["Oldest", "Older", "Newest"]
    assert rows(page, "Tasks")[-1] == "Newest Started 9 Mar 2026 ✓ Finished"
    assert rows(visit(page, "task/c"), "What happened")[0] == "Started at the merge step 9 Mar 2026, 23:00"
    expect(visit(page, "lesson/l").locator(".provenance")).to_contain_text("1 Mar 2026")


# @scenario report/invalid-records
def test_a_task_that_cannot_be_read_is_named(repo, opened):
    repo.commit(FILES | {".gov/tasks/a/task.yaml": "title: Take payments\n"})
    page = visit(opened(), "process")
    expect(page.locator(".notice")).to_contain_text("this report is incomplete")
    assert rows(page, "Tasks") == [".gov/tasks/a/task.yaml See why ✕ Cannot be read"]
    expect(page.locator("main")).not_to_contain_text("None yet")
