"""Searches the decisions for what a user typed, which is often a question of a few words."""

from governance.decisions.likeness import Stance, Wording, are_parallel, stance_of
from governance.decisions.related import DecisionSearch, Related, related, shards_of
from governance.records.model import Workspace
from governance.records.records import Records
from governance.search.engine import Engine

#: A query with fewer terms needs a higher score, since one word that is shared by chance is a large part of it.
_ENOUGH_TERMS = 5
_SHORTNESS_PENALTY = 0.4


def ask(engine: Engine, records: Records, workspace: Workspace, query: str, limit: int) -> DecisionSearch:
    """Return the decisions that match a query. One that shares only its form, or a word by chance, is not close."""
    search = related(engine, records, workspace, [query], limit)
    language = engine.index(shards_of(records, workspace)).language_of(query)
    asked = Wording(Stance(query, chosen="", rejected=()), language)
    terms = min(max(len(asked.whole), 1), _ENOUGH_TERMS)
    needed = _SHORTNESS_PENALTY * (1 / terms - 1 / _ENOUGH_TERMS)

    def stays_close(result: Related) -> bool:
        debate = [Wording(stance_of(decision), language) for decision in (*result.supersedes, result.decision)]
        if any(asked.asked.restates(old.asked) for old in debate):
            return True
        return result.margin >= needed and not all(are_parallel(asked, old) for old in debate)

    results = [result._replace(close=result.close and stays_close(result)) for result in search.results]
    return search._replace(results=results)
