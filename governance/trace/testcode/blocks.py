"""Finds the tests of a file, and the groups around them, in any language that has a grammar."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from governance.code.facts import Marker
from governance.code.languages import Language
from governance.trace.normal_form import is_comment, is_string, syntax_tree

#: A helper is any other function, or titled call. It counts as a test only when a marker stands on it.
TEST, GROUP, HELPER = "test", "group", "helper"

_FUNCTIONS = {
    *("function_definition", "function_declaration", "function_item", "method_declaration"),
    *("method_definition", "method"),
}
_CLASSES = {
    *("class_definition", "class_declaration", "class", "module"),
    *("mod_item", "object_declaration", "object_definition"),
}
_CLOSURES = {
    *("arrow_function", "function_expression", "func_literal", "anonymous_function"),
    *("function_definition", "lambda_literal", "do_block", "block"),
}
_CALLS = {
    *("call", "call_expression", "function_call", "function_call_expression"),
    *("member_call_expression", "infix_expression"),
}
#: In these families every test is a function.
_WITHOUT_TITLES = ("python", "rust", "csharp", "bash")

_CALLEE = re.compile(rb"""[\w.$]+|(?=["'])""")
_TITLE_FIRST = re.compile(rb"""[\w.$]*[( ]?\s*["'`]""")
_ONLY_TITLE = re.compile(rb"""[\w.]+[( ]\s*(["'`])(?:(?!\1).)*\1\s*\)?""")
_GROUP_WORD = re.compile(r"(?i)[fxp]?(?:describe|context|suite|feature|given|when)|shared_examples\w*|defmodule")
_TEST_WORD = re.compile(r"[fxFXP]?(?:it|It|test|specify|scenario|example|should|[tT]hen)|property|ignore|\w+Test")
_SUBTEST_WORD = re.compile(r"Run|test|TEST_CASE\w*|SCENARIO|SECTION|SUBCASE")
_SETUP_WORD = re.compile(r"(?:before|after)\w*|use|extend|configure|setTimeout|slow|info")
_TEST_NAME = re.compile(r"test|Test(?!Main$)|Fuzz|(?:TYPED_)?TEST(?:_[FP])?\(|BOOST_\w*TEST_CASE\(")
_TEST_ATTRIBUTE = re.compile(rb"[@\[,:.]\s*(?:\w*Test|test|rstest|test_case|\w*Fact|\w*Theory|TestMethod|TestCase)\b")
_NOT_CODE = re.compile(rb"\s*(?:#(?!\[)|//|--|/\*|\*)")


class Block:
    """A test, a group of tests or a helper."""

    def __init__(self, kind: str, name: str, nodes: list[Node], name_node: Node | None, body: Node | None) -> None:
        self.kind = kind
        self.name = name
        #: All of its code, with its attributes.
        self.nodes = nodes
        self.name_node = name_node
        #: None if it only names a function, or is a title alone.
        self.body = body
        self.start = nodes[0].start_byte
        self.end = nodes[-1].end_byte
        self.first_line = nodes[0].start_point[0] + 1
        self.last_line = nodes[-1].end_point[0] + 1
        self.parent: Block | None = None
        #: Whether it has a name and nothing to run, as `it.todo("adds")` does.
        self.is_pending = False

    def ancestors(self) -> Iterator["Block"]:
        """Yield the blocks around it, the innermost first."""
        block = self.parent
        while block:
            yield block
            block = block.parent

    @property
    def full_name(self) -> str:
        names = [self.name, *(block.name for block in self.ancestors())]
        return " > ".join(filter(None, reversed(names)))


class Outline:
    """The blocks of one file, in order."""

    def __init__(self, language: Language, source: bytes) -> None:
        self.language = language
        self.source = source
        self.root = syntax_tree(language, source)
        self._has_titles = language.family not in _WITHOUT_TITLES and language.name != "java"
        self.blocks = list(self._walk())

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def tests(self, within: Block | None = None) -> list[Block]:
        """Return the tests of a group, or of the file, without their subtests."""
        tests = []
        for block in self.blocks:
            if block.kind != TEST:
                continue
            around = list(block.ancestors())
            if (within is None or within in around) and all(outer.kind != TEST for outer in around):
                tests.append(block)
        return tests

    def marked(self, marker: Marker) -> list[Block]:
        """Return the tests that a marker is on: the one below it or around it, or all those of a group or file."""
        block = self._below(marker) or self._around(marker)
        if block is None:
            return [test for test in self.tests() if marker.first_line <= test.first_line <= marker.last_line]
        if block.kind == TEST:
            return [block]
        inside = self.tests(block)
        if inside or block.nodes[-1].type in _CLASSES:
            return inside
        return [block]

    def _below(self, marker: Marker) -> Block | None:
        lines = self.source.split(b"\n")
        if not _NOT_CODE.match(lines[marker.line - 1]):
            return None
        number = marker.line
        while number <= len(lines) and (_NOT_CODE.match(lines[number - 1]) or not lines[number - 1].strip()):
            # A comment that heads the file, and stands apart, is about all of it.
            if marker.covers_file and not lines[number - 1].strip():
                return None
            number += 1
        return next((block for block in self.blocks if block.first_line == number), None)

    def _around(self, marker: Marker) -> Block | None:
        around = [block for block in self.blocks if block.first_line <= marker.line <= block.last_line]
        return around[-1] if around else None

    def _walk(self) -> Iterator[Block]:
        pending: list[tuple[Node, Block | None]] = [(self.root, None)]
        while pending:
            node, parent = pending.pop()
            block = self._block(node)
            if block:
                block.parent = parent
                parent = block
                yield block
                if node.type in _CALLS:
                    if block.body:
                        pending += [(child, parent) for child in reversed(block.body.named_children)]
                    continue
            pending += [(child, parent) for child in reversed(node.named_children)]

    def _block(self, node: Node) -> Block | None:
        if node.type in _FUNCTIONS:
            return self._function(node)
        if node.type in _CLASSES:
            name = node.child_by_field_name("name")
            return name and Block(GROUP, self.text(name), _with_attributes(node), name, _body_of(node))
        if node.type in _CALLS and self._has_titles:
            return self._titled(node)
        return None

    def _function(self, node: Node) -> Block | None:
        name_node = node.child_by_field_name("name") or node.child_by_field_name("declarator")
        if not name_node:
            return None
        name = self.text(name_node)
        nodes = _with_attributes(node)
        header = self.source[nodes[0].start_byte : name_node.start_byte]
        above = node.prev_named_sibling
        has_tag = self.language.name == "php" and above and is_comment(above) and "@test" in self.text(above)
        is_private = self.language.name == "go" and name[0].islower()
        is_named_so = _TEST_NAME.match(re.split("[:.]", name)[-1]) and b"fixture" not in header and not is_private
        kind = TEST if is_named_so or has_tag or _TEST_ATTRIBUTE.search(header) else HELPER
        block = Block(kind, name.strip("`"), nodes, name_node, _body_of(node))
        # These grammars give an empty body no node. In the others, a function without one is abstract.
        block.is_pending = not block.body and self.language.name in ("ruby", "lua")
        return block

    def _titled(self, call: Node) -> Block | None:
        """Return the block of a call such as `it("adds", () => {})`, `it "adds" do` or `"adds" in {}`."""
        callee = _CALLEE.match(self.source, call.start_byte)
        if not callee:
            return None
        names = callee[0].decode().split(".")
        has_title = bool(_TITLE_FIRST.match(self.source, call.start_byte))
        kind = self._kind(names, has_title=has_title)
        if kind == HELPER and not (has_title and len(names) == 1):
            return None
        nodes = _with_attributes(call)
        closure = _last_closure(call)
        after = call.parent.next_named_sibling if call.parent else None
        if self.language.family == "c" and after and after.type == "compound_statement":
            closure = after
            nodes.append(after)
        if not closure and not (kind == TEST and has_title and _TEST_WORD.fullmatch(names[0])):
            return None
        title = _title_of(call, closure)
        name = self.text(title).strip("\"'`") if title else ""
        block = Block(kind, " ".join(name.split()), nodes, title, closure and (_body_of(closure) or closure))
        is_empty = closure is not None and self.language.name == "lua" and block.body == closure
        block.is_pending = is_empty or bool(_ONLY_TITLE.fullmatch(self.source, block.start, block.end))
        return block

    def _kind(self, names: list[str], *, has_title: bool) -> str:
        if names == [""]:
            return TEST if self.language.family == "jvm" else HELPER
        if _SETUP_WORD.fullmatch(names[-1]):
            return HELPER
        if _GROUP_WORD.fullmatch(names[0]) or names[1:2] in (["describe"], ["feature"]):
            return GROUP
        if _TEST_WORD.fullmatch(names[0]) or (_SUBTEST_WORD.fullmatch(names[-1]) and (has_title or names[0] == "t")):
            return TEST
        return HELPER


def _with_attributes(node: Node) -> list[Node]:
    """Return a definition after the attributes that stand before it, or the node that holds them both."""
    if node.parent and node.parent.type == "decorated_definition":
        return [node.parent]
    nodes = [node]
    above = node.prev_named_sibling
    while above and (_is_attribute(above) or is_comment(above)):
        if _is_attribute(above):
            nodes.insert(0, above)
        above = above.prev_named_sibling
    return nodes


def _is_attribute(node: Node) -> bool:
    if node.type == "unary_operator":
        return (node.text or b"").startswith(b"@tag ")
    return node.type == "attribute_item"


def _body_of(node: Node) -> Node | None:
    body = node.child_by_field_name("body")
    return body or next((child for child in node.named_children if child.type.endswith("_body")), None)


def _last_closure(call: Node) -> Node | None:
    pending = list(call.named_children)
    while pending:
        node = pending.pop()
        if node.type in _CLOSURES:
            return node
        if node.type not in ("object", "array", "hash"):
            pending += node.named_children
    return None


def _title_of(call: Node, closure: Node | None) -> Node | None:
    """Return the first argument beside the closure, or else the first string before it, or the first argument."""
    if closure and closure.parent and closure.parent.type in ("arguments", "argument_list"):
        first = closure.parent.named_children[0]
        if first != closure:
            return first
    strings = []
    pending = [call]
    while pending:
        node = pending.pop()
        if is_string(node):
            strings.append(node)
        elif node != closure:
            pending += reversed(node.named_children)
    # Scala writes `"A stack" should "pop" in {}`.
    if strings:
        return strings[-1] if call.type == "infix_expression" else strings[0]
    arguments = next((child for child in call.named_children if "argument" in child.type), None)
    return arguments.named_children[0] if arguments and arguments.named_children else None
