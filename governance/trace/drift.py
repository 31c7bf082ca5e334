"""The `drift` check: definitions that serve nothing."""

import shlex
from collections.abc import Iterator, Sequence

from governance.code.codebase import Codebase
from governance.code.facts import CLASS, METHOD, TYPE, Definition
from governance.code.languages import language_of
from governance.code.nodes import node, place_of
from governance.code.sources import Sources
from governance.code.store import Wanted
from governance.code.surfaces.linked import Entrance
from governance.findings import Finding, finding
from governance.trace.claims import Cover, nodes_of
from governance.trace.coverage import Coverage, is_test_hook
from governance.trace.links import Links
from governance.trace.surfaces import Surfaces
from governance.trace.unclaimed import surface_help


# @story drift
def drift(codebase: Codebase, links: Links, surfaces: Surfaces) -> Iterator[Finding]:
    coverage = surfaces.coverage
    if not coverage.drift:
        return
    retired = {name: cover.record for cover in links.retired for name in links.nodes(cover)}
    entrances = {entrance.unit: entrance for entrance in reversed(surfaces.entrances) if entrance.is_definition}
    by_path: dict[str, set[str]] = {}
    for path, symbol in map(place_of, coverage.drift):
        by_path.setdefault(path, set()).add(symbol)
    for path, symbols in by_path.items():
        for definition in codebase.sources.facts(path).definitions:
            if definition.symbol not in symbols:
                continue
            symbols.remove(definition.symbol)
            if story := retired.get(node(path, definition.unit)):
                yield _report(path, definition, f"serves only the retired story `{story.full_id}`", doubtful=False)
            elif not codebase.sources.settings.inherit:
                yield _report(path, definition, "has no marker, which `inherit: false` demands", doubtful=False)
            elif entrance := entrances.get(node(path, definition.unit)):
                cause = f"handles the {entrance.kind} `{surfaces.namer.names(entrance)[0]}`, which no story claims"
                report = _report(path, definition, cause, doubtful=False)
                yield report._replace(help=surface_help(f"{path}:{entrance.handler}", path))
            else:
                yield _report(path, definition, "serves no story, and no covered code uses it", doubtful=False)


# @story drift
def retired_in_use(codebase: Codebase, links: Links, surfaces: Surfaces) -> Iterator[Finding]:
    """Yield a warning for code that only a retired story claims, and that is no drift because it is still wired in."""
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
                    place, help = (cover.path, entrance.line, 1), surface_help(name, cover.path)
                    yield finding("drift", place, name, f"{entrance.kind} `{name}` {cause}", help, doubtful=True)


def _outermost(codebase: Codebase, cover: Cover) -> list[Definition]:
    """Return the definitions that a cover holds, without those inside them."""
    if not codebase.files[cover.path].units:
        return []
    definitions = [
        item for item in codebase.sources.facts(cover.path).definitions if item.kind != TYPE and not item.test
    ]
    held = {
        item.symbol: item for item in reversed(definitions) if not cover.marker or item.symbol in cover.marker.covers
    }
    return [item for symbol, item in held.items() if symbol.rpartition(".")[0] not in held]


def new_doubts(
    codebase: Codebase, links: Links, coverage: Coverage, base: Sources, new_surfaces: Sequence[Entrance]
) -> Iterator[Finding]:
    """Doubtful definitions count as covered, and are pointed out only while they are new.

    A new surface has a finding of its own, which stands for the code behind it too.
    """
    files, before = codebase.files, base.snapshot.files
    changed = sorted(path for path, linked in files.items() if linked.units and before.get(path) != linked.digest)
    if not changed or not codebase.sources.settings.inherit:
        return
    # A definition that was anywhere among the changed files has only moved.
    earlier = [
        path
        for path in (*changed, *(before.keys() - codebase.sources.snapshot.files.keys()))
        if path in before and language_of(path)
    ]
    base.store.prepare([Wanted(path, before[path]) for path in earlier if path not in base.snapshot.symlinks])
    old = {path: {d.symbol for d in base.facts(path).definitions} for path in earlier}
    now = {path: codebase.sources.facts(path).definitions for path in changed}
    moved = {s for path, symbols in old.items() for s in symbols - {d.symbol for d in now.get(path, ())}}
    table = codebase.surfaces
    reported = coverage.graph.reach((name for item in new_surfaces for name in nodes_of(item)), coverage.covered)
    for path in changed:
        known = old.get(path, set()) | moved | links.proofs.get(path, set())
        # A baselined unit that the base lacks was renamed or has just been baselined, with all of its methods.
        settled = {node(path, symbol) for symbol in old.get(path, ())}
        for definition in () if files[path].problem else now[path]:
            unit = node(path, definition.unit)
            if definition.symbol in known or definition.test or unit in coverage.drift or unit not in files[path].units:
                continue
            known.add(definition.symbol)
            name = node(path, definition.symbol)
            if name in reported or name in table.support or (definition.kind == METHOD and name in table.handlers):
                continue
            if definition.kind == METHOD:
                answered = coverage.is_direct(path, definition.symbol) or (
                    unit in coverage.baselined and unit not in settled
                )
                if not answered and _is_idle(codebase, path, definition):
                    yield _report(
                        path, definition, "is new, and nothing names, overrides or requires it", doubtful=True
                    )
            elif unit in coverage.doubtful and definition.symbol == definition.unit:
                cause = "its name says that only tests use it" if is_test_hook(unit) else "only baselined code uses it"
                yield _report(path, definition, f"is new, and {cause}", doubtful=True)


def _is_idle(codebase: Codebase, path: str, method: Definition) -> bool:
    word = f" {method.name} "
    if method.required or any(word in linked.members for linked in codebase.files.values()):
        return False
    return not _may_override(codebase, path, method.symbol.rpartition(".")[0], method.name, set())


def _may_override(codebase: Codebase, path: str, symbol: str, name: str, seen: set[tuple[str, str]]) -> bool:
    """Whether a class's ancestors define the name, or include one that is not the repository's."""
    for dotted in codebase.sources.facts(path).bases.get(symbol, ()):
        parents = codebase.resolver.meaning(path, dotted, symbol) - seen
        if not parents and dotted.rpartition(".")[2] not in ("object", "ABC", "Generic"):
            return True
        seen |= parents
        for file, parent in parents:
            kinds = {d.symbol: d.kind for d in codebase.sources.facts(file).definitions}
            if parent not in kinds or f"{parent}.{name}" in kinds or _may_override(codebase, file, parent, name, seen):
                return True
    return False


def _report(path: str, definition: Definition, cause: str, doubtful: bool) -> Finding:
    language = language_of(path)
    comment = language.comment if language else "#"
    target = shlex.quote(f"{path}:{definition.symbol}")
    help = (
        f"name the story that it serves: `gov spec link STORY {target}`\n"
        f"or put `{comment} @untraced REASON` above it, or delete it"
    )
    message = f"{definition.kind if definition.kind in (CLASS, METHOD) else 'function'} `{definition.symbol}` {cause}"
    return finding("drift", (path, definition.line, 1), definition.symbol, message, help, doubtful=doubtful)
