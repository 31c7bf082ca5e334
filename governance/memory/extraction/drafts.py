"""Draft slices. They are held until the transcript ends, since what comes later may outdate them."""

from collections.abc import Iterable
from typing import NamedTuple

from governance.memory.extraction.checkouts import Checkout
from governance.memory.extraction.evidence import View
from governance.memory.transcripts.events import FileRange

_MAX_DRAFTS = 20_000


class Scene(NamedTuple):
    """Where in the transcript and the repository an event happened, and after which prompt."""

    place: FileRange
    checkout: Checkout
    #: The current folder, from the root.
    folder: str
    prompt: str


class DraftSlice(NamedTuple):
    type: str
    text: str
    scene: Scene
    views: tuple[View, ...] = ()
    command: str = ""
    paths: tuple[str, ...] = ()
    #: Names that its files must still hold.
    names: tuple[str, ...] = ()


class Drafts:
    def __init__(self) -> None:
        self.by_key: dict[object, DraftSlice] = {}
        self.overflow = 0

    def add(self, draft: DraftSlice, key: object = None) -> None:
        """Add a draft, replacing any earlier one with the same key."""
        key = key or (draft.type, draft.text, draft.scene.folder)
        if key in self.by_key or len(self.by_key) < _MAX_DRAFTS:
            self.by_key[key] = draft
        else:
            self.overflow += 1


def distinct(views: Iterable[View]) -> tuple[View, ...]:
    """Return the last view of each file."""
    return tuple({view.path: view for view in views}.values())
