"""What one file says about surfaces. Like its other facts, this depends on its content and not on its path."""

from collections.abc import Sequence
from typing import Any, NamedTuple

ROUTE, PAGE, COMMAND, PROGRAM, JOB = "route", "page", "command", "program", "job"
#: A tRPC procedure, and a React server action.
PROCEDURE, ACTION = "procedure", "action"

#: The kinds of reference: a name in scope, a module by its specifier, a method of an object, and a Rails action.
BY_NAME, BY_MODULE, BY_MEMBER, BY_ACTION = "name", "module", "member", "action"
#: The key of a file's own router. A framework's global prefix is mounted on `EVERY_ROOT`.
FILE_ROUTER, EVERY_ROOT = "", "*"
#: Stands on both sides of a constant in a path, where only another file has its value.
CONSTANT = "\1"

_SEPARATOR = "\0"


class Reference(NamedTuple):
    """Something that only linking can find. It is stored packed, in the same fields as a router's key."""

    kind: str
    text: str
    #: The symbol in which it stands.
    scope: str = ""
    member: str = ""
    #: Such as `#0`, for the router that a function takes as its first parameter.
    suffix: str = ""

    def pack(self) -> str:
        return _SEPARATOR.join(self)


def reference_in(key: str) -> Reference | None:
    """Return the reference that a key holds, or None for a key of the file's own."""
    return Reference(*key.split(_SEPARATOR)) if _SEPARATOR in key else None


class Router(NamedTuple):
    """Anything that surfaces are registered on: an application, a group of routes, a table, a parent command."""

    key: str
    prefixes: tuple[str, ...] = ("",)
    #: Whether the framework's own constructor, type or decorator makes it one.
    declared: bool = False
    #: The function or class that made it, which may be declared in its turn.
    origin: str = ""
    #: Whether its prefix takes the place of the prefixes of the routers mounted on it.
    replaces: bool = False


class Mount(NamedTuple):
    parent: str
    child: str
    #: A weak mount counts only for a child that has no other, as when a function returns the router that it made.
    weak: bool = False


class Registration(NamedTuple):
    kind: str
    router: str
    method: str
    path: str
    #: References to what may be its handler, the likeliest first. An inline handler has none.
    handlers: tuple[str, ...]
    #: The name of its `Part`. Empty if a decorator registers it, or its place in a class.
    part: str
    #: The line of the call or decorator, and the bytes that it covers.
    line: int
    start: int
    end: int
    #: Whether it counts only if its router proves to be the framework's.
    needs_router: bool = False
    #: Whether the router's name and the path's form may stand in for that proof.
    likely: bool = False
    #: Whether it counts only if no other router is mounted on its own.
    leaf_only: bool = False
    #: Whether its path ignores the router's prefixes.
    absolute: bool = False
    #: It counts only if the handler's class has one of these methods, or a library's parent that `provided_by` matches.
    actions: tuple[str, ...] = ()
    provided_by: str = ""
    #: Globs, one of which the file must match.
    files: tuple[str, ...] = ()
    #: Whether it counts only if its handler is not the repository's own code.
    library_only: bool = False


class Support(NamedTuple):
    reference: str
    #: The router that must prove to be the framework's, if one must.
    router: str | None = None
    files: tuple[str, ...] = ()


class Part(NamedTuple):
    """The code of one registration. What it uses is kept apart from what the definition around it uses."""

    name: str
    #: The symbol of that definition.
    holder: str
    #: Ranges of bytes.
    spans: tuple[tuple[int, int], ...]
    #: Ranges of lines. A marker inside one, or directly above it, is on this registration.
    lines: tuple[tuple[int, int], ...]


class Wiring(NamedTuple):
    """What one framework's rules found in one file."""

    framework: str
    #: Whether the file imports the framework.
    imported: bool
    routers: Sequence[Router] = ()
    #: Each top-level name that holds a router, with that router's key.
    aliases: Sequence[tuple[str, str]] = ()
    mounts: Sequence[Mount] = ()
    registrations: Sequence[Registration] = ()
    support: Sequence[Support] = ()

    def pack(self) -> tuple[Any, ...]:
        """Return it as plain values, which `marshal` can store."""
        tables = (self.routers, self.aliases, self.mounts, self.registrations, self.support)
        return (self.framework, self.imported, *([tuple(row) for row in table] for table in tables))


def unpack_wiring(packed: Sequence[Any]) -> Wiring:
    framework, imported, routers, aliases, mounts, registrations, support = packed
    return Wiring(
        framework,
        imported,
        routers=list(map(Router._make, routers)),
        aliases=aliases,
        mounts=list(map(Mount._make, mounts)),
        registrations=list(map(Registration._make, registrations)),
        support=list(map(Support._make, support)),
    )
