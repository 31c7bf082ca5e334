"""The briefing for a task's step. At a review it ends with what `gov review` says."""

from governance.context.briefing import context
from governance.context.query import BriefingRequest
from governance.records.workflow import GOV
from governance.review.commands import compare
from governance.review.model import Review
from governance.review.render.formats import review_text
from governance.util.terminal import escape_controls
from governance.workflow.inspection import TaskState


# @story review
def task_review(task_state: TaskState) -> Review | None:
    """Return what a task has changed, or None if no commit came before it."""
    base = task_state.base
    if base is None or base.tip is None:
        return None
    return compare(task_state.now, base, since=base.tip[:12])


def step_briefing(task_state: TaskState, *, driven: bool = False) -> str:
    briefing = context(task_state.session, BriefingRequest(task_id=task_state.task.id, driven=driven)).text
    step = task_state.step
    is_review = "review" in (step.name, step.like) and step.by != GOV
    review = task_review(task_state) if is_review else None
    if review is None:
        return briefing
    return escape_controls("\n".join([briefing, "", "## What the task changed", "", *review_text(review)]))
