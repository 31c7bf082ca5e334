"""A library's public exports, which stand in for the surfaces that it lacks."""

import re
from collections.abc import Iterator, Sequence

from governance.adoption.handlers import EXPORT, Handler
from governance.code.conventions import is_private
from governance.code.facts import LISTED, STAR, TYPE, Definition
from governance.code.languages import language_of
from governance.code.marking import MarkerTarget
from governance.code.nodes import node
from governance.code.paths import ancestors, folder_of, name_of
from governance.code.surfaces.model import PROGRAM
from governance.spec.targets import LinkPlace
from governance.trace.analysis import Analysis

_BESIDE_THE_PRODUCT = re.compile(r"(?:^|/)(?:_?examples?|samples?|docs?(?:_src)?|scripts?|bench(?:es|marks?)?|fuzz)/")
_INTERNAL = re.compile(r"(?:^|/)(?:internal/|_[^_])")
_FRONT_FILE = re.compile(r"__init__\.py|index\.[cm]?[jt]sx?")
_NOT_PUBLIC = re.compile(r"\bpub ?\(|\binternal\b")


def is_library(handlers: Sequence[Handler]) -> bool:
    """Return whether the code has no surface but programs, and those in its examples and scripts."""
    return all(handler.kind == PROGRAM or _BESIDE_THE_PRODUCT.search(handler.path) for handler in handlers)


def exports_of(analysis: Analysis, folder: str) -> list[Handler]:
    """Return the public definitions in a folder. Where a package has a front file, that says which they are."""
    files = analysis.codebase.files
    paths = [path for path in sorted(files) if not _BESIDE_THE_PRODUCT.search(path)]
    offered = {path: set(_offered_by(analysis, path)) for path in _front_files(paths)}
    packages = {folder_of(path) for path, nodes in offered.items() if _speaks_for_package(analysis, path, nodes)}
    listed: set[str] = set().union(*offered.values())

    exports = []
    inside = [path for path in paths if files[path].units and f"{path}/".startswith(f"{folder}/" if folder else "")]
    for path, source in analysis.sources.sources(inside):
        has_front_file = not packages.isdisjoint(ancestors(folder_of(path)))
        lines = source.decode(errors="replace").split("\n")
        for definition in _outermost(analysis, path):
            is_listed = node(path, definition.symbol) in listed
            if is_listed or (not has_front_file and _is_public(path, definition, lines)):
                exports.append(_export(analysis, path, definition))
    return exports


def _front_files(paths: Sequence[str]) -> list[str]:
    """Return each `__init__.py` and `index.js` that is not in a private folder."""
    return [path for path in paths if _FRONT_FILE.fullmatch(name_of(path)) and not _INTERNAL.search(folder_of(path))]


def _speaks_for_package(analysis: Analysis, path: str, offered: set[str]) -> bool:
    """Return whether a front file says what is public. One that imports a single helper does not."""
    definitions = [name for name in offered if name in analysis.coverage.graph.units]
    has_list = any(item.name == LISTED for item in analysis.sources.facts(path).imports)
    return len(definitions) >= (1 if has_list else 2)


def _offered_by(analysis: Analysis, path: str) -> Iterator[str]:
    """Yield the nodes that a front file lists. Without a list, it offers all that it defines and imports."""
    facts = analysis.sources.facts(path)
    names = [".".join(item.member) for item in facts.imports if item.name == LISTED]
    if not names:
        names = [item.name for item in facts.imports if item.name.isidentifier() and item.member and not item.within]
        names += [definition.unit for definition in facts.definitions]
    for name in (*names, STAR):
        if not name.startswith("_"):
            yield from (node(*target) for target in analysis.codebase.resolver.meaning(path, name))


def _outermost(analysis: Analysis, path: str) -> list[Definition]:
    """Return a file's functions and classes, without the methods that stand outside their type."""
    units = analysis.codebase.files[path].units
    found: dict[str, Definition] = {}
    for definition in analysis.sources.facts(path).definitions:
        if node(path, definition.symbol) in units and definition.kind != TYPE and not definition.owner:
            found.setdefault(definition.symbol, definition)
    return list(found.values())


def _is_public(path: str, definition: Definition, lines: Sequence[str]) -> bool:
    modifiers, _, _ = lines[definition.line - 1].partition(definition.name)
    if _INTERNAL.search(path) or _NOT_PUBLIC.search(modifiers):
        return False
    return not is_private(path, definition.name, modifiers)


def _export(analysis: Analysis, path: str, definition: Definition) -> Handler:
    language = language_of(path)
    assert language
    name, coverage = node(path, definition.symbol), analysis.coverage
    return Handler(
        kind=EXPORT,
        names=(definition.symbol,),
        path=path,
        line=definition.line,
        symbol=definition.symbol,
        places=(LinkPlace(path, language, MarkerTarget(definition.symbol)),),
        nodes=(name,),
        registered_in=(),
        is_unclaimed=name not in coverage.serving and name not in coverage.supported,
    )


def handlers_with_exports(
    analysis: Analysis, handlers: Sequence[Handler], folder: str, *, always: bool = False
) -> list[Handler]:
    """Return the handlers, and after them a folder's exports if it holds a library or if they are asked for."""
    if not always and not is_library([handler for handler in handlers if handler.is_in(folder)]):
        return list(handlers)
    taken = {name for handler in handlers for name in handler.nodes}
    return [*handlers, *(export for export in exports_of(analysis, folder) if taken.isdisjoint(export.nodes))]
