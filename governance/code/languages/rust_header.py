"""Reads a Rust file's modules, `use` trees, `impl` blocks and paths."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import Declared, Header, field, text_of
from governance.code.facts import FUNCTION, STAR, TYPE, Chain, Import
from governance.code.spans import Spans

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

#: An import's module is one of these. FILE and TEST_FILE are followed by the file's place, without `.rs`.
USE, INLINE, FILE, TEST_FILE = "use", "inline", "file ", "test "
#: Opens a path that need not be in scope where it is written: a macro's name, or a path that a macro moves.
LOOSE = "?"
#: A name that is bound in each file that has inline modules.
HAS_INLINE = "<>"
#: The module name of a file that `include!` pastes in.
INCLUDED = "<include!>"
#: Opens a second name for what a `use` inside a macro binds. The macro may bind that name in other ways too.
IN_MACRO = "<macro>"

_PATH = re.compile(rb"\$?(?:r#)?[\w\x80-\xff]+(?:\s*::\s*(?:r#)?[\w\x80-\xff]+)*(\s*!\s*[(\[{])?")
_WORD = re.compile(r"(?:r#)?\w+")
_QUOTED_PATH = re.compile(r"(?:::)?\w+(?:::\w+)*")
_FORMATTED_CONSTANT = re.compile(r"\{([A-Z][A-Z\d_]*)[:}]")
_PATH_ATTRIBUTE = re.compile(r'\bpath\s*=\s*"([^"]+)\.rs"')
_MODULE_IN_MACRO = re.compile(r"((?:#\[[^\]]*\]\s*){0,8})(?:pub(?:\([^)]*\))?\s*)?\bmod\s+(\w+)\s*;")
_USE_IN_MACRO = re.compile(r"//.*|\buse\s[\w\s:{},*#]+;")
_MEMBER_KINDS = {"function_item": FUNCTION, "const_item": TYPE, "type_item": TYPE}


def child_key(place: str) -> str:
    """Return the name that a file binds for each module file that it declares, by which that file finds it."""
    return f"<{place.removesuffix('/mod').rpartition('/')[2]}>"


def read_header(syntax: Syntax) -> Header:
    header, captures = Header(), syntax.captures
    test_items = [_attributed(attribute) for attribute in captures["test"]]
    captures["test"] += [item for item in test_items if item]
    tests = _spans(captures["test"])
    for node in captures["mod"]:
        _module(header, node, bool(tests.at(node.start_byte)))
    for node in captures["import"]:
        header.quiet.append(node)
        if not tests.at(node.start_byte):
            _use_tree(header, node.child_by_field_name("argument") or node, ())
    for node in captures["impl"]:
        _impl(header, syntax, node)
    for node in captures["type"]:
        if node.type == "type_item" and not tests.at(node.start_byte):
            _alias(header, node)
        elif node.type == "const_item" and _is_assertion(node):
            header.uses.append((len(syntax.source), field(node, "name")))
    for node in captures["attribute"]:
        derived = re.match(r"#\[proc_macro_derive\(\s*(\w+)", text_of(node))
        if derived:
            item = _attributed(node)
            header.add(node, derived[1], USE, ("self", field(item, "name") if item else ""))
    # The grammar leaves a macro's arguments as tokens, and at the top level they are often items.
    blocks = _spans(captures["scope"])
    outer = [node for node in captures["invocation"] if not blocks.at(node.start_byte)]
    for node in outer:
        _modules_in_macro(header, node, bool(tests.at(node.start_byte)))
    for node in captures["invocation"]:
        holds_items = not blocks.at(node.start_byte) or field(node, "macro").endswith(("cfg_if", "cfg_select"))
        if holds_items and not tests.at(node.start_byte):
            _uses_in_macro(header, syntax, node)
    _paths(header, syntax, _spans([*captures["macro"], *outer]))
    _paths_in_strings(header, syntax)
    header.uses = [(position, name) for position, name in header.uses if not tests.at(position)]
    return header


def _spans(nodes: list[Node]) -> Spans[bool]:
    return Spans((node.start_byte, node.end_byte, True) for node in nodes)


def _words(text: str) -> Chain:
    return tuple(_WORD.findall(text))


def _attributed(attribute: Node) -> Node | None:
    if attribute.type == "inner_attribute_item":
        parent = attribute.parent
        return parent.parent if parent and parent.type == "declaration_list" else parent
    node = attribute.next_named_sibling
    while node and (node.is_extra or node.type == "attribute_item"):
        node = node.next_named_sibling
    return node


def _module(header: Header, node: Node, test: bool) -> None:
    """Read a `mod` declaration. The items of an inline module count as its file's."""
    name_node = node.child_by_field_name("name") or node
    name = text_of(name_node)
    header.quiet.append(name_node)
    if not node.child_by_field_name("body"):
        places = [name.removeprefix("r#")]
        before = node.prev_named_sibling
        while before and (before.is_extra or before.type == "attribute_item"):
            places += () if before.is_extra else _PATH_ATTRIBUTE.findall(text_of(before))
            before = before.prev_named_sibling
        for place in places:
            _module_file(header, node, name, place, test)
    elif test:
        header.declared.append(Declared(node, TYPE, name, name_node))
    else:
        header.add(node, name, INLINE, (name,))
        header.add(node, HAS_INLINE, INLINE)


def _module_file(header: Header, node: Node, name: str, place: str, test: bool) -> None:
    outer = node.parent
    while outer:
        place = f"{field(outer, 'name')}/{place}" if outer.type == "mod_item" else place
        outer = outer.parent
    for bound in (name, child_key(place)):
        header.add(node, bound, (TEST_FILE if test else FILE) + place, (name,))


def _modules_in_macro(header: Header, node: Node, test: bool) -> None:
    text = text_of(node)
    for attributes, name in _MODULE_IN_MACRO.findall(text):
        for place in (name, *_PATH_ATTRIBUTE.findall(attributes)):
            _module_file(header, node, name, place, test or "cfg(test)" in attributes)
    for glob in re.findall(r"\buse\s+([\w:]+)::\*", text):
        header.add(node, STAR, USE, _words(glob))
    if included := re.match(r'include!\s*\(\s*"([^"]+)\.rs"', text):
        name = INCLUDED
        _module_file(header, node, name, included[1], test)
        header.add(node, STAR, USE, (name,))


def _uses_in_macro(header: Header, syntax: Syntax, node: Node) -> None:
    """Read the `use` declarations among a macro's tokens, as in each branch of `cfg_if!`."""
    from governance.code.syntax import parse

    text = "\n".join(_USE_IN_MACRO.findall(text_of(node)))
    if "use" not in text:
        return
    inner = Header()
    for declaration in parse(syntax.language, text.encode()).named_children:
        if argument := declaration.child_by_field_name("argument"):
            _use_tree(inner, argument, ())
    for _, item in inner.imports:
        header.add(node, item.name, item.module, item.member)
        header.variables.append(IN_MACRO + item.name)


def _is_assertion(constant: Node) -> bool:
    """Return whether a constant exists only for the compiler to evaluate, which it does although nothing names it."""
    if field(constant, "name").startswith("_") or field(constant, "type").startswith(("()", "[()")):
        return True
    return re.search(r"\b(?:assert\w*|panic)!", field(constant, "value")) is not None


def _use_tree(header: Header, node: Node, prefix: Chain) -> None:
    if node.type == "use_list":
        for child in node.named_children:
            if not child.is_extra:
                _use_tree(header, child, prefix)
    elif node.type == "scoped_use_list":
        _use_tree(header, node.named_children[-1], prefix + _words(field(node, "path")))
    elif node.type == "use_wildcard":
        header.add(node, STAR, USE, prefix + _words(text_of(node)))
    else:
        part = {"use_as_clause": "path", "extern_crate_declaration": "name"}.get(node.type)
        path = prefix + _words(field(node, part) if part else text_of(node))
        if path[-1:] == ("self",):
            path = path[:-1] or ("crate" if part == "name" else "self",)
        if path:
            header.add(node, field(node, "alias") or path[-1], USE, path)


def _alias(header: Header, node: Node) -> None:
    """Read a type alias. An alias also means the type that it stands for, so an `impl` on it belongs to that type."""
    if target := _QUOTED_PATH.match(field(node, "type")):
        header.imports.append((-1, Import(field(node, "name"), USE, _words(target[0]))))


def _impl(header: Header, syntax: Syntax, node: Node) -> None:
    """Read an `impl` block. Members belong to the type, and each uses what the block's first line names."""
    body, subject = node.child_by_field_name("body"), node.child_by_field_name("type")
    if not body or not subject:
        return
    named = re.search(r"(?<!['\w])(?!(?:mut|dyn|const)\b)\w+(?:::\w+)*", text_of(subject))
    owner = ".".join(_words(named[0])) if named else "tuple"
    members = [child for child in body.named_children if child.type in _MEMBER_KINDS]
    trait = node.child_by_field_name("trait")
    for member in members:
        name = member.child_by_field_name("name") or member
        header.declared.append(Declared(member, _MEMBER_KINDS[member.type], text_of(name), name, owner))
        if trait:
            syntax.captures["override"].append(name)
    header.quiet += [child for child in node.named_children if child != body]
    heading = _PATH.finditer(syntax.source, node.start_byte + len("impl"), body.start_byte)
    paths = {".".join(_words(found[0].decode(errors="replace"))) for found in heading} - {owner, "for", ""}
    for holder in members or [node]:
        header.uses += [(holder.start_byte, path) for path in paths]


def _paths(header: Header, syntax: Syntax, moved: Spans[bool]) -> None:
    """Record paths and macro names as uses. No local hides those, so only plain names are left as references."""
    source, captures = syntax.source, syntax.captures
    quiet = _spans(header.quiet)
    declared = {node.start_byte for node in (*captures["name"], *captures["skip"])}
    plain = []
    read_to = 0
    for node in sorted(captures["reference"], key=lambda node: node.start_byte):
        start = node.start_byte
        found = _PATH.match(source, start)
        if not found or start < read_to or start in declared or quiet.at(start):
            continue
        read_to = found.end()
        is_member = source.endswith(b".", 0, start) and source[start - 2] != ord(".")
        if is_member or source.endswith(b">::", 0, start):
            continue
        loose = found[1] or moved.at(start)
        if loose or read_to > node.end_byte:
            path = _words(found[0].decode(errors="replace"))
            if loose:
                path = (LOOSE, *path)
            header.uses.append((start, ".".join(path)))
        elif node.type.endswith("identifier"):
            plain.append(node)
    syntax.captures["reference"] = plain


def _paths_in_strings(header: Header, syntax: Syntax) -> None:
    attributes = _spans(syntax.captures["attribute"])
    for node in syntax.captures["text"]:
        text = text_of(node)
        paths = _in_attribute(text) if attributes.at(node.start_byte) else _FORMATTED_CONSTANT.findall(text)
        header.uses += [(node.start_byte, path) for path in paths]


def _in_attribute(text: str) -> Iterator[str]:
    """Yield the paths in an attribute's string.

    Examples are serde's `default = "limits::port"`, and `with = "hex"`, which calls two functions of a module.
    """
    is_prose = " " in text and "(" not in text
    if is_prose:
        return
    for found in _QUOTED_PATH.findall(text):
        path = ".".join(_words(found))
        yield from (path, f"{path}.serialize", f"{path}.deserialize")
