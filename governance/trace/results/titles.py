"""Tests that are named by a title in a call: `it("adds", ...)` in JavaScript, `t.Run("adds", ...)` in Go."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from governance.code.dialect import text_of
from governance.code.languages import Language
from governance.code.syntax import parse

#: Stands in a title for a part that is only known when the test runs.
ANY = "\0"

_GROUP = re.compile(r"[fx]?describe|suite|context")
_TEST = re.compile(r"[fx]?it|x?test|\w+Test|test[A-Z]\w*")
_MODIFIERS = {"each", "for", "skip", "only", "todo", "fails", "concurrent", "sequential", "shuffle", "skipIf", "runIf"}
_PLACEHOLDER = re.compile(r"%%|%[sdifjoOcp#$]|\$\w+(?:\.\w+)*")
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_STRINGS = ("string", "template_string", "interpreted_string_literal", "raw_string_literal")
_NAMED_FUNCTIONS = ("function_declaration", "variable_declarator")


class TitledTest(NamedTuple):
    start: int
    end: int
    #: Its name as a report gives it, with the titles around it.
    title: str
    group: bool

    def holds(self, other: "TitledTest") -> bool:
        return self.start <= other.start and other.end <= self.end


class Titles:
    def __init__(self, language: Language, source: bytes) -> None:
        self._go = language.name == "go"
        self._source = source
        self._root = parse(language, source)
        self.blocks = sorted(self._walk())
        self._exact: dict[str, list[TitledTest]] = {}
        for block in self.blocks:
            self._exact.setdefault(block.title, []).append(block)
        self._open = [block for block in self.blocks if ANY in block.title]

    def owners(self, name: str) -> list[TitledTest]:
        """Return the calls that fit a case's name best: a whole title, then a pattern, then the group around it."""
        name = " ".join(name.split())
        fitting = self._exact.get(name) or [block for block in self._open if fits(block.title, name)]
        tests = [block for block in fitting if not block.group]
        candidates = tests or fitting
        if not candidates:
            candidates = [block for block in self.blocks if block.group and fits(f"{block.title} > {ANY}", name)]
        longest = max(map(_literal_length, candidates), default=0)
        return [block for block in candidates if _literal_length(block) == longest]

    def marked(self, line: int) -> list[TitledTest]:
        """Return the calls in the statement below a marker, or else the innermost call around it."""
        lines = self._source.split(b"\n")
        start = sum(len(text) + 1 for text in lines[: line - 1])
        text = lines[line - 1]
        last = start + len(text.rstrip()) - 1
        comment = self._root.descendant_for_byte_range(last, last + 1)
        indent = start + len(text) - len(text.lstrip())
        if comment and comment.type == "comment" and comment.start_byte <= indent:
            below = self._statement_below(comment)
            if below:
                inside = [block for block in self.blocks if below.start_byte <= block.start < below.end_byte]
                if inside:
                    return inside
        around = [block for block in self.blocks if block.start <= last and indent < block.end]
        return [around[-1]] if around else []

    def _statement_below(self, comment: Node) -> Node | None:
        """Return the statement that a comment is about. One that heads the file and stands apart is about none."""
        above = comment.prev_named_sibling
        while above and above.type == "comment":
            above = above.prev_named_sibling
        last_row = comment.end_point[0]
        below = comment.next_named_sibling
        while below and below.type == "comment":
            if below.start_point[0] <= last_row + 1:
                last_row = below.end_point[0]
            below = below.next_named_sibling
        while below and below.type == "statement_list":
            below = below.named_children[0]
        heads_file = above is None and comment.parent == self._root
        if below and heads_file and below.start_point[0] > last_row + 1:
            return None
        return below

    def _walk(self) -> Iterator[TitledTest]:
        pending = [(self._root, "")]
        while pending:
            node, around = pending.pop()
            if node.type in _NAMED_FUNCTIONS and not around:
                name = node.child_by_field_name("name")
                # A JavaScript helper that declares tests may be called inside any group.
                around = f"{text_of(name)}/" if self._go and name else ANY
            elif node.type == "call_expression" and (block := self._block(node, around)):
                yield block
                around = block.title + ("/" if self._go else " > ")
            pending += [(child, around) for child in node.named_children]

    def _block(self, call: Node, around: str) -> TitledTest | None:
        function, arguments = call.child_by_field_name("function"), call.child_by_field_name("arguments")
        given = [node for node in arguments.named_children if node.type != "comment"] if arguments else []
        if not function or not given:
            return None
        if self._go:
            if len(given) != 2 or not text_of(function).endswith(".Run"):
                return None
            subtest = re.sub(r"\s", "_", _title(given[0]))
            return TitledTest(call.start_byte, call.end_byte, around + subtest, group=False)
        root, *modifiers = _chain(function)
        group = bool(_GROUP.fullmatch(root))
        called_again = call.parent is not None and call.parent.child_by_field_name("function") == call
        if called_again or not (group or _TEST.fullmatch(root)) or not _MODIFIERS.issuperset(modifiers):
            return None
        if len(given) < 2 and "todo" not in modifiers and root not in ("it", "test"):
            return None
        title = _title(given[0])
        if {"each", "for"} & {*modifiers}:
            title = _PLACEHOLDER.sub(lambda match: "%" if match[0] == "%%" else ANY, title)
        return TitledTest(call.start_byte, call.end_byte, around + " ".join(title.split()), group)


def _literal_length(block: TitledTest) -> int:
    return len(block.title.replace(ANY, ""))


def fits(title: str, name: str) -> bool:
    """Return whether a reported name matches a title, in which `ANY` stands for any text."""
    first, *rest = title.split(ANY)
    if not rest or not name.startswith(first):
        return title == name
    position = len(first)
    for piece in rest[:-1]:
        position = name.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return name[position:].endswith(rest[-1])


def _chain(node: Node | None) -> list[str]:
    """Return the names in a chain of calls, such as `test.skipIf(slow).each(rows)`, the first one first."""
    names = []
    while node and node.type in ("call_expression", "member_expression"):
        if member := node.child_by_field_name("property"):
            names.append(text_of(member))
        node = node.child_by_field_name("object") or node.child_by_field_name("function")
    return [text_of(node) if node and node.type == "identifier" else "", *names]


def _title(node: Node) -> str:
    if node.type not in _STRINGS:
        return ANY
    text = text_of(node)[1:-1]
    for part in node.named_children:
        if part.type == "template_substitution":
            text = text.replace(text_of(part), ANY, 1)
    if node.type == "raw_string_literal":
        return text
    plain = _ESCAPE.sub(_unescaped, text)
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(match: re.Match[str]) -> str:
    braced_hex, four_hex, two_hex, character = match.groups()
    if character:
        return {"n": " ", "t": " ", "r": " ", "\n": ""}.get(character, character)
    return chr(int(braced_hex or four_hex or two_hex, 16))
