"""Finds the slices for a prompt: statements that apply, commands that are asked for or habitual, and similar work."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property

from governance.memory import index
from governance.memory.claims import Claim, claims_of
from governance.memory.similar_work import VOTERS, recency, vote
from governance.memory.slices import COMMAND, MAX_PROMPT_LENGTH, STATED, Slice, SliceMatch, is_supported
from governance.memory.store import Store
from governance.memory.wording import spelled_out, terms_of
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
#: A statement applies if it is this near to the prompt by its words, or by its meaning.
_MIN_LEXICAL, _MIN_COSINE = 0.16, 0.45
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
#: A file is in hand for this long after its last use.
_IN_HAND_SECONDS = 2 * 3600
#: A conversation starts with such files of its own branch, or else with one that has at least this `recency`.
_MAX_BRANCH_FILES, _MIN_RECENCY = 2, 0.3
#: Unrelated work is done on these. `HEAD` stands for no branch.
_COMMON_BRANCHES = ("", "HEAD", "main", "master", "trunk", "develop", "dev")


class Recall:
    """Searches the slices of some workspaces, which are given as folders. The root's slices always count."""

    def __init__(
        self, store: Store, engine: Callable[[], Engine], workspaces: Collection[str], *, only_newest: bool = False
    ) -> None:
        self._store, self._engine, self._only_newest = store, engine, only_newest
        self._workspaces = {"", *workspaces}
        self.mode = LEXICAL

    def for_start(self, root: str, branch: str, now: float, most: int) -> list[Slice]:
        """Return what a conversation gets before its first prompt: the files in hand, and the habits."""
        turns = sum(self._recent, Counter[str]())
        slices = self._store.with_ids(turns).values()
        files = [slice for slice in slices if slice.paths and now - slice.time < _IN_HAND_SECONDS]
        files.sort(key=lambda file: (-recency(file.id, self._recent), -turns[file.id], file.id))
        own = [file for file in files if file.branch == branch and branch not in _COMMON_BRANCHES]
        busy = [file for file in files if recency(file.id, self._recent) >= _MIN_RECENCY]
        in_hand = self._fitting(own, root, _MAX_BRANCH_FILES) or self._fitting(busy, root, 1)
        return self._fitting([*in_hand, *self._habits()], root, most)

    def for_prompt(self, queries: Sequence[str], root: str, most: int, keep: Callable[[Slice], bool]) -> list[Slice]:
        """Return the close matches that `keep` accepts, and then the habits."""
        close = [match.slice for query in queries for match in self.matches(query) if match.close]
        return self._fitting([*filter(keep, close), *self._habits()], root, most)

    def _fitting(self, slices: Sequence[Slice], root: str, most: int) -> list[Slice]:
        """Return the first of the slices, as far as the files support them and there is room."""
        chosen: dict[str, Slice] = {}
        room = _MAX_CHARACTERS
        for slice in slices:
            fits = slice.id not in chosen and len(chosen) < most and len(shown(slice)) <= room
            if fits and self.is_supported(slice, root):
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

    def reversed_ids(self) -> set[str]:
        """Return the IDs of those of the newest statements that a later one has replaced."""
        return {claim.slice.id for claim in self._newest_claims if self._in_force(claim) is not claim}

    def _in_force(self, claim: Claim) -> Claim:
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
    def _recent(self) -> list[Counter[str]]:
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
        query = spelled_out(query)
        found = self._ranked_slices(index.statement_shards(self._store, only_newest=self._only_newest), query, limit)
        (asked,) = terms_of([query])
        for (hit, _), claim in zip(found, claims_of([slice for _, slice in found]), strict=True):
            close = claim.applies_to(asked) or hit.lexical >= _MIN_LEXICAL or (hit.semantic or 0.0) >= _MIN_COSINE
            yield SliceMatch(self._in_force(claim).slice, hit.score, close)

    def _asked_commands(self, query: str) -> Iterator[SliceMatch]:
        """Yield the best command for each clause that asks for one, mostly in that command's words."""
        clauses = [clause for clause in _CLAUSE_BREAK.split(query) if _ASKS_FOR_COMMAND.search(clause)]
        for clause in clauses[:MAX_SLICES]:
            found = self._ranked_slices(index.command_shards(self._store), clause, _CANDIDATES)
            texts = [index.command_words(slice) for _, slice in found]
            asking, asked, *worded = terms_of([_ASKING_WORDS, clause, *texts])
            asked -= asking
            rivals = {}
            for (hit, slice), own in zip(found, worded, strict=True):
                if 2 * len(asked & own) > len(asked) and slice.command not in query:
                    conversations = self._store.conversation_count(slice)
                    rivals[len(asked & own), bool(slice.workspace), conversations, hit.score] = slice
            if rivals:
                *_, score = best = max(rivals)
                yield SliceMatch(rivals[best], score, close=True)

    def _habits(self) -> list[Slice]:
        counts = Counter(id for ids in self._recent for id in sorted(ids))
        needed = max(_MIN_HABIT_COUNT, _MIN_HABIT_SHARE * len(self._recent))
        ids = [id for id, count in counts.most_common() if count >= needed]
        slices = self._store.with_ids(ids)
        return [slices[id] for id in ids if id in slices and slices[id].type == COMMAND][:_MAX_HABITS]

    def _similar_work(self, query: str, limit: int) -> list[SliceMatch]:
        opening = clipped(query, MAX_PROMPT_LENGTH)
        hits = self._rank(index.turn_shards(self._store), opening, max(limit, VOTERS))
        turns = self._store.turns((int(hit.key) for hit in hits), self._workspaces)
        voters = [(turns[int(hit.key)], hit.score) for hit in hits if int(hit.key) in turns]
        return vote(opening, voters, self._recent, by_meaning=self.mode != LEXICAL)


def shown(slice: Slice) -> str:
    """Return a slice's text as it is injected: one line, so that it cannot pass for another part of a briefing."""
    text = " ⏎ ".join(filter(None, map(str.strip, slice.text.splitlines())))
    if slice.text in slice.paths:
        text = f"Earlier work used {text}"
    return text if len(text) <= _MAX_SLICE_LENGTH else f"{text[: _MAX_SLICE_LENGTH - 1]}…"
