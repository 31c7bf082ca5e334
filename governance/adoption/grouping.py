"""Groups handlers into proposed stories, and those into goals. Both are communities in the graph of likeness."""

import heapq
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

import networkx  # @allow import-on-use only `gov spec draft` loads this module

from governance.adoption.handlers import Handler
from governance.adoption.likeness import Likeness

#: Each handler is tied to this many others at most, if they are this much alike.
_NEIGHBOURS, _MIN_TIE = 10, 0.13
_GOAL_RESOLUTION, _MAX_GOAL = 0.6, 45
#: A group up to this size is split only where it falls apart, which is from this modularity on.
_USUAL_STORY, _FALLS_APART = 8, 0.25
#: Two groups are joined again if their handlers are this much alike on average, and are not too many together.
_SAME_STORY, _MAX_STORY = 0.27, 14
#: A goal of fewer handlers joins the goal that is most like it, if any is this much alike.
_MIN_GOAL, _MIN_RELATED = 3, 0.06

Members = set[int]
Story = list[Handler]


def group(handlers: Sequence[Handler], likeness: Likeness) -> list[list[Story]]:
    """Return the goals, each as a list of stories. The same handlers always give the same groups."""
    everything = set(range(len(handlers)))
    goals = [_joined(likeness, list(_split(likeness, members))) for members in _goals(likeness, everything)]
    grouped = []
    for goal in _without_strays(goals, handlers, likeness):
        stories = sorted(map(sorted, goal))
        grouped.append([[handlers[number] for number in story] for story in stories])
    return grouped


def _ties(likeness: Likeness, members: Collection[int]) -> "networkx.Graph[int]":
    """Return a graph that ties each member to the members that are most like it."""
    ties: networkx.Graph[int] = networkx.Graph()
    ties.add_nodes_from(sorted(members))
    for number in sorted(members):
        scores = likeness[number]
        others = [other for other, score in scores.items() if score >= _MIN_TIE and other in members]
        for other in heapq.nlargest(_NEIGHBOURS, others, key=scores.__getitem__):
            # Squared, so that many faint ties do not outweigh a few strong ones.
            ties.add_edge(number, other, weight=scores[other] ** 2)
    return ties


def _communities(ties: "networkx.Graph[int]", resolution: float = 1.0) -> list[Members]:
    return sorted(networkx.community.louvain_communities(ties, resolution=resolution, seed=0), key=min)


def _goals(likeness: Likeness, members: Members) -> Iterator[Members]:
    """Yield the broad communities among the members. One that is too large for a goal is searched again."""
    for part in _communities(_ties(likeness, members), _GOAL_RESOLUTION):
        if _MAX_GOAL < len(part) < len(members):
            yield from _goals(likeness, part)
        else:
            yield part


def _split(likeness: Likeness, members: Members) -> Iterator[Members]:
    """Yield the parts of a group that are each small enough for a story, or have no seam."""
    ties = _ties(likeness, members)
    parts = _communities(ties)
    if len(parts) == 1:
        yield members
    elif len(members) > _USUAL_STORY:
        for part in parts:
            yield from _split(likeness, part)
    elif ties.size() and networkx.community.modularity(ties, parts) < _FALLS_APART:
        yield members
    else:
        yield from parts


def _joined(likeness: Likeness, stories: list[Members]) -> list[Members]:
    """Return the stories, with those joined that were split only because a split can always be found."""
    while True:
        pairs = [(one, other) for one, other in combinations(stories, 2) if len(one) + len(other) <= _MAX_STORY]
        closest = max(pairs, key=lambda pair: _mean_likeness(likeness, *pair), default=None)
        if closest is None or _mean_likeness(likeness, *closest) < _SAME_STORY:
            return stories
        one, other = closest
        stories = [*(story for story in stories if story not in closest), one | other]


def _mean_likeness(likeness: Likeness, one: Members, other: Members) -> float:
    total = sum(likeness[first].get(second, 0.0) for first in one for second in other)
    return total / (len(one) * len(other))


def _without_strays(goals: list[list[Members]], handlers: Sequence[Handler], likeness: Likeness) -> list[list[Members]]:
    """Return the goals, with the stories of the smallest moved to a related goal, or else gathered by their kind."""
    kept = [goal for goal in goals if sum(map(len, goal)) >= _MIN_GOAL]
    strays = [story for goal in goals if goal not in kept for story in goal]
    homes = [(story, goal) for goal in kept for story in goal]
    by_kind: dict[str, list[Members]] = {}
    for stray in strays:
        scores = [(_mean_likeness(likeness, stray, story), goal) for story, goal in homes]
        score, goal = max(scores, key=lambda scored: scored[0], default=(0.0, []))
        if score < _MIN_RELATED:
            goal = by_kind.setdefault(handlers[min(stray)].kind, [])
        goal.append(stray)
    return [*kept, *by_kind.values()]
