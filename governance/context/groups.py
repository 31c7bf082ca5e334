"""Says once what several rules of a briefing share: their paths, and the heading that they were imported under."""

from collections import Counter
from collections.abc import Sequence

from governance.context.items import Item


def grouped(items: Sequence[Item]) -> list[Item]:
    """Return the items, with what several of one section share moved from their values to their `leads`."""
    by_paths = Counter((item.section, _paths_of(item)) for item in items)
    by_heading = Counter((item.section, _paths_of(item), item.values.get("heading")) for item in items)
    result = []
    for item in items:
        paths, heading = _paths_of(item), item.values.get("heading")
        leads = []
        values = dict(item.values)
        if paths and by_paths[item.section, paths] > 1:
            leads.append(f"In {', '.join(paths)}")
            values["paths"] = []
        if heading and by_heading[item.section, paths, heading] > 1:
            leads.append(heading)
            values["text"] = values["text"].removeprefix(f"{heading}:").removeprefix(" ")
        result.append(item._replace(leads=tuple(leads), values=values) if leads else item)
    return result


def _paths_of(item: Item) -> tuple[str, ...]:
    return tuple(item.values["paths"]) if item.kind in ("rule", "lesson") else ()
