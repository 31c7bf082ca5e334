"""Finds what `gov spec link` is to mark: a file, a definition, a constant or a surface."""

import re
from typing import NamedTuple

from governance.code.languages import Language, language_of
from governance.code.marking import MarkerTarget, find_definition
from governance.code.nodes import place_of
from governance.code.surfaces.linked import Entrance
from governance.code.surfaces.naming import Surface
from governance.errors import Refused, UsageError
from governance.findings import did_you_mean
from governance.session.state import Session
from governance.trace.analysis import Analysis
from governance.trace.targets import split_target

_PARAMETER = re.compile(r"\{[^}]*\}|<[^>]*>|\[[^\]]*\]+|(?<=/)[:$]\w+")


class LinkPlace(NamedTuple):
    path: str
    language: Language
    target: MarkerTarget
    #: The name of the surface that this claims, if it was chosen as one.
    surface: str | None = None


def find_place(session: Session, analysis: Analysis, typed: str) -> LinkPlace:
    try:
        path, where = split_target(session, analysis.state.snapshot, typed)
    except UsageError as no_file:
        surface = _surface_named(analysis, typed, no_file)
        return place_for(surface.entrance, surface.name)
    if not where:
        return _place(path, MarkerTarget())
    facts = analysis.sources.facts(path)
    if where.isdigit():
        entrance = analysis.surfaces.registered_at(path, int(where))
        if entrance:
            return _place(path, _registration(entrance), analysis.surfaces.namer.names(entrance)[0])
    is_constant = where in facts.variables and all(item.symbol != where for item in facts.definitions)
    symbol = where if is_constant else find_definition(facts, path, where).symbol
    return _place(path, MarkerTarget(symbol))


def _registration(entrance: Entrance) -> MarkerTarget:
    _path, part = place_of(entrance.part)
    return MarkerTarget(part=part)


def _place(path: str, target: MarkerTarget, surface: str | None = None) -> LinkPlace:
    language = language_of(path)
    if language is None:
        raise Refused(f"gov reads no markers in {path}", "add the file to the story's `paths` instead")
    return LinkPlace(path, language, target, surface)


def place_for(entrance: Entrance, name: str | None = None) -> LinkPlace:
    """Return a surface's handler if that is a definition, or else its registration."""
    if entrance.is_definition:
        return _place(entrance.handler_file, MarkerTarget(entrance.handler), name)
    if entrance.part:
        return _place(entrance.file, _registration(entrance), name)
    return _place(entrance.handler_file, MarkerTarget(entrance.handler or None), name)


def _surface_named(analysis: Analysis, typed: str, no_file: UsageError) -> Surface:
    """Return the surface of that name. Parameters may be spelled in any way, and a method or a program left out."""
    surfaces = analysis.surfaces.named()
    wanted = _plain(typed)
    found = (
        [surface for surface in surfaces if surface.name == typed]
        or [surface for surface in surfaces if _plain(surface.name) == wanted]
        or [surface for surface in surfaces if _plain(surface.name.partition(" ")[2]) == wanted]
        or [surface for surface in surfaces if _plain(surface.name) == wanted.partition(" ")[2]]
    )
    choices = {(surface.path, surface.line): surface for surface in found}
    if len(choices) > 1:
        listed = ", ".join(f"{surface.path}:{surface.line} ({surface.name})" for surface in choices.values())
        raise Refused(f"`{typed}` names several surfaces", f"choose by its place: {listed}")
    if found:
        return found[0]
    if not surfaces or (" " not in typed and "." in typed):
        raise no_file
    hint = did_you_mean(typed, [surface.name for surface in surfaces]) or "`gov surfaces` lists them"
    raise UsageError(f"no file or surface is named `{typed}`", hint)


def _plain(name: str) -> str:
    return _PARAMETER.sub("*", " ".join(name.casefold().split())).rstrip("/") or name
