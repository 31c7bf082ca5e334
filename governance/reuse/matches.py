"""Ranks definitions for a need, and says which are worth a look and which are that very thing."""

import re
from collections.abc import Set
from typing import NamedTuple

from governance.reuse.catalogue import Catalogue
from governance.reuse.symbols import Symbol
from governance.search.documents import SearchHit
from governance.search.engine import Engine
from governance.search.words import everyday_terms, terms

#: How many definitions, the best by their words, the model reads.
SHORTLIST = 60

_RELEVANT_BY_WORDS, _RELEVANT_WITH_MODEL = 0.3, 0.33
#: The least standing of a close match, and of one whose name the text spells out.
_CLOSE, _CLOSE_IF_NAMED = 0.35, 0.3
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


class SymbolMatch(NamedTuple):
    symbol: Symbol
    score: float
    #: It seems to be the very thing that is asked for.
    close: bool
    #: It is worth showing to someone who did not ask for it.
    relevant: bool


class Matches(NamedTuple):
    #: The best first.
    results: list[SymbolMatch]
    mode: str


def matches(engine: Engine, catalogue: Catalogue, text: str, limit: int, shortlist: int = SHORTLIST) -> Matches:
    ranking = engine.rank(catalogue.shards(), text, limit, shortlist=max(shortlist, limit))
    query_terms = set(terms(text))
    return Matches([_classify(catalogue.find(hit.key), hit, query_terms) for hit in ranking.hits], ranking.mode)


def _classify(symbol: Symbol, hit: SearchHit, query_terms: Set[str]) -> SymbolMatch:
    """Return a hit with whether it is close and whether it is relevant.

    A long query dilutes every score, so the thresholds are lower if it spells out a distinctive name.
    """
    name = set(terms(_WORD_START.sub(" ", symbol.name)))
    named = len(name) > 1 and name <= query_terms and not name <= everyday_terms()
    min_score = _RELEVANT_BY_WORDS if hit.semantic is None else _RELEVANT_WITH_MODEL
    min_standing = _CLOSE_IF_NAMED if named else _CLOSE
    return SymbolMatch(symbol, hit.score, close=hit.standing >= min_standing, relevant=named or hit.score >= min_score)
