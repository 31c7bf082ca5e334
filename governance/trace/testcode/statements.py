"""The statements of a test's body, in any grammar."""

from collections.abc import Iterator

from tree_sitter import Node

from governance.trace.normal_form import is_comment

#: The nodes whose children are statements.
BODIES = {
    *("block", "statement_block", "compound_statement", "statement_list", "statements", "body_statement"),
    *("block_body", "do_block", "function_body", "lambda_literal", "arrow_expression_clause", "then", "do_group"),
}


def statements_of(body: Node) -> list[Node]:
    """Return the statements of a body. One that is a single expression is its only statement."""
    if body.type not in BODIES:
        return [body]
    statements = []
    for child in body.named_children:
        if not is_comment(child) and not child.type.endswith("parameters"):
            statements += statements_of(child)
    return statements


def bodies_in(statement: Node) -> Iterator[Node]:
    """Yield the outermost bodies inside a statement, in order."""
    pending = list(reversed(statement.named_children))
    while pending:
        node = pending.pop()
        if node.type in BODIES:
            yield node
        else:
            pending += reversed(node.named_children)


def text_without(node: Node, source: bytes, holes: list[Node]) -> str:
    """Return a node's text without the given nodes inside it, which are in order."""
    pieces = []
    position = node.start_byte
    for hole in holes:
        pieces.append(source[position : hole.start_byte])
        position = hole.end_byte
    pieces.append(source[position : node.end_byte])
    return b" ".join(pieces).decode(errors="replace")
