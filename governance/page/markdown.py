"""Reads the Markdown in a record's text, as a tree for the page to draw and as a line of plain words.

A tree is a list of nodes. A node is a text, or a list of a tag and its children. The tags are `markdown-it`'s own, so
nothing that users wrote can become one: HTML in their text stays text.
"""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from governance.util.words import one_line

Node = str | list[Any]

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("entity")
_INLINE_TAGS = ("a", "em", "img", "s", "strong")
# Any other comment is shown, since an agent reads it too.
_LINTER_COMMENT = re.compile(r"<!-- *(?:markdownlint|prettier)-[a-z-]+(?: MD\d+)* *-->")


def tree(text: str, *, keeps_line_breaks: bool) -> list[Node]:
    """Return a text's blocks. A link's or an image's first child is its address, and a numbered list's is its start."""
    root = SyntaxTreeNode(_PARSER.parse(_LINTER_COMMENT.sub("", text)))
    return _children(root, ["br"] if keeps_line_breaks else " ")


def _children(parent: SyntaxTreeNode, line_break: Node) -> list[Node]:
    return [node for child in parent.children for node in _nodes(child, line_break)]


def _nodes(source: SyntaxTreeNode, line_break: Node) -> list[Node]:
    children = _children(source, line_break)
    match source.type:
        case "text" | "text_special":
            return [source.content] if source.content else []
        case "softbreak":
            return [line_break]
        case "code_inline":
            return [["code", source.content]]
        case "fence" | "code_block":
            return [["pre", source.content.rstrip()]]
        case "link" | "image":
            return [[source.tag, source.attrs.get("href") or source.attrs.get("src", ""), *children]]
        case "ordered_list":
            return [["ol", source.attrs.get("start", 1), *children]]
        case "strong" if source.markup == "__" and plain(children).isidentifier():
            # A name such as `__init__`.
            return ["__", *children, "__"]
    if source.type == "inline" or source.hidden:
        return children
    return [[source.tag, *children]]


def plain(nodes: list[Node]) -> str:
    """Return a tree's words on one line, with `backticks` around code."""
    return one_line("".join(map(_words, nodes))).removesuffix(" ·")


def _words(node: Node) -> str:
    if isinstance(node, str):
        return node
    tag, *children = node
    if tag in ("a", "img", "ol"):
        children = children[1:]
    words = "".join(map(_words, children))
    if tag == "code" and "`" not in words:
        return f"`{words}`"
    if tag in _INLINE_TAGS:
        return words
    if tag in ("li", "td", "th") and not words.rstrip().endswith((".", "·")):
        return f" {words} · "
    return f" {words} "
