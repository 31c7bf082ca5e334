"""Gives surfaces their readable names and their handlers' lines. This reads files, so it is done only on demand."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from governance.code.codebase import Codebase
from governance.code.facts import Definition
from governance.code.nodes import place_of
from governance.code.surfaces.framework import Framework, renamed
from governance.code.surfaces.linked import Entrance, file_of_router, name_of_router
from governance.code.surfaces.model import COMMAND, CONSTANT, PAGE, PROCEDURE, ROUTE
from governance.code.surfaces.programs import Programs
from governance.code.surfaces.table import MountPoint

_CONSTANT = re.compile(f"{CONSTANT}([^{CONSTANT}]*){CONSTANT}")

_STRING = r"[\"'`]([^\"'`\n]*)[\"'`]"
_LEADING_CONSTANTS = re.compile(f"^(?:/*{CONSTANT}[^{CONSTANT}]*{CONSTANT})+")


class Surface(NamedTuple):
    kind: str
    name: str
    #: The handler's file, line and symbol. An inline handler has no symbol.
    path: str
    line: int
    symbol: str | None
    entrance: Entrance


class Namer:
    def __init__(self, codebase: Codebase) -> None:
        self._sources = codebase.sources
        self._table = codebase.surfaces
        self._frameworks = codebase.frameworks.by_name
        self._programs = Programs(codebase.sources)
        self._constants: dict[str, str | None] = {}

    def surfaces(self, entrance: Entrance) -> list[Surface]:
        """Return the surfaces of one registration: one for each place where it is mounted."""
        definition = self.definition(entrance)
        if definition:
            line = definition.line
        elif entrance.handler is None:
            line = entrance.line
        else:
            line = 1
        symbol = entrance.handler or None
        return [
            Surface(entrance.kind, name, entrance.handler_file, line, symbol, entrance) for name in self.names(entrance)
        ]

    def definition(self, entrance: Entrance) -> Definition | None:
        """Return the handler's definition, or that of the class which inherits it."""
        if not entrance.handler:
            return None
        definitions = self._sources.facts(entrance.handler_file).definitions
        symbol = entrance.handler if entrance.is_definition else entrance.handler.rpartition(".")[0]
        same = [definition for definition in definitions if definition.symbol == symbol]
        # Overloads share a symbol, and a decorator stands on one of them.
        return next((item for item in same if item.start == entrance.start), same[0] if same else None)

    def names(self, entrance: Entrance) -> list[str]:
        return [self._name(entrance, place) for place in self._table.places(entrance)]

    def _name(self, entrance: Entrance, place: MountPoint) -> str:
        framework = self._frameworks[entrance.framework]
        root, prefixes = place
        if entrance.kind in (ROUTE, PAGE):
            name = self._url(framework, [*self._table.global_prefixes(entrance), *prefixes, entrance.path])
        elif entrance.kind == COMMAND:
            name = self._command(framework, file_of_router(root), [*prefixes, entrance.path])
        elif entrance.kind == PROCEDURE:
            # One that no router holds goes by its constant's name.
            name = ".".join(filter(None, (*prefixes, entrance.path))) or name_of_router(root)
        else:
            name = self._filled(entrance.path or prefixes[-1] or entrance.handler or "") or entrance.file
        return f"{entrance.method} {self._renamed(framework, entrance, name)}".strip()

    def _command(self, framework: Framework, root_file: str, segments: Sequence[str]) -> str:
        words = [self._filled(segment).strip("/") for segment in segments]
        if framework.program:
            words.insert(0, framework.program)
        else:
            # The outermost command's own name gives way to the one under which it is installed.
            words[0] = self._programs.started_by(root_file) or words[0] or self._programs.nearest(root_file)
        return " ".join(filter(None, words))

    def _url(self, framework: Framework, segments: Sequence[str]) -> str:
        *prefixes, own = map(self._with_values, segments)
        # What a setting puts before every route, such as a base URL, is no part of a name.
        prefix = _LEADING_CONSTANTS.sub("", "/".join(filter(None, prefixes)))
        path = re.sub(r"/+", "/", "/" + self._filled("/".join(filter(None, (prefix, own)))))
        return path if framework.trailing_slash else path.rstrip("/") or "/"

    def _renamed(self, framework: Framework, entrance: Entrance, name: str) -> str:
        owner, _, function = (entrance.handler or "").rpartition(".")
        return renamed(name, framework.rename, {"{class}": owner.rpartition(".")[2], "{function}": function})

    def _filled(self, text: str) -> str:
        """Return a text with each constant's value, or else its name in braces."""
        return _CONSTANT.sub(lambda found: f"{{{place_of(found[1])[1]}}}", self._with_values(text))

    def _with_values(self, text: str) -> str:
        return _CONSTANT.sub(lambda found: found[0] if (value := self._value(found[1])) is None else value, text)

    def _value(self, located: str) -> str | None:
        """Return the string that a constant is given in its file, or the path that is its default."""
        if located not in self._constants:
            path, name = place_of(located)
            ((_, source),) = self._sources.sources([path])
            assigned = rf"\b{re.escape(name)}\b(?:[^=\n(]*(?<![!<>])=(?!=)|\s*:)"
            found = re.search(rf"{assigned}(?:\s*{_STRING}|[^\n]*?(?=[\"'`]/){_STRING})", source.decode())
            self._constants[located] = (found[1] or found[2] or "") if found else None
        return self._constants[located]
