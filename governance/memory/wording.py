"""Turns slices and queries into the terms that they are matched by."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from governance.memory.slices import COMMAND, Slice
from governance.search.words import clauses, stems, words

# Words for asking and for chatting, which say nothing of the subject.
_FILLER_TEXT = """please thanks thank hi hello hey ok okay yes yeah sure tell show explain remind know find locate
    located look lives live handle handled handles handling happen happens implemented defined done kept code file
    files logic project repo repository codebase way need want like get got go ahead one thing things something figure
    src lib py js ts tsx jsx rs rb use used using make right correct proper usually normally actually work works"""
_FILLER = frozenset(_FILLER_TEXT.split())

_SYNONYMS = {
    "run": "execute executing executed invoke launch rerun",
    "test": "suite testsuite",
    "lint": "linter linters",
    "format": "formatter",
    "build": "compile compiling rebuild",
    "config": "configuration configure configured",
    "database": "db",
    "auth": "authentication authenticate authenticated",
    "docs": "documentation doc",
    "dependency": "deps",
    "calculate": "compute computed computes computation",
}
_CANONICAL = {word: usual for usual, others in _SYNONYMS.items() for word in others.split()}

# What a tool is for, since nobody asks for it by name.
_TOOLS = {
    "test": "pytest unittest tox nox jest vitest mocha rspec phpunit ctest nextest gotestsum playwright cypress bats",
    "lint": "ruff flake8 pylint eslint clippy rubocop golangci shellcheck biome vet",
    "format": "black prettier gofmt rustfmt fmt isort",
    "type check": "mypy pyright tsc typecheck",
    "build": "cmake ninja webpack",
    "docs": "sphinx mkdocs",
    "database migration": "alembic migrate flyway",
    "start dev server": "runserver uvicorn serve",
    "install dependency": "install",
}
_PURPOSE = {tool: purpose.split() for purpose, tools in _TOOLS.items() for tool in tools.split()}

_TWO_WORDS = re.compile(r"\b([^\W_]+)(?=[ _-]([^\W_]+))")
_NEGATION = re.compile(r"\b(?:not|never|avoid|dont|\w+n['’]t|instead of|rather than|over|without)\b", re.IGNORECASE)

Terms = frozenset[str]


class Wording(NamedTuple):
    #: Of its text, command and paths.
    own: Terms
    #: Of each thing that prompted it.
    prompts: list[Terms]


def terms_of(texts: Sequence[str]) -> list[Terms]:
    return [frozenset(terms) for terms in _in_order(texts)]


def neighbours(texts: Sequence[str]) -> list[set[Terms]]:
    """Return each text's pairs of terms that have only small words between them."""
    return [{frozenset(pair) for pair in pairwise(terms) if pair[0] != pair[1]} for terms in _in_order(texts)]


def compounds(text: str) -> set[Terms]:
    """Return the pairs of terms that have nothing between them, such as `connection pool`."""
    pairs = terms_of([f"{one} {other}" for one, other in _TWO_WORDS.findall(text)])
    return {pair for pair in pairs if len(pair) == 2}


def refused_in(text: str) -> str:
    """Return what follows `not`, `never` and the like in each clause."""
    refused = []
    for clause in clauses(text):
        _, *after_negations = _NEGATION.split(clause)
        refused.append(" ".join(after_negations))
    return " ".join(refused)


def _in_order(texts: Sequence[str]) -> list[list[str]]:
    listed = [[_CANONICAL.get(word, word) for word in words(text) if word not in _FILLER] for text in texts]
    vocabulary = {word for text in listed for word in text}
    stem = stems(vocabulary) if vocabulary else {}
    return [[stem[word] for word in text] for text in listed]


def wordings(slices: Sequence[Slice]) -> list[Wording]:
    texts = [[_own_text(slice), *slice.prompt.splitlines()] for slice in slices]
    terms = iter(terms_of([text for own in texts for text in own]))
    return [Wording(next(terms), [next(terms) for _ in own[1:]]) for own in texts]


def _own_text(slice: Slice) -> str:
    implied = []
    if slice.type == COMMAND:
        tools = re.findall(r"[a-z0-9]+", slice.command or slice.text)
        implied = ["run command", *(word for tool in tools for word in _PURPOSE.get(tool, ()))]
    return " ".join((slice.text, slice.command, *slice.paths, *implied))
