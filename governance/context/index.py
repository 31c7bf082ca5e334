"""The index of decisions: those that nothing ties to the work, which the reader may still know to bear on it."""

from collections.abc import Collection

from governance.context.scope import WorkScope
from governance.decisions.related import shards_of
from governance.records.model import Decision
from governance.records.records import Records
from governance.search.engine import Engine

#: More than fit in the default budget.
_MAX_RANKED = 200


def other_decisions(records: Records, scope: WorkScope, given: Collection[str]) -> list[Decision]:
    """Return the living decisions whose IDs are not `given`.

    Those without `paths` come first, since no edit will bring them, and then the newest.
    """
    others = [
        decision
        for decision in records.decisions
        if decision.living and decision.workspace in scope.workspaces and decision.full_id not in given
    ]
    others.sort(key=lambda decision: decision.text("date"), reverse=True)
    return sorted(others, key=lambda decision: "paths" in decision.data)


def by_relevance(
    engine: Engine, records: Records, scope: WorkScope, text: str, decisions: list[Decision]
) -> list[Decision]:
    """Return the decisions with those that a search finds first, the best at the top."""
    shards = {shard.name: shard for workspace in scope.workspaces for shard in shards_of(records, workspace)}
    hits = engine.rank(list(shards.values()), text, _MAX_RANKED).hits
    ranks = {hit.key: rank for rank, hit in enumerate(hits)}
    return sorted(decisions, key=lambda decision: ranks.get(decision.full_id, len(ranks)))
