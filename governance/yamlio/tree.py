"""YAML text as a tree of located nodes. Scalars stay text: what they mean is for a schema to say."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from governance.yamlio import repair
from governance.yamlio.repair import ParserStop

TEXT, LIST, MAPPING = "a string", "a list", "a mapping"

MAX_DEPTH = 40
#: What aliases may add to a file, in characters. Each value also counts for _NODE_WEIGHT.
_MAX_ALIASED = 2_000_000
_NODE_WEIGHT = 20
#: Each repair means parsing again. This bounds the characters that all of those passes read.
_MAX_REREAD = 3_000_000
_MAX_FOR_SLOW_PARSER = 300_000
_SLOW_PARSER_COST = 10
#: Old DOS editors end a file with this.
_END_OF_FILE = "\x1a"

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


class _TabError(YamlError):
    """A file that cannot be read because of a tab."""


class Pair(NamedTuple):
    key: "Node"
    value: "Node"


class Node:
    """A value, and the span of source that it takes."""

    __slots__ = ("end", "height", "items", "kind", "pairs", "start", "style", "text", "weight")

    def __init__(self, kind: str, start: int, end: int, style: str = "", text: str = "") -> None:
        self.kind, self.start, self.end, self.text = kind, start, end, text
        #: A quote, `|` or `>` for a text, `[` for a list or mapping in brackets, `*` for an alias.
        self.style = style
        self.items: list[Node] = []
        #: A mapping's own keys and values as written, repeats and merge keys included.
        self.pairs: list[Pair] = []
        self.height = 0
        self.weight = _NODE_WEIGHT + len(text)

    @property
    def is_null(self) -> bool:
        return self.kind == TEXT and not self.style and self.text in _NULLS

    def entries(self) -> list[Pair]:
        """Return a mapping's pairs, followed by those that its merge keys (`<<`) add."""
        own = []
        merged = []
        for pair in self.pairs:
            sources = _merge_sources(pair)
            if not sources:
                own.append(pair)
            for source in sources:
                merged += source.entries()
        taken = {pair.key.text for pair in own}
        for pair in merged:
            if pair.key.text not in taken:
                taken.add(pair.key.text)
                own.append(pair)
        return own


def _merge_sources(pair: Pair) -> list[Node]:
    """Return the mappings that a merge key brings in, or none for an ordinary pair."""
    if pair.key.text != "<<" or pair.key.style:
        return []
    sources = pair.value.items or [pair.value]
    if all(source.kind == MAPPING for source in sources):
        return sources
    return []


class Tree:
    """A file's documents. `source` is its text with any repairs made, on the same lines as it was typed."""

    def __init__(self, typed: str, source: str, documents: list[Node]) -> None:
        self.source = source
        self.documents = documents
        self._starts = [0, *(match.end() for match in re.finditer("\n", source))]
        self._typed = typed
        self._typed_lines = typed.split("\n") if typed != source else []

    def place(self, index: int) -> tuple[int, int]:
        """Return the line and column, as typed, of an index into the source."""
        line = bisect_right(self._starts, index)
        column = index - self._starts[line - 1]
        if column and line <= len(self._typed_lines):
            # Only indentation changes length by much.
            before = self.source[index - column : index]
            typed = self._typed_lines[line - 1]
            typed_indent = len(typed) - len(typed.lstrip())
            column = typed_indent + len(before.lstrip())
        return line, column + 1

    @property
    def changed_lines(self) -> list[int]:
        """The numbers of the lines that differ between the source and what was typed."""
        lines = zip(self._typed_lines, self.source.split("\n"), strict=False)
        return [number for number, (typed, read) in enumerate(lines, 1) if typed != read]

    def repaired_lines(self) -> list[int]:
        """Return the changed lines, unless a standard parser reads the same structure from what was typed."""
        lines = self.changed_lines
        if not lines or len(self._typed) > _MAX_FOR_SLOW_PARSER:
            return lines
        try:
            standard = _build(_events(self._typed, pure=True), self._typed)
        except (ParserStop, YamlError):
            return lines
        return [] if _shapes(standard) == _shapes(self.documents) else lines


def compose(typed: str) -> Tree:
    """Parse text whose lines end in line feeds. Empty documents are left out. Raises YamlError."""
    text = typed.removesuffix(_END_OF_FILE)
    if not text.endswith("\n"):
        text += "\n"
    if not typed.endswith(_END_OF_FILE):
        typed = text
    conflict = _CONFLICT.search(text)
    if conflict:
        help = "keep the lines that you want, and delete the <<<<<<<, ======= and >>>>>>> lines"
        raise _error(text, conflict.start(), "the file holds an unresolved merge conflict", help)
    control = _CONTROL.search(text)
    if control:
        message = f"the file holds the control character U+{ord(control.group()):04X}"
        raise _error(text, control.start(), message, "delete it, or write it as an escape in double quotes")
    source = repair.plain_spaces(text)
    try:
        source, documents = _parse_with_repairs(source)
    except YamlError as error:
        tab_indent = repair.TAB_INDENT.search(source)
        if not tab_indent:
            raise
        source, documents = _parse_without_tabs(source, tab_indent.end() - 1, error)
    return Tree(typed, source, documents)


def _parse_without_tabs(source: str, tab: int, error: YamlError) -> tuple[str, list[Node]]:
    """Read a file indented with tabs, if every tab width that parses gives the same structure."""
    readings: dict[tuple[object, ...], tuple[str, list[Node]]] = {}
    for width in (2, 4, 8):
        try:
            spaced, documents = _parse_with_repairs(repair.expand_tabs(source, width))
        except YamlError:
            continue
        readings.setdefault(_shapes(documents), (spaced, documents))
    if len(readings) == 1:
        (reading,) = readings.values()
        return reading
    if not readings and not isinstance(error, _TabError):
        raise error
    raise _explained(source, repair.explain_tab(tab))


def _shapes(nodes: list[Node]) -> tuple[object, ...]:
    return tuple(map(_shape, nodes))


def _shape(node: Node) -> object:
    """Return a node's structure and words, without the space between them."""
    pairs = tuple((key.text, _shape(value)) for key, value in node.pairs)
    return tuple(node.text.split()), _shapes(node.items), pairs


def _parse_with_repairs(source: str) -> tuple[str, list[Node]]:
    """Return the repaired source and its documents. A line that stops the parser is repaired if it has one reading."""
    pure = False
    reread = 0
    furthest_line = -1
    while True:
        try:
            return source, _build(_events(source, pure=pure), source)
        except ParserStop as caught:
            stop = caught
        line = source.count("\n", 0, stop.index)
        if line > furthest_line:
            furthest_line = line
            furthest_error = _explained(source, repair.explain(source, stop))
        reread += len(source) * (_SLOW_PARSER_COST if pure else 1)
        repaired = repair.repair_line(source, stop) if reread < _MAX_REREAD else None
        if repaired:
            source = repaired
        elif not pure and len(source) <= _MAX_FOR_SLOW_PARSER:
            # The quick parser knows only YAML 1.1, which refuses `[https://example.com]` for one.
            pure = True
        else:
            raise furthest_error


def _events(source: str, *, pure: bool) -> Iterator[Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        yield from YAML(typ="safe", pure=pure).parse(source)
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        problem_mark = getattr(error, "problem_mark", None)
        context_mark = getattr(error, "context_mark", None)
        raise ParserStop(
            problem=getattr(error, "problem", None) or str(error),
            index=problem_mark.index if problem_mark else 0,
            began=context_mark.index if context_mark else None,
            context=getattr(error, "context", None) or "",
        ) from None


def _build(events: Iterable[Any], source: str) -> list[Node]:
    documents: list[Node] = []
    unfinished: list[tuple[Node, str | None]] = []
    anchors: dict[str, Node] = {}
    aliased = 0
    for event in events:
        name = type(event).__name__
        start, end = event.start_mark.index, event.end_mark.index
        anchor = None
        if name == "ScalarEvent":
            if event.tag and not event.tag.startswith("tag:yaml.org"):
                raise ParserStop(repair.TAG, start)
            node = Node(TEXT, start, end, style=event.style or "", text=event.value)
            anchor = event.anchor
            if node.style in ("|", ">"):
                node.end = start + len(source[start:end].rstrip())
        elif name in ("MappingStartEvent", "SequenceStartEvent"):
            kind = MAPPING if name == "MappingStartEvent" else LIST
            style = "[" if event.flow_style else ""
            unfinished.append((Node(kind, start, end, style), event.anchor))
            if len(unfinished) > MAX_DEPTH:
                raise _too_deep(source, start)
            continue
        elif name in ("MappingEndEvent", "SequenceEndEvent"):
            node, anchor = unfinished.pop()
            _finish(node, end, source)
        elif name == "AliasEvent":
            if event.anchor not in anchors:
                raise ParserStop(repair.ALIAS, start)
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
            parent, _ = unfinished[-1]
            parent.items.append(node)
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
        keys, values = children[::2], children[1::2]
        node.pairs = list(map(Pair, keys, values))
        node.items = []
        for key, value in node.pairs:
            if value.start == value.end:
                # The two parsers disagree on where an absent value stands.
                colon = source.find(":", key.end, value.start)
                value.start = value.end = colon + 1 if colon >= 0 else key.end
    # Without brackets, the parser's end lies beyond the comments that follow.
    node.end = end if node.style else children[-1].end


def _alias(target: Node, start: int, end: int) -> Node:
    style = "" if target.is_null else "*"
    node = Node(target.kind, start, end, style=style, text=target.text)
    node.items, node.pairs = target.items, target.pairs
    node.height, node.weight = target.height, target.weight
    return node


def _explained(source: str, explanation: repair.SyntaxFault) -> YamlError:
    error_type = _TabError if explanation.is_about_tabs else YamlError
    line, column = _line_and_column(source, explanation.at)
    return error_type(line, column, explanation.message, explanation.help)


def _too_deep(source: str, index: int) -> YamlError:
    return _error(source, index, f"values are nested more than {MAX_DEPTH} deep", "flatten them")


def _error(source: str, index: int, message: str, help: str) -> YamlError:
    line, column = _line_and_column(source, index)
    return YamlError(line, column, message, help)


def _line_and_column(source: str, index: int) -> tuple[int, int]:
    index = min(index, len(source) - 1)
    return source.count("\n", 0, index) + 1, index - source.rfind("\n", 0, index)
