"""What gov itself does at a step: the inventory, the pull request and the merge."""

import tempfile
from collections.abc import Callable, Sequence

from governance.errors import UsageError
from governance.repo import git
from governance.repo.files import write_files
from governance.repo.notes import edited_note, local_path, read_note, write_atomic
from governance.reuse.commands.inventory import FILE_NAME, existing_symbols
from governance.session.search_engine import open_engine
from governance.tasks.commands import PULL_REQUEST_FILE, CommandLine, agents_of, environment, filled, spelled
from governance.tasks.problems import Problem, quoted
from governance.util.processes import run_command, tail_of
from governance.workflow.briefing import task_review
from governance.workflow.inspection import GateUndecidable, TaskState, work_among
from governance.workflow.model import GateFailure, PullRequestEvidence
from governance.workflow.render.evidence import pull_request_body

#: The setting that holds each action's command.
COMMAND_KEYS = {"pull-request": "pull_request_command", "merge": "merge_command"}


def run_file(task_state: TaskState, name: str = "run.json") -> str:
    """Return the path of a file in the task's folder of logs and notes, which is never committed."""
    return local_path(task_state.session.repository, "runs", task_state.task.id, name)


def perform(task_state: TaskState, actions: Sequence[str]) -> list[GateFailure]:
    """Perform the actions in order. Stop at the first that fails, and return its failure."""
    for action in actions:
        try:
            _ACTIONS[action](task_state)
        except GateUndecidable as error:
            return [GateFailure(action, error.problem, final=True)]
        except UsageError as error:
            return [GateFailure(action, Problem(error.message.strip(), error.help.strip()), final=True)]
    return []


def record_pending(task_state: TaskState, actions: Sequence[str]) -> None:
    """Note the actions that are still to be done. They are kept apart, as a closed task takes no more events."""
    if actions or pending_actions(task_state):
        with edited_note(run_file(task_state)) as note:
            note["owed"] = list(actions)


def pending_actions(task_state: TaskState) -> list[str]:
    return list(read_note(run_file(task_state)).get("owed", ()))


def run_pending(task_state: TaskState) -> list[GateFailure]:
    """Perform a closed task's remaining actions. Each is struck off when done, so that none runs twice."""
    remaining = pending_actions(task_state)
    while remaining:
        action = remaining.pop(0)
        if failures := perform(task_state, [action]):
            return failures
        record_pending(task_state, remaining)
    return []


def _inventory(task_state: TaskState) -> None:
    """Write the existing symbols that the task could reuse.

    After the close, this only renews the index, and leaves the work tree alone.
    """
    task = task_state.task
    needs = [task.title, *(story.text("want") for story in task_state.stories)]
    for scenario in task_state.state.records.scenarios:
        if scenario.story in task_state.stories:
            needs += scenario.texts("then")
    fresh = TaskState(task_state.session, task_state.session.work_tree(), task)
    paths = []
    for story in fresh.stories:
        paths += [link.path for link in fresh.now.links.by_story.get(story.full_id, ())]
    workspaces = {story.workspace for story in task_state.stories}
    text = existing_symbols(fresh.now, open_engine(fresh.state), "; ".join(needs), paths, workspaces).encode()
    if task.is_open:
        write_files(task_state.session.repository, {task.file(FILE_NAME): text})
    else:
        write_atomic(run_file(task_state, FILE_NAME), text)


# @story task-run
def _pull_request(task_state: TaskState) -> None:
    task = task_state.task
    path = task.file(PULL_REQUEST_FILE)
    evidence = PullRequestEvidence(
        task=task,
        stories=task_state.stories,
        plan=task_state.plan,
        lock=task_state.lock,
        changed=work_among(task_state.changes.paths),
    )
    body = pull_request_body(evidence, task_review(task_state))
    write_files(task_state.session.repository, {path: body.encode()})
    if command := task_state.state.settings.pull_request_command:
        _commit(task_state, task.title, ".", ":(exclude,glob)**/__pycache__/**")
        _run(task_state, command, feed=body)
    elif task_state.announce:
        task_state.announce(f"gov.yaml has no `pull_request_command`, so the evidence is only in {path}")


# @story task-run
def _merge(task_state: TaskState) -> None:
    if command := task_state.state.settings.merge_command:
        _commit(task_state, f"Close task {task_state.task.id}", f":(literal){task_state.task.folder}")
        _run(task_state, command)
    elif task_state.announce:
        task_state.announce("gov.yaml has no `merge_command`, so the branch is yours to merge")


def _commit(task_state: TaskState, subject: str, *pathspecs: str) -> None:
    root = task_state.session.repository.root
    git.run(root, "add", "--all", "--", *pathspecs)
    if git.run(root, "diff", "--cached", "--name-only"):
        git.run(root, "commit", "--quiet", "--file", "-", feed=subject)


def _run(task_state: TaskState, configured: CommandLine, *, feed: str = "") -> None:
    """Run a command from gov.yaml, with `feed` as its input."""
    repository = task_state.session.repository
    variables = environment(repository, task_state.task)
    command = filled(configured, variables)
    timeout = agents_of(task_state.state.settings.agent).timeout
    if task_state.announce:
        task_state.announce(f"running {spelled(command)}")
    with tempfile.TemporaryFile() as log:
        ended = run_command(command, repository.root, log, environment=variables, feed=feed, timeout=timeout)
        output = tuple(tail_of(log).splitlines())
    if ended.code:
        how = "ran out of time" if ended.timed_out else f"exited with {ended.code}"
        raise GateUndecidable(Problem(f"`{spelled(configured)}` {how}", output=output))
    if output and task_state.announce:
        task_state.announce("\n".join(quoted(output)).strip())


_ACTIONS: dict[str, Callable[[TaskState], None]] = {
    "inventory": _inventory,
    "pull-request": _pull_request,
    "merge": _merge,
}
