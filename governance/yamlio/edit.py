"""Changes a YAML file by replacing spans of its source, so comments, order and line endings stay."""

import copy
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from governance.errors import Refused
from governance.util.encoding import Text, decode
from governance.yamlio import emit
from governance.yamlio.reading import YamlDocument, YamlError, parse, read, read_tree
from governance.yamlio.schema import Schema, join
from governance.yamlio.tree import LIST, MAPPING, Node

_HEADER_COMMENT = re.compile(r":[ \t]*(?:[|>][-+0-9]*)?([ \t]+#.*)")
_EMPTY_VALUE = re.compile(r"(?:[ \t]*[\[{][ \t]*[\]}])?(?:[ \t]+$)?", re.MULTILINE)


class _Splice(NamedTuple):
    """A span of the source, and what goes in its place."""

    start: int
    end: int
    replacement: str


def with_valid_syntax(path: str, content: bytes) -> bytes:
    """Return a file with the reader's repairs written into it, in its own encoding and line endings."""
    try:
        source = read_tree(content).source
    except YamlError as error:
        raise Refused(error.located(path), error.help) from None
    text = decode(content)
    return text.encode(_spliced(text, source, _Splice(0, 0, "")))


class YamlEditor:
    """Edits one document of a file. Values are given in the schema's canonical form.

    Each `set`, `remove` and `append` is read back, and refused unless it changed that value and nothing else.
    Syntax that the reader repairs, such as tabs or an unquoted glob, is repaired in the file too.
    Another tool's file is edited with an empty schema, under which every scalar reads as a string.
    """

    def __init__(self, path: str, content: bytes, schema: Schema, document: int = 0) -> None:
        self._path = path
        self._schema = schema
        self._number = document
        self._load(content)
        if document >= len(self._documents) or not isinstance(self.data, dict):
            raise Refused(f"{path} holds no record to change", "run `gov check`, and fix what it reports")
        self._tolerated = {problem.message for problem in self._document.problems}

    @property
    def data(self) -> Any:
        return self._document.data

    def node(self, pointer: str) -> Node | None:
        """Return the node of a value, even a null one."""
        return self._document.nodes.get(pointer)

    def set(self, pointer: str, value: Any) -> None:
        """Give a key, such as `stories/2/status`, a value. A new key goes last in its mapping."""
        parent, _, key = pointer.rpartition("/")
        wanted = copy.deepcopy(self.data)
        _value_at(wanted, parent)[key] = self._as_read(value)
        self._apply(pointer, wanted, self._splices_to_set(parent, key, value))

    def remove(self, pointer: str) -> None:
        """Take a key out, if it is there."""
        if pointer not in self._document.keys:
            return
        parent, _, key = pointer.rpartition("/")
        wanted = copy.deepcopy(self.data)
        _value_at(wanted, parent).pop(key, None)
        self._apply(pointer, wanted, self._splices_to_remove(parent, pointer))

    def append(self, pointer: str, value: Any) -> None:
        """Add to a list. It is made if it is absent, or was typed as a single item."""
        parent, _, key = pointer.rpartition("/")
        wanted = copy.deepcopy(self.data)
        holder = _value_at(wanted, parent)
        items = holder.get(key, [])
        if not isinstance(items, list):
            items = [items]
        holder[key] = [*items, self._as_read(value)]
        splices = list(self._splices_to_append(pointer, value))
        # Without a schema, writing the whole list anew would turn its numbers and booleans into strings.
        if self._schema:
            splices += self._splices_to_set(parent, key, holder[key])
        self._apply(pointer, wanted, splices)

    def empty_text(self, pointer: str) -> str:
        """Return what stands after the colon of a key that holds nothing, such as ` []`, without any comment."""
        match = _EMPTY_VALUE.match(self._source, self._after_colon(pointer))
        return match.group() if match else ""

    def restore_empty_text(self, pointer: str, text: str) -> None:
        """Write what `empty_text` returned after the colon of a key that has no value."""
        index = self._after_colon(pointer)
        self._load(self._content_after(_Splice(index, index, text)))

    def delete_lines(self, pointer: str, step: str | int) -> None:
        """Delete the lines of a key or an item of a block. A block that loses its last one becomes null."""
        holder = self._document.nodes[pointer]
        if isinstance(step, int):
            value = holder.items[step]
            start = self._dash_before(holder, value)
        else:
            value = self._document.nodes[join(pointer, step)]
            start = self._document.keys[join(pointer, step)].start
        splice = _Splice(self._line_start(start), self._line_end(value.end) + 1, "")
        self._load(self._content_after(splice))

    def content(self) -> bytes:
        """Return the file as changed. Refused if the changes, taken together, break the schema."""
        if not self._schema:
            return self._content
        for problem in self._document.problems:
            if problem.message not in self._tolerated:
                raise Refused(f"cannot change {self._path}: {problem.message}", problem.help)
        return self._content

    @property
    def _document(self) -> YamlDocument:
        return self._documents[self._number]

    @property
    def _source(self) -> str:
        return self._document.tree.source

    def _read(self, content: bytes) -> list[YamlDocument]:
        return read(content, self._schema, validate=bool(self._schema))

    def _load(self, content: bytes) -> None:
        try:
            self._documents = self._read(content)
        except YamlError as error:
            raise Refused(error.located(self._path), error.help) from None
        self._content = content

    def _as_read(self, value: Any) -> Any:
        """Return a value as it will read back once it is written."""
        if self._schema:
            return value
        return parse(emit.inline(value).encode())[0]

    def _content_after(self, splice: _Splice) -> bytes:
        text = decode(self._content)
        return text.encode(_spliced(text, self._source, splice))

    def _apply(self, pointer: str, wanted: Any, splices: Iterable[_Splice]) -> None:
        """Make the first of the splices that reads back as wanted."""
        if wanted == self.data:
            return
        expected = [document.data for document in self._documents]
        expected[self._number] = wanted
        for splice in splices:
            content = self._content_after(splice)
            try:
                documents = self._read(content)
            except YamlError:
                continue
            if [document.data for document in documents] == expected:
                self._content, self._documents = content, documents
                return
        name = pointer.rpartition("/")[2]
        help = "change it by hand; a value shared through an anchor or alias has to be written out first"
        raise Refused(f"cannot change `{name}` in {self._path} without changing something else", help)

    def _splices_to_set(self, parent: str, key: str, value: Any) -> Iterator[_Splice]:
        mapping = self._mapping(parent)
        position = self._position_in(mapping, join(parent, key))
        if mapping.style == "[":
            text = emit.inline(value, bracketed=True)
            if position is None:
                yield _last_in_brackets(mapping, f"{key}: {text}")
            else:
                old = mapping.pairs[position]
                yield _Splice(old.key.end, old.value.end, f": {text}")
            return
        indent = self._column(mapping.pairs[0].key.start)
        for text in (emit.after_colon(value, indent), f" {emit.inline(value)}"):
            if position is None:
                yield self._line_after(mapping, indent, f"{emit.inline(key)}:{text}")
            else:
                old = mapping.pairs[position]
                yield self._replacing_value(old.key, old.value, text)

    def _replacing_value(self, key: Node, value: Node, text: str) -> _Splice:
        """Return the splice that puts `text` after a key's colon, and keeps the comment on that line."""
        end = self._line_end(value.end)
        header = _HEADER_COMMENT.match(self._source, key.end)
        comment = header[1] if header else self._source[value.end : end].rstrip()
        first_line, newline, other_lines = text.partition("\n")
        return _Splice(key.end, end, f":{first_line}{comment}{newline}{other_lines}")

    def _splices_to_append(self, pointer: str, value: Any) -> Iterator[_Splice]:
        node = self.node(pointer)
        if node is None:
            return
        if node.kind == LIST and node.style == "[":
            # An empty list is a placeholder, and a mapping reads better on lines of its own.
            if node.items or not isinstance(value, dict):
                yield _last_in_brackets(node, emit.inline(value, bracketed=True))
        elif node.kind == LIST and not node.style:
            indent = self._column(self._dash_before(node, node.items[0]))
            yield self._line_after(node, indent, emit.item(value, indent))
            yield self._line_after(node, indent, f"- {emit.inline(value)}")
        elif node.kind == MAPPING and not node.style:
            indent = self._column(node.start)
            end = self._line_end(node.end)
            first_item = re.sub(r"\n(?=.)", "\n  ", self._source[node.start : end])
            yield _Splice(node.start, end, f"- {first_item}\n{' ' * indent}{emit.item(value, indent)}")

    def _splices_to_remove(self, parent: str, pointer: str) -> Iterator[_Splice]:
        mapping = self._mapping(parent)
        position = self._position_in(mapping, pointer)
        if position is None:
            return
        key, value = mapping.pairs[position]
        next_key = None
        if position + 1 < len(mapping.pairs):
            next_key = mapping.pairs[position + 1].key

        if mapping.style == "[":
            if next_key:
                yield _Splice(key.start, next_key.start, "")
            elif position > 0:
                yield _Splice(mapping.pairs[position - 1].value.end, value.end, "")
            else:
                yield _Splice(key.start, value.end, "")
            return

        start = self._line_start(key.start)
        end = self._line_end(value.end)
        dash = self._source[start : key.start].rstrip()
        if not dash:
            yield _Splice(start, end + 1, "")
        elif next_key and not self._source[end : next_key.start].strip():
            # The next key moves up beside the dash.
            yield _Splice(key.start, next_key.start, "")
        else:
            yield _Splice(start + len(dash), end, "")

    def _mapping(self, pointer: str) -> Node:
        node = self._document.nodes[pointer]
        if node.kind != MAPPING:
            raise Refused(f"{self._path} holds no mapping at `{pointer}`", "run `gov check`")
        return node

    def _position_in(self, mapping: Node, pointer: str) -> int | None:
        """Return a key's place among a mapping's own pairs. None if it is absent, or comes from a merge key."""
        key = self._document.keys.get(pointer)
        for position, pair in enumerate(mapping.pairs):
            if pair.key is key:
                return position
        return None

    def _dash_before(self, holder: Node, item: Node) -> int:
        """Return the index of the dash that starts a list's item. One inside a comment does not count."""
        index = self._source.rfind("-", holder.start, item.start)
        while index > holder.start and self._source[self._line_start(index) : index].strip():
            index = self._source.rfind("-", holder.start, index)
        return max(index, holder.start)

    def _after_colon(self, pointer: str) -> int:
        return self._source.index(":", self._document.keys[pointer].end) + 1

    def _line_after(self, node: Node, indent: int, text: str) -> _Splice:
        end = self._line_end(node.end)
        return _Splice(end, end, f"\n{' ' * indent}{text}")

    def _column(self, index: int) -> int:
        return index - self._line_start(index)

    def _line_start(self, index: int) -> int:
        return self._source.rfind("\n", 0, index) + 1

    def _line_end(self, index: int) -> int:
        return self._source.index("\n", index)


def _value_at(data: Any, pointer: str) -> Any:
    if not pointer:
        return data
    for step in pointer.split("/"):
        data = data[int(step)] if isinstance(data, list) else data[step]
    return data


def _last_in_brackets(node: Node, text: str) -> _Splice:
    children = node.items or [pair.value for pair in node.pairs]
    if children:
        end = children[-1].end
        return _Splice(end, end, f", {text}")
    closing_bracket = node.end - 1
    return _Splice(closing_bracket, closing_bracket, text)


def _spliced(text: Text, source: str, splice: _Splice) -> str:
    """Return the source after a splice. Each line that was there keeps its own ending."""
    start, end, replacement = splice
    old_endings = re.findall(r"\r\n?|\n", text.raw)
    old_endings += [text.newline] * (source.count("\n") - len(old_endings))
    before = old_endings[: source.count("\n", 0, start)]
    after = old_endings[source.count("\n", 0, end) :]
    adds_lines_below = start == end and replacement.startswith("\n")
    if adds_lines_below:
        before.append(after.pop(0))
    added = [text.newline] * replacement.count("\n")
    endings = [*before, *added, *after, ""]
    lines = (source[:start] + replacement + source[end:]).split("\n")
    return "".join(line + ending for line, ending in zip(lines, endings, strict=True))
