"""Reads the Python calls that name a module, a script or a global in a string."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from governance.code.dialect import Header, field, text_of
from governance.code.facts import Chain
from governance.code.languages.calls import arguments, calls, descendants, parts
from governance.code.languages.python_names import SCRIPT, TOP
from governance.code.syntax import Syntax

_LOADERS = ("import_module", "__import__", "run_module")
_RUNS_SCRIPTS = (b"run_path", b"spec_from_file_location", b"SourceFileLoader", b"subprocess")
# A bare `__init__.py` names no script in particular.
_SCRIPT_PATH = re.compile(r"(?!__\w+__\.py)[\w./-]*\w\.py")
_MODULE_NAME = re.compile(r"\.+|\.*\w+(?:\.\w+)*")
_OWN_NAMES = ("__name__", "__package__", "__spec__.parent")
#: Stands for the module's own name, or its package's, in a name that is put together.
_OWN = "<own>"
_OWN_GLOBAL = re.compile(rb"""(?:globals\(\)(?:\[|\.get\()|modules\[__name__\],)\s*["'](\w+)["']""")


def read_loads(syntax: Syntax, header: Header) -> None:
    """Add the imports and uses of such calls to the header."""
    source = syntax.source
    aliases = [item.name for _, item in header.imports if item.member == ("import_module",)]
    for name, call in calls(syntax, dict.fromkeys((*_LOADERS, *aliases))):
        for module, member in _modules(syntax, call):
            _load(header, name, call, module, member)
    if b"globals()" in source or b"[__name__]" in source:
        header.uses += [(found.start(), found[1].decode()) for found in _OWN_GLOBAL.finditer(source)]
    if b".py" in source and any(word in source for word in _RUNS_SCRIPTS):
        scripts = [node for node in syntax.captures["string"] if _SCRIPT_PATH.fullmatch(text_of(node))]
        header.uses += [(node.start_byte, SCRIPT + text_of(node)) for node in scripts]


def _modules(syntax: Syntax, call: Node) -> Iterator[tuple[str, Chain]]:
    """Yield each module that a call could load, as an import's module and member."""
    name = _literal(syntax, _argument(call, 0, "name", "mod_name"))
    package = _literal(syntax, _argument(call, 1, "package"))
    if name.startswith(f"{_OWN}."):
        name, package = name.removeprefix(_OWN), _OWN
    if not _MODULE_NAME.fullmatch(name):
        return
    member = tuple(filter(None, name.split(".")))
    dots = len(name) - len(name.lstrip("."))
    if not dots:
        yield TOP, member
    elif _MODULE_NAME.fullmatch(package):
        outer = package.split(".")
        yield TOP, (*outer[: len(outer) - dots + 1], *member)
    else:
        yield "." * dots, member
        # Outside `__init__.py`, `__name__` lies one level below the package.
        if dots > 1 and "__name__" in text_of(call):
            yield "." * (dots - 1), member


def _load(header: Header, loader: str, call: Node, module: str, member: Chain) -> None:
    header.load(call, module, member)
    if loader == "run_module":
        header.load(call, module, (*member, "__main__"))
    meanings = [member]
    if loader == "__import__":
        # It returns the top package, unless it is given names to import.
        meanings.append(member[:1])
        for name in _strings(_argument(call, 3, "fromlist")):
            header.load(call, module, (*member, name))
    attributes: Chain = ()
    value = call
    while value.parent and value.parent.type == "attribute":
        value = value.parent
        attributes += (field(value, "attribute"),)
    parent = value.parent
    for meant in meanings:
        if attributes:
            header.load(call, module, meant + attributes)
        elif parent and parent.type in ("assignment", "named_expression"):
            _bind(header, parent, module, meant)


def _bind(header: Header, assignment: Node, module: str, member: Chain) -> None:
    """Treat `name = import_module(...)` as an import. For `self.name`, the class's uses of it count."""
    target = parts(assignment)[0]
    if target.type == "identifier":
        header.add(assignment, text_of(target), module, member)
        return
    holder = assignment
    while holder.parent and holder.type != "class_definition":
        holder = holder.parent
    for name in re.findall(rf"{re.escape(text_of(target))}\.(\w+)", text_of(holder)):
        header.load(assignment, module, (*member, name))


def _argument(call: Node, position: int, *keywords: str) -> Node | None:
    given = arguments(call)
    for node in given:
        if node.type == "keyword_argument" and field(node, "name") in keywords:
            return node.child_by_field_name("value")
    return given[position] if position < len(given) else None


def _strings(node: Node | None) -> list[str]:
    if node is None:
        return []
    return [text_of(inner) for inner in descendants(node) if inner.type == "string_content"]


def _literal(syntax: Syntax, node: Node | None) -> str:
    """Return the string that an expression spells, with `?` for each part that is computed."""
    if node is None:
        return "?"
    text = ""
    waiting = [node]
    while waiting:
        current = waiting.pop()
        if current.type in ("string", "concatenated_string", "interpolation") or field(current, "operator") == "+":
            waiting += reversed(parts(current))
        elif current.type == "string_content":
            text += text_of(current)
        elif text_of(current) in _OWN_NAMES:
            text += _OWN
        elif current.type not in ("string_start", "string_end"):
            text += _constant(syntax, text_of(current))
    return text


def _constant(syntax: Syntax, name: str) -> str:
    """Return the string that the top level assigns to a name, or `?`."""
    assignment = rf"""^{re.escape(name)}(?: *:[^=\n]+)? *= *["']([\w.]+)["'] *(?:#.*)?$"""
    found = re.search(assignment.encode(), syntax.source, re.MULTILINE)
    return found[1].decode() if found else "?"
