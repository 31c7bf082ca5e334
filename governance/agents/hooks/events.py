"""An agent's event, and the answer to it."""

from collections.abc import Sequence
from typing import NamedTuple

START = "start"
SUBAGENT = "subagent"
PROMPT = "prompt"
PLAN = "plan"
STOP = "stop"
COMPACT = "compact"
END = "end"
#: An edit can be refused before it is made. Some agents take context then too, and others only afterwards.
EDIT = "edit"
BEFORE_EDIT = "before edit"
AFTER_EDIT = "after edit"

#: Stands in for a conversation that has no ID. Each start begins it anew.
NAMELESS = "nameless"
#: Begins the ID of a conversation that leaves no trace.
PROBE = "gov-doctor-"


class Replacement(NamedTuple):
    old: str
    new: str
    everywhere: bool = False


class Edit(NamedTuple):
    """A change to one file. With no content, replacements or deletion, it says only which file is meant."""

    #: Absolute, or relative to the event's folder.
    path: str
    content: str | None = None
    replacements: Sequence[Replacement] = ()
    deletes: bool = False
    moved_from: str | None = None


class HookEvent(NamedTuple):
    kind: str
    #: The name that the hook was called with.
    agent: str
    conversation: str
    folder: str
    subagent: str = ""
    #: The prompt, or the plan.
    text: str = ""
    edits: Sequence[Edit] = ()
    #: At a start: the agent has lost what it was told. At a stop: it has been sent back already.
    again: bool = False
    transcript: str = ""
    #: What the transcript gains when the agent compacts the conversation without an event.
    compaction_mark: bytes = b""

    @property
    def is_probe(self) -> bool:
        return self.conversation.startswith(PROBE)


class Answer(NamedTuple):
    context: str = ""
    #: Why an edit is denied, or why the agent may not stop yet.
    refusal: str = ""
