"""How alike two handlers are: by their words, by the code that they use, and by sharing a file."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from governance.adoption.handlers import Handler
from governance.adoption.vocabulary import Vocabulary
from governance.code.nodes import node
from governance.code.surfaces.model import ACTION, PAGE, PROCEDURE, PROGRAM, ROUTE
from governance.search.vectors import VectorSpace
from governance.trace.graph import Graph

_BY_WORDS, _BY_CODE, _BY_FILE = 0.55, 0.25, 0.2
#: What code counts for at each step from the handler. Further away, every handler reaches the same code.
_STEP_WEIGHTS = (1.0, 0.5, 0.25)
#: A file that holds every view of an application says little about any two of them.
_FOCUSED_FILE = 9
#: A route and a command are seldom for the same person, even where they touch the same things.
_ACROSS_AUDIENCES = 0.6
#: A program seldom serves the same story as anything else: it is a tool, or it starts the whole product.
_WITH_A_PROGRAM = 0.2
#: Nearly every pair shares something. Keeping them all would take memory by the square of their number.
_NEGLIGIBLE = 0.02

#: For each handler, by its number, how alike it is to each of the others, from 0 to 1.
Likeness = list[dict[int, float]]


def likeness_of(handlers: Sequence[Handler], vocabulary: Vocabulary, graph: Graph) -> Likeness:
    """Return the likeness of each pair that has something in common."""
    by_words = VectorSpace([vocabulary.terms(handler) for handler in handlers])
    by_code = VectorSpace([_code_near(handler, graph) for handler in handlers])
    in_file: dict[str, list[int]] = defaultdict(list)
    for number, handler in enumerate(handlers):
        in_file[handler.path].append(number)

    likeness: Likeness = []
    for number, handler in enumerate(handlers):
        scores: dict[int, float] = defaultdict(float)
        for space, share in ((by_words, _BY_WORDS), (by_code, _BY_CODE)):
            for other, cosine in space.cosines(space.vectors[number]).items():
                scores[other] += share * cosine
        beside = in_file[handler.path]
        for other in beside:
            scores[other] += _BY_FILE * min(1.0, _FOCUSED_FILE / len(beside))
        del scores[number]
        scores = {other: scores[other] * _affinity(handler.kind, handlers[other].kind) for other in sorted(scores)}
        likeness.append({other: score for other, score in scores.items() if score >= _NEGLIGIBLE})
    return likeness


@cache
def _affinity(kind: str, other_kind: str) -> float:
    kinds = {kind, other_kind}
    if len(kinds) == 1 or kinds <= {ROUTE, PAGE, PROCEDURE, ACTION}:
        return 1.0
    return _WITH_A_PROGRAM if PROGRAM in kinds else _ACROSS_AUDIENCES


def _code_near(handler: Handler, graph: Graph) -> dict[str, float]:
    """Return the nodes within a few steps of a handler, the nearer with more weight, without its file's top level."""
    near = dict.fromkeys(handler.nodes, _STEP_WEIGHTS[0])
    frontier = set(handler.nodes)
    for weight in _STEP_WEIGHTS:
        frontier = {used for name in frontier for used in graph.edges.get(name, ())} - near.keys()
        near |= dict.fromkeys(frontier, weight)
    near.pop(node(handler.path), None)
    # A handler that nothing calls is in no other's vector, and would only dilute its own.
    return {name: weight for name, weight in near.items() if name in graph.users}
