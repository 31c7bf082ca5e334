"""Reads a JavaScript or TypeScript file's imports and exports, and the constants that hold functions."""

import re

from tree_sitter import Node

from governance.code.dialect import Declared, Header, field, text_of
from governance.code.facts import CLASS, EFFECT, FUNCTION, LISTED, REEXPORT, STAR
from governance.code.languages.javascript_loads import read_loads
from governance.code.languages.jsdoc import read_jsdoc
from governance.code.syntax import Syntax

_KINDS = dict.fromkeys(("arrow_function", "function_expression", "generator_function"), FUNCTION) | {"class": CLASS}
_REQUIRE = re.compile(r"""require\(["']([^"']+)["']\)""")
_TRANSPARENT = {"parenthesized_expression", "as_expression", "satisfies_expression", "await_expression"}
# These take a callback to compute data, so what they return is a plain constant.
_DATA_METHODS = {
    *("map", "flatMap", "filter", "reduce", "find", "findIndex", "some", "every", "sort", "toSorted", "from"),
    *("replace", "replaceAll", "then", "catch", "refine", "superRefine", "transform", "preprocess", "lazy"),
}


def read_header(syntax: Syntax) -> Header:
    header = Header()
    for node in syntax.captures["import"]:
        _import(node, header)
    for node in syntax.captures["load"]:
        _load(node, header)
    for node in syntax.captures["export"]:
        _export(node, header)
    for node in syntax.captures["assignment"]:
        _commonjs_export(node, header)
    _constants(syntax, header)
    read_loads(syntax, header)
    # TypeScript ignores the types in comments.
    if syntax.language.name not in ("typescript", "tsx"):
        read_jsdoc(syntax, header)
    return header


def _import(node: Node, header: Header) -> None:
    header.quiet.append(node)
    module = field(node, "source")[1:-1]
    clause = node.named_children[0]
    if clause.type == "import_require_clause":
        header.add(node, text_of(clause.named_children[0]), field(clause, "source")[1:-1])
    elif clause.type != "import_clause":
        header.add(node, EFFECT, module)
    elif module:
        _import_clause(node, clause, module, header)


def _import_clause(node: Node, clause: Node, module: str, header: Header) -> None:
    for part in clause.named_children:
        if part.type == "identifier":
            header.add(node, text_of(part), module, ("default",))
        elif part.type == "namespace_import":
            header.add(node, text_of(part.named_children[-1]), module)
        elif part.type == "named_imports":
            for item in part.named_children:
                if name := field(item, "name"):
                    header.add(node, field(item, "alias") or name, module, (name,))


def _load(call: Node, header: Header) -> None:
    """Read `require("m")` or `import("m")`. What is not bound to plain names is used on the spot."""
    module = _string_argument(call)
    if not module or "${" in module:
        return
    header.quiet.append(call)
    parent = call.parent
    while parent and parent.type in _TRANSPARENT:
        parent = parent.parent
    member: tuple[str, ...] = ()
    if parent and parent.type == "member_expression" and field(parent, "property") not in ("then", "catch"):
        member = (field(parent, "property"),)
        parent = parent.parent

    if parent and parent.type == "variable_declarator":
        target = parent.child_by_field_name("name")
        names = _bound_names(target) if target else None
        if names is not None:
            header.quiet.append(parent)
            for name, inner in names:
                header.add(call, name, module, member + inner)
            return
    if parent and parent.type == "expression_statement":
        header.add(call, EFFECT, module)
    else:
        header.load(call, module, member)


def _string_argument(call: Node) -> str | None:
    """Return a call's first string argument, without its quotes."""
    arguments = call.child_by_field_name("arguments")
    if not arguments:
        return None
    for argument in arguments.named_children:
        if argument.type.endswith("string"):
            return text_of(argument)[1:-1]
    return None


def _bound_names(target: Node) -> list[tuple[str, tuple[str, ...]]] | None:
    if target.type == "identifier":
        return [(text_of(target), ())]
    names: list[tuple[str, tuple[str, ...]]] = []
    for item in target.named_children:
        if item.type == "shorthand_property_identifier_pattern":
            names.append((text_of(item), (text_of(item),)))
        elif item.type == "pair_pattern" and field(item, "value").isidentifier():
            names.append((field(item, "value"), (field(item, "key"),)))
        elif item.type != "comment":
            return None
    return names


def _export(node: Node, header: Header) -> None:
    module = field(node, "source")[1:-1]
    declaration, value = node.child_by_field_name("declaration"), node.child_by_field_name("value")
    parts = {child.type: child for child in node.children}
    if declaration:
        named = [declaration] if field(declaration, "name") else declaration.named_children
        for item in named:
            name = field(item, "name")
            if name:
                exported = "default" if "default" in parts else name
                _export_as(exported, name, node, header)
    elif value or "=" in parts:
        _export_value("default", value or node.named_children[0], node, header)
    elif "export_clause" in parts:
        header.quiet.append(node)
        for item in parts["export_clause"].named_children:
            name = field(item, "name")
            if name:
                _export_as(field(item, "alias") or name, name, node, header, module)
    elif "namespace_export" in parts:
        header.quiet.append(node)
        name = text_of(parts["namespace_export"].children[-1])
        header.add(node, name, module)
        header.add(node, LISTED, "", (name,))
    elif module:
        header.quiet.append(node)
        header.add(node, STAR, module)


def _export_as(public: str, name: str, node: Node, header: Header, module: str = "") -> None:
    header.add(node, LISTED, "", (public,))
    if module or public != name:
        header.add(node, public, module, (name,))


def _export_value(public: str, value: Node, statement: Node, header: Header) -> None:
    value = _unwrapped(value)
    if value.type in ("identifier", "shorthand_property_identifier"):
        header.quiet.append(value)
        _export_as(public, text_of(value), statement, header)
    elif value.type in _KINDS:
        own = value.child_by_field_name("name")
        name = text_of(own) if own and public == "default" else public
        header.declared.append(Declared(statement, _KINDS[value.type], name, own or statement))
        _export_as(public, name, statement, header)
    else:
        header.variables.append(public)
        if required := _REQUIRE.fullmatch(text_of(value)):
            header.add(statement, REEXPORT + public, required[1])
        _export_as(public, public, statement, header)


def _commonjs_export(node: Node, header: Header) -> None:
    """Read an assignment to `module.exports` or to one of its members."""
    target, *members = field(node, "left").removeprefix("module.").split(".")
    value = node.child_by_field_name("right")
    if target != "exports" or len(members) > 1 or value is None:
        return
    if members:
        _export_value(members[0], value, node, header)
    elif value.type == "object":
        for item in value.named_children:
            _export_property(item, header)
    else:
        _export_value("default", value, node, header)


def _export_property(item: Node, header: Header) -> None:
    if item.type == "shorthand_property_identifier":
        _export_value(text_of(item), item, item, header)
    elif item.type == "pair":
        value = item.child_by_field_name("value")
        if value:
            _export_value(field(item, "key").strip("\"'"), value, item, header)
    elif item.type == "method_definition":
        name = item.child_by_field_name("name")
        if name:
            header.declared.append(Declared(item, FUNCTION, text_of(name), name))
            _export_as(text_of(name), text_of(name), item, header)


def _constants(syntax: Syntax, header: Header) -> None:
    own = [item for _, item in header.imports if not item.module and item.member]
    exported = {item.member[0] for item in own}
    functions = {field(node, "name") for node in syntax.captures["function"]}
    undecided = []
    for node in syntax.captures["constant"]:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        if name is None or value is None:
            continue
        if kind := _KINDS.get((value := _unwrapped(value)).type):
            header.declared.append(Declared(node, kind, text_of(name), name))
            functions.add(text_of(name))
        elif text_of(name) in exported and _is_top_level(node):
            undecided.append((node, name, value))
    for node, name, value in undecided:
        if _holds_function(value, functions):
            header.declared.append(Declared(node, FUNCTION, text_of(name), name))
            functions.add(text_of(name))


def _is_top_level(declarator: Node) -> bool:
    holder = declarator.parent and declarator.parent.parent
    return holder is not None and holder.type in ("program", "export_statement")


def _holds_function(value: Node, functions: set[str], depth: int = 0) -> bool:
    value = _unwrapped(value)
    if value.type != "call_expression" or depth > 20:
        return value.type in _KINDS or (value.type == "identifier" and text_of(value) in functions)
    callee, arguments = value.child_by_field_name("function"), value.child_by_field_name("arguments")
    if callee is None or arguments is None or field(callee, "property") in _DATA_METHODS:
        return False
    return any(_holds_function(argument, functions, depth + 1) for argument in arguments.named_children)


def _unwrapped(value: Node) -> Node:
    while value.type in _TRANSPARENT and value.named_child_count:
        value = value.named_children[0]
    return value
