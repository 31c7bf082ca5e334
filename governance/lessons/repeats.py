"""Whether a new lesson says what a rule or lesson says already.

A merge loses the new text, so doubt keeps two texts apart. They are compared as a pair, so that the
verdict does not change as the collection grows.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from governance.records.model import Lesson, Rule
from governance.repo.cache import key_of
from governance.search.documents import SearchDocument, Shard
from governance.search.engine import Engine
from governance.search.words import everyday_terms, stems, words
from governance.util.words import normalised

SAME, WORDS, MEANING = "text", "words", "meaning"

_CANDIDATES = 8
_EVERYDAY_WEIGHT = 0.5
#: The share of each text's words that the other must have: alone, and beside a close meaning.
_BY_WORDS, _WITH_MEANING = 0.75, 0.5
_CLOSE_COSINE = 0.8
#: Enough to be mentioned.
_NEAR_WORDS, _NEAR_COSINE = 0.5, 0.65

_AGAINST = r"not|never|no|nor|cannot|dont|\w+n['’]t|avoid\w*|without|instead of|rather than|stop|skip\w*|forbid\w*"
_NEGATION = re.compile(rf"\b(?:{_AGAINST})\b", re.IGNORECASE)
_CLAUSE = re.compile(r"[,;:.!?](?:\s|$)|\bbut\b")
_PIVOT = re.compile(r"\b(?:before|after|over|than|then|to|into|from|for|in|with|by|on|inside)\b", re.IGNORECASE)
#: Numbers, flags, operators, paths and names from code. Another one makes another lesson.
_EXACT = re.compile(r"\d|\w[_/.]\w|^--?\w|[=<>+#|&]")
#: Words that turn advice around, though search drops them or the model finds them alike.
_OPPOSITES = (
    "before/after", "above/below", "on/off", "up/down", "over/under", "more/less", "more/fewer", "first/last",
    "inside/outside", "with/without", "same/different", "all/some", "to/from", "if/unless", "and/or", "must/may",
)  # fmt: skip
_LIMITS = frozenset({"only", "unless", "except"})


class Repetition(NamedTuple):
    record: Rule | Lesson
    #: SAME, WORDS or MEANING for a repeat. None for a record that is only similar.
    how: str | None


class _Wording(NamedTuple):
    plain: str
    terms: list[str]


class RepeatFinder:
    """Keep one for a run of lessons: it reads each text once."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._stem: dict[str, str] = {}
        self._wordings: dict[str, _Wording] = {}

    def closest(self, text: str, records: Sequence[Rule | Lesson]) -> Repetition | None:
        """The record that the text repeats, or failing that a similar one. The earlier wins a tie."""
        self._read([text, *(record.text("text") for record in records)])
        new = self._wordings[text]
        old = {record: self._wordings[record.text("text")] for record in records}
        for record in records:
            if old[record].plain == new.plain:
                return Repetition(record, SAME)
        shared = {record: _overlap(new.terms, old[record].terms) for record in records}
        candidates = sorted(filter(shared.__getitem__, records), key=lambda record: -shared[record])[:_CANDIDATES]
        cosines = self._cosines(text, [record.text("text") for record in candidates])
        similar = None
        for record, cosine in sorted(zip(candidates, cosines, strict=True), key=lambda p: -shared[p[0]] - p[1]):
            by_words = shared[record] >= _BY_WORDS
            by_meaning = shared[record] >= _WITH_MEANING and cosine >= _CLOSE_COSINE
            if (by_words or by_meaning) and not self._differ(text, record.text("text")):
                return Repetition(record, WORDS if by_words else MEANING)
            if shared[record] >= _NEAR_WORDS or cosine >= _NEAR_COSINE:
                similar = similar or Repetition(record, None)
        return similar

    def _read(self, texts: Sequence[str]) -> None:
        fresh = {text: words(_NEGATION.sub(" ", text)) for text in texts if text not in self._wordings}
        self._stem |= stems({word for found in fresh.values() for word in found} - self._stem.keys())
        for text, found in fresh.items():
            self._wordings[text] = _Wording(normalised(text), [self._stem[word] for word in found])

    def _terms(self, part: str) -> set[str]:
        return {self._stem.get(word, word) for word in words(part)}

    def _cosines(self, text: str, others: Sequence[str]) -> list[float]:
        if not others:
            return []
        documents = [SearchDocument(str(number), [(other, 1.0)], [other]) for number, other in enumerate(others)]
        hits = self._engine.rank([Shard("repeats", key_of(others), lambda: documents)], text, len(others)).hits
        found = {int(hit.key): hit.semantic or 0.0 for hit in hits}
        return [found.get(number, 0.0) for number in range(len(others))]

    def _differ(self, new: str, old: str) -> bool:
        """Whether texts that are much alike may still give different advice."""
        ours, theirs = self._wordings[new], self._wordings[old]
        shared = set(ours.terms) & set(theirs.terms)
        return (
            _marked_apart(set(ours.plain.split()), set(theirs.plain.split()))
            or _substituted(ours.terms, theirs.terms)
            or len(set(ours.terms) - shared - everyday_terms()) > len(set(theirs.terms) - shared) + 1
            or bool(_NEGATION.search(new)) != bool(_NEGATION.search(old))
            or self._negated(new) & shared != self._negated(old) & shared
            or self._swapped(new, old)
        )

    def _negated(self, text: str) -> set[str]:
        parts = (_NEGATION.split(clause)[1::2] for clause in _CLAUSE.split(text))
        return self._terms(" ".join(part for found in parts for part in found))

    def _swapped(self, new: str, old: str) -> bool:
        """`A before B` against `B before A`."""

        def sides(text: str) -> list[tuple[str, set[str], set[str]]]:
            cuts = [(p[0].lower(), text[: p.start()], text[p.end() :]) for p in _PIVOT.finditer(text)]
            return [(pivot, self._terms(left), self._terms(right)) for pivot, left, right in cuts]

        others = sides(old)
        return any(
            pivot == other and (left - right) & (after - before) and (right - left) & (before - after)
            for pivot, left, right in sides(new)
            for other, before, after in others
        )


def _overlap(ours: Sequence[str], theirs: Sequence[str]) -> float:
    """The lesser of the shares that each text has of the other's words."""
    shared = set(ours).intersection(theirs)
    if not shared:
        return 0.0
    everyday = everyday_terms()
    common, *wholes = (
        sum(_EVERYDAY_WEIGHT if term in everyday else 1.0 for term in terms)
        for terms in (shared, set(ours), set(theirs))
    )
    return common / max(wholes)


def _marked_apart(ours: set[str], theirs: set[str]) -> bool:
    if any(word in _LIMITS or _EXACT.search(word) for word in ours ^ theirs):
        return True
    ours, theirs = ours - theirs, theirs - ours
    pairs = [pair.split("/") for pair in _OPPOSITES]
    pairs += [[word, prefix + word] for word in ours | theirs for prefix in ("un", "in", "im", "a", "dis", "non")]
    return any((a in ours and b in theirs) or (b in ours and a in theirs) for a, b in pairs)


def _substituted(ours: list[str], theirs: list[str]) -> bool:
    """The same sentence but for one spot. The model cannot tell a synonym there from `tabs` against `spaces`."""
    edits = [edit for edit in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes() if edit[0] == "replace"]
    changed = [(set(ours[a:b]) - set(theirs), set(theirs[c:d]) - set(ours)) for _, a, b, c, d in edits]
    return sum(1 for new, old in changed if new and old) == 1
