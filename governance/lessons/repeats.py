"""Decides whether a new lesson repeats a rule or a lesson.

An uncertain match keeps two texts apart, since a merge loses the new text. Texts are compared as a pair, so that
the verdict does not change as the collection grows.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from governance.records.model import Lesson, Rule
from governance.repo.cache import key_of
from governance.search.documents import SearchDocument, Shard
from governance.search.engine import Engine
from governance.search.words import clauses, everyday_terms, stems, words
from governance.util.negation import NEGATION, has_negation
from governance.util.words import normalised

SAME, WORDS, MEANING = "text", "words", "meaning"

_MAX_CANDIDATES = 8
_EVERYDAY_WEIGHT = 0.5
#: The share of each text's words that the other must have: alone, and beside a close meaning.
_BY_WORDS, _WITH_MEANING = 0.75, 0.5
_CLOSE_COSINE = 0.8
#: Enough for a record to be mentioned as similar.
_NEAR_WORDS, _NEAR_COSINE = 0.5, 0.65

_PIVOT = re.compile(r"\b(?:before|after|over|than|then|to|into|from|for|in|with|by|on|inside)\b", re.IGNORECASE)
#: Numbers, flags, operators, paths and names from code. Texts that differ in one are different lessons.
_EXACT = re.compile(r"\d|\w[_/.]\w|^--?\w|[=<>+#|&]")
#: Words that turn advice around, though search drops them or the model finds them alike.
_OPPOSITES = (
    "before/after", "above/below", "on/off", "up/down", "over/under", "more/less", "more/fewer", "first/last",
    "inside/outside", "with/without", "same/different", "all/some", "to/from", "if/unless", "and/or", "must/may",
)  # fmt: skip
_NEGATING_PREFIXES = ("un", "in", "im", "a", "dis", "non")
_LIMITS = frozenset({"only", "unless", "except"})


class Repetition(NamedTuple):
    record: Rule | Lesson
    #: SAME, WORDS or MEANING for a repeat. None for a record that is only similar.
    how: str | None


class _Wording(NamedTuple):
    normalised: str
    #: In order, without the negations.
    terms: list[str]


class _Candidate(NamedTuple):
    record: Rule | Lesson
    overlap: float
    cosine: float


class _Sides(NamedTuple):
    """The terms that stand only before a word such as `than`, and those that stand only after it."""

    pivot: str
    left: set[str]
    right: set[str]


class RepeatFinder:
    """Finds the record that a text repeats. Reuse one for many texts, since it analyses each text only once."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._stem_of: dict[str, str] = {}
        self._wordings: dict[str, _Wording] = {}

    def closest(self, text: str, records: Sequence[Rule | Lesson]) -> Repetition | None:
        """Return the record that the text repeats, or failing that a similar one. The earlier wins a tie."""
        self._analyse([text, *(record.text("text") for record in records)])
        for record in records:
            if self._wordings[record.text("text")].normalised == self._wordings[text].normalised:
                return Repetition(record, SAME)
        similar = None
        for record, overlap, cosine in self._candidates(text, records):
            by_words = overlap >= _BY_WORDS
            by_meaning = overlap >= _WITH_MEANING and cosine >= _CLOSE_COSINE
            if (by_words or by_meaning) and not self._may_differ(text, record.text("text")):
                return Repetition(record, WORDS if by_words else MEANING)
            is_near = overlap >= _NEAR_WORDS or cosine >= _NEAR_COSINE
            if is_near and similar is None:
                similar = Repetition(record, how=None)
        return similar

    def _analyse(self, texts: Sequence[str]) -> None:
        """Store the wording of each text that is new. All are stemmed in one call, which is much faster."""
        words_by_text = {}
        vocabulary: set[str] = set()
        for text in texts:
            if text not in self._wordings:
                words_by_text[text] = words(NEGATION.sub(" ", text))
                vocabulary.update(words_by_text[text])
        self._stem_of |= stems(vocabulary - self._stem_of.keys())
        for text, text_words in words_by_text.items():
            terms = [self._stem_of[word] for word in text_words]
            self._wordings[text] = _Wording(normalised(text), terms)

    def _candidates(self, text: str, records: Sequence[Rule | Lesson]) -> list[_Candidate]:
        """Return the records that share the most words with the text, the most alike first."""
        terms = self._wordings[text].terms
        overlaps = {record: _overlap(terms, self._wordings[record.text("text")].terms) for record in records}
        overlapping = [record for record in records if overlaps[record]]
        overlapping.sort(key=lambda record: -overlaps[record])
        shortlist = overlapping[:_MAX_CANDIDATES]
        cosines = self._cosines(text, [record.text("text") for record in shortlist])
        candidates = []
        for record, cosine in zip(shortlist, cosines, strict=True):
            candidates.append(_Candidate(record, overlaps[record], cosine))
        return sorted(candidates, key=lambda candidate: -(candidate.overlap + candidate.cosine))

    def _terms(self, part: str) -> set[str]:
        return {self._stem_of.get(word, word) for word in words(part)}

    def _cosines(self, text: str, others: Sequence[str]) -> list[float]:
        """Return how close each of the others is to the text in meaning. Without a model, all are zero."""
        if not others:
            return []
        documents = []
        for number, other in enumerate(others):
            documents.append(SearchDocument(key=str(number), fields=[(other, 1.0)], passages=[other]))
        shard = Shard(name="repeats", fingerprint=key_of(others), documents=lambda: documents)
        cosines = [0.0] * len(others)
        for hit in self._engine.rank([shard], text, limit=len(others)).hits:
            cosines[int(hit.key)] = hit.semantic or 0.0
        return cosines

    def _may_differ(self, new_text: str, old_text: str) -> bool:
        """Return whether two texts that are much alike may still give different advice."""
        new = self._wordings[new_text]
        old = self._wordings[old_text]
        if _differ_in_key_word(new, old):
            return True
        if _differ_in_one_spot(new.terms, old.terms):
            return True
        if _says_more(new.terms, old.terms):
            return True
        if has_negation(new_text) != has_negation(old_text):
            return True
        if self._negate_different_terms(new_text, old_text):
            return True
        return self._swap_sides(new_text, old_text)

    def _negate_different_terms(self, new_text: str, old_text: str) -> bool:
        """Return whether a term of both texts is negated in only one."""
        shared = set(self._wordings[new_text].terms) & set(self._wordings[old_text].terms)
        negated_in_one = self._negated_terms(new_text) ^ self._negated_terms(old_text)
        return bool(shared & negated_in_one)

    def _negated_terms(self, text: str) -> set[str]:
        negated: set[str] = set()
        for clause in clauses(text):
            # Each negation flips the sense, so a second one in a clause cancels the first.
            is_negated = False
            for part in NEGATION.split(clause):
                if is_negated:
                    negated |= self._terms(part)
                is_negated = not is_negated
        return negated

    def _swap_sides(self, new_text: str, old_text: str) -> bool:
        """Return whether one text says `A before B` and the other `B before A`."""
        old_sides = self._sides(old_text)
        for new in self._sides(new_text):
            for old in old_sides:
                if new.pivot == old.pivot and new.left & old.right and new.right & old.left:
                    return True
        return False

    def _sides(self, text: str) -> list[_Sides]:
        sides = []
        for pivot in _PIVOT.finditer(text):
            before = self._terms(text[: pivot.start()])
            after = self._terms(text[pivot.end() :])
            sides.append(_Sides(pivot.group().lower(), left=before - after, right=after - before))
        return sides


def _overlap(new_terms: Sequence[str], old_terms: Sequence[str]) -> float:
    """Return the lesser of the shares that each text has of the other's terms."""
    shared = set(new_terms).intersection(old_terms)
    if not shared:
        return 0.0
    return _weight(shared) / max(_weight(set(new_terms)), _weight(set(old_terms)))


def _weight(terms: set[str]) -> float:
    everyday_count = len(terms & everyday_terms())
    return everyday_count * _EVERYDAY_WEIGHT + (len(terms) - everyday_count)


def _differ_in_key_word(new: _Wording, old: _Wording) -> bool:
    """Return whether only one text has some limit or exact token, or the two have opposite words."""
    new_words = set(new.normalised.split())
    old_words = set(old.normalised.split())
    only_new = new_words - old_words
    only_old = old_words - new_words
    unshared = only_new | only_old
    if any(word in _LIMITS or _EXACT.search(word) for word in unshared):
        return True
    opposites = [pair.split("/") for pair in _OPPOSITES]
    for word in unshared:
        opposites += [[word, prefix + word] for prefix in _NEGATING_PREFIXES]
    return any(only_new.intersection(pair) and only_old.intersection(pair) for pair in opposites)


def _differ_in_one_spot(new_terms: list[str], old_terms: list[str]) -> bool:
    """Return whether the texts are the same sentence with one substitution.

    The model cannot tell a synonym there from `tabs` against `spaces`.
    """
    substitutions = 0
    matcher = SequenceMatcher(a=new_terms, b=old_terms, autojunk=False)
    for operation, new_start, new_end, old_start, old_end in matcher.get_opcodes():
        if operation != "replace":
            continue
        added = set(new_terms[new_start:new_end]) - set(old_terms)
        removed = set(old_terms[old_start:old_end]) - set(new_terms)
        if added and removed:
            substitutions += 1
    return substitutions == 1


def _says_more(new_terms: list[str], old_terms: list[str]) -> bool:
    """Return whether the new text adds at least two more uncommon terms than it leaves out."""
    added = set(new_terms) - set(old_terms) - everyday_terms()
    left_out = set(old_terms) - set(new_terms)
    return len(added) > len(left_out) + 1
