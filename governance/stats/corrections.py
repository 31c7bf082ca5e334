"""The corrections log: when each was made, which came back, and what they are about."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from governance.records.model import Lesson, Rule
from governance.records.records import Records
from governance.search.words import everyday_terms, stems, words
from governance.util.dates import iso_date

Logged = Rule | Lesson

_MAX_WORDS = 10
_MAX_CANDIDATES = 8


class CorrectionEntry(NamedTuple):
    kind: str
    id: str
    text: str
    repeats: int


class Alike(NamedTuple):
    a: CorrectionEntry
    b: CorrectionEntry
    #: Whether `gov lesson add` would take one for a repeat of the other.
    same: bool


class Word(NamedTuple):
    word: str
    entries: int


class Corrections(NamedTuple):
    total: int
    repeats: int
    #: Those of the total that are recorded on rules, and those that belong to no month.
    on_rules: int
    undated: int
    #: The most repeated first.
    repeated: Sequence[CorrectionEntry]
    near_identical: Sequence[Alike]
    words: Sequence[Word]


def logged(records: Records) -> list[Logged]:
    """Return the lessons, and the rules that were promoted from lessons, which keep their dates."""
    return [*(rule for rule in records.rules if rule.text("date") or rule.texts("repeats")), *records.lessons]


def days(log: Sequence[Logged]) -> list[str]:
    """Return the day of each correction that has one, in order."""
    return sorted(filter(None, (iso_date(day) for record in log for day in _occasions(record))))


def _occasions(record: Logged) -> list[str]:
    first = [record.text("date")] if record.text("date") or isinstance(record, Lesson) else []
    return [*first, *record.texts("repeats")]


def entry(record: Logged) -> CorrectionEntry:
    return CorrectionEntry(record.kind, record.full_id, record.text("text"), len(record.texts("repeats")))


def corrections(log: Sequence[Logged], alike: Sequence[Alike]) -> Corrections:
    total = sum(len(_occasions(record)) for record in log)
    repeated = sorted((each for each in map(entry, log) if each.repeats), key=lambda each: (-each.repeats, each.id))
    return Corrections(
        total=total,
        repeats=sum(each.repeats for each in repeated),
        on_rules=sum(len(_occasions(record)) for record in log if isinstance(record, Rule)),
        undated=total - len(days(log)),
        repeated=repeated,
        near_identical=sorted(alike, key=lambda pair: not pair.same),
        words=_commonest(log),
    )


def _commonest(log: Sequence[Logged]) -> list[Word]:
    """Return the commonest words. An entry counts once for a word, whichever forms of it the entry has."""
    texts = [words(" ".join(map(record.text, ("text", "mistake", "why")))) for record in log]
    forms = Counter(word for text in texts for word in text if not word.isdigit())
    stem = stems(forms)
    usual = {stem[word]: word for word, _ in reversed(forms.most_common())}
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update({stem[word] for word in text if word in stem})
    common = [Word(usual[term], count) for term, count in counts.items() if count > 1 and term not in everyday_terms()]
    return sorted(common, key=lambda each: (-each.entries, each.word))[:_MAX_WORDS]


def candidates(log: Sequence[Logged]) -> Iterator[tuple[Logged, list[Logged]]]:
    """Yield each entry with the earlier ones that share enough of its words to be worth comparing."""
    texts = [words(record.text("text")) for record in log]
    stem = stems({word for text in texts for word in text})
    holders: dict[str, list[int]] = defaultdict(list)
    for number, (record, text) in enumerate(zip(log, texts, strict=True)):
        terms = sorted({stem[word] for word in text})
        shared: Counter[int] = Counter()
        for term in terms:
            shared.update(holders[term])
            holders[term].append(number)
        near = [log[other] for other, count in shared.most_common(_MAX_CANDIDATES) if count * 2 >= len(terms)]
        if near:
            yield record, near
