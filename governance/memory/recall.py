"""Finds the slices for a prompt: statements that apply, commands that are asked for or habitual, and similar work."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from governance.memory import index
from governance.memory.claims import Claim, claims_of
from governance.memory.slices import COMMAND, MAX_PROMPT_LENGTH, STATED, Slice, is_supported
from governance.memory.store import Store
from governance.memory.wording import distinctive, terms_of
from governance.search.documents import SearchHit, Shard
from governance.search.engine import LEXICAL, Engine
from governance.util.words import clipped

MAX_SLICES = 4
_MAX_CHARACTERS = 1000
_MAX_SLICE_LENGTH = 400
_MAX_QUERY_LENGTH = 2000
_CANDIDATES = 20
#: A statement is compared with this many of the newest, to see whether one reverses it.
_MAX_REVERSALS = 200
#: A statement whose meaning is this near to the prompt's applies without a word in common.
_MIN_COSINE = 0.45
_CLAUSE_BREAK = re.compile(r"(?<=[.!?;:,])\s+|\n+|\s+(?:and|then|but|before|after)\s+")
_ASKING_WORDS = "run execute launch rerun command"
_ASKS_FOR_COMMAND = re.compile(
    r"^(?:(?:please|now|ok|also|just|and|then|let's|(?:can|could) you|how (?:do|can|should) (?:I|we|you)|how to) )*"
    r"(?:(?:re-?)?run|execute|launch|make sure|(?:re)?build|compile|lint|format|type[ -]?check|check (?:the )?types"
    r"|test|seed|install|migrate|apply|(?:re)?generate)\b|\b(?:what|which)\b.*\bcommand\b|^how\b.*\brun\b",
    re.IGNORECASE,
)

# A habit is a command that at least this many, and this share, of the recent conversations ran.
_RECENT_CONVERSATIONS = 20
_MIN_HABIT_COUNT, _MIN_HABIT_SHARE = 3, 0.3
_MAX_HABITS = 3

# The vote of similar turns. The figures were fitted to real transcripts, as docs/benchmarks.md describes.
_NEIGHBOURS = 10
#: The weight of an imaginary voter for nothing, so that weak likenesses do not add up to a majority.
_ABSTENTION = 0.3
#: What recent use and a name that the prompt has add to a share of the vote.
_RECENCY_WEIGHT, _NAME_WEIGHT = 0.7, 0.35
#: A conversation counts half as recent after this many others.
_HALF_LIFE = 3
_MIN_VOTE = 0.62
#: How alike the prompts must be for a command, or for a file with one voter: by words alone, and with meaning.
_MIN_LEXICAL_LIKENESS, _MIN_HYBRID_LIKENESS = 0.2, 0.27
_MAX_VOTED = 3


class SliceMatch(NamedTuple):
    slice: Slice
    #: From 0 to 1. It orders the slices of one kind.
    score: float
    #: Whether it matches well enough to be injected.
    close: bool = False


class Recall:
    """Searches the slices of some workspaces, which are given as folders. The root's slices always count."""

    def __init__(self, store: Store, engine: Callable[[], Engine], workspaces: Collection[str] = ()) -> None:
        self._store, self._engine = store, engine
        self._workspaces = {"", *workspaces}
        self.mode = LEXICAL

    def for_briefing(
        self, queries: Sequence[str], root: str, most: int = MAX_SLICES, keep: Callable[[Slice], bool] = bool
    ) -> list[Slice]:
        """Return the close matches and then the habits, as far as the files support them and there is room."""
        close = [match.slice for query in queries for match in self.matches(query) if match.close]
        chosen: dict[str, Slice] = {}
        room = _MAX_CHARACTERS
        for slice in [*close, *self._habits()]:
            fits = slice.id not in chosen and len(chosen) < most and len(shown(slice)) <= room
            if fits and self.is_supported(slice, root) and keep(slice):
                chosen[slice.id] = slice
                room -= len(shown(slice))
        return list(chosen.values())

    def matches(self, query: str, limit: int = 0) -> list[SliceMatch]:
        """Return the slices that match a query, stale or not, with the close ones first. A limit widens the search."""
        query = query[:_MAX_QUERY_LENGTH]
        found = [*self._statements(query, limit), *self._asked_commands(query), *self._similar_work(query, limit)]
        if limit:
            commands = self._ranked_slices(index.command_shards(self._store), query, limit)
            found += [SliceMatch(slice, hit.score) for hit, slice in commands]
        close = [match for match in found if match.close]
        others = sorted((match for match in found if not match.close), key=lambda match: -match.score)
        distinct: dict[str, SliceMatch] = {}
        for match in [*close, *others]:
            distinct.setdefault(match.slice.id, match)
        return list(distinct.values())

    def is_supported(self, slice: Slice, root: str) -> bool:
        return is_supported(root, slice, self._store.conversation_count(slice) if slice.files else 0)

    def in_force(self, claim: Claim) -> Claim:
        """Return the latest statement that has replaced this one, or else this one."""
        for later in self._newest_claims:
            if later.reverses(claim):
                claim = later
        return claim

    @cached_property
    def _newest_claims(self) -> list[Claim]:
        newest = self._store.slices(STATED, _MAX_REVERSALS)
        return claims_of(sorted(newest, key=lambda slice: (slice.time, slice.source.line)))

    @cached_property
    def _recent(self) -> list[set[str]]:
        return self._store.recent_conversations(self._workspaces, _RECENT_CONVERSATIONS)

    def _rank(self, shards: Sequence[Shard], query: str, limit: int) -> list[SearchHit]:
        if not shards:
            return []
        ranking = self._engine().rank(shards, query, limit)
        self.mode = ranking.mode
        return [hit for hit in ranking.hits if hit.lexical or (hit.semantic or 0.0) >= _MIN_COSINE / 2]

    def _ranked_slices(self, shards: Sequence[Shard], query: str, limit: int) -> list[tuple[SearchHit, Slice]]:
        hits = self._rank(shards, query, max(limit, _CANDIDATES))
        slices = self._store.with_ids(hit.key for hit in hits)
        found = [(hit, slices[hit.key]) for hit in hits if hit.key in slices]
        return [(hit, slice) for hit, slice in found if slice.workspace in self._workspaces]

    def _statements(self, query: str, limit: int) -> Iterator[SliceMatch]:
        found = self._ranked_slices(index.statement_shards(self._store), query, limit)
        (asked,) = terms_of([query])
        for (hit, _), claim in zip(found, claims_of([slice for _, slice in found]), strict=True):
            close = claim.applies_to(asked) or (hit.semantic or 0.0) >= _MIN_COSINE
            yield SliceMatch(self.in_force(claim).slice, hit.score, close)

    def _asked_commands(self, query: str) -> Iterator[SliceMatch]:
        """Yield the best command for each clause that asks for one, mostly in that command's words."""
        clauses = [clause for clause in _CLAUSE_BREAK.split(query) if _ASKS_FOR_COMMAND.search(clause)]
        for clause in clauses[:MAX_SLICES]:
            found = self._ranked_slices(index.command_shards(self._store), clause, _CANDIDATES)
            asking, asked, *worded = terms_of([_ASKING_WORDS, clause, *(index.command_words(s) for _, s in found)])
            asked -= asking
            rivals = {}
            for (hit, slice), own in zip(found, worded, strict=True):
                if 2 * len(asked & own) > len(asked) and slice.command not in query:
                    rivals[len(asked & own), self._store.conversation_count(slice), hit.score] = slice
            if rivals:
                *_, score = best = max(rivals)
                yield SliceMatch(rivals[best], score, close=True)

    def _habits(self) -> list[Slice]:
        counts = Counter(id for ids in self._recent for id in sorted(ids))
        needed = max(_MIN_HABIT_COUNT, _MIN_HABIT_SHARE * len(self._recent))
        ids = [id for id, count in counts.most_common() if count >= needed]
        slices = self._store.with_ids(ids)
        return [slices[id] for id in ids if id in slices and slices[id].type == COMMAND][:_MAX_HABITS]

    def _similar_work(self, query: str, limit: int) -> Iterator[SliceMatch]:
        """Yield what the most similar earlier prompts led to. Each conversation has one vote, weighted by likeness."""
        opening = clipped(query, MAX_PROMPT_LENGTH)
        hits = self._rank(index.turn_shards(self._store), opening, max(limit, _NEIGHBOURS))
        turns = self._store.turns(int(hit.key) for hit in hits)
        voters: dict[str, float] = {}
        votes: defaultdict[str, dict[str, float]] = defaultdict(dict)
        slices = {}
        for hit in hits:
            turn = turns.get(int(hit.key))
            for slice in turn.slices if turn else ():
                if turn and slice.workspace in self._workspaces:
                    slices[slice.id] = slice
                    voters.setdefault(turn.conversation, hit.score)
                    votes[slice.id].setdefault(turn.conversation, hit.score)
        asked, *names = terms_of([opening, *map(_file_name, slices.values())])
        asked = distinctive(asked)
        floor = _MIN_LEXICAL_LIKENESS if self.mode == LEXICAL else _MIN_HYBRID_LIKENESS
        matches = []
        for (id, slice), name in zip(slices.items(), names, strict=True):
            score = sum(votes[id].values()) / (sum(voters.values()) + _ABSTENTION)
            score += _RECENCY_WEIGHT * self._recency(id) + _NAME_WEIGHT * len(name & asked) / max(len(name), 1)
            is_backed = (len(votes[id]) > 1 and slice.type != COMMAND) or max(votes[id].values()) >= floor
            # The agent need not be told of a file that the prompt names.
            is_named = slice.text in slice.paths and posixpath.basename(slice.text) in query
            matches.append(SliceMatch(slice, score, bool(asked) and is_backed and not is_named and score >= _MIN_VOTE))
        matches.sort(key=lambda match: (not match.close, -match.score, match.slice.id))
        for rank, match in enumerate(matches):
            yield SliceMatch(match.slice, min(match.score, 1.0), match.close and rank < _MAX_VOTED)

    def _recency(self, id: str) -> float:
        """Return the share of conversations that have seen a slice, with the newest counting most."""
        decay: float = 0.5 ** (1 / _HALF_LIFE)
        return (1 - decay) * sum(decay**age for age, ids in enumerate(self._recent) if id in ids)


def _file_name(slice: Slice) -> str:
    """Return the name of a slice's file, without its folder and extension."""
    return posixpath.splitext(posixpath.basename(slice.paths[0]))[0] if slice.paths else ""


def shown(slice: Slice) -> str:
    """Return a slice's text as it is injected: one line, so that it cannot pass for another part of a briefing."""
    text = " ⏎ ".join(filter(None, map(str.strip, slice.text.splitlines())))
    if slice.text in slice.paths:
        text = f"Similar work used {text}"
    return text if len(text) <= _MAX_SLICE_LENGTH else f"{text[: _MAX_SLICE_LENGTH - 1]}…"
