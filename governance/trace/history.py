# @story history

"""Checks of the records against the base: what was deleted or moved backwards."""

from collections.abc import Iterator

from governance.findings import Finding, finding
from governance.records.model import Decision, Story
from governance.records.records import Records
from governance.util.words import words_of

CODES = ("deleted-decision", "lifecycle", "decision-rewritten")


def deleted_decisions(now: Records, base: Records) -> Iterator[Finding]:
    gone = [old for old in base.decisions if not now.find(Decision, old.full_id)]
    if not gone:
        return
    questions = {words_of(decision.text("question")) for decision in now.decisions}
    for old in gone:
        unreadable = old.path in now.broken_files or now.maybe_broken(Decision, old.id, old.workspace)
        if not unreadable and words_of(old.text("question")) not in questions:
            message = f"decision `{old.full_id}` was deleted, so its debate could start again"
            help = "restore it, and set `status: deprecated` with `superseded_by: ID` or a `reason`"
            yield finding("deleted-decision", (old.path, 1, 1), old.full_id, message, help)


def lifecycle(now: Records, base: Records) -> Iterator[Finding]:
    for decision in now.decisions:
        old = base.find(Decision, decision.full_id)
        if old and decision.status == "proposed" and old.status != "proposed":
            message = f"decision `{decision.full_id}` went back from {old.status} to proposed"
            help = "restore its status, and propose the change as a new decision that supersedes it"
            yield finding("lifecycle", decision.place("status"), decision.full_id, message, help)
    for story in now.stories:
        if story.status != "planned":
            continue
        old_story = base.find(Story, story.full_id)
        if old_story and old_story.status == "done":
            message = f"story `{story.full_id}` went back from done to planned"
            help = "set it to `active` to work on it again, or to `retired` if it is withdrawn"
            yield finding("lifecycle", story.place("status"), story.full_id, message, help)
