"""A done story's stamp, and the `stale` check."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from governance.findings import Finding, finding
from governance.records.model import Scenario, Story
from governance.records.records import Records
from governance.util.words import one_line, plural

_VERSION = 1
_STAMP = re.compile(r"v(\d{1,4})-\w+")
# Chinese and Japanese have no spaces, so one between their characters is where a line was wrapped.
_WRAPPED = r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])"


def stamp_of(story: Story, scenarios: Iterable[Scenario]) -> str:
    """Return a digest of the words of a story and its scenarios, ignoring layout and the scenarios' IDs and order."""
    meaning = "\n".join([meaning_of(story), *sorted(map(meaning_of, scenarios))])
    return f"v{_VERSION}-{hashlib.sha256(meaning.encode(errors='replace')).hexdigest()[:16]}"


def meaning_of(record: Story | Scenario) -> str:
    """Return the words of a story or a scenario, without their layout."""
    fields = ("as", "want", "so_that") if isinstance(record, Story) else ("given", "when", "then")
    text = "\t".join(one_line(" ".join(record.texts(field))) for field in fields)
    if text.isascii():
        return text
    from unicodedata import normalize

    return re.sub(_WRAPPED, "", normalize("NFC", text))


# @story done
def stale(records: Records) -> Iterator[Finding]:
    scenarios: dict[Story | None, list[Scenario]] = defaultdict(list)
    for scenario in records.scenarios:
        scenarios[scenario.story].append(scenario)
    for story in records.stories:
        stamp, id = story.text("stamp"), story.full_id
        # In a broken file a scenario may not have loaded, and that is reported already.
        if story.status != "done" or not stamp or story.path in records.broken_files:
            continue
        written = _STAMP.fullmatch(stamp)
        current_stamp = stamp_of(story, scenarios[story])
        if written and int(written[1]) > _VERSION:
            message = f"a newer gov stamped `{id}`, so its meaning was not compared"
            yield finding("stale", story.place("stamp"), id, message, "upgrade gov", doubtful=True)
        elif stamp != current_stamp:
            message = f"done story `{id}` or its scenarios changed since it was stamped"
            help = f"bring its code and tests up to date, and run `gov spec done {id}`"
            help += "\nor set `status: active` until they are"
            yield finding("stale", story.place(), id, message, help, detail=current_stamp)


def unstamped(records: Records) -> list[str]:
    """Return a note about the done stories that have no stamp, if there are any."""
    ids = [story.full_id for story in records.stories if story.status == "done" and not story.text("stamp")]
    if not ids:
        return []
    count = plural(len(ids), "done story has", "done stories have")
    return [f"{count} no stamp, so a change goes unnoticed: run `gov spec done {ids[0]}`"]
