"""Code as a list of words that no formatter changes: without comments, layout, brackets or the choice of quotes."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tree_sitter import Node

from governance.code.components import split_component
from governance.code.languages import Language, dialect_of
from governance.code.syntax import parse

#: Ends a node that has several parts. It stands for the brackets and the indentation, which are left out.
END = ")"
_LAYOUT = frozenset((*",;(){}", "do", "end", "then", "\\", ""))
_STRINGS = {
    *("string", "string_literal", "interpreted_string_literal", "raw_string_literal"),
    *("encapsed_string", "line_string_literal", "template_string", "raw_string"),
}
_NUMBERS = frozenset(("integer", "float", "number", "number_literal", "integer_literal", "int_literal"))
_QUOTED = re.compile(r"""(?s)(?P<prefix>[A-Za-z@$]*)(?P<quote>\"\"\"|'''|["'`])(?P<content>.*)(?P=quote)""")
_ESCAPED_QUOTE = re.compile(r"""\\(?=["'`])""")
_MARKUP_COMMENT = re.compile(rb"(?s)<!--.*?-->|\{#.*?#\}|<%#.*?%>|/\*.*?\*/|(?<![^\n])[ \t]*(?:#|//|--) [^\n]*")
_TEXT_WORD = re.compile(rb"""[\w\x80-\xff]+|[^\s"';,]""")


class Word(NamedTuple):
    text: str
    #: Its first byte in the file. An `END` has that of the node which it ends.
    start: int


class _OpenNode:
    def __init__(self, start: int, children: Iterator[Node]) -> None:
        self.start = start
        #: Those that are still to be read.
        self.children = children
        #: How many of the others gave a word.
        self.parts = 0


def syntax_tree(language: Language, source: bytes) -> Node:
    """Return the root of a file's code. In a component, that is its scripts."""
    if language.in_markup:
        source, _ = split_component(source)
    return parse(language, dialect_of(language.family).readable(source))


def is_comment(node: Node) -> bool:
    """Return whether a node is a comment, or a string that stands alone, as a docstring does."""
    if node.type == "expression_statement":
        return node.named_child_count == 1 and node.named_children[0].type == "string"
    return "comment" in node.type


def is_string(node: Node) -> bool:
    return node.is_named and node.type in _STRINGS


def words_in(root: Node, source: bytes, left_out: Collection[Node] = ()) -> list[Word]:
    """Return the words of a piece of code, without those of some nodes inside it."""
    skipped = {node.id for node in left_out}
    words: list[Word] = []
    open_nodes = [_OpenNode(root.start_byte, iter([root]))]
    while open_nodes:
        outer = open_nodes[-1]
        node = next(outer.children, None)
        if node is None:
            open_nodes.pop()
            if outer.parts > 1:
                words.append(Word(END, outer.start))
            if outer.parts and open_nodes:
                open_nodes[-1].parts += 1
            continue
        texts = [] if node.id in skipped else _texts_of_leaf(node, source)
        if texts is None:
            open_nodes.append(_OpenNode(node.start_byte, iter(node.children)))
        elif texts:
            words += [Word(text, node.start_byte) for text in texts]
            outer.parts += 1
    return words


def _texts_of_leaf(node: Node, source: bytes) -> list[str] | None:
    """Return the words of a node that is read whole, or None if its children are to be read."""
    kind = node.type
    if is_comment(node):
        return []
    if is_string(node):
        return _string(node, source)
    if kind.endswith(("arguments", "argument_list")) and not node.named_child_count:
        return ["()"]
    if node.child_count:
        return None
    text = source[node.start_byte : node.end_byte].decode(errors="replace")
    if kind in _NUMBERS:
        return [text.lower().replace("_", "")]
    return [word for word in text.split() if word not in _LAYOUT]


def _string(node: Node, source: bytes) -> list[str]:
    text = source[node.start_byte : node.end_byte].decode(errors="replace")
    quoted = _QUOTED.fullmatch(text)
    if not quoted:
        return [text]
    content = _ESCAPED_QUOTE.sub("", quoted["content"]).replace("'", '"')
    if "\n" in content:
        content = " ".join(content.split())
    parent = node.parent
    # JavaScript's formatters drop the quotes of a key, and write a space at the end of a line of JSX as `{" "}`.
    is_in_object = parent and parent.parent and parent.parent.type == "object"
    if parent and is_in_object and parent.child_by_field_name("key") == node:
        return [content]
    if parent and parent.type == "jsx_expression" and not content.strip():
        return []
    prefix = quoted["prefix"].lower().replace("u", "")
    # Linters take the `f` off a string that has nothing to fill in.
    if "{" not in content:
        prefix = prefix.replace("f", "")
    return [f'{prefix}"{content}']


def words_in_text(text: bytes) -> list[Word]:
    """Return the words of a text that has no grammar, such as a template."""
    blanked = _MARKUP_COMMENT.sub(lambda comment: b" " * len(comment[0]), text)
    return [Word(found[0].decode(errors="replace"), found.start()) for found in _TEXT_WORD.finditer(blanked)]
