"""What one source file says, independent of its path and of every other file."""

import marshal
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

FUNCTION, METHOD, CLASS, TYPE = "function", "method", "class", "type"

#: The symbol of a file's top-level statements and variables.
MODULE = ""
#: The name of an import that brings in every name.
STAR = "*"
#: The name of an import that is there to run the module.
EFFECT = "!"
#: The name of an entry in the module's own list of what it exports.
LISTED = "="
#: Before the name of an export whose value is another module, as in `exports.users = require("./users")`.
REEXPORT = "<exported>"

_END_OF_FILE = 1 << 30

Chain = tuple[str, ...]


class Definition(NamedTuple):
    #: Dotted, without the module. Definitions that share one (a getter and its setter) are one definition.
    symbol: str
    kind: str
    #: The line of its name. The rest of its extent includes decorators and attributes.
    line: int
    first_line: int
    last_line: int
    start: int
    end: int
    #: The symbol of the outermost function or class around it, or its own. Use is tracked between units.
    unit: str
    #: The type that it belongs to without standing inside it, as a Go method does.
    owner: str = ""
    #: Test code in a file that is not a test.
    test: bool = False
    #: Called by the language or declared as an override, so that nothing need name it.
    required: bool = False

    @property
    def name(self) -> str:
        return self.symbol.rpartition(".")[2]


class Import(NamedTuple):
    """`name` stands for `member` of `module`. An empty module is this file, which makes it an alias."""

    name: str
    module: str
    member: Chain = ()
    #: The function that holds the import, if any.
    within: str = MODULE


def listed_exports(imports: Iterable[Import]) -> list[str]:
    """Return the names in a module's own list of what it exports."""
    return [item.member[0] for item in imports if item.name == LISTED]


class Marker(NamedTuple):
    #: story, scenario, decision, untraced or allow.
    kind: str
    ids: tuple[str, ...]
    reason: str
    line: int
    column: int
    #: What is wrong with it, if it is malformed.
    fault: str = ""
    #: What it covers. The symbol is None for the file, and for a statement that declares nothing.
    symbol: str | None = None
    first_line: int = 1
    last_line: int = _END_OF_FILE
    #: The definitions inside that extent, and the units that are used because of it.
    covers: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    #: The registrations that it stands on, by the names of their parts.
    parts: tuple[str, ...] = ()

    @property
    def covers_file(self) -> bool:
        return self.symbol is None and self.last_line == _END_OF_FILE


class Facts(NamedTuple):
    definitions: Sequence[Definition] = ()
    imports: Sequence[Import] = ()
    markers: Sequence[Marker] = ()
    #: For each symbol, the dotted names in it that no local binds.
    uses: Mapping[str, Sequence[str]] = MappingProxyType({})
    #: For each symbol, its strings that could be a name or a path.
    strings: Mapping[str, Sequence[str]] = MappingProxyType({})
    #: For each class, the dotted names of what it extends or implements.
    bases: Mapping[str, Sequence[str]] = MappingProxyType({})
    variables: Sequence[str] = ()
    #: Every name that could be a method's, with a space on both sides.
    members: str = ""
    #: The package or namespace that it declares.
    namespace: str = ""
    #: Whether its top level does more than declare things.
    runs: bool = False
    generated: bool = False
    #: The line and cause, if it could not be read in full.
    problem: tuple[int, str] | None = None
    #: The fingerprint and the symbol of each function that is long enough for a copy to matter.
    fingerprints: Sequence[tuple[str, str]] = ()
    #: What each framework found, as packed `Wiring`.
    wiring: Sequence[tuple[Any, ...]] = ()
    #: Each registration's own code, as the fields of a `Part`. Its uses and strings stand under the part's name.
    parts: Sequence[tuple[Any, ...]] = ()

    def pack(self) -> bytes:
        """Return the fields in order, as the plain lists, tuples and dicts that `marshal` accepts."""
        plain: dict[str, Any] = self._asdict()
        for name in ("definitions", "imports", "markers"):
            plain[name] = [tuple(row) for row in plain[name]]
        for name in ("uses", "strings", "bases"):
            plain[name] = dict(plain[name])
        return marshal.dumps(tuple(plain.values()))


def unpack(packed: bytes) -> Facts:
    # By position, because a full run does this for every file.
    definitions, imports, markers, *rest = marshal.loads(packed)
    return Facts(
        list(map(Definition._make, definitions)),
        list(map(Import._make, imports)),
        list(map(Marker._make, markers)),
        *rest,
    )
