"""Changes a YAML file by replacing spans of its source, so comments, order and line endings stay."""

import copy
import re
from collections.abc import Iterable, Iterator
from typing import Any

from governance.errors import Refused
from governance.util.encoding import Text, decode
from governance.yamlio import emit
from governance.yamlio.reading import YamlDocument, YamlError, read
from governance.yamlio.schema import Schema, join
from governance.yamlio.tree import LIST, MAPPING, Node

#: A start and an end in the source, and what goes in their place.
_Splice = tuple[int, int, str]

_HEADER_COMMENT = re.compile(r":[ \t]*(?:[|>][-+0-9]*)?([ \t]+#.*)")


class YamlEditor:
    """Edits one document of a file. Values are given in the schema's canonical form.

    Each change is read back, and refused unless it changed that value and nothing else. Slips of syntax
    that the reader mends, such as tabs or an unquoted glob, are mended in the file too.
    """

    def __init__(self, path: str, content: bytes, schema: Schema, document: int = 0) -> None:
        self._path, self._schema, self._number = path, schema, document
        try:
            self._documents = read(content, schema)
        except YamlError as error:
            raise Refused(error.located(path), error.help) from None
        if document >= len(self._documents) or not isinstance(self.data, dict):
            raise Refused(f"{path} holds no record to change", "run `gov check`, and mend what it reports")
        self._content = content
        self._tolerated = {problem.message for problem in self._document.problems}

    @property
    def data(self) -> Any:
        return self._document.data

    def set(self, pointer: str, value: Any) -> None:
        """Give a key, such as `stories/2/status`, a value. A new key goes last in its mapping."""
        parent, _, key = pointer.rpartition("/")
        wanted = copy.deepcopy(self.data)
        _at(wanted, parent)[key] = value
        self._apply(pointer, wanted, self._setting(parent, key, value))

    def remove(self, pointer: str) -> None:
        """Take a key out, if it is there."""
        parent, _, key = pointer.rpartition("/")
        if pointer in self._document.keys:
            wanted = copy.deepcopy(self.data)
            _at(wanted, parent).pop(key, None)
            self._apply(pointer, wanted, self._removing(parent, pointer))

    def append(self, pointer: str, value: Any) -> None:
        """Add to a list. It is made if it is absent, or was typed as a single item."""
        parent, _, key = pointer.rpartition("/")
        wanted = copy.deepcopy(self.data)
        holder = _at(wanted, parent)
        old = holder.get(key, [])
        holder[key] = [*(old if isinstance(old, list) else [old]), value]
        self._apply(pointer, wanted, (*self._appending(pointer, value), *self._setting(parent, key, holder[key])))

    def content(self) -> bytes:
        """The file as changed. Refused if the changes, taken together, break the schema."""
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

    def _apply(self, pointer: str, wanted: Any, ways: Iterable[_Splice]) -> None:
        """Take the first way of writing the change that reads back as wanted."""
        if wanted == self.data:
            return
        expected = [wanted if each is self._document else each.data for each in self._documents]
        text = decode(self._content)
        for splice in ways:
            content = text.encode(_spliced(text, self._source, splice))
            try:
                documents = read(content, self._schema)
            except YamlError:
                continue
            if [each.data for each in documents] == expected:
                self._content, self._documents = content, documents
                return
        name = pointer.rpartition("/")[2]
        help = "change it by hand; a value shared through an anchor or alias has to be written out first"
        raise Refused(f"cannot change `{name}` in {self._path} without changing something else", help)

    def _setting(self, parent: str, key: str, value: Any) -> Iterator[_Splice]:
        mapping, pointer = self._mapping(parent), join(parent, key)
        old = next((pair for pair in mapping.pairs if pair[0] is self._document.keys.get(pointer)), None)
        if mapping.style == "[":
            flat = emit.inline(value, bracketed=True)
            yield ((old[0].end, old[1].end, f": {flat}") if old else _last_in_brackets(mapping, f"{key}: {flat}"))
            return
        indent = self._column(mapping.pairs[0][0].start)
        forms = [emit.after_colon(value, indent), f" {emit.inline(value)}"]
        for form in forms:
            if old is None:
                yield self._line_after(mapping, indent, f"{emit.inline(key)}:{form}")
                continue
            end = self._line_end(old[1].end)
            header = _HEADER_COMMENT.match(self._source, old[0].end)
            first, newline, rest = form.partition("\n")
            comment = header[1] if header else self._source[old[1].end : end].rstrip()
            yield old[0].end, end, f":{first}{comment}{newline}{rest}"

    def _appending(self, pointer: str, value: Any) -> Iterator[_Splice]:
        node = self._document.nodes.get(pointer)
        if node is None:
            return
        if node.kind == LIST and node.style == "[":
            # An empty list is a placeholder, and a mapping reads better on lines of its own.
            if node.items or not isinstance(value, dict):
                yield _last_in_brackets(node, emit.inline(value, bracketed=True))
        elif node.kind == LIST and not node.style:
            indent = self._column(self._source.rindex("-", node.start, node.items[0].start))
            for form in (emit.item(value, indent), f"- {emit.inline(value)}"):
                yield self._line_after(node, indent, form)
        elif node.kind == MAPPING and not node.style:
            indent, end = self._column(node.start), self._line_end(node.end)
            first = re.sub(r"\n(?=.)", "\n  ", self._source[node.start : end])
            yield node.start, end, f"- {first}\n{' ' * indent}{emit.item(value, indent)}"

    def _removing(self, parent: str, pointer: str) -> Iterator[_Splice]:
        mapping, source = self._mapping(parent), self._source
        for position, (key, value) in enumerate(mapping.pairs):
            if key is not self._document.keys[pointer]:
                continue
            following = mapping.pairs[position + 1][0].start if position + 1 < len(mapping.pairs) else None
            line_start, end = key.start - self._column(key.start), self._line_end(value.end)
            if mapping.style == "[":
                start = mapping.pairs[position - 1][1].end if position and not following else key.start
                yield start, following or value.end, ""
            elif not source[line_start : key.start].strip():
                yield line_start, end + 1, ""
            elif following and not source[end:following].strip():
                yield key.start, following, ""
            else:
                yield line_start + len(source[line_start : key.start].rstrip()), end, ""

    def _mapping(self, pointer: str) -> Node:
        node = self._document.nodes[pointer]
        if node.kind != MAPPING:
            raise Refused(f"{self._path} holds no mapping at `{pointer}`", "run `gov check`")
        return node

    def _line_after(self, node: Node, indent: int, text: str) -> _Splice:
        end = self._line_end(node.end)
        return end, end, f"\n{' ' * indent}{text}"

    def _column(self, index: int) -> int:
        return index - self._source.rfind("\n", 0, index) - 1

    def _line_end(self, index: int) -> int:
        return self._source.index("\n", index)


def _at(data: Any, pointer: str) -> Any:
    for step in pointer.split("/") if pointer else ():
        data = data[int(step) if isinstance(data, list) else step]
    return data


def _last_in_brackets(node: Node, text: str) -> _Splice:
    children = node.items or [value for _, value in node.pairs]
    end = children[-1].end if children else node.end - 1
    return end, end, f", {text}" if children else text


def _spliced(text: Text, source: str, splice: _Splice) -> str:
    """The source after a splice. Each line that was there keeps its own ending."""
    start, end, replacement = splice
    endings = re.findall(r"\r\n?|\n", text.raw)
    endings += [text.newline] * (source.count("\n") - len(endings))
    before, after = endings[: source.count("\n", 0, start)], endings[source.count("\n", 0, end) :]
    if start == end and replacement.startswith("\n"):
        endings = [*before, after[0], *[text.newline] * replacement.count("\n"), *after[1:]]
    else:
        endings = [*before, *[text.newline] * replacement.count("\n"), *after]
    lines = (source[:start] + replacement + source[end:]).split("\n")
    return "".join(line + ending for line, ending in zip(lines, [*endings, ""], strict=True))
