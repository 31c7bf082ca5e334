"""A batch as a flat list of the records that it describes, which is what receipts hold and updates compare."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from governance.importers.commands.merge import Hashes, hashes_of
from governance.importers.model import Batch, DraftRecord
from governance.importers.specs import SpecDraft
from governance.records.imported import file_of

STEPS = ("given", "when", "then")


class Item(NamedTuple):
    #: `decision`, `rule`, `goal` or `story`.
    kind: str
    #: The record's `source`.
    key: str
    #: The files that say it. Only a rule has several.
    files: list[str]
    #: The fields that the source decides. A story's status is not one.
    fields: Mapping[str, Any]
    #: A story's scenarios, each with its fields, by ID.
    scenarios: Mapping[str, Mapping[str, Any]] = {}

    @property
    def hashes(self) -> dict[str, Hashes]:
        """The item's rows in a receipt: its own, and one for each scenario."""
        rows = {f"{self.key}/{id}": hashes_of(fields) for id, fields in self.scenarios.items()}
        return {self.key: hashes_of(self.fields), **rows}


def items_of(batch: Batch, fields_of: Callable[[DraftRecord], Mapping[str, Any]]) -> list[Item]:
    items = []
    for draft in batch.drafts:
        if draft.kind in ("decision", "rule"):
            files = list(dict.fromkeys(origin.source for origin in draft.origins)) or [file_of(draft.source)]
            items.append(Item(draft.kind, draft.source, files, fields_of(draft)))
    for spec in batch.specs:
        items += _items_of_spec(spec)
    return items


def _items_of_spec(spec: SpecDraft) -> list[Item]:
    items = [Item("goal", spec.source, [spec.source], {"goal": spec.goal})]
    for key, story in spec.keyed().items():
        fields = _without(story.story(id="", source=""), "id", "status", "source")
        scenarios = {scenario["id"]: _without(scenario, "story", "id") for scenario in story.proofs(story="")}
        items.append(Item("story", f"{spec.source}#{key}", [spec.source], fields, scenarios))
    return items


def _without(fields: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in names}


def wording_of(fields: Mapping[str, Any]) -> str:
    """Return the words by which a record is recognised after an edit."""
    if "text" in fields:
        # All the rules of one section open with its heading.
        return re.sub(r"\A[^:\n]*:\s", "", fields["text"])
    values = [fields.get(name, "") for name in ("question", "recommendation", "want", *STEPS)]
    return " ".join(value if isinstance(value, str) else " ".join(value) for value in values)
