"""Takes in a plan that was made in discussion, and the stories that a plan names."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.errors import UsageError
from governance.findings import located
from governance.records.create import render
from governance.records.documents import document_of
from governance.records.kinds import ENDINGS
from governance.records.model import Story
from governance.records.task import PLAN_FILE
from governance.repo.files import read_given_text, refuse_link_out, write_files
from governance.repo.repository import Repository
from governance.tasks.kept_plan import forget_plan, kept_plan
from governance.tasks.plan import fenced_plan, listed_actions, story_named
from governance.workflow.inspection import TaskState, inspect
from governance.workflow.log import LogEntry
from governance.yamlio.reading import MAX_BYTES

PROSE_PLAN = "plan.md"


class DraftPlan(NamedTuple):
    """A plan that was made before its task."""

    name: str
    text: str


def read_draft(repository: Repository, path: str) -> DraftPlan:
    refuse_link_out(repository, path)
    return DraftPlan(path, read_given_text(path, MAX_BYTES, "give the path of a YAML or Markdown plan"))


def plan_files(folder: str, draft: DraftPlan, stories: Sequence[Story]) -> dict[str, bytes]:
    """Return the files that store a draft. Prose is kept as it is, beside whatever plan can be read from it."""
    path = f"{folder}/{PLAN_FILE}"
    faults = document_of(draft.text.encode(), "plan", draft.name).findings(draft.name)
    if not faults:
        return {path: draft.text.lstrip("\n").encode()}
    if draft.name.endswith((*ENDINGS, ".json")):
        raise UsageError(located(faults[0]), faults[0].help)
    files = {f"{folder}/{PROSE_PLAN}": draft.text.encode()}
    # Text that was copied from a web page has no-break spaces after its bullets.
    prose = draft.text.replace("\u00a0", " ")
    if fenced := fenced_plan(prose):
        files[path] = fenced.lstrip("\n").encode()
    elif actions := listed_actions(prose, stories):
        files[path] = render("plan", path, {"actions": actions})
    return files


# @story hook-briefings
def adopt_kept_plan(task_state: TaskState) -> bool:
    """Give a task that has yet to be planned the plan that a hook kept, if there is one."""
    repository, task = task_state.session.repository, task_state.task
    if task_state.plan or not task_state.workflow.has_gate("plan") or task.passing("plan", or_step="plan"):
        return False
    text = kept_plan(repository)
    if not text:
        return False
    stories = task_state.stories or task_state.state.records.stories
    write_files(repository, plan_files(task.folder, DraftPlan(PROSE_PLAN, text), stories))
    forget_plan(repository)
    return True


def with_planned_stories(task_state: TaskState) -> TaskState:
    """Give a task that was started without stories those of its plan, and return its new state."""
    plan, task = task_state.plan, task_state.task
    if task.stories or "plan" not in task_state.step.gates or plan is None:
        return task_state
    ids = []
    for action in plan.data.get("actions", ()):
        story = story_named(task_state.state.records, action.get("story", ""), stories=())
        if story and story.full_id not in ids:
            ids.append(story.full_id)
    if not ids:
        return task_state
    entry = LogEntry(task_state.session, task)
    entry.fields["stories"] = ids
    entry.save()
    return inspect(task_state.session, task.id, task_state.announce)
