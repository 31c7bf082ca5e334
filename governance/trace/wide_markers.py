"""Notices a marker that alone gives its story most of a large repository, which makes drift there invisible."""

from collections import Counter
from collections.abc import Sequence

from governance.code.codebase import Codebase
from governance.code.nodes import place_of
from governance.code.sources import Sources
from governance.records.model import Story
from governance.trace.claims import Cover
from governance.trace.counts import weight_of
from governance.trace.coverage import Coverage
from governance.trace.graph import Graph
from governance.trace.links import Links

_LARGE = 200
#: Following every marker would take seconds, so only the few that lead to the most of a sample are followed.
_SAMPLE = 12
_FOLLOWED = 3
_MAX_CHAIN_LENGTH = 8


# @story wide-marker
def wide_marker_note(codebase: Codebase, links: Links, coverage: Coverage, base: Sources | None) -> list[str]:
    """Return a note on the widest such marker, if there is one. Given a base, only markers that it lacks count."""
    graph = coverage.graph
    total = sum(graph.units.values())
    if total < _LARGE or not codebase.sources.settings.inherit:
        return []
    covers = links.covers
    if base:
        changed = set(codebase.changed_since(base.snapshot))
        covers = [cover for cover in covers if cover.path in changed and _is_new(cover, base)]
    covers = [cover for cover in covers if cover.marker and isinstance(cover.record, Story)]
    if not covers or weight_of(coverage.serving, graph.units) <= total / 2:
        return []
    if len(covers) > _FOLLOWED:
        covers = _likeliest(graph, links, covers, coverage.serving)
    weights = {cover: weight_of(graph.reach(links.nodes(cover)), graph.units) for cover in covers}
    widest = max(covers, key=lambda cover: weights[cover], default=None)
    if widest is None or not widest.marker or not widest.record or weights[widest] <= total / 2:
        return []
    share = weights[widest] / total
    chain = " -> ".join(map(_label, _heaviest_chain(graph, links.nodes(widest))))
    return [
        f"the marker at {widest.path}:{widest.marker.line} alone gives `{widest.record.full_id}` {share:.0%} of all "
        f"definitions, through {chain}. If that code registers handlers, describe it in .gov/frameworks/"
    ]


def _is_new(cover: Cover, base: Sources) -> bool:
    if cover.marker is None:
        return False
    return not any(
        (old.ids, old.symbol) == (cover.marker.ids, cover.marker.symbol) for old in base.facts(cover.path).markers
    )


def _likeliest(graph: Graph, links: Links, covers: Sequence[Cover], serving: set[str]) -> list[Cover]:
    """Return the few covers that lead to the most of an even sample of the definitions."""
    definitions = []
    for name in sorted(serving & graph.units.keys()):
        definitions += [name] * graph.units[name]
    step = len(definitions) // _SAMPLE
    votes: Counter[str] = Counter()
    for target in definitions[::step]:
        votes.update(graph.leading_to(target))

    def most_votes(cover: Cover) -> int:
        return max((votes[name] for name in links.nodes(cover)), default=0)

    return sorted(covers, key=most_votes, reverse=True)[:_FOLLOWED]


def _heaviest_chain(graph: Graph, roots: Sequence[str]) -> list[str]:
    """Return the steps through which most of what the roots reach is first reached."""
    parents: dict[str, str | None] = dict.fromkeys(roots)
    order = list(parents)
    for name in order:
        for used in graph.edges.get(name, ()):
            if used not in parents:
                parents[used] = name
                order.append(used)
    weights = Counter({name: graph.units.get(name, 0) for name in order})
    children: dict[str | None, list[str]] = {}
    for name in reversed(order):
        children.setdefault(parents[name], []).append(name)
        if parent := parents[name]:
            weights[parent] += weights[name]
    chain = [max(children[None], key=weights.__getitem__)]
    while len(chain) < _MAX_CHAIN_LENGTH and chain[-1] in children:
        heaviest = max(children[chain[-1]], key=weights.__getitem__)
        if 4 * weights[heaviest] < weights[chain[0]]:
            break
        chain.append(heaviest)
    return chain


def _label(name: str) -> str:
    path, symbol = place_of(name)
    symbol = symbol.partition("<")[0].rstrip(".")
    return f"{path}:{symbol}" if symbol else path
