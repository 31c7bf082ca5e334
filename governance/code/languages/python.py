"""Python's imports."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from governance.code.dialect import Dialect, Header, Lead, field, text_of
from governance.code.facts import LISTED, STAR, Chain, Import
from governance.code.languages import python_lookup
from governance.code.languages.python_names import DISPATCHES, MODEL, SCRIPT, TOP
from governance.code.paths import folder_of, join, nearest
from governance.code.spans import Spans
from governance.code.world import World

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

_RUNS = ("call", "for_statement", "while_statement", "with_statement", "if_statement", "try_statement")
_STATEMENTS = ("assignment", "augmented_assignment", "call")
_QUOTED_NAME = re.compile(r"""["'](\w+)["']""")
_DOTTED_NAME = re.compile(r"\w+(?:\.\w+)*")
_DOTTED_PATH = re.compile(r"\.*[^\W\d]\w*(?:\.\w+)*(?::[\w.]+)?")
#: How many leading names of an import decide its root. A namespace package needs the second.
_ROOT_NAMES = 2
_APP_AND_MODEL = re.compile(r"(\w+)\.([A-Z]\w*)")
#: The endings of a template that a view renders, and of a script that a form's `Media` lists.
_FOR_THE_BROWSER = (".html", ".js")


class Python(Dialect):
    required = re.compile(r"__\w+__|_\w+_")
    initialisers = ("__getattr__", "__dir__")

    def header(self, syntax: Syntax) -> Header:
        from governance.code.languages.python_dispatch import read_dispatch
        from governance.code.languages.python_loads import read_loads
        from governance.code.languages.python_types import read_models, read_quoted_types

        header = Header()
        for node in syntax.captures["import"]:
            header.quiet.append(node)
            _read_import(node, header)
        # Read here, because a pattern that starts at the module slows the whole query by a quarter.
        for node in syntax.root.named_children:
            kind = node.children[0].type if node.type == "expression_statement" else node.type
            if kind in _RUNS:
                syntax.captures["runs"].append(node)
            if kind in _STATEMENTS and syntax.source.startswith(b"__all__", node.start_byte):
                header.quiet.append(node)
                for name in _QUOTED_NAME.findall(text_of(node)):
                    header.add(node, LISTED, "", (name,))
        for node in syntax.captures["loop"]:
            # In `[page for page in page.children]`, the last `page` is read outside the comprehension's scope.
            items = _DOTTED_NAME.match(field(node, "right"))
            if items and items.group().partition(".")[0] in _DOTTED_NAME.findall(field(node, "left")):
                header.uses.append((node.start_byte, items.group()))
        read_loads(syntax, header)
        read_quoted_types(syntax, header)
        read_models(syntax, header)
        read_dispatch(syntax, header)
        _keep_inner_imports(syntax, header)
        return header

    def docstrings(self, syntax: Syntax) -> Iterator[Node]:
        owners = [*syntax.captures["function"], *syntax.captures["class"]]
        for body in (syntax.root, *(owner.child_by_field_name("body") for owner in owners)):
            if statement := body and self.docstring(body):
                yield statement.children[0]

    def docstring(self, body: Node) -> Node | None:
        first = body.named_child(0) if body.named_child_count else None
        while first and first.type == "comment":
            first = first.next_named_sibling
        return first if first and first.type == "expression_statement" and first.children[0].type == "string" else None

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        return any(item.name == STAR for item in imports)

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterator[Lead]:
        name = module.lstrip("./")
        fixed = tuple(name.split(".")) if name else ()
        parts = fixed + chain
        if module.startswith("."):
            folder = folder_of(path)
            for _ in range(len(module) - len(name) - 1):
                folder = folder_of(folder)
            if not fixed and world.exists(package := join(folder, "__init__.py")):
                yield package, chain
            roots = [folder]
        else:
            leading = parts[:_ROOT_NAMES]
            roots = world.memo(("python", folder_of(path), leading), lambda: _roots(world, path, leading))
        for root in roots:
            yield from world.memo((root, fixed, chain), partial(_modules_on_the_way, world, root, parts, len(fixed)))

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        if chain[0].startswith(MODEL):
            return python_lookup.models(world, path, ".".join(chain).removeprefix(MODEL))
        if chain[0].startswith(SCRIPT):
            return python_lookup.files(world, path, ".".join(chain).removeprefix(SCRIPT))
        return ()

    def calls_extensions(self, world: World, path: str, unit: str) -> bool:
        return world.binds(path, DISPATCHES + unit)

    def re_exports(self, path: str) -> bool:
        return path.endswith("__init__.py")

    def named_in_string(self, world: World, path: str, string: str) -> Iterable[Lead]:
        if string.endswith(_FOR_THE_BROWSER):
            return python_lookup.files(world, path, string)
        if ("." not in string and ":" not in string) or not _DOTTED_PATH.fullmatch(string):
            return ()
        name = string.lstrip(".")
        leads = list(self.follow(world, path, string[: -len(name)] or TOP, tuple(re.split("[.:]", name))))
        if model := _APP_AND_MODEL.fullmatch(string):
            leads += python_lookup.app_models(world, model[1], model[2])
        return leads


def _keep_inner_imports(syntax: Syntax, header: Header) -> None:
    """Keep an assignment from hiding what its own function imports, as in `except ImportError: fast = None`."""
    functions = Spans((node.start_byte, node.end_byte, node.start_byte) for node in syntax.captures["function"])
    imported = {(functions.at(position), item.name.encode()) for position, item in header.imports}
    names = {name for function, name in imported if function is not None}
    if not names:
        return
    for node in syntax.captures["local"]:
        if node.text not in names:
            continue
        function = functions.at(node.start_byte)
        is_assigned = node.parent and node.parent.type in ("assignment", "named_expression", "pattern_list")
        if function is not None and is_assigned and (function, node.text) in imported:
            header.quiet.append(node)


def _read_import(node: Node, header: Header) -> None:
    module = "".join(field(node, "module_name").split())
    if module and node.named_children[-1].type == "wildcard_import":
        header.add(node, STAR, module)
    for item in node.children_by_field_name("name"):
        alias = field(item, "alias")
        parts = tuple("".join((field(item, "name") if alias else text_of(item)).split()).split("."))
        header.add(node, alias or parts[0], module or TOP, parts if alias else parts[:1])


def _modules_on_the_way(world: World, place: str, parts: Chain, shortest: int) -> list[Lead]:
    """Return a lead for each module along a dotted name.

    `from a import b` may mean a's own `b` or its submodule, so every module on the way is a lead.
    """
    leads: list[Lead] = []
    for length, part in enumerate(parts, 1):
        place = f"{place}/{part}" if place else part
        if length >= shortest:
            leads += ((file, parts[length:]) for file in (f"{place}.py", f"{place}/__init__.py") if world.exists(file))
        if not world.is_folder(place):
            break
    return leads


def _roots(world: World, path: str, parts: Chain) -> list[str]:
    """Return the folders on the import path from which `path` would find an import's leading names."""
    if not parts:
        return []
    top, own = parts[0], folder_of(path)
    candidates = world.memo(("python roots", top), lambda: _holders(world, top))
    if not candidates:
        return []
    # Inside a package, `import types` never means the neighbouring types.py. A script there may mean its own.
    roots = [root for root in candidates if not root or not world.exists(join(root, "__init__.py"))]
    if top in sys.stdlib_module_names:
        return [root for root in roots if root in (own, "")]
    roots = roots or [root for root in candidates if f"{own}/".startswith(f"{root}/")]
    if len(roots) > 1:
        roots = _narrowed(world, roots, parts)
    return [own] if own in roots else nearest(path, roots)


def _narrowed(world: World, roots: list[str], parts: Chain) -> list[str]:
    """Return the roots of a namespace package that hold the next name, or else those that hold a regular module."""
    holding = []
    for root in roots:
        place = join(root, *parts)
        if world.is_folder(place) or world.exists(f"{place}.py"):
            holding.append(root)
    if holding:
        return holding
    top = parts[0]
    return [
        root for root in roots if world.exists(join(root, top, "__init__.py")) or world.exists(join(root, f"{top}.py"))
    ]


def _holders(world: World, top: str) -> list[str]:
    return sorted({folder_of(place) for place in (*world.named(f"{top}.py"), *world.folders_named(top))})


DIALECT = Python()
