"""Reads a Rails routes file, where the blocks around a route decide its path and its controller."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from governance.code.surfaces.expressions import Expression, code_in
from governance.code.surfaces.loops import turns_around
from governance.code.surfaces.model import BY_ACTION, FILE_ROUTER, ROUTE, Reference, Registration
from governance.code.surfaces.node_types import CALL, FUNCTION, TEXT
from governance.code.surfaces.routers import Routers
from governance.code.surfaces.sites import flattened
from governance.code.surfaces.source_file import SourceFile, lines_of

_VERBS = ("get", "post", "put", "patch", "delete", "options", "match")
_DRAW = re.compile(rb"\broutes\.(?:draw|prepend|append)\b|^(?:namespace|resources?|scope|get|post) ", re.MULTILINE)
_ROUTE_FILES = ("**/config/routes.rb", "**/config/routes/")
#: Each action of a resource: its method, whether it is about one member, and the end of its path.
_ACTIONS = (
    ("index", "GET", False, ""),
    ("create", "POST", False, ""),
    ("new", "GET", False, "/new"),
    ("edit", "GET", True, "/edit"),
    ("show", "GET", True, ""),
    ("update", "PATCH", True, ""),
    ("update", "PUT", True, ""),
    ("destroy", "DELETE", True, ""),
)


class _Scope(NamedTuple):
    path: str = ""
    #: The folder of the controllers.
    module: str = ""
    controller: str = ""
    #: Inside a resource, the paths of `collection` and `member`.
    collection: str = ""
    member: str = ""
    #: The path without the resources around it, where members of a shallow resource stand.
    shallow_path: str = ""
    is_shallow: bool = False


def read_routes(file: SourceFile, _: Routers) -> Iterator[Registration]:
    if _DRAW.search(file.syntax.source):
        yield from _Reader(file).block(file.syntax.root, _Scope())


class _Reader:
    def __init__(self, file: SourceFile) -> None:
        self._file = file
        self._concerns: dict[str, Node] = {}

    def block(self, node: Node, scope: _Scope) -> Iterator[Registration]:
        for child in code_in(node):
            call = self._file.expression(child)
            if call.kind == CALL:
                yield from self._in_each_turn(call, scope)
            elif child.type not in ("class", "method"):
                yield from self.block(child, scope)

    def _in_each_turn(self, call: Expression, scope: _Scope) -> list[Registration]:
        """Return what a call registers. Directly inside a loop over a literal list, it is read once for each item."""
        body = call.node.parent
        loop = body and body.parent and body.parent.parent
        is_in_loop = loop is not None and self._file.expression(loop).name == "each"
        turns = turns_around(call, self._file.variables) if is_in_loop else []
        found = [] if turns else list(self._call(call, scope))
        for _, values in turns:
            with self._file.variables.assuming(values):
                found += self._call(call, scope)
        return found

    def _call(self, call: Expression, scope: _Scope) -> Iterator[Registration]:
        word = "" if call.receiver else call.name
        if word in ("resources", "resource"):
            for name in self._names(call):
                yield from self._resource(call, name, scope)
        elif word in _VERBS or word == "root":
            yield from self._route(call, scope)
        elif word == "concern":
            self._concerns.update((name, body) for name in self._names(call) for body in _blocks(call))
        elif word == "concerns":
            yield from self._with_concerns(self._names(call), scope)
        else:
            for body in _blocks(call):
                yield from self.block(body, self._inside(call, scope))

    def _with_concerns(self, names: list[str], scope: _Scope) -> Iterator[Registration]:
        for name in names:
            # Taken out while it is read, in case it names itself.
            if body := self._concerns.pop(name, None):
                yield from self.block(body, scope)
                self._concerns[name] = body

    def _inside(self, call: Expression, scope: _Scope) -> _Scope:
        """Return the scope of a call's block."""
        name = next(iter(self._names(call)), "")
        if call.name in ("member", "collection"):
            return scope._replace(path=scope.member if call.name == "member" else scope.collection)
        if call.name == "controller":
            return scope._replace(controller=name)
        if call.name == "shallow":
            return scope._replace(is_shallow=True)
        if call.name not in ("namespace", "scope"):
            return scope
        path = self._option(call, "path", name)
        module = self._option(call, "module", name if call.name == "namespace" else "")
        return scope._replace(
            path=f"{scope.path}/{path}",
            shallow_path=f"{scope.shallow_path}/{path}",
            module=f"{scope.module}/{module}",
            controller=self._option(call, "controller", scope.controller),
        )

    def _resource(self, call: Expression, name: str, scope: _Scope) -> Iterator[Registration]:
        is_plural = call.name == "resources"
        segment, parameter = self._option(call, "path", name), self._option(call, "param", "id")
        is_shallow = scope.is_shallow or "shallow" in call.keywords
        collection = f"{scope.path}/{segment}"
        home = f"{scope.shallow_path}/{segment}" if is_shallow and is_plural else collection
        inner = scope._replace(
            path=f"{home}/:{_singular(name)}_{parameter}" if is_plural else collection,
            module=f"{scope.module}/{self._option(call, 'module', '')}",
            controller=self._option(call, "controller", name if is_plural else _plural(name)),
            collection=collection,
            member=f"{home}/:{parameter}" if is_plural else collection,
            is_shallow=is_shallow,
        )
        without = self._options(call, "except") + ([] if is_plural else ["index"])
        has_only = "only" in call.keywords
        for action, method, of_member, ending in _ACTIONS:
            if action in without or (has_only and action not in self._options(call, "only")):
                continue
            path = (inner.member if of_member else collection) + ending
            registration = self._registration(call, method, path, _action(inner, inner.controller, action))
            # Without `only`, most applications leave some of the seven actions unwritten.
            yield registration if has_only else registration._replace(actions=(action,))
        yield from self._with_concerns(self._options(call, "concerns"), inner)
        for body in _blocks(call):
            yield from self.block(body, inner)

    def _route(self, call: Expression, scope: _Scope) -> Iterator[Registration]:
        arrows = [(key, value) for key, value in call.pairs if key.node.type == "string"]
        first = arrows[0][0] if arrows else next(iter(call.items), None)
        written = (self._file.variables.text(first) if first else "") or ""
        target = arrows[0][1] if arrows else call.keywords.get("to")
        if call.name == "root":
            written, target = "", target or first
        if target and target.name == "redirect":
            return
        places = {"member": scope.member, "collection": scope.collection}
        path = f"{places.get(self._option(call, 'on', ''), scope.path)}/{self._option(call, 'path', written)}"
        methods = [verb.upper() for verb in self._options(call, "via") if verb != "all"] or [""]
        if call.name != "match":
            methods = ["GET" if call.name == "root" else call.name.upper()]
        for method in methods:
            yield self._registration(call, method, path, self._target(call, target, written, scope))

    def _target(self, call: Expression, target: Expression | None, written: str, scope: _Scope) -> str:
        """Return a reference to a route's action, or nothing if a Rack application or a block answers it."""
        if target and target.kind != TEXT:
            return ""
        if target:
            controller, _, action = (self._file.variables.text(target) or "").rpartition("#")
        else:
            controller, _, action = written.strip("/").replace("-", "_").rpartition("/")
        controller = self._option(call, "controller", controller if target else scope.controller or controller)
        return _action(scope, controller or scope.controller, self._option(call, "action", action))

    def _registration(self, call: Expression, method: str, path: str, handler: str) -> Registration:
        blocks = _blocks(call)
        first_line, last_line = lines_of(call.node)
        lines = (first_line, lines_of(blocks[0])[0] if blocks else last_line)
        code = [value.node for value in (*call.items, *call.keywords.values()) if value.kind != FUNCTION]
        return Registration(
            ROUTE,
            FILE_ROUTER,
            method,
            path,
            handlers=(handler,) if handler else (),
            part=self._file.add_part(call.node, code, [lines]),
            line=call.line,
            start=call.node.start_byte,
            end=blocks[0].start_byte if blocks else call.node.end_byte,
            files=_ROUTE_FILES,
        )

    def _names(self, call: Expression) -> list[str]:
        return list(
            filter(None, (self._file.variables.text(item) for value in call.items for item in flattened(value)))
        )

    def _options(self, call: Expression, key: str) -> list[str]:
        value = call.keywords.get(key)
        return [item.key for item in flattened(value)] if value else []

    def _option(self, call: Expression, key: str, default: str) -> str:
        value = call.keywords.get(key)
        if value is None or value.source == "nil":
            return default
        return self._file.variables.text(value) or ""


def _blocks(call: Expression) -> list[Node]:
    return [item.node for item in call.items if item.kind == FUNCTION and item.node.type != "lambda"]


def _action(scope: _Scope, controller: str, action: str) -> str:
    full = controller if controller.startswith("/") else f"{scope.module}/{controller}"
    return Reference(BY_ACTION, "/".join(filter(None, full.split("/"))), member=action).pack()


def _singular(name: str) -> str:
    return re.sub(r"ies$", "y", name) if name.endswith("ies") else re.sub(r"(?<=ss|ch|sh|us)es$|(?<=x)es$|s$", "", name)


def _plural(name: str) -> str:
    if re.search(r"[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    if re.search(r"(?:ss|us|x|ch|sh)$", name):
        return f"{name}es"
    return name if name.endswith("s") else f"{name}s"
