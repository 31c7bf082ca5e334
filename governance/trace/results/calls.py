"""Finds the calls that declare tests: `it("adds", ...)` in JavaScript, `it "adds"` in Ruby, `t.Run` in Go."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from governance.code.dialect import text_of

#: Stands in a title for a part that is only known when the test runs.
ANY = "\0"

_SCRIPT_GROUP = re.compile(r"[fx]?describe|suite|context")
_SCRIPT_TEST = re.compile(r"[fx]?it|x?test|specify|\w+Test|test[A-Z]\w*")
_SCRIPT_ALIAS = re.compile(r"\b(?:test|it) as (\w+)|\b(\w+) = \w+\.extend\b")
_MODIFIERS = {
    *("each", "for", "skip", "only", "todo", "fails", "concurrent", "sequential", "shuffle", "skipIf", "runIf"),
    *("failing", "describe", "serial", "parallel", "fixme", "fail"),
}
_PLACEHOLDER = re.compile(r"%%|%[sdifjoOcp#$]|\$#|\$\w+(?:\.\w+)*")
_NAMED_FUNCTIONS = ("function_declaration", "variable_declarator")

_RUBY_GROUP = re.compile(r"[fx]?(?:describe|context|feature)|example_group")
_RUBY_TEST = re.compile(r"[fx]?(?:it|specify|example|scenario)|its|skip|pending|test")
_RUBY_TITLE_ARGUMENTS = 2
_RUBY_SHARED = re.compile(r"shared_(?:examples(?:_for)?|context)")
#: The calls that run shared examples, and the words that each puts before the examples' name.
_RUBY_INCLUDES = {"it_behaves_like": "behaves like", "it_should_behave_like": "it should behave like"}

_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_STRINGS = ("string", "template_string", "interpreted_string_literal", "raw_string_literal")


class TitledTest(NamedTuple):
    start: int
    end: int
    #: Its name as a report gives it, with the titles around it.
    title: str
    group: bool
    own_title: str
    lines: range

    def holds(self, other: "TitledTest") -> bool:
        return self.start <= other.start and other.end <= self.end


class _Declared(NamedTuple):
    title: str
    group: bool = False


def titled_tests(family: str, root: Node) -> Iterator[TitledTest]:
    """Yield each test and each group of tests in a file."""
    declared_by: Callable[[Node], _Declared | None]
    separator = " > "
    if family == "go":
        declared_by, separator = _go_subtest, "/"
    elif family == "ruby":
        declared_by = _ruby_test
    else:
        aliases = {imported or extended for imported, extended in _SCRIPT_ALIAS.findall(text_of(root))}
        declared_by = partial(_script_test, aliases=aliases)
    pending = [(root, "")]
    while pending:
        node, around = pending.pop()
        if node.type in _NAMED_FUNCTIONS and not around:
            name = node.child_by_field_name("name")
            # A JavaScript helper that declares tests may be called inside any group.
            around = f"{text_of(name)}/" if family == "go" and name else ANY
        elif family == "ruby" and _RUBY_SHARED.fullmatch(_ruby_method(node)):
            around = ANY
        elif declared := declared_by(node):
            title = around + declared.title
            lines = range(node.start_point[0] + 1, node.end_point[0] + 2)
            yield TitledTest(node.start_byte, node.end_byte, title, declared.group, declared.title, lines)
            if family == "ruby" and not declared.group:
                # Inside an example, `skip` and `pending` declare nothing.
                continue
            around = title + separator
        pending += [(child, around) for child in node.named_children]


def _go_subtest(call: Node) -> _Declared | None:
    function = call.child_by_field_name("function")
    if call.type != "call_expression" or not function or not text_of(function).endswith(".Run"):
        return None
    arguments = _arguments(call)
    return _Declared(re.sub(r"\s", "_", _title(arguments[0]))) if len(arguments) == 2 else None


def _script_test(call: Node, aliases: set[str]) -> _Declared | None:
    if call.type != "call_expression":
        return None
    root, *modifiers = _chain(call.child_by_field_name("function"))
    is_group = bool(_SCRIPT_GROUP.fullmatch(root))
    if not (is_group or root in aliases or _SCRIPT_TEST.fullmatch(root)) or not _MODIFIERS.issuperset(modifiers):
        return None
    arguments = _arguments(call)
    is_called_again = call.parent is not None and call.parent.child_by_field_name("function") == call
    if is_called_again or not arguments:
        return None
    if len(arguments) == 1:
        is_pending = "todo" in modifiers or root in ("it", "test")
        if not is_pending or arguments[0].type not in _STRINGS:
            return None
    elif modifiers and arguments[-1].type in _STRINGS:
        # Playwright's `test.skip(condition, reason)` declares nothing.
        return None
    title = _title(arguments[0])
    if {"each", "for"} & {*modifiers}:
        title = _PLACEHOLDER.sub(lambda match: "%" if match[0] == "%%" else ANY, title)
    return _Declared(title, group=is_group or "describe" in modifiers)


def _chain(node: Node | None) -> list[str]:
    """Return the names in a chain of calls, such as `test.skipIf(slow).each(rows)`, the first one first."""
    names = []
    while node and node.type in ("call_expression", "member_expression"):
        if member := node.child_by_field_name("property"):
            names.append(text_of(member))
        node = node.child_by_field_name("object") or node.child_by_field_name("function")
    return [text_of(node) if node and node.type == "identifier" else "", *names]


def _ruby_test(node: Node) -> _Declared | None:
    if node.type == "method":
        name = node.child_by_field_name("name")
        return _Declared(text_of(name)) if name and text_of(name).startswith("test_") else None
    method = _ruby_method(node)
    if not method:
        return None
    arguments = _arguments(node)
    has_block = node.child_by_field_name("block") is not None
    title = _ruby_title(arguments)
    if method in _RUBY_INCLUDES:
        return _Declared(f"{_RUBY_INCLUDES[method]} {_ruby_title(arguments[:1])}", group=True)
    if _RUBY_GROUP.fullmatch(method) and has_block:
        return _Declared(title, group=True)
    if not _RUBY_TEST.fullmatch(method) or not (has_block or (arguments and method == "it")):
        return None
    if method == "test":
        # Rails makes a method of it.
        return _Declared(re.sub(r"\s+", "_", f"test {title}"))
    if method == "its":
        return _Declared(f"{title} {ANY}")
    # An example with no title is named after its matcher.
    return _Declared(title or ANY)


def _ruby_method(node: Node) -> str:
    """Return the name of the method that a node calls on nothing or on `RSpec`, or else an empty string."""
    if node.type != "call":
        return ""
    method, receiver = node.child_by_field_name("method"), node.child_by_field_name("receiver")
    if not method or (receiver and text_of(receiver).lstrip(":") != "RSpec"):
        return ""
    return text_of(method)


def _ruby_title(arguments: list[Node]) -> str:
    """Return the title that a call's first two arguments make. Later symbols and all pairs are tags."""
    words = []
    for position, node in enumerate(arguments[:_RUBY_TITLE_ARGUMENTS]):
        if node.type in ("constant", "scope_resolution"):
            words.append(text_of(node).lstrip(":"))
        elif node.type == "simple_symbol":
            if position == 0:
                words.append(text_of(node).lstrip(":"))
        elif node.type not in ("pair", "hash", "hash_splat_argument", "block_argument"):
            words.append(_title(node))
    return " ".join(words)


def _arguments(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return [node for node in arguments.named_children if node.type != "comment"] if arguments else []


def _title(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    if node.type == "chained_string" or (operator and operator.type == "+"):
        return "".join(_title(part) for part in node.named_children if part.type != "comment")
    if node.type not in _STRINGS or node.child_count < 2:
        return ANY
    quoted = text_of(node)
    text = quoted.removeprefix(text_of(node.children[0])).removesuffix(text_of(node.children[-1]))
    for part in node.named_children:
        if part.type in ("template_substitution", "interpolation"):
            text = text.replace(text_of(part), ANY, 1)
    return text if node.type == "raw_string_literal" else unescaped(text)


def unescaped(text: str) -> str:
    """Return the value of a string literal's content."""
    plain = _ESCAPE.sub(_character, text)
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    braced_hex, four_hex, two_hex, character = escape.groups()
    if character:
        return {"n": " ", "t": " ", "r": " ", "\n": ""}.get(character, character)
    return chr(int(braced_hex or four_hex or two_hex, 16))
