"""Lets the most similar earlier prompts vote for the files and commands that they led to.

The figures were fitted to real transcripts, as docs/benchmarks.md describes.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from governance.memory.slices import COMMAND, Slice, SliceMatch
from governance.memory.store import Turn
from governance.memory.wording import Terms, distinctive, terms_of

VOTERS = 10
#: The weight of an imaginary voter for nothing, so that weak likenesses do not add up to a majority.
_ABSTENTION = 0.3
#: What recent use, and a file's name in the prompt, add to a share of the vote.
_RECENCY_WEIGHT, _NAME_WEIGHT = 0.7, 0.35
#: A conversation counts half as recent after three others.
_DECAY: float = 0.5 ** (1 / 3)
_MIN_SCORE = 0.62
#: How alike the prompts must be for a command, or for a file with one voter: by words alone, and with meaning.
_MIN_LEXICAL_LIKENESS, _MIN_HYBRID_LIKENESS = 0.2, 0.27
#: Below this, prompts share no more than a stray word, however many of them vote.
_MIN_LIKENESS = 0.05
_MAX_CLOSE = 3
#: A turn that led to no more files than this was about them.
_MAX_FOCUSED_FILES = 2
_ASKS_WHERE = re.compile(
    r"(?:where|which file|what \w+s the|find|locate|how (?:do|does|is|are) (?!I |you )\w+)\b"
    r"|.{0,60}\b(?:find|show me) where\b",
    re.IGNORECASE,
)


def vote(
    prompt: str, voters: Sequence[tuple[Turn, float]], recent: Sequence[Counter[str]], *, by_meaning: bool
) -> list[SliceMatch]:
    """Return what the turns led to, the best first. They come with their likeness to the prompt, the most alike first.

    Each conversation has one vote. `recent` has the slices' IDs for each of the newest conversations.
    """
    weights: dict[str, float] = {}
    votes: defaultdict[str, dict[str, float]] = defaultdict(dict)
    slices = {}
    for turn, likeness in voters:
        weights.setdefault(turn.conversation, likeness)
        for slice in turn.slices:
            slices[slice.id] = slice
            votes[slice.id].setdefault(turn.conversation, likeness)
    if not slices:
        return []
    asked, *names = terms_of([prompt, *map(_file_name, slices.values())])
    asked = distinctive(asked)
    answers = _answers(asked, voters[0][0])
    min_likeness = _MIN_HYBRID_LIKENESS if by_meaning else _MIN_LEXICAL_LIKENESS
    matches = []
    for (id, slice), name in zip(slices.items(), names, strict=True):
        share = sum(votes[id].values()) / (sum(weights.values()) + _ABSTENTION)
        score = share + _RECENCY_WEIGHT * recency(id, recent) + _NAME_WEIGHT * len(name & asked) / max(len(name), 1)
        is_seconded = len(votes[id]) > 1 and slice.type != COMMAND
        is_backed = max(votes[id].values()) >= (_MIN_LIKENESS if is_seconded else min_likeness)
        wins = bool(asked) and is_backed and score >= _MIN_SCORE
        # The agent need not be told of a file that the prompt names.
        is_named = slice.text in slice.paths and posixpath.basename(slice.text) in prompt
        matches.append(SliceMatch(slice, score, close=(wins or id in answers) and not is_named))
    matches.sort(key=lambda match: (not match.close, -match.score, match.slice.id))
    return [
        SliceMatch(slice, min(score, 1.0), close and rank < _MAX_CLOSE)
        for rank, (slice, score, close) in enumerate(matches)
    ]


def recency(id: str, recent: Sequence[Counter[str]]) -> float:
    """Return the share of the newest conversations that used a slice, with the newer ones weighing more."""
    return (1 - _DECAY) * sum(_DECAY**age for age, ids in enumerate(recent) if id in ids)


def _answers(asked: Terms, turn: Turn) -> set[str]:
    """Return the IDs of a turn's files if it asked where the same thing is, or how it works."""
    files = [slice for slice in turn.slices if slice.paths]
    if len(files) > _MAX_FOCUSED_FILES or not _ASKS_WHERE.match(turn.prompt):
        return set()
    about, *names = terms_of([" ".join([turn.prompt, *(slice.text for slice in files)]), *map(_file_name, files)])
    shared = asked & about
    has_name = any(name & asked for name in names)
    is_same_subject = len(shared) >= min(2, len(asked)) or (has_name and 2 * len(shared) >= len(asked))
    return {slice.id for slice in files} if shared and is_same_subject else set()


def _file_name(slice: Slice) -> str:
    """Return the name of a slice's file, without its folder and extension."""
    return posixpath.splitext(posixpath.basename(slice.paths[0]))[0] if slice.paths else ""
