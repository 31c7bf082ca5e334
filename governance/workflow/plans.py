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
from governance.tasks.kept_plan import keep_plan, kept_plan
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
    """Prose is kept as it is, beside whatever plan can be read from it."""
    path, files = f"{folder}/{PLAN_FILE}", {}
    text: str | None = draft.text
    # Text that was copied from a page has these after its bullets.
    prose = draft.text.replace("\u00a0", " ")
    is_yaml = draft.name.endswith((*ENDINGS, ".json")) or not document_of(draft.text.encode(), "plan", "").faults
    if not is_yaml:
        files[f"{folder}/{PROSE_PLAN}"], text = draft.text.encode(), fenced_plan(prose)
    if text is not None:
        for fault in document_of(text.encode(), "plan", draft.name).findings("") if is_yaml else ():
            raise UsageError(located(fault), fault.help)
        files[path] = text.lstrip("\n").encode()
    elif actions := listed_actions(prose, stories):
        files[path] = render("plan", path, {"actions": actions})
    return files


# @story hook-briefings
def adopt_kept_plan(seen: TaskState) -> bool:
    """Give a task that has yet to be planned the plan that a hook kept, if there is one."""
    repository, task = seen.session.repository, seen.task
    wanted = seen.plan is None and seen.workflow.has_gate("plan") and not task.passing("plan", "plan")
    if not wanted or not (text := kept_plan(repository)):
        return False
    stories = seen.stories or seen.state.records.stories
    write_files(repository, plan_files(task.folder, DraftPlan(PROSE_PLAN, text), stories))
    keep_plan(repository, "")
    return True


def with_planned_stories(seen: TaskState) -> TaskState:
    """A task that was started without stories takes those of its plan."""
    plan, task = seen.plan, seen.task
    if task.stories or "plan" not in seen.step.gates or plan is None:
        return seen
    named = (story_named(seen.state.records, action.get("story", ""), ()) for action in plan.data.get("actions", ()))
    if not (ids := list(dict.fromkeys(story.full_id for story in named if story))):
        return seen
    entry = LogEntry(seen.session, task)
    entry.fields["stories"] = ids
    entry.save()
    return inspect(seen.session, task.id, seen.announce)
