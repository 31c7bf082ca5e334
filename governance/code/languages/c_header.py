"""What a C or C++ file defines and names. A use of `a::b` is written `a>b`, which no file binds."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from governance.code.dialect import Declared, Header, field, text_of
from governance.code.facts import CLASS, FUNCTION, STAR, TYPE
from governance.code.languages.c_text import blocks, code_of
from governance.code.spans import Spans

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

#: The qualifier of a name that only its own file sees, and that of a name in a macro's body.
STATIC, IN_MACRO = "static", "#"

# After a space or a parenthesis, an arrow may lead to a return type and not to a member.
_NAME = re.compile(
    rb"((?<!\.)\.\s*|(?<![\s)])->)?(?:\b(\w+)\s*::\s*)?(?<![\w\x80-\xff])([A-Za-z_\x80-\xff][\w\x80-\xff]*+)"
)
_PASTED = re.compile(rb"(\w{2,})\s*##|##\s*(\w{2,})|\b[A-Z][A-Z0-9_]+\s*\(\s*(\w{2,})")
_MAY_DEFINE = re.compile(rb"\b(?:[A-Z][A-Z0-9_]+\s*\(\s*(\w+)|(\w+)\s*\(|(?:class|struct)\s+(\w+)\s*[:{])")
_KEYWORDS = re.compile(r"if|for|while|switch|catch|return|sizeof|defined|void|int|char|const|decltype|__attribute__")
_FOUND_BY_ARGUMENT = re.compile(r"operator\b.*|swap|begin|end|hash_value|to_json|from_json|PrintTo|Absl\w+")
_BARE_WORDS = re.compile(r"\((?!void\))\w+(?:,\s*\w+)*\)")
_OPEN_PLAN = re.compile(rb"\b(?:namespace\b[^{};]*|extern\s*)\{")
_RUNS_ITSELF = re.compile(rb"__attribute__\s*\(\(\s*_*(?:con|de)structor|gnu::(?:con|de)structor")


class Reader:
    def __init__(self, syntax: Syntax) -> None:
        self.header = Header()
        self._syntax, self._captures = syntax, syntax.captures
        self._code = code_of(syntax.source)
        self._blocks = blocks(syntax.readable) or {}
        open_plan = {found.end() - 1 for found in _OPEN_PLAN.finditer(self._code)}
        self._enclosing = Spans((start, end, start) for start, end in self._blocks.items() if start not in open_plan)
        #: Where the bodies start that may hold definitions. None is the top level.
        self._homes: set[int | None] = {None}
        self._spaces = [(n.start_byte, n.end_byte, field(n, "name")) for n in syntax.captures["space"]]
        #: Where a name is only declared.
        self._silent: list[Node] = []

    def read(self) -> Header:
        header, captures = self.header, self._captures
        for node in captures["include"]:
            self._silent.append(node)
            if re.search(r'\.c\w*"$', text_of(node)):
                header.add(node, STAR, text_of(node)[1:-1])
        for node in captures["macro"]:
            if name := node.child_by_field_name("name"):
                header.declared.append(Declared(node, TYPE, text_of(name), name))
        for node in sorted(captures["record"], key=lambda node: node.start_byte):
            self._record(node)
        for node in captures["routine"]:
            self._function(node)
        inside = Spans((d.node.start_byte, d.node.end_byte, d.kind) for d in header.declared)
        for node in captures["statement"]:
            if inside.at(node.start_byte) != FUNCTION:
                self._statement(node, top=not inside.at(node.start_byte) or node.type == "type_definition")
        self._uses(inside)
        return header

    def _is_whole(self, node: Node) -> bool:
        """Return whether the grammar, which guesses after an error, agrees with the braces about its place and its
        end.
        """
        if self._enclosing.at(node.start_byte) not in self._homes:
            return False
        body = node.child_by_field_name("body")
        return body is not None and (not node.has_error or self._blocks.get(body.start_byte) == body.end_byte)

    def _record(self, node: Node) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name and not body and self._code[node.end_byte : node.end_byte + 1] == b";":
            self._silent.append(name)
        if name and body and self._is_whole(node):
            self._homes.add(body.start_byte)
            last, _ = _unqualified(name)
            behaves = node.type == "class_specifier" or any(c.type == "function_definition" for c in body.children)
            self._declare(node, CLASS if behaves else TYPE, last)
            if text_of(name).endswith(">"):
                self._keep(text_of(last))

    def _function(self, node: Node) -> None:
        name, call = _declarator(node.child_by_field_name("declarator"))
        if name is None or call is None or not self._is_whole(node):
            return
        last, owner = _unqualified(name)
        word, parameters = text_of(last), field(call, "parameters")
        if _KEYWORDS.fullmatch(word):
            return
        if word.isupper() and not owner and (not field(node, "type") or _BARE_WORDS.fullmatch(parameters)):
            if "TEST" in word and (words := re.findall(r"\w+", parameters)):
                self._captures["test"].append(node)
                self.header.declared.append(Declared(node, FUNCTION, "_".join(words), last))
            return
        if not owner and _FOUND_BY_ARGUMENT.fullmatch(word):
            # Nothing need name it, so it goes with the type that it takes.
            types = re.findall(r"[(,]\s*(?:const\s+)?+(?!std::)(?:\w+::)*(\w+)", parameters)
            owner = types[0] if types and self._syntax.language.name != "c" else ""
        if _RUNS_ITSELF.search(self._code, node.start_byte, name.start_byte):
            self._keep(word)
        self._declare(node, FUNCTION, last, owner)

    def _declare(self, node: Node, kind: str, name: Node, owner: str = "") -> None:
        word = re.sub(r"[\s.]+", "", text_of(name).partition("(")[0]) or "operator"
        spaces = [space for start, end, space in self._spaces if start <= node.start_byte < end]
        static = "" in spaces or any(text_of(c) == STATIC for c in node.children if c.type == "storage_class_specifier")
        while node.parent and node.parent.type == "template_declaration":
            node = node.parent
        self.header.declared.append(Declared(node, kind, word, name, owner))
        if not owner and not (node.parent and node.parent.type == "field_declaration_list"):
            for qualifier in filter(None, [*"::".join(spaces).split("::"), STATIC * static]):
                self.header.add(node, f"{qualifier}::{word}", "", (word,))

    def _keep(self, name: str) -> None:
        """Have the file's top level use a name."""
        self.header.uses.append((len(self._code), name))

    def _statement(self, node: Node, top: bool) -> None:
        for declarator in node.children_by_field_name("declarator"):
            name, call = _declarator(declarator)
            if name is None:
                continue
            last, _ = _unqualified(name)
            self._silent.append(last)
            if node.type == "type_definition" and node.parent and node.parent.type != "field_declaration_list":
                self.header.declared.append(Declared(declarator, TYPE, text_of(last), last))
                self.header.uses += ((last.start_byte, word) for word in self._type_named(node))
            elif top and call is None:
                self.header.variables.append(text_of(last))

    def _type_named(self, typedef: Node) -> list[str]:
        kind = typedef.child_by_field_name("type")
        return re.findall(r"\w+", text_of(kind).partition("{")[0])

    def _uses(self, inside: Spans[str]) -> None:
        header, code = self.header, self._code
        names = (*self._silent, *(item.name_node for item in header.declared))
        silent = Spans((node.start_byte, node.end_byte, True) for node in names)
        macros = Spans((node.start_byte, node.end_byte, True) for node in self._captures["macro"])
        for found in _NAME.finditer(code):
            position = found.start(3)
            if found[2]:
                header.uses.append((position, found[2].decode()))
            if not found[1] and not silent.at(position):
                qualifier = IN_MACRO if macros.at(position) else (found[2] or b"").decode()
                header.uses.append((position, f"{qualifier}>{found[3].decode(errors='replace')}".lstrip(">")))
        functions = {item.name for item in header.declared if item.kind == FUNCTION}
        # A macro may paste a function's name together from its own words and its argument.
        for found in _PASTED.finditer(code):
            part = found[found.lastindex or 0].decode()
            ends = (f"{part}_", f"_{part}") if found[3] else (part, part)
            header.uses += ((found.start(), f) for f in functions if f.startswith(ends[0]) or f.endswith(ends[1]))
        # What a macro defines, or the grammar could not make out, belongs to the top level.
        for found in _MAY_DEFINE.finditer(code):
            position, word = found.start(found.lastindex or 0), found[found.lastindex or 0].decode()
            if not (inside.at(position) or silent.at(position) or word[0].isdigit() or _KEYWORDS.fullmatch(word)):
                header.variables.append(word)


def _declarator(node: Node | None) -> tuple[Node | None, Node | None]:
    """Return the name that is declared, and the part that holds its parameters if it is a function."""
    call = None
    while node is not None and node.type.endswith("declarator"):
        if node.type == "function_declarator":
            call = node
        elif node.type == "pointer_declarator":
            call = None
        node = node.child_by_field_name("declarator") or next(iter(node.named_children), None)
    name = text_of(node)
    if not name:
        return None, None
    words = name.partition("(")[0].replace(":", " ").split()
    if call is None and "operator" in words:
        call = node
    return node, call


def _unqualified(name: Node) -> tuple[Node, str]:
    """Return the last part of `a::B<T>::c`, and the one before it."""
    owner = ""
    while inner := name.child_by_field_name("name"):
        owner = field(name, "scope").partition("<")[0] or owner
        name = inner
    return name, owner
