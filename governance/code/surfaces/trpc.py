"""Reads tRPC's procedures, and the nested routers that give them their dotted names."""

import re
from collections.abc import Iterator

from governance.code.surfaces.expressions import Expression
from governance.code.surfaces.model import BY_MODULE, BY_NAME, PROCEDURE, Mount, Reference, Registration, Router
from governance.code.surfaces.node_types import CALL, MAP, MEMBER, NAME
from governance.code.surfaces.routers import Routers
from governance.code.surfaces.source_file import SourceFile, lines_of

_RESOLVERS = ("query", "mutation", "subscription")
#: Each application exports tRPC's builders under names of its own, such as `createTRPCRouter` and `adminProcedure`.
_ROUTER_BUILDER = re.compile(r"(?i)\w*router")
_PROCEDURE_BUILDER = re.compile(r"(?i)\w*procedure")
#: The module that a `lazy(...)` imports, and the export that it ends by picking.
_LAZY_IMPORT = re.compile(r"""(?s)import\(\s*["'`](?P<module>[^"'`]+).*?(?P<export>\w*)\W*$""")


def read_procedures(file: SourceFile, routers: Routers) -> Iterator[Registration]:
    """Yield the procedures that a file's top-level constants hold, however deep, and record their routers."""
    reader = _Reader(file, routers)
    for name, value in _constants(file):
        if _is_procedure(value):
            yield reader.procedure(value, holder=value, router=name, path="")
        elif _is_router(value):
            yield from reader.router(value, key=name)


def _constants(file: SourceFile) -> Iterator[tuple[str, Expression]]:
    """Yield the name and the value of each top-level constant, and of the default export."""
    for statement in file.syntax.root.named_children:
        if statement.type == "export_statement" and (exported := statement.child_by_field_name("value")):
            yield "default", file.expression(exported)
            continue
        declaration = statement.child_by_field_name("declaration") or statement
        for declarator in declaration.named_children:
            name, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
            if declarator.type == "variable_declarator" and name and value:
                yield file.expression(name).source, file.expression(value)


def _has_resolver(value: Expression) -> bool:
    return value.kind == CALL and value.name in _RESOLVERS and value.receiver is not None and len(value.items) == 1


def _is_procedure(value: Expression) -> bool:
    """Return whether a value is a procedure by its own look. Inside a router, `_has_resolver` is enough."""
    return _has_resolver(value) and any(_PROCEDURE_BUILDER.fullmatch(link.name) for link in value.receivers())


def _is_router(value: Expression) -> bool:
    """Return whether a value is a call that builds or merges routers, or a plain object that stands for one."""
    if value.kind == MAP:
        return any(_is_procedure(entry) or _is_router(entry) for _, entry in value.pairs)
    if value.kind != CALL:
        return False
    is_given_object = [item.kind for item in value.items] == [MAP]
    return value.name == "mergeRouters" or (is_given_object and bool(_ROUTER_BUILDER.fullmatch(value.name)))


class _Reader:
    def __init__(self, file: SourceFile, routers: Routers) -> None:
        self._file = file
        self._routers = routers

    def router(self, value: Expression, key: str) -> Iterator[Registration]:
        """Yield the procedures in a value that stands under the router `key`, and mount there what it only names."""
        if reference := self._reference(value):
            self._routers.mounts[Mount(key, reference)] = None
            return
        if value.kind != MAP and not _is_router(value):
            return
        # A call's arguments, or what an object spreads.
        for item in value.items:
            yield from self.router(item, key)
        for name, entry in value.pairs:
            if _has_resolver(entry):
                yield self.procedure(entry, holder=name, router=key, path=name.key)
                continue
            inner = f"{key}.{name.key}"
            self._routers.routers[inner] = Router(inner, (name.key,))
            self._routers.mounts[Mount(key, inner)] = None
            yield from self.router(entry, inner)

    def _reference(self, value: Expression) -> str | None:
        """Return a reference to the router or procedure that a value names, or loads with `lazy`."""
        if value.kind in (NAME, MEMBER):
            return self._file.reference(value)
        if value.kind == CALL and value.name == "lazy" and (loaded := _LAZY_IMPORT.search(value.source)):
            return Reference(BY_MODULE, loaded["module"], member=loaded["export"] or "").pack()
        return None

    def procedure(self, call: Expression, holder: Expression, router: str, path: str) -> Registration:
        """Return a procedure's registration, which starts at `holder`. An exported constant is its own handler."""
        first_line, _ = lines_of(holder.node)
        _, last_line = lines_of(call.node)
        symbol = self._file.symbol_at(call.node)
        handlers: tuple[str, ...] = ()
        part = ""
        if symbol:
            handlers = (Reference(BY_NAME, symbol).pack(),)
        else:
            part = self._file.add_part(holder.node, [call.node], [(first_line, last_line)])
        return Registration(
            PROCEDURE,
            router,
            method="",
            path=path,
            handlers=handlers,
            part=part,
            line=first_line,
            start=call.node.start_byte,
            end=call.node.end_byte,
        )
