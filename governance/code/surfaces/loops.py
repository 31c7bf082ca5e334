"""Unrolls a loop over a literal table, so that each of its entries is a registration."""

import re

from tree_sitter import Node

from governance.code.dialect import text_of
from governance.code.surfaces.expressions import Expression, call_given, code_in
from governance.code.surfaces.node_types import CALL, FUNCTION, LIST, MAP, NAME
from governance.code.surfaces.variables import Variables

_MAX_TURNS, _MAX_DEPTH = 500, 3
_LOOPS = ("for_statement", "for_in_statement", "for_in_clause")
_COMPREHENSIONS = ("list_comprehension", "generator_expression")
_CALLBACK_LOOPS = ("forEach", "map", "each")

#: An entry of the table, and the value of each of the loop's variables for it.
Turn = tuple[Expression, dict[str, Expression]]


def turns_around(expression: Expression, variables: Variables) -> list[Turn]:
    """Return the turns of the nearest loop around an expression, if it uses the loop's variables and they are known."""
    node = expression.node.parent
    while node:
        if loop := _loop_at(expression.of(node)):
            pattern, table = loop
            names = re.findall(r"[^\W\d]\w*", text_of(pattern))
            if not any(re.search(rf"\b{name}\b", expression.source) for name in names):
                return []
            return [(entry, _bound(pattern, entry)) for entry in _entries(table, variables)][:_MAX_TURNS]
        node = node.parent
    return []


def _loop_at(holder: Expression) -> tuple[Node, Expression] | None:
    """Return the variables and the table of a loop."""
    node = holder.node
    if holder.kind == FUNCTION:
        call = call_given(holder)
        parameters = node.child_by_field_name("parameters")
        first = next(iter(code_in(parameters)), None) if parameters else node.child_by_field_name("parameter")
        if call and call.name in _CALLBACK_LOOPS and call.receiver and first:
            return first.child_by_field_name("pattern") or first, call.receiver
        return None
    if node.type not in _LOOPS and node.type not in _COMPREHENSIONS:
        return None
    clause = next((child for child in node.children if child.type in ("range_clause", "for_in_clause")), node)
    left, right = clause.child_by_field_name("left"), clause.child_by_field_name("right")
    if left is None or right is None:
        return None
    # Go's `range` gives the index first.
    return code_in(left)[-1] if clause.type == "range_clause" else left, holder.of(right)


def _entries(table: Expression, variables: Variables, depth: int = 0) -> list[Expression]:
    as_pairs = table.kind == CALL and table.name == "items"
    if as_pairs and table.receiver:
        table = table.receiver
    if (binding := variables.lookup(table)) and binding.value:
        table = binding.value
    if as_pairs and table.kind == MAP:
        return [table.of(key.node.parent or key.node) for key, _ in table.pairs]
    if table.kind != LIST and (table.kind != CALL or table.name):
        return []
    entries = []
    for item in table.items:
        if item.is_spread and depth < _MAX_DEPTH:
            entries += _entries(item, variables, depth + 1)
        else:
            entries.append(item)
    return entries


def _bound(pattern: Node, entry: Expression) -> dict[str, Expression]:
    if entry.of(pattern).kind == NAME:
        return {text_of(pattern): entry}
    names = list(map(text_of, code_in(pattern)))
    if entry.is_map:
        return {name: entry.keywords[name] for name in names if name in entry.keywords}
    return dict(zip(names, entry.items, strict=False))
