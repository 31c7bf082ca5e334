"""The one YAML reader. A JSON Schema says what each value is, so `id: 1.10` and `then: no` stay text."""

import re
import unicodedata
from typing import Any, NamedTuple

from governance.findings import did_you_mean, nearest_choice
from governance.repo.snapshot import UNFETCHED, Unreadable
from governance.util.dates import iso_date
from governance.util.encoding import NotText, decode
from governance.util.words import truncate
from governance.yamlio.schema import Schema, join, name_of, regex_fault, types_of, violations
from governance.yamlio.tree import LIST, TEXT, Node, Tree, YamlError, compose

__all__ = ["YamlDocument", "YamlError", "YamlProblem", "parse", "read", "read_tree"]

MAX_BYTES = 2 << 20
_MAX_PLAIN_BYTES = 256 << 20
_TRUE = ("true", "yes", "on", "y", "1")
_FALSE = ("false", "no", "off", "n", "0")
#: A comma or a line break, unless it is inside a glob's braces.
_ITEM_SEPARATOR = re.compile(r"[,\n](?![^{]*\})")
_NOT_IN_NAMES = re.compile(r"[\s_-]+")


class YamlProblem(NamedTuple):
    line: int
    column: int
    message: str
    help: str
    #: The value at fault, such as `stories/2/status`.
    pointer: str


def read(content: bytes, schema: Schema, *, validate: bool = True) -> list["YamlDocument"]:
    """Return a file's documents in the schema's canonical form, each with its problems.

    Raises YamlError if the file cannot be read at all. An empty file has no documents.
    Without `validate`, which suits gov's own files, the schema only gives the values their form.
    """
    tree = read_tree(content)
    return [YamlDocument(tree, node, schema, validate) for node in tree.documents]


def parse(content: bytes) -> list[Any]:
    """Return a file's documents without a schema: dicts, lists, strings, and None for nulls. Raises YamlError."""
    tree = read_tree(content, _MAX_PLAIN_BYTES)
    return [_plain(node, tree) for node in tree.documents]


def read_tree(content: bytes, limit: int = MAX_BYTES) -> Tree:
    """Return a file's nodes and its repaired source. Raises YamlError."""
    if content is UNFETCHED:
        raise YamlError(
            1, 1, f"the file cannot be read: {UNFETCHED.cause}", "run `git sparse-checkout add` on its folder"
        )
    if isinstance(content, Unreadable):
        raise YamlError(1, 1, f"the file cannot be read: {content.cause}", "make it readable, or remove it")
    if len(content) > limit:
        raise YamlError(1, 1, f"the file is larger than {limit >> 20} MiB", "split it into smaller files")
    try:
        return compose(decode(content).clean)
    except NotText:
        raise YamlError(1, 1, "the file is binary, not YAML", "save it as UTF-8 text, or remove it") from None


def _plain(node: Node, tree: Tree) -> Any:
    if node.kind == TEXT:
        return None if node.is_null else node.text
    if node.kind == LIST:
        return [_plain(item, tree) for item in node.items]
    mapping: dict[str, Any] = {}
    for key, child in node.entries():
        name, value = _key_text(key, tree), _plain(child, tree)
        if mapping.setdefault(name, value) != value:
            raise YamlError(*tree.place(key.start), _repeated(name), "keep one of them")
    return mapping


def _key_text(key: Node, tree: Tree) -> str:
    return key.text if key.kind == TEXT else tree.source[key.start : key.end]


def _repeated(key: str) -> str:
    return f"duplicate key `{truncate(key)}`, with a different value"


def _folded(name: str) -> str:
    return _NOT_IN_NAMES.sub("", unicodedata.normalize("NFKC", name)).rstrip(".").casefold()


def _spelled(typed: str, names: Any) -> str | None:
    """Return the name that was meant, whatever the case and whatever stands between its words."""
    if typed in names:
        return typed
    folded = _folded(typed)
    for name in names:
        if isinstance(name, str) and _folded(name) == folded:
            return name
    return None


class YamlDocument:
    """One document. Where `problems` names no pointer, `data` has passed the schema."""

    def __init__(self, tree: Tree, node: Node, schema: Schema, validate: bool = True) -> None:
        self.tree = tree
        self._outermost = schema.get("properties", {})
        #: Each value's node and, in a mapping, its key's node, by pointer. Nulls are here but not in `data`.
        self.nodes: dict[str, Node] = {}
        self.keys: dict[str, Node] = {}
        self.problems: list[YamlProblem] = []
        # Pointers whose fault has been reported already, perhaps as a misspelt key.
        self._explained: set[str] = set()
        self.data: Any = self._fit(node, schema, "")
        if validate:
            self._validate(schema)
        self.problems.sort()

    def _validate(self, schema: Schema) -> None:
        for pointer, message, help in violations(self.data, schema):
            if pointer not in self._explained:
                self._report_violation(pointer, message, help)

    def place(self, pointer: str) -> tuple[int, int]:
        """Return the line and column of a value, or of the nearest one that holds it."""
        while pointer not in self.nodes:
            pointer = pointer.rpartition("/")[0]
        return self.tree.place(self.nodes[pointer].start)

    def key_line(self, pointer: str) -> int:
        line, _column = self.tree.place(self.keys[pointer].start)
        return line

    def _report_violation(self, pointer: str, message: str, help: str) -> None:
        self._explained.add(pointer)
        if pointer in self.keys and self.nodes[pointer].is_null:
            help = "fill it in; a string that starts with `#`, or is `null` or `~`, needs quotes"
            self._report(self.keys[pointer], pointer, f"{name_of(pointer)} is empty", help)
        else:
            self.problems.append(YamlProblem(*self.place(pointer), message, help, pointer))

    def _report(self, node: Node, pointer: str, message: str, help: str) -> None:
        self.problems.append(YamlProblem(*self.tree.place(node.start), message, help, pointer))

    def _fit(self, node: Node, schema: Schema, pointer: str, *, in_list: bool = False) -> Any:
        self.nodes[pointer] = node
        types = types_of(schema)
        if node.kind == LIST:
            if "array" in types or not types:
                return self._list(node.items, schema, pointer)
            if len(node.items) == 1 and not node.style and not node.items[0].is_null:
                value = self._fit(node.items[0], schema, pointer)
                self.nodes[pointer] = node
                return value
            return []
        if node.kind == TEXT:
            if "array" in types and "string" not in types:
                return self._list_from_text(node, schema, pointer)
            return self._scalar(node, schema, types, pointer)
        if in_list and "string" in types:
            text = self._text_with_colon(node, schema)
            if text:
                return text
        if "object" in types or not types:
            return self._mapping(node, schema, pointer)
        known = schema.get("items", {}).get("properties", ())
        if any(_spelled(key.text, known) for key, _ in node.entries()):
            return self._list([node], schema, pointer)
        return {}

    def _list(self, items: list[Node], schema: Schema, pointer: str) -> list[Any]:
        inner = schema.get("items", {})
        filled = (item for item in items if not item.is_null)
        return [self._fit(item, inner, join(pointer, n), in_list=True) for n, item in enumerate(filled)]

    def _list_from_text(self, node: Node, schema: Schema, pointer: str) -> Any:
        if types_of(schema.get("items", {})) == ["object"]:
            return node.text
        parts = _ITEM_SEPARATOR.split(node.text) if schema.get("x-commas") else [node.text]
        items = [Node(TEXT, node.start, node.end, style="'", text=part.strip()) for part in parts if part.strip()]
        return self._list(items, schema, pointer)

    def _text_with_colon(self, node: Node, schema: Schema) -> str:
        """Return `- Note: text` as the sentence that was meant, though YAML reads a mapping. Empty if it is one."""
        if len(node.pairs) != 1:
            return ""
        key, value = node.pairs[0]
        if value.kind != TEXT:
            return ""
        known = schema.get("properties", ())
        if known and nearest_choice(truncate(key.text), known):
            return ""
        typed = self.tree.source[node.start : node.end]
        if "\n" in typed or node.style == "*":
            return f"{key.text}: {value.text}"
        return typed

    def _scalar(self, node: Node, schema: Schema, types: list[str], pointer: str) -> Any:
        text, word = node.text, node.text.strip()
        if "enum" in schema and "string" in types:
            return _spelled(word, schema["enum"]) or text
        if types and "string" not in types:
            return _typed(word, types)
        if schema.get("format") == "date":
            date = iso_date(word)
            if not date:
                message = f"{name_of(pointer)} is not a date, or could be two: `{truncate(text)}`"
                self._report(node, pointer, message, "write it as year-month-day, such as 2026-05-04")
            return date or text
        if schema.get("format") == "regex":
            fault = regex_fault(text)
            if fault:
                message = f"{name_of(pointer)} is not a regular expression: {fault}"
                self._report(node, pointer, message, "put a backslash before a character that is meant literally")
        # Space around a name is never meant, and a pattern's `$` would let a final line feed through.
        return word if schema.get("pattern", "").endswith("$") else text

    def _mapping(self, node: Node, schema: Schema, pointer: str) -> dict[str, Any]:
        known = schema.get("properties", {})
        others = schema.get("additionalProperties", {})
        schema_of_others = others if isinstance(others, dict) else {}
        mapping: dict[str, Any] = {}
        unknown = []
        for key, child in node.entries():
            typed = _key_text(key, self.tree)
            name = _spelled(typed, known) or typed
            child_pointer = join(pointer, name)
            if name not in known and others is False and not name.lower().startswith("x-"):
                unknown.append((key, child))
            elif name in mapping:
                self._check_repeat(key, child, name, child_pointer)
            else:
                self.keys[child_pointer] = key
                self.nodes[child_pointer] = child
                child_schema = known.get(name, schema_of_others)
                if not child.is_null:
                    mapping[name] = self._fit(child, child_schema, child_pointer)
                elif child_schema.get("default") == []:
                    mapping[name] = []
        for key, child in unknown:
            typed = _key_text(key, self.tree)
            absent = known.keys() - mapping.keys()
            meant = nearest_choice(truncate(typed), absent)
            if meant:
                self._explained |= {pointer, join(pointer, meant)}
                help = did_you_mean(truncate(typed), absent)
            elif node.style == "[" and child.is_null:
                help = "inside braces, a string that holds a comma needs quotes"
            elif typed in self._outermost:
                help = f"`{typed}` belongs at the top level of the file, with no indent"
            else:
                help = f"the keys here are {', '.join(known)}; keys of your own start with `x-`"
            self._report(key, join(pointer, "?"), f"unknown key `{truncate(typed)}`", help)
        return mapping

    def _check_repeat(self, key: Node, value: Node, name: str, pointer: str) -> None:
        """Report a repeated key, unless it is empty or has the same value as the first."""
        if value.is_null or _plain(value, self.tree) == _plain(self.nodes[pointer], self.tree):
            return
        help = f"the first is on line {self.key_line(pointer)}; keep one, or start a new item with `- `"
        self._report(key, pointer, _repeated(name), help)


def _typed(word: str, types: list[str]) -> Any:
    """Return the boolean or number that a word spells, or else the word, for the schema to refuse."""
    if "boolean" in types and word.lower() in _TRUE + _FALSE:
        return word.lower() in _TRUE
    wants_number = "integer" in types or "number" in types
    if wants_number and re.fullmatch(r"[-+]?[0-9]{1,18}(\.[0-9]*)?", word):
        whole, _, fraction = word.partition(".")
        return float(word) if fraction.strip("0") else int(whole)
    return word
