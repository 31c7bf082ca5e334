"""How many definitions stand in each relation to the stories."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from governance.code.codebase import Codebase
from governance.trace.coverage import Coverage, is_test_hook
from governance.trace.links import Links


class Counts(NamedTuple):
    """The number of definitions in each relation. The other fields add up to `definitions`."""

    definitions: int
    direct: int
    inherited: int
    unclaimed: int
    support: int
    baselined: int
    drift: int


class _Groups(NamedTuple):
    """The nodes in each relation that is counted outright. What is left of the total is inherited."""

    unclaimed: set[str]
    support: set[str]
    baselined: set[str]
    #: The number of definitions in each node, without those in the handlers that are set apart from it.
    weights: Mapping[str, int]


def total_counts(codebase: Codebase, links: Links, coverage: Coverage) -> Counts:
    groups = _groups(codebase, coverage)
    marked = {cover.path for cover in links.covers} & codebase.files.keys()
    return _counts(
        definitions=sum(coverage.graph.units.values()),
        direct=sum(map(coverage.direct_symbols, marked)),
        unclaimed=weight_of(groups.unclaimed, groups.weights),
        support=weight_of(groups.support, groups.weights) - sum(_exempt_symbols(codebase, links, coverage).values()),
        baselined=weight_of(groups.baselined, groups.weights),
        drift=weight_of(coverage.drift, coverage.sizes),
    )


def _counts(*, definitions: int, direct: int, unclaimed: int, support: int, baselined: int, drift: int) -> Counts:
    support = max(0, support)
    inherited = max(0, definitions - direct - unclaimed - support - baselined - drift)
    return Counts(
        definitions=definitions,
        direct=direct,
        inherited=inherited,
        unclaimed=unclaimed,
        support=support,
        baselined=baselined,
        drift=drift,
    )


def _groups(codebase: Codebase, coverage: Coverage) -> _Groups:
    graph, table = coverage.graph, codebase.surfaces
    surfaces = {name for name in table.handlers | table.registrations if graph.unit_of(name) not in coverage.drift}
    weights = dict(coverage.sizes) if graph.parts else coverage.sizes
    for part in surfaces & graph.parts.keys():
        unit = graph.unit_of(part)
        _, size = graph.parts[part]
        if size and unit in weights and part not in weights:
            weights[unit] -= size
            weights[part] = size
    hooks = set(filter(is_test_hook, coverage.doubtful))
    unclaimed = (coverage.covered | surfaces) - coverage.serving - coverage.supported
    baselined = (coverage.baselined.keys() | coverage.doubtful) - coverage.covered - unclaimed - hooks
    return _Groups(unclaimed=unclaimed, support=coverage.supported | hooks, baselined=baselined, weights=weights)


def _exempt_symbols(codebase: Codebase, links: Links, coverage: Coverage) -> Counter[str]:
    """Return how many definitions in each file are `@untraced`. They count as direct, and so not as support."""
    symbols: set[tuple[str, str]] = set()
    for cover in links.covers:
        if not cover.marker or not cover.is_exemption or not codebase.files[cover.path].units:
            continue
        if not coverage.supported.isdisjoint(links.nodes(cover)):
            symbols.update((cover.path, symbol) for symbol in cover.marker.covers)
    return Counter(path for path, _ in symbols)


def weight_of(names: Iterable[str], weights: Mapping[str, int]) -> int:
    """Return the number of definitions in these nodes."""
    return sum(filter(None, map(weights.get, names)))
