"""Ranks slices for a query, and chooses those that are injected into a briefing.

A score depends on the query and the slice alone, so one threshold holds in a store of any size.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from governance.memory.slices import COMMAND, STATED, Freshness, Slice
from governance.memory.store import Store
from governance.memory.wording import Terms, Wording, compounds, neighbours, refused_in, terms_of, wordings
from governance.search.words import everyday_terms

THRESHOLD = 0.55
MAX_SLICES = 4
_MAX_CHARACTERS = 1000
_MAX_SLICE_LENGTH = 400
#: A slice must come this near to the best one for the same sentence.
_NEAR_BEST = 0.8

_EVERYDAY_WEIGHT = 0.4
#: Every query is taken to have a little that nothing matches.
_UNMATCHED_WEIGHT = 0.25
#: One everyday word in common proves nothing.
_MIN_EVIDENCE = 0.75
#: Everyday words alone lead only to a command, or to a slice of which they are this share.
_MIN_FOCUS = 0.35
_WHOLE_PROMPT_SHARE = 0.8
_TWO_WORDS_WEIGHT = 2.0
_MAX_SENTENCE_TERMS = 12
_MENTION_SCORE = 0.6
_MAX_QUERY_LENGTH = 2000
_MAX_PARTS = 12
_MAX_TERMS = 40
_CANDIDATES = 100
#: Beside another word, these name no subject.
_ACTIONS = "add fix make change update create get give run write remove new check set put try start keep always never"
_BREAK = re.compile(r"(?<=[.!?;:])\s+|\n+|,?\s+(?:and|then|but)\s+")


class SliceMatch(NamedTuple):
    slice: Slice
    #: From 0 to 1.
    score: float
    #: Which part of the query it answers best.
    part: int = 0


def recall(
    store: Store,
    query: str,
    root: str,
    workspaces: Collection[str] = (),
    *,
    keep: Callable[[Slice], bool] | None = None,
    most: int = MAX_SLICES,
) -> list[SliceMatch]:
    """Return the slices to inject, the best first. `workspaces` are folders; the root's slices always count."""
    freshness, room = Freshness(root), _MAX_CHARACTERS
    chosen: list[SliceMatch] = []
    best: dict[int, float] = {}
    for match in ranked(store, query, workspaces):
        if match.score < THRESHOLD or len(chosen) >= most:
            break
        size = len(shown(match.slice))
        if size > room or match.score < _NEAR_BEST * best.get(match.part, 0.0):
            continue
        if not freshness.changed(match.slice) and (keep is None or keep(match.slice)):
            chosen.append(match)
            best.setdefault(match.part, match.score)
            room -= size
    return chosen


def shown(slice: Slice) -> str:
    """Return a slice's text as it is injected: one line, so that it cannot pass for another part of a briefing."""
    text = " ⏎ ".join(filter(None, map(str.strip, slice.text.splitlines())))
    return text if len(text) <= _MAX_SLICE_LENGTH else f"{text[: _MAX_SLICE_LENGTH - 1]}…"


def ranked(store: Store, query: str, workspaces: Collection[str] = (), limit: int = 0) -> list[SliceMatch]:
    """Return the slices that share a term with the query, stale or not, the best first."""
    query = query[:_MAX_QUERY_LENGTH]
    pieces = _BREAK.split(query)
    half = _MAX_PARTS // 2
    whole, *parts = terms_of([query, *dict.fromkeys([*pieces[:half], *pieces[-half:]])])
    parts = list(dict.fromkeys(filter(None, (whole, *parts))))
    # A short sentence is the likeliest to be answered, so its terms are the last to be cut.
    wanted = list(dict.fromkeys(term for part in sorted(parts, key=len) for term in sorted(part)))[:_MAX_TERMS]
    slices = store.candidates({t: _weight([t]) for t in wanted}, sorted({"", *workspaces}), max(limit, _CANDIDATES))
    matches = []
    worded = wordings(slices)
    for slice, wording, subjects in zip(slices, worded, _subjects(query, whole, slices, worded), strict=True):
        scores = [_score(part, wording, slice.type, subjects) for part in parts]
        matches.append(SliceMatch(slice, round(max(scores), 3), scores.index(max(scores))))
    return sorted(matches, key=lambda match: (-match.score, -match.slice.time, match.slice.id))


def _subjects(query: str, asked: Terms, slices: Sequence[Slice], worded: Sequence[Wording]) -> Iterator[list[Terms]]:
    """Yield, for each slice, its subjects that the query names: a phrase of two words, or what the user refused."""
    everyday, actions, joined = everyday_terms(), terms_of([_ACTIONS])[0], compounds(query)
    near, *phrases = neighbours([query, *(f"{slice.text}\n{slice.prompt}" for slice in slices)])
    near = {
        pair for pair in near | joined if pair - everyday and not pair & actions and not any(map(str.isdigit, pair))
    }
    refusals = terms_of([refused_in(slice.text) if slice.type in STATED else "" for slice in slices])
    for wording, own, refused in zip(worded, phrases, refusals, strict=True):
        subjects = [pair for pair in near & own if pair <= wording.own or (pair in joined and pair & wording.own)]
        subjects += [pair for pair in near & joined if pair <= wording.own - everyday]
        yield [*subjects, refused] if refused - everyday and refused <= asked else subjects


def _score(asked: Terms, wording: Wording, type: str, subjects: Sequence[Terms]) -> float:
    """Return the share of the question that the slice covers."""
    own, best = asked & wording.own, 0.0
    focus = _weight(own) / (_weight(wording.own) or 1.0)
    for prompt in wording.prompts or [frozenset()]:
        # One word of a long prompt says little about what was learned on the way.
        prompt_share = _weight(asked & prompt) / (_weight(prompt) or 1.0)
        evidence = _weight(own) + _weight(asked & prompt - own) * min(1.0, 0.3 + prompt_share)
        score = evidence / (_weight(asked) + _UNMATCHED_WEIGHT)
        # A task says more than a question does, so it is enough that it names all that the slice was asked.
        if (
            prompt_share >= _WHOLE_PROMPT_SHARE
            and _weight(own & prompt) >= _TWO_WORDS_WEIGHT
            and len(asked) <= _MAX_SENTENCE_TERMS
        ):
            score = max(score, _MENTION_SCORE)
        is_vague = (
            asked & (own | prompt) <= everyday_terms() and type != COMMAND and max(focus, prompt_share) < _MIN_FOCUS
        )
        best = max(best, score / 2 if is_vague or evidence < _MIN_EVIDENCE else score)
    if len(asked) <= _MAX_SENTENCE_TERMS and any(subject <= asked for subject in subjects):
        best = max(best, _MENTION_SCORE)
    # Of two that answer, the one that says less besides is the better.
    return best * (0.95 + 0.05 * focus)


def _weight(terms: Iterable[str]) -> float:
    everyday = everyday_terms()
    return sum(_EVERYDAY_WEIGHT if term in everyday or term.isdigit() else 1.0 for term in terms)
