"""One file's surfaces once its references are resolved. The checkpoint holds these as plain values."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class LinkedRouter(NamedTuple):
    prefixes: tuple[str, ...] = ("",)
    declared: bool = False
    origins: tuple[str, ...] = ()
    replaces: bool = False


class Entrance(NamedTuple):
    """One registration with its handler. It gives one surface for each place where its router is mounted."""

    framework: str
    kind: str
    router: str
    method: str
    path: str
    #: Where it is registered: the file, the line, the bytes, and the node of the registration's own code if it has one.
    file: str
    line: int
    start: int
    end: int
    part: str
    #: The handler's file and symbol. The symbol is None for an inline handler, and empty for a whole file.
    handler_file: str
    handler: str | None
    #: The node of the unit that holds the handler.
    unit: str
    #: Whether the handler is a definition, and not a variable or a method that is only inherited.
    is_definition: bool
    #: The folder of the framework's manifest.
    home: str = ""
    needs_router: bool = False
    leaf_only: bool = False
    absolute: bool = False
    #: Whether it exists only because the handler's class has a certain method.
    conditional: bool = False
    #: Whether the file is the registration, as a page's is.
    is_file: bool = False


class LinkedWiring(NamedTuple):
    """Routers go by keys that name their framework, their file and their key there."""

    routers: Mapping[str, tuple[Any, ...]]
    aliases: Mapping[str, str]
    #: Each parent, child, and whether the mount is weak.
    mounts: Sequence[tuple[str, str, bool]]
    entrances: Sequence[tuple[Any, ...]]
    #: The node of each piece of support code, its unit's, and the router that it depends on, if any.
    support: Sequence[tuple[str, str, str]]


def router_key(framework: str, path: str, key: str) -> str:
    return f"{framework}\0{path}\0{key}"


def file_of_router(key: str) -> str:
    return key.split("\0")[1]


def name_of_router(key: str) -> str:
    return key.split("\0")[2]
