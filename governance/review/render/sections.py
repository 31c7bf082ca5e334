"""What a review says, as sections of items. Text and Markdown differ only in how they lay these out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from posixpath import basename, dirname
from typing import NamedTuple

from governance.findings import Finding
from governance.review.model import ADDED, CHANGED, REMOVED, CodeChange, RecordChange, Review
from governance.util.words import clipped, plural

_SCREEN = 24
_MAX_ITEMS = 8
_MAX_FINDINGS_OF_A_CODE = 5
_MAX_NEW_CODE = 3
_MAX_NAMES = 4
_NAMES_WIDTH = 70
_TEXT_WIDTH = 200
#: How many words before a difference are kept, when the start of a long text is cut.
_LEAD_IN = 5


class Item(NamedTuple):
    text: str
    details: Sequence[str] = ()


class Section(NamedTuple):
    title: str
    items: list[Item]


class Style(NamedTuple):
    """How a format shows what users wrote, and whether it leaves nothing out."""

    #: For an ID, a symbol or a path.
    name: Callable[[str], str]
    #: For a sentence.
    prose: Callable[[str], str]
    everything: bool


def sections_of(review: Review, style: Style) -> list[Section]:
    """Return the sections that have something to say. If they would not fit a screen, each story gets one line."""
    sections = _sections(_Writer(review, style, is_tight=False))
    lines = sum(1 + len(item.details) for section in sections for item in section.items) + 2 * len(sections)
    if style.everything or lines < _SCREEN:
        return sections
    return _sections(_Writer(review, style, is_tight=True))


def _sections(writer: "_Writer") -> list[Section]:
    sections = [
        Section("Needs a look", writer.attention()),
        Section("Intent", writer.intent()),
        Section("Surfaces", writer.surfaces()),
        Section("Code and tests", writer.code()),
    ]
    return [section for section in sections if section.items]


def headline(review: Review, style: Style) -> str:
    """Return the line that says what was compared, and how much needs a look."""
    since = style.name(review.since)
    if not review.base.startswith(review.since):
        since += f" ({review.base[:7]})"
    count = len(review.findings) + len(review.reworded_only) + len(review.new_surfaces) + len(review.new_code)
    if count:
        return f"Since {since}: {plural(count, 'thing needs', 'things need')} a look"
    if sections_of(review, style):
        return f"Since {since}: no new findings"
    return f"Since {since}: no change beyond layout, comments and moves"


class _Writer:
    def __init__(self, review: Review, style: Style, *, is_tight: bool) -> None:
        self._review = review
        self._is_tight = is_tight
        self._style = style
        self._name = style.name

    def attention(self) -> list[Item]:
        items = list(self._findings())
        for id in self._review.reworded_only:
            items.append(Item(f"story {self._name(id)} changed its meaning, and none of its code or tests changed"))
        new_surfaces = []
        for surface in self._review.new_surfaces:
            new_surfaces.append(Item(f"new {surface.kind} {self._name(surface.name)} {self._under(surface.stories)}"))
        items += self._first(new_surfaces, _MAX_ITEMS, "new surfaces under unchanged stories")
        new_code = []
        for group in self._review.new_code:
            where = self._under(group.stories)
            new_code.append(Item(f"{plural(group.lines, 'new line')} {where}: {self._names(group.code)}"))
        return items + self._first(new_code, _MAX_NEW_CODE, "stories with new code")

    def _under(self, unchanged_stories: Sequence[str]) -> str:
        if len(unchanged_stories) == 1:
            return f"under the unchanged story {self._name(unchanged_stories[0])}"
        return f"in code that {len(unchanged_stories)} unchanged stories share"

    def _findings(self) -> Iterator[Item]:
        by_code: dict[tuple[str, str], list[Finding]] = {}
        for finding in self._review.findings:
            by_code.setdefault((finding.severity, finding.code), []).append(finding)
        for (severity, code), findings in by_code.items():
            items = []
            for finding in findings:
                place = self._name(f"{finding.path}:{finding.line}")
                items.append(Item(f"{severity}[{code}] {place}: {self._style.prose(finding.message)}"))
            yield from self._first(items, _MAX_FINDINGS_OF_A_CODE, f"of {severity}[{code}]")

    def intent(self) -> list[Item]:
        records = self._review.records
        # The scenarios of a story that came or went are part of that news.
        whole = {(item.id, item.change) for item in records if item.kind == "story" and item.change != CHANGED}
        scenarios = Counter((_story_of(item), item.change) for item in records if item.kind == "scenario")
        is_short = self._style.everything or len(records) <= _MAX_ITEMS
        added: list[Item] = []
        others: list[Item] = []
        for record in records:
            if not is_short and record.kind == "scenario" and (_story_of(record), record.change) in whole:
                continue
            count = 0 if is_short or record.kind != "story" else scenarios[record.id, record.change]
            item = self._record(record, count)
            (added if record.change == ADDED else others).append(item)
        # What was taken back or reworded is never cut.
        return others + self._first(added, _MAX_ITEMS, "added")

    def _record(self, record: RecordChange, scenarios: int) -> Item:
        text = f"{record.change} {record.kind} {self._name(record.id)}"
        if record.change != CHANGED:
            if scenarios:
                text += f" with {plural(scenarios, 'scenario')}"
            return Item(f"{text}: {self._prose(record.text)}")
        details = []
        for field, before, after in record.fields:
            before, after = self._from_difference(before, after)
            if len(before) + len(after) < _NAMES_WIDTH:
                details.append(f"{field}: {self._prose(before)} -> {self._prose(after)}")
            else:
                details += [f"{field}, before: {self._prose(before)}", f"{field}, after:  {self._prose(after)}"]
        return Item(f"{text}, {details[0]}") if len(details) == 1 else Item(text, details)

    def _from_difference(self, before: str, after: str) -> tuple[str, str]:
        """Return two long texts without most of the words with which both begin."""
        if self._style.everything or max(len(before), len(after)) <= _TEXT_WIDTH:
            return before, after
        old, new = before.split(), after.split()
        same = 0
        while same < min(len(old), len(new)) and old[same] == new[same]:
            same += 1
        if same <= _LEAD_IN:
            return before, after
        return " ".join(["...", *old[same - _LEAD_IN :]]), " ".join(["...", *new[same - _LEAD_IN :]])

    def surfaces(self) -> list[Item]:
        items = []
        for change in (ADDED, REMOVED):
            lines = []
            for surface in self._review.surfaces:
                if surface.change == change:
                    stories = self._stories(surface.stories) or "no story"
                    lines.append(Item(f"{change} {surface.kind} {self._name(surface.name)} [{stories}]"))
            items += self._first(lines, _MAX_ITEMS, change)
        return items

    def code(self) -> list[Item]:
        review = self._review
        stories = sorted(review.stories, key=lambda story: -len(story.code) - len(story.tests))
        items = [self._group(self._name(story.id), story.code, story.tests) for story in stories]
        items = self._first(items, _MAX_ITEMS, "stories")
        if review.shared:
            ids = sorted({id for change in review.shared for id in change.stories})
            items.append(self._group(f"shared by {self._stories(ids)}", review.shared, []))
        support = [change for change in review.other_code if change.is_support]
        if support:
            items.append(self._group("needs no story", support, []))
        storyless = [change for change in review.other_code if not change.is_support]
        if storyless or review.other_tests:
            items.append(self._group("no story", storyless, review.other_tests))
        if review.other_files:
            items.append(Item(f"other files: {self._listed(_loners_first(review.other_files))}"))
        return items

    def _group(self, title: str, code: list[CodeChange], tests: list[CodeChange]) -> Item:
        if self._is_tight:
            parts = []
            kept = [change for change in code if change.change != REMOVED]
            if kept:
                parts.append(self._names(sorted(kept, key=lambda change: -change.new_lines)))
            parts += self._by_change([change for change in code if change.change == REMOVED], "")
            if tests:
                parts.append(f"tests: {_counts(tests)}")
            return Item(f"{title}: {'; '.join(parts)}")
        details = [*self._by_change(code, ""), *self._by_change(tests, " tests")]
        return Item(f"{title}: {details[0]}") if len(details) == 1 else Item(title, details)

    def _by_change(self, changes: list[CodeChange], suffix: str) -> Iterator[str]:
        for kind in (ADDED, CHANGED, REMOVED):
            chosen = [change for change in changes if change.change == kind]
            if chosen:
                # A file's name says less than a definition's.
                yield f"{kind}{suffix} {self._names(sorted(chosen, key=lambda change: change.name is None))}"

    def _names(self, changes: Sequence[CodeChange]) -> str:
        """Return the names of some changes. What is inside a class or a file that came or went is told once."""
        whole = {(change.path, change.name) for change in changes if change.name and change.change != CHANGED}
        paths_of_whole = {path for path, _ in whole}
        names = []
        for change in changes:
            if change.name is None:
                if change.change == CHANGED or change.path not in paths_of_whole:
                    names.append(basename(change.path))
            elif (change.path, change.name.rpartition(".")[0]) not in whole:
                names.append(change.name.rpartition(" > ")[2] or change.name)
        return self._listed(list(dict.fromkeys(names)))

    def _stories(self, ids: Sequence[str]) -> str:
        if len(ids) > _MAX_NAMES and not self._style.everything:
            return plural(len(ids), "story", "stories")
        return ", ".join(map(self._name, ids))

    def _listed(self, names: Sequence[str]) -> str:
        count = len(names)
        if not self._style.everything:
            count = min(count, _MAX_NAMES)
            while count > 1 and sum(map(len, names[:count])) > _NAMES_WIDTH:
                count -= 1
        text = ", ".join(map(self._name, names[:count]))
        return text if count == len(names) else f"{text} and {len(names) - count} more"

    def _prose(self, text: str) -> str:
        if not text:
            return "(none)"
        return self._style.prose(text if self._style.everything else clipped(text, _TEXT_WIDTH))

    def _first(self, items: list[Item], limit: int, what: str) -> list[Item]:
        """Return the first items and a line that counts the rest, unless that line would stand for one item."""
        if self._style.everything or len(items) <= limit + 1:
            return items
        return [*items[:limit], Item(f"and {len(items) - limit} more {what} (`--all` lists them)")]


def _counts(changes: list[CodeChange]) -> str:
    counts = Counter(change.change for change in changes)
    return ", ".join(f"{counts[kind]} {kind}" for kind in (ADDED, CHANGED, REMOVED) if counts[kind])


def _loners_first(paths: Sequence[str]) -> list[str]:
    """Return the paths by how few share their folder, so that many translations cannot hide one schema."""
    in_folder = Counter(map(dirname, paths))
    return sorted(paths, key=lambda path: in_folder[dirname(path)])


def _story_of(scenario: RecordChange) -> str:
    return scenario.id.partition("/")[0]
