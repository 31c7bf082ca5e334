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
from governance.util.processes import run_command, tail_of
from governance.workflow.inspection import GateUndecidable, TaskState, work_among
from governance.workflow.model import GateFailure, PullRequestEvidence
from governance.workflow.render.evidence import pull_request_body
from governance.workflow.render.status import quoted

#: The setting that holds each action's command.
COMMAND_KEYS = {"pull-request": "pull_request_command", "merge": "merge_command"}


def run_file(seen: TaskState, name: str = "run.json") -> str:
    """In the task's folder of logs and notes, which is never committed."""
    return local_path(seen.session.repository, "runs", seen.task.id, name)


def perform(seen: TaskState, actions: Sequence[str]) -> list[GateFailure]:
    """It stops at the first that fails."""
    for action in actions:
        try:
            _ACTIONS[action](seen)
        except (GateUndecidable, UsageError) as error:
            return [GateFailure(action, f"{error}\n{getattr(error, 'help', '')}".strip(), final=True)]
    return []


def record_pending(seen: TaskState, actions: Sequence[str]) -> None:
    """A closed task takes no more events, so what is left to do for it is noted apart."""
    if actions or owed(seen):
        with edited_note(run_file(seen)) as note:
            note["owed"] = list(actions)


def owed(seen: TaskState) -> list[str]:
    return list(read_note(run_file(seen)).get("owed", ()))


def run_pending(seen: TaskState) -> list[GateFailure]:
    actions = owed(seen)
    for done, action in enumerate(actions, 1):
        if failed := perform(seen, [action]):
            return failed
        record_pending(seen, actions[done:])
    return []


def _inventory(seen: TaskState) -> None:
    """After the close it renews the index, and leaves the work tree alone."""
    task, now = seen.task, TaskState(seen.session, seen.session.work_tree(), seen.task)
    outcomes = (
        text for each in seen.state.records.scenarios if each.story in seen.stories for text in each.texts("then")
    )
    need = "; ".join([task.title, *(story.text("want") for story in seen.stories), *outcomes])
    paths = [link.path for story in now.stories for link in now.now.links.by_story.get(story.full_id, ())]
    homes = {story.workspace for story in seen.stories}
    text = existing_symbols(now.now, open_engine(now.state), need, paths, homes).encode()
    if task.is_open:
        write_files(seen.session.repository, {task.file(FILE_NAME): text})
    else:
        write_atomic(run_file(seen, FILE_NAME), text)


# @story task-run
def _pull_request(seen: TaskState) -> None:
    task, path = seen.task, seen.task.file(PULL_REQUEST_FILE)
    changed = work_among(seen.changes.paths)
    body = pull_request_body(PullRequestEvidence(task, seen.stories, seen.plan, seen.lock, changed))
    write_files(seen.session.repository, {path: body.encode()})
    if command := seen.state.settings.pull_request_command:
        _commit(seen, task.title, ".", ":(exclude,glob)**/__pycache__/**")
        _run(seen, command, body)
    elif seen.announce:
        seen.announce(f"gov.yaml has no `pull_request_command`, so the evidence is only in {path}")


# @story task-run
def _merge(seen: TaskState) -> None:
    if command := seen.state.settings.merge_command:
        _commit(seen, f"Close task {seen.task.id}", f":(literal){seen.task.folder}")
        _run(seen, command, "")
    elif seen.announce:
        seen.announce("gov.yaml has no `merge_command`, so the branch is yours to merge")


def _commit(seen: TaskState, subject: str, *pathspecs: str) -> None:
    root = seen.session.repository.root
    git.run(root, "add", "--all", "--", *pathspecs)
    if git.run(root, "diff", "--cached", "--name-only"):
        git.run(root, "commit", "--quiet", "--file", "-", feed=subject)


def _run(seen: TaskState, configured: CommandLine, feed: str) -> None:
    repository, values = seen.session.repository, environment(seen.session.repository, seen.task)
    command, timeout = filled(configured, values), agents_of(seen.state.settings.agent).timeout
    if seen.announce:
        seen.announce(f"running {spelled(command)}")
    with tempfile.TemporaryFile() as log:
        ended = run_command(command, repository.root, log, environment=values, feed=feed, timeout=timeout)
        output = quoted(tail_of(log).splitlines())
    if ended.code:
        how = "ran out of time" if ended.timed_out else f"exited with {ended.code}"
        raise GateUndecidable(f"`{spelled(configured)}` {how}{output}")
    if output and seen.announce:
        seen.announce(output.strip())


_ACTIONS: dict[str, Callable[[TaskState], None]] = {
    "inventory": _inventory,
    "pull-request": _pull_request,
    "merge": _merge,
}
