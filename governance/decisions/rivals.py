"""Finds the recorded decisions whose debate a new decision holds again."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from governance.decisions import likeness
from governance.decisions.likeness import Stance, Wording, stance_of
from governance.decisions.related import Related, shards_of, stands_in, succession
from governance.records.model import ROOT, Decision, Workspace
from governance.records.records import Records
from governance.search.engine import Engine
from governance.search.languages import ENGLISH, language_of, stems_in, words_in
from governance.util.words import normalised

#: How many of the search's best are compared in full: for the whole decision, and for its question alone.
_BY_WHOLE, _BY_QUESTION = 10, 3
#: The share of the words in the score, where there is a model.
_WORDS_SHARE = 0.25

#: The ranks of the runners-up. Their scores show what a decision gets merely by being about the project.
_RUNNERS_UP = slice(1, 4)
_RUNNERS_UP_SHARE = 0.9
_PARALLEL_PENALTY = 0.15
#: The lengths, in words, of a terse decision and of one that gives its reasons.
_TERSE, _WORDY = 18, 30
#: How far below the threshold a decision is still worth a look.
_DOUBT = 0.03


class _Scale(NamedTuple):
    """What the scores of one mode mean. docs/benchmarks.md has the method."""

    #: How far above the runners-up the same debate stands.
    threshold: float
    terse_chance: float
    wordy_chance: float

    def chance(self, stance: Stance) -> float:
        """Return what another decision of the project scores by chance. More words share more of its vocabulary."""
        words = min(max(len(stance.text.split()), _TERSE), _WORDY)
        wordiness = (words - _TERSE) / (_WORDY - _TERSE)
        return self.terse_chance + wordiness * (self.wordy_chance - self.terse_chance)


_BY_WORDS = _Scale(threshold=0.11, terse_chance=0.03, wordy_chance=0.09)
_WITH_MODEL = _Scale(threshold=0.115, terse_chance=0.16, wordy_chance=0.28)


class RivalFinder:
    """Compares new decisions with those of a workspace and the root. Reuse one, since it analyses each only once."""

    def __init__(self, engine: Engine, records: Records, workspace: Workspace, base: Records | None = None) -> None:
        self._engine = engine
        self._records = records
        self._workspace = workspace
        self._shards = shards_of(records, workspace, base)
        self._index = engine.index(self._shards)
        self._weight = cache(self._index.weight)
        # A search cannot find a question that is made of stop words.
        self._by_question: dict[str, list[Decision]] = defaultdict(list)
        for decision in records.decisions:
            if decision.workspace in (ROOT, workspace):
                self._by_question[normalised(decision.text("question"))].append(decision)
        self._wordings: dict[tuple[Decision, str], Wording] = {}

    def rivals(self, new: Decision) -> list[Related]:
        """Return the decisions that may hold the same debate as `new`, the likeliest first.

        Those that are not `close` are doubtful. A superseded decision leads to its successor.
        """
        margins = self._margins(new)
        found: dict[Decision, Related] = {}
        for old in sorted(margins, key=lambda old: -margins[old]):
            *history, latest = succession(self._records, old)
            if margins[old] >= -_DOUBT and latest is not new and stands_in(latest, self._workspace):
                rival = Related(latest, score=0.0, close=margins[old] >= 0, supersedes=history, relevant=True)
                found.setdefault(latest, rival)
        return list(found.values())

    def _margins(self, new: Decision) -> dict[Decision, float]:
        """Return the decisions that are most like `new`, each with how far it is above the threshold."""
        stance = stance_of(new)
        language = self._language_of(stance)
        candidates = self._candidates(new, stance, language)
        # Starting the stemmer is slow, and it remembers its words, so all of them are stemmed at once.
        unread = [old for old in candidates if (old, language) not in self._wordings]
        stems_in(words_in(" ".join(stance_of(old).text for old in unread), language), language)
        wording = self._wording(new, language)
        others = [self._wording(old, language) for old in candidates]
        # A new decision that is among the records already must not make its own words look common.
        is_indexed = self._records.find(Decision, new.full_id) is new

        @cache
        def weight(term: str) -> float:
            return self._weight(term, language, is_indexed and term in wording.whole)

        scores = [likeness.by_words(wording, old, weight) for old in others]
        scale = _BY_WORDS
        meanings = None
        if self._engine.reads(language):
            meanings = likeness.by_meaning(self._engine, stance, [old.stance for old in others])
        if meanings is not None:
            pairs = zip(scores, meanings, strict=True)
            scores = [_WORDS_SHARE * words + (1 - _WORDS_SHARE) * meaning for words, meaning in pairs]
            scale = _WITH_MODEL

        needed = scale.threshold + _RUNNERS_UP_SHARE * self._background(candidates, scores, scale.chance(stance))
        margins = {}
        for decision, old, score in zip(candidates, others, scores, strict=True):
            if wording.asked.restates(old.asked):
                score += 1
            elif likeness.are_parallel(wording, old):
                score -= _PARALLEL_PENALTY
            margins[decision] = score - needed
        return margins

    def _background(self, candidates: list[Decision], scores: list[float], chance: float) -> float:
        """Return the mean score of the runners-up, each of which is at least `chance`.

        A decision and its successors are one debate, and count once.
        """
        best: dict[Decision, float] = defaultdict(float)
        for decision, score in zip(candidates, scores, strict=True):
            latest = succession(self._records, decision)[-1]
            best[latest] = max(best[latest], score)
        runners_up = sorted([*best.values(), *[chance] * _RUNNERS_UP.stop], reverse=True)[_RUNNERS_UP]
        return sum(runners_up) / len(runners_up)

    def _wording(self, decision: Decision, language: str) -> Wording:
        if (decision, language) not in self._wordings:
            self._wordings[decision, language] = Wording(stance_of(decision), language)
        return self._wordings[decision, language]

    def _language_of(self, stance: Stance) -> str:
        if self._index.is_english:
            return language_of(stance.text) or ENGLISH
        return self._index.language_of(stance.text)

    def _candidates(self, new: Decision, stance: Stance, language: str) -> list[Decision]:
        """Return the decisions that a search finds for the whole stance or for its question, without `new`."""
        index = self._index
        keys = []
        for query, count in ((stance.text, _BY_WHOLE), (stance.question, _BY_QUESTION)):
            if self._engine.reads(language):
                keys += [hit.key for hit in self._engine.rank(self._shards, query, count + 1).hits]
            else:
                keys += map(index.key_at, index.best(index.scores(query, language, quick=True), count + 1))
        found = [self._records.find(Decision, key) for key in keys]
        found += self._by_question[normalised(new.text("question"))]
        return [old for old in dict.fromkeys(found) if old and old is not new]
