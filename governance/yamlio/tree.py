"""YAML text as a tree of located nodes. Scalars stay text: what they mean is for a schema to say."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from governance.yamlio import repair

TEXT, LIST, MAPPING = "a text", "a list", "a mapping"

MAX_DEPTH = 40
#: What aliases may add to a file, in characters. Each value also counts for _NODE_WEIGHT.
_MAX_ALIASED = 2_000_000
_NODE_WEIGHT = 20
#: Mending a slip means parsing again. This bounds the characters that all of those passes read.
_MAX_REREAD = 3_000_000
_MAX_FOR_SLOW_PARSER = 300_000

_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class YamlError(ValueError):
    """A file that cannot be read at all."""

    def __init__(self, line: int, column: int, message: str, help: str) -> None:
        super().__init__(line, column, message, help)
        self.line, self.column, self.message, self.help = line, column, message, help

    def __str__(self) -> str:
        return self.message

    def located(self, path: str) -> str:
        return f"{path}:{self.line}:{self.column}: {self.message}"


class Node:
    """A value, and the span of source that it takes."""

    __slots__ = ("end", "height", "items", "kind", "pairs", "start", "style", "text", "weight")

    def __init__(self, kind: str, start: int, end: int, style: str = "", text: str = "") -> None:
        self.kind, self.start, self.end, self.text = kind, start, end, text
        #: A quote, `|` or `>` for a text, `[` for a list or mapping in brackets, `*` for an alias.
        self.style = style
        self.items: list[Node] = []
        #: A mapping's own keys and values as written, repeats and merge keys included.
        self.pairs: list[tuple[Node, Node]] = []
        self.height = 0
        self.weight = _NODE_WEIGHT + len(text)

    @property
    def is_null(self) -> bool:
        return self.kind == TEXT and not self.style and self.text in _NULLS

    def entries(self) -> list[tuple["Node", "Node"]]:
        """A mapping's pairs, followed by those that its merge keys (`<<`) add."""
        own, merged = [], []
        for key, value in self.pairs:
            sources = (value.items or [value]) if key.text == "<<" and not key.style else []
            if sources and all(source.kind == MAPPING for source in sources):
                merged += [pair for source in sources for pair in source.entries()]
            else:
                own.append((key, value))
        taken = {key.text for key, _ in own}
        for key, value in merged:
            if key.text not in taken:
                taken.add(key.text)
                own.append((key, value))
        return own


class Tree:
    """A file's documents. `source` is its text with any slips mended, on the same lines as it was typed."""

    def __init__(self, typed: str, source: str, documents: list[Node]) -> None:
        self.source = source
        self.documents = documents
        self._starts = [0, *(found.end() for found in re.finditer("\n", source))]
        self._typed = typed.split("\n") if typed != source else []

    def place(self, index: int) -> tuple[int, int]:
        """The line and column, as typed, of an index into the source."""
        line = bisect_right(self._starts, index)
        column = index - self._starts[line - 1]
        if line <= len(self._typed):
            # Only indentation changes length by much.
            before = self.source[index - column : index]
            typed = self._typed[line - 1]
            column = len(before.lstrip()) + len(typed) - len(typed.lstrip()) if column else 0
        return line, column + 1


class _Stop(Exception):
    """The parser stopped at `index`, while reading something that began at `began`."""

    def __init__(self, problem: str, index: int, began: int | None = None, context: str = "") -> None:
        self.problem, self.index, self.context = problem, index, context
        self.began = index if began is None else began


def compose(text: str) -> Tree:
    """Parse text whose lines end in line feeds. Empty documents are left out. Raises YamlError."""
    text = text.removesuffix("\x1a")
    text += "" if text.endswith("\n") else "\n"
    if found := _CONFLICT.search(text):
        help = "keep the lines that you want, and delete the <<<<<<<, ======= and >>>>>>> lines"
        raise _error(text, found.start(), "the file holds an unresolved merge conflict", help)
    if found := _CONTROL.search(text):
        message = f"the file holds the control character U+{ord(found.group()):04X}"
        raise _error(text, found.start(), message, "delete it, or write it as an escape in double quotes")
    source = repair.plain_spaces(text)
    try:
        return Tree(text, *_mending(source))
    except YamlError as error:
        tabbed = repair.TAB_INDENT.search(source)
        if not tabbed:
            raise
        return Tree(text, *_without_tabs(source, tabbed.end() - 1, error))


def _without_tabs(source: str, tab: int, error: YamlError) -> tuple[str, list[Node]]:
    """Read a file indented with tabs, if every tab width that parses gives the same structure."""
    readings: dict[tuple[object, ...], tuple[str, list[Node]]] = {}
    for width in (2, 4, 8):
        try:
            spaced, documents = _mending(repair.expand_tabs(source, width))
        except YamlError:
            continue
        readings.setdefault(tuple(map(_shape, documents)), (spaced, documents))
    if len(readings) == 1:
        return readings.popitem()[1]
    if not readings and "tab" not in error.message:
        raise error
    raise _error(source, tab, *repair.TABS)


def _shape(node: Node) -> object:
    pairs = tuple((key.text, _shape(value)) for key, value in node.pairs)
    return tuple(node.text.split()), tuple(map(_shape, node.items)), pairs


def _mending(source: str) -> tuple[str, list[Node]]:
    """Parse, mending each line that stops the parser and has only one reading."""
    pure, reread = False, 0
    furthest: tuple[int, YamlError] | None = None
    while True:
        try:
            return source, _build(_events(source, pure), source)
        except _Stop as caught:
            stop = caught
        line = source.count("\n", 0, stop.index)
        if not furthest or line > furthest[0]:
            furthest = line, _explain(source, stop)
        reread += len(source) * (10 if pure else 1)
        mended = repair.mend(source, stop.index, stop.began) if reread < _MAX_REREAD else None
        if mended:
            source = mended
        elif not pure and len(source) <= _MAX_FOR_SLOW_PARSER:
            # The quick parser knows only YAML 1.1, which refuses `[https://example.com]` for one.
            pure = True
        else:
            raise furthest[1]


def _events(source: str, pure: bool) -> Iterator[Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        yield from YAML(typ="safe", pure=pure).parse(source)
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        at, began = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
        problem, context = getattr(error, "problem", None) or str(error), getattr(error, "context", None)
        raise _Stop(problem, at.index if at else 0, began.index if began else None, context or "") from None


def _build(events: Iterable[Any], source: str) -> list[Node]:
    documents: list[Node] = []
    unfinished: list[tuple[Node, str | None]] = []
    anchors: dict[str, Node] = {}
    aliased = 0
    for event in events:
        name, start, end = type(event).__name__, event.start_mark.index, event.end_mark.index
        anchor = None
        if name == "ScalarEvent":
            if event.tag and not event.tag.startswith("tag:yaml.org"):
                raise _Stop(repair.TAG, start)
            node, anchor = Node(TEXT, start, end, event.style or "", event.value), event.anchor
            if node.style in ("|", ">"):
                node.end = start + len(source[start:end].rstrip())
        elif name in ("MappingStartEvent", "SequenceStartEvent"):
            kind = MAPPING if name == "MappingStartEvent" else LIST
            unfinished.append((Node(kind, start, end, "[" if event.flow_style else ""), event.anchor))
            if len(unfinished) > MAX_DEPTH:
                raise _too_deep(source, start)
            continue
        elif name in ("MappingEndEvent", "SequenceEndEvent"):
            node, anchor = unfinished.pop()
            _finish(node, end, source)
        elif name == "AliasEvent":
            if event.anchor not in anchors:
                raise _Stop(repair.ALIAS, start)
            node = _alias(anchors[event.anchor], start, end)
            aliased += node.weight
            if aliased > _MAX_ALIASED:
                message = "aliases expand this file beyond the limit"
                raise _error(source, start, message, "write the values out, or use fewer aliases")
        else:
            continue
        if anchor:
            anchors[anchor] = node
        if unfinished:
            unfinished[-1][0].items.append(node)
        elif not node.is_null:
            documents.append(node)
    return documents


def _finish(node: Node, end: int, source: str) -> None:
    children = node.items
    node.weight += sum(child.weight for child in children)
    node.height = 1 + max((child.height for child in children), default=0)
    if node.height > MAX_DEPTH:
        raise _too_deep(source, node.start)
    if node.kind == MAPPING:
        node.pairs, node.items = list(zip(children[::2], children[1::2], strict=True)), []
        for key, value in node.pairs:
            if value.start == value.end:
                # The two parsers disagree on where an absent value stands.
                colon = source.find(":", key.end, value.start)
                value.start = value.end = colon + 1 if colon >= 0 else key.end
    # Without brackets, the parser's end lies beyond the comments that follow.
    node.end = end if node.style else children[-1].end


def _alias(target: Node, start: int, end: int) -> Node:
    node = Node(target.kind, start, end, "" if target.is_null else "*", target.text)
    node.items, node.pairs = target.items, target.pairs
    node.height, node.weight = target.height, target.weight
    return node


def _explain(source: str, stop: _Stop) -> YamlError:
    return _error(source, *repair.explain(source, stop.problem, stop.context, stop.index, stop.began))


def _too_deep(source: str, index: int) -> YamlError:
    return _error(source, index, f"values are nested more than {MAX_DEPTH} deep", "flatten them")


def _error(source: str, index: int, message: str, help: str) -> YamlError:
    index = min(index, len(source) - 1)
    return YamlError(source.count("\n", 0, index) + 1, index - source.rfind("\n", 0, index), message, help)
