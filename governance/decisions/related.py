"""Finds the decisions that bear on a question or a proposal."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from governance.records.model import ROOT, Decision, Workspace
from governance.records.records import Records
from governance.search.documents import SearchDocument, SearchHit, Shard, shelf_of, windows
from governance.search.engine import Engine

# Set on the records of three real projects; docs/benchmarks.md has the method.
_CLOSE_BY_WORDS, _CLOSE_WITH_MODEL = 0.175, 0.2
_RELEVANT_BY_WORDS, _RELEVANT_WITH_MODEL = 0.11, 0.17
_RELATED_WITH_MODEL = 0.15

_CODE_BLOCK = re.compile(r"^(```|~~~).*?^\1", re.MULTILINE | re.DOTALL)
_MAX_WINDOWS = 12


class Related(NamedTuple):
    decision: Decision
    score: float
    #: Whether it is the same thing again.
    close: bool
    #: The deprecated decisions that led to it, the oldest first.
    supersedes: list[Decision]
    #: Whether it is worth room in a briefing. Every close one is.
    relevant: bool


class DecisionSearch(NamedTuple):
    results: list[Related]
    mode: str
    #: Close matches that were deprecated with nothing in their place. They are history, and no answer.
    withdrawn: list[Decision]


def related(
    engine: Engine,
    records: Records,
    workspace: Workspace,
    queries: Sequence[str],
    limit: int,
    apart_from: Decision | None = None,
) -> DecisionSearch:
    """Each decision counts with its best score for any of the queries."""
    homes = dict.fromkeys((ROOT, workspace))
    visible = {d.full_id: d for d in records.decisions if d.workspace in homes and d is not apart_from}
    shards = [_shelf(home, [d for d in records.decisions if d.workspace == home]) for home in homes]
    rankings = [engine.rank(shards, q, len(visible), keep=visible.__contains__) for q in queries]
    results: dict[Decision, Related] = {}
    withdrawn: dict[Decision, None] = {}
    for hit in sorted((hit for ranking in rankings for hit in ranking.hits), key=lambda hit: -hit.score):
        if hit.semantic is not None and hit.score < _RELATED_WITH_MODEL:
            continue
        matched = visible[hit.key]
        *history, answer = [matched, *records.successors(matched)] if matched.status == "deprecated" else [matched]
        if answer.status == "deprecated" or answer.full_id not in visible:
            withdrawn |= {matched: None} if _is_close(hit) and answer is not apart_from else {}
            continue
        result = results.setdefault(answer, Related(answer, hit.score, _is_close(hit), [], _is_relevant(hit)))
        if len(history) > len(result.supersedes):
            result.supersedes[:] = dict.fromkeys([*history, *result.supersedes])
    return DecisionSearch(list(results.values())[:limit], rankings[0].mode, list(withdrawn))


def queries_for(question: str, recommendation: str) -> list[str]:
    """How a decision that is about to be recorded is looked for."""
    return [question, f"{question} {recommendation}"]


def _is_close(hit: SearchHit) -> bool:
    return hit.standing >= (_CLOSE_BY_WORDS if hit.semantic is None else _CLOSE_WITH_MODEL)


def _is_relevant(hit: SearchHit) -> bool:
    return hit.standing >= (_RELEVANT_BY_WORDS if hit.semantic is None else _RELEVANT_WITH_MODEL)


def _shelf(home: Workspace, decisions: Sequence[Decision]) -> Shard:
    return shelf_of(f"decisions {home.name}", decisions, document, [(d.full_id, d.data) for d in decisions])


def document(decision: Decision) -> SearchDocument:
    """A debate comes back as its question, or as one of the options that lost, so those weigh the most."""
    wrong = decision.wrong_patterns
    fields = [
        (decision.text("question"), 3.0),
        (decision.text("recommendation"), 1.0),
        *((item.approach, 2.0) for item in wrong),
        *((f"{item.seemed_right}\n{item.why_wrong}", 1.0) for item in wrong),
        (" ".join((decision.text("context"), *decision.texts("tags"))), 1.0),
    ]
    return SearchDocument(decision.full_id, fields, list(dict.fromkeys(_passages(decision))))


def _passages(decision: Decision) -> Iterator[str]:
    question = decision.text("question")
    yield question
    options = (f"{item.approach}. {item.seemed_right}" for item in decision.wrong_patterns)
    for text in (decision.text("recommendation"), *options, decision.text("context")):
        for piece in list(windows(_CODE_BLOCK.sub("", text)))[:_MAX_WINDOWS]:
            yield f"{question} {piece}"
