"""The `drift` check: definitions that serve nothing."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from governance.code.codebase import Codebase
from governance.code.facts import CLASS, METHOD, TYPE, Definition
from governance.code.languages import language_of
from governance.code.nodes import node, place_of
from governance.code.sources import Sources
from governance.code.store import Wanted
from governance.code.surfaces.linked import Entrance
from governance.code.surfaces.model import PAGE
from governance.findings import Finding, finding
from governance.trace.claims import Cover, nodes_of
from governance.trace.coverage import Coverage, is_test_hook
from governance.trace.links import Links
from governance.trace.surfaces import Surfaces
from governance.trace.unclaimed import surface_help, untraced_help
from governance.util.words import some_of


# @story drift
def drift(codebase: Codebase, links: Links, surfaces: Surfaces) -> Iterator[Finding]:
    """Yield an error for each definition that nothing covers. A page's error stands for its components too."""
    if not surfaces.coverage.drift:
        return
    retired_stories = {}
    for cover in links.retired:
        for name in links.nodes(cover):
            retired_stories[name] = cover.record
    # Reversed, so that each unit keeps its first entrance.
    entrances = {entrance.unit: entrance for entrance in reversed(surfaces.entrances) if entrance.is_definition}
    components = {}
    if codebase.sources.settings.inherit:
        components = _components_by_page(surfaces.coverage, entrances, set(retired_stories))
    reported = surfaces.coverage.drift.difference(*components.values())
    for path, definition in _definitions_of(codebase, reported):
        unit = node(path, definition.unit)
        story = retired_stories.get(unit)
        entrance = entrances.get(unit)
        if story:
            yield _report(path, definition, f"serves only the retired story `{story.full_id}`", doubtful=False)
        elif not codebase.sources.settings.inherit:
            yield _report(path, definition, "has no marker, which `inherit: false` demands", doubtful=False)
        elif entrance:
            cause = f"handles the {entrance.kind} `{surfaces.namer.names(entrance)[0]}`, which no story claims"
            report = _report(path, definition, cause, doubtful=False)
            help = surface_help(f"{path}:{entrance.handler}", path)
            if components.get(unit):
                symbols = [f"`{symbol}`" for _, symbol in sorted(map(place_of, components[unit]))]
                help += f"\nthe same goes for the code behind it: {some_of(symbols)}"
            yield report._replace(help=help)
        else:
            yield _report(path, definition, "serves no story, and no covered code uses it", doubtful=False)


def _components_by_page(
    coverage: Coverage, entrances: Mapping[str, Entrance], retired: Set[str]
) -> dict[str, set[str]]:
    """Return the drift behind each page that is drift itself. A marker on the page would cover all of it."""
    plain = coverage.drift - entrances.keys() - retired
    pages = [unit for unit in coverage.drift - retired if unit in entrances and entrances[unit].kind == PAGE]
    return {page: coverage.graph.reach([page], coverage.covered) & plain for page in pages}


def _definitions_of(codebase: Codebase, nodes: Iterable[str]) -> Iterator[tuple[str, Definition]]:
    """Yield the path and the first definition of each node."""
    by_path: dict[str, set[str]] = {}
    for path, symbol in map(place_of, nodes):
        by_path.setdefault(path, set()).add(symbol)
    for path, symbols in by_path.items():
        for definition in codebase.sources.facts(path).definitions:
            if definition.symbol in symbols:
                symbols.remove(definition.symbol)
                yield path, definition


# @story drift
def retired_in_use(codebase: Codebase, links: Links, surfaces: Surfaces) -> Iterator[Finding]:
    """Yield a warning for code that only a retired story claims. It is not drift, because it is still in use."""
    for cover in links.retired:
        if cover.path not in codebase.files or cover.record is None:
            continue
        cause = f"is claimed only by the retired story `{cover.record.full_id}`, and is still in use"
        for definition in _outermost(codebase, cover):
            is_used = node(cover.path, definition.unit) in surfaces.coverage.covered
            if is_used and not surfaces.coverage.has_claim_within(cover.path, definition.symbol):
                yield _report(cover.path, definition, cause, doubtful=True)
        if cover.marker and cover.marker.parts:
            parts = {node(cover.path, part) for part in cover.marker.parts}
            for entrance in surfaces.entrances:
                if entrance.part in parts and not surfaces.claims(entrance):
                    name = surfaces.namer.names(entrance)[0]
                    place = (cover.path, entrance.line, 1)
                    help = surface_help(name, cover.path)
                    yield finding("drift", place, name, f"{entrance.kind} `{name}` {cause}", help, doubtful=True)


def _outermost(codebase: Codebase, cover: Cover) -> list[Definition]:
    """Return the definitions that a cover holds, without those inside them."""
    if not codebase.files[cover.path].units:
        return []
    held = {}
    # Reversed, so that each symbol keeps its first definition.
    for definition in reversed(codebase.sources.facts(cover.path).definitions):
        if definition.kind == TYPE or definition.test:
            continue
        if not cover.marker or definition.symbol in cover.marker.covers:
            held[definition.symbol] = definition
    return [definition for symbol, definition in held.items() if _parent_of(symbol) not in held]


def _parent_of(symbol: str) -> str:
    parent, _, _ = symbol.rpartition(".")
    return parent


def new_doubts(
    codebase: Codebase, links: Links, coverage: Coverage, base: Sources, new_surfaces: Sequence[Entrance]
) -> Iterator[Finding]:
    """Yield a warning for each new definition that is doubtful. Old ones count as covered.

    A new surface has a finding of its own, which stands for the code behind it too.
    """
    files = codebase.files
    changed = [path for path in codebase.changed_since(base.snapshot) if files[path].units]
    if not changed or not codebase.sources.settings.inherit:
        return
    deleted = codebase.deleted_since(base.snapshot)
    old_symbols = _symbols_by_file(base, [*changed, *deleted])
    definitions = {path: codebase.sources.facts(path).definitions for path in changed}
    # A definition that was anywhere among the changed files has only moved.
    moved: set[str] = set()
    for path, symbols in old_symbols.items():
        moved |= symbols - {definition.symbol for definition in definitions.get(path, ())}
    surface_nodes: list[str] = []
    for entrance in new_surfaces:
        surface_nodes += nodes_of(entrance)
    reported = coverage.graph.reach(surface_nodes, coverage.covered)

    for path in changed:
        if files[path].problem:
            continue
        symbols_before = old_symbols.get(path, set())
        known = symbols_before | links.proofs.get(path, set())
        for definition in definitions[path]:
            if definition.symbol in known or definition.symbol in moved or definition.test:
                continue
            unit = node(path, definition.unit)
            if unit in coverage.drift or unit not in files[path].units:
                continue
            known.add(definition.symbol)
            name = node(path, definition.symbol)
            if name in reported or name in codebase.surfaces.support:
                continue
            cause = _doubt(codebase, coverage, path, definition, is_unit_new=definition.unit not in symbols_before)
            if cause:
                yield _report(path, definition, f"is new, and {cause}", doubtful=True)


def _symbols_by_file(sources: Sources, paths: Iterable[str]) -> dict[str, set[str]]:
    """Return the symbols defined in each of these paths that is a source file of the snapshot."""
    snapshot = sources.snapshot
    source_paths = [path for path in paths if path in snapshot.files and language_of(path)]
    sources.store.prepare(
        [Wanted(path, snapshot.files[path]) for path in source_paths if path not in snapshot.symlinks]
    )
    symbols = {}
    for path in source_paths:
        symbols[path] = {definition.symbol for definition in sources.facts(path).definitions}
    return symbols


def _doubt(
    codebase: Codebase, coverage: Coverage, path: str, definition: Definition, *, is_unit_new: bool
) -> str | None:
    """Return why a new definition is doubtful, or None if it is not."""
    unit = node(path, definition.unit)
    if definition.kind == METHOD:
        is_handler = node(path, definition.symbol) in codebase.surfaces.handlers
        # A baselined unit that the base lacks was renamed or has just been baselined, with all of its methods.
        is_baselined = is_unit_new and unit in coverage.baselined
        if is_handler or is_baselined or coverage.is_direct(path, definition.symbol):
            return None
        if _is_unused(codebase, path, definition):
            return "nothing names, overrides or requires it"
    elif unit in coverage.doubtful and definition.symbol == definition.unit:
        if is_test_hook(unit):
            return "its name says that only tests use it"
        return "only baselined code uses it"
    return None


def _is_unused(codebase: Codebase, path: str, method: Definition) -> bool:
    """Return whether nothing names or requires a method, and it cannot override another."""
    word = f" {method.name} "
    if method.required or any(word in linked.members for linked in codebase.files.values()):
        return False
    return not _may_override(codebase, path, _parent_of(method.symbol), method.name, visited=set())


def _may_override(codebase: Codebase, path: str, symbol: str, name: str, visited: set[tuple[str, str]]) -> bool:
    """Return whether a class's ancestors define the name, or include one that is not the repository's."""
    for dotted in codebase.sources.facts(path).bases.get(symbol, ()):
        parents = codebase.resolver.meaning(path, dotted, symbol) - visited
        _, _, base_name = dotted.rpartition(".")
        if not parents and base_name not in ("object", "ABC", "Generic"):
            return True
        visited |= parents
        for file, parent in parents:
            defined = {definition.symbol for definition in codebase.sources.facts(file).definitions}
            if parent not in defined or f"{parent}.{name}" in defined:
                return True
            if _may_override(codebase, file, parent, name, visited):
                return True
    return False


def _report(path: str, definition: Definition, cause: str, *, doubtful: bool) -> Finding:
    target = shlex.quote(f"{path}:{definition.symbol}")
    help = f"name the story that it serves: `gov spec link STORY {target}`\n{untraced_help(path)}"
    kind = definition.kind if definition.kind in (CLASS, METHOD) else "function"
    message = f"{kind} `{definition.symbol}` {cause}"
    return finding("drift", (path, definition.line, 1), definition.symbol, message, help, doubtful=doubtful)
