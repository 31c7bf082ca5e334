"""Finds the decisions that bear on a question or a proposal."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from governance.records.model import ROOT, Decision, Workspace
from governance.records.records import Records
from governance.repo.cache import key_of
from governance.search.documents import SearchDocument, SearchHit, Shard, windows
from governance.search.engine import Engine

#: How many more hits than asked for are read, since several may lead to one successor, or to none.
_SPARE_HITS = 100

# Set on the records of three real projects; docs/benchmarks.md has the method.
_CLOSE_BY_WORDS, _CLOSE_WITH_MODEL = 0.175, 0.2
_RELEVANT_BY_WORDS, _RELEVANT_WITH_MODEL = 0.11, 0.17
_RELATED_WITH_MODEL = 0.15

_CODE_BLOCK = re.compile(r"^(```|~~~).*?^\1", re.MULTILINE | re.DOTALL)
_MAX_WINDOWS = 12


class Related(NamedTuple):
    decision: Decision
    score: float
    #: Whether it appears to answer the same question.
    close: bool
    #: The deprecated decisions that led to it, the oldest first.
    supersedes: list[Decision]
    #: Whether it is worth room in a briefing. Every close one is.
    relevant: bool
    #: How far its score is above the least that makes a close match.
    margin: float = 0.0


class DecisionSearch(NamedTuple):
    results: list[Related]
    mode: str
    #: Close matches that were deprecated with nothing in their place. They are history, not an answer.
    withdrawn: list[Decision]


def related(
    engine: Engine,
    records: Records,
    workspace: Workspace,
    queries: Sequence[str],
    limit: int,
    exclude: Decision | None = None,
) -> DecisionSearch:
    """Return the decisions of a workspace and the root that match, each with its best score for any of the queries.

    A superseded decision leads to its successor.
    """
    shards = shards_of(records, workspace)
    excluded = exclude.full_id if exclude else None
    rankings = [engine.rank(shards, query, limit + _SPARE_HITS, keep=lambda key: key != excluded) for query in queries]
    hits: list[SearchHit] = []
    for ranking in rankings:
        hits += ranking.hits
    hits.sort(key=lambda hit: -hit.score)

    results: dict[Decision, Related] = {}
    withdrawn: list[Decision] = []
    for hit in hits:
        matched = records.find(Decision, hit.key)
        if not matched or (hit.semantic is not None and hit.score < _RELATED_WITH_MODEL):
            continue
        *history, latest = succession(records, matched)
        if latest is exclude or not stands_in(latest, workspace):
            if _is_close(hit) and latest is not exclude and matched not in withdrawn:
                withdrawn.append(matched)
            continue
        if latest not in results:
            results[latest] = Related(
                latest,
                score=hit.score,
                close=_is_close(hit),
                supersedes=[],
                relevant=_is_relevant(hit),
                margin=_margin(hit),
            )
        result = results[latest]
        if len(history) > len(result.supersedes):
            longer_history = list(dict.fromkeys([*history, *result.supersedes]))
            results[latest] = result._replace(supersedes=longer_history)
    return DecisionSearch(results=list(results.values())[:limit], mode=rankings[0].mode, withdrawn=withdrawn)


def stands_in(decision: Decision, workspace: Workspace) -> bool:
    """Return whether a decision can be an answer in a workspace."""
    return decision.status != "deprecated" and decision.workspace in (ROOT, workspace)


def succession(records: Records, decision: Decision) -> list[Decision]:
    """Return a decision and those that replaced it, the oldest first."""
    if decision.status == "deprecated":
        return [decision, *records.successors(decision)]
    return [decision]


def _is_close(hit: SearchHit) -> bool:
    return _margin(hit) >= 0


def _margin(hit: SearchHit) -> float:
    threshold = _CLOSE_BY_WORDS if hit.semantic is None else _CLOSE_WITH_MODEL
    return hit.standing - threshold


def _is_relevant(hit: SearchHit) -> bool:
    threshold = _RELEVANT_BY_WORDS if hit.semantic is None else _RELEVANT_WITH_MODEL
    return hit.standing >= threshold


def shards_of(records: Records, workspace: Workspace, base: Records | None = None) -> list[Shard]:
    """Return the shards of the decisions that a workspace sees: the root's, and its own.

    Where files were only added since `base`, those are a shard of their own, so that the base's index serves again.
    """
    shards = []
    for each in dict.fromkeys((ROOT, workspace)):
        files = records.files_read["decision", each]
        if base and base.files_read["decision", each].items() <= files.items():
            added = files.keys() - base.files_read["decision", each].keys()
            shards += [_shard(base, each), _shard(records, each, only=added)]
        else:
            shards.append(_shard(records, each))
    return shards


def _shard(records: Records, workspace: Workspace, only: Collection[str] | None = None) -> Shard:
    """Return the shard of a workspace's decisions, or of those in the files `only`."""

    def documents() -> list[SearchDocument]:
        own = [decision for decision in records.decisions if decision.workspace == workspace]
        return [document(decision) for decision in own if only is None or decision.path in only]

    name, fingerprint = f"decisions {workspace.name}", records.fingerprint(["decision"], [workspace])
    if only is not None:
        name, fingerprint = f"added {name}", key_of(fingerprint, sorted(only))
    return Shard(name, fingerprint, documents, is_prose=True)


def document(decision: Decision) -> SearchDocument:
    """Return a decision as a search document.

    The question and the rejected approaches weigh the most, since a settled debate comes back as one of those.
    """
    fields = [(decision.text("question"), 3.0), (decision.text("recommendation"), 1.0)]
    fields += [(pattern.approach, 2.0) for pattern in decision.wrong_patterns]
    fields += [(f"{pattern.seemed_right}\n{pattern.why_wrong}", 1.0) for pattern in decision.wrong_patterns]
    background = " ".join([decision.text("context"), *decision.texts("tags")])
    fields.append((background, 1.0))
    passages = list(dict.fromkeys(_passages(decision)))
    return SearchDocument(decision.full_id, fields, passages)


def _passages(decision: Decision) -> Iterator[str]:
    """Yield the question, and then each piece of the decision's prose with the question before it."""
    question = decision.text("question")
    yield question
    options = (f"{item.approach}. {item.seemed_right}" for item in decision.wrong_patterns)
    for text in (decision.text("recommendation"), *options, decision.text("context")):
        prose = _CODE_BLOCK.sub("", text)
        for piece in islice(windows(prose), _MAX_WINDOWS):
            yield f"{question} {piece}"
