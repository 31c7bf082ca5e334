"""Turns statements and prompts into terms, to tell what they are about and what they refuse."""

import re
from collections.abc import Iterable

from governance.search.words import clauses, everyday_terms, stems, words

# Words for asking and for chatting, which say nothing of the subject.
_FILLER_TEXT = """please thanks thank hi hello hey ok okay yes yeah yep sure tell show explain remind know ahead great
    continue proceed resume sounds cool nice done code file files project repo repository codebase way need want like
    get got go one thing things something use used using make right correct proper usually normally actually work"""
_FILLER = frozenset(_FILLER_TEXT.split())
_NEGATION = re.compile(
    r"\b(?:not|never|avoid|dont|\w+n['’]t|instead of|rather than|over|without|no longer|stop|away from|dropping"
    r"|ditch(?:ing)?|forget(?! to))\b",
    re.IGNORECASE,
)
_REPLACEMENT = re.compile(r"\b(?:(?:switch|mov|migrat)\w+ from|replac(?:ed|ing)) (.+?) (?:to|with|by) ", re.IGNORECASE)
#: Languages whose names search would drop, as a common word or as one letter.
_LANGUAGES = {"Go": "Golang", "C#": "Csharp", "C++": "Cplusplus", "C": "Clanguage"}
_LANGUAGE = re.compile(r"(?<=\w )(?:Go|C#|C\+\+|C)(?!\w)")

Terms = frozenset[str]


def spelled_out(text: str) -> str:
    """Return a text with a word that search keeps for each language's name."""
    return _LANGUAGE.sub(lambda name: _LANGUAGES[name[0]], text)


def terms_of(texts: Iterable[str]) -> list[Terms]:
    """Return each text's stems. One call for many texts is far cheaper than a call for each."""
    listed = [set(words(text)) - _FILLER for text in texts]
    stem = stems(set().union(*listed)) if any(listed) else {}
    return [frozenset(stem[word] for word in text) for text in listed]


def distinctive(terms: Terms) -> Terms:
    """Return the terms that are neither numbers, versions nor common in any project's prose."""
    return frozenset(term for term in terms - everyday_terms() if not term.removeprefix("v").isdigit())


def refused_in(text: str) -> str:
    """Return what follows `not`, `never` and the like in each clause, and what is said to be replaced."""
    negated = [part for clause in clauses(text) for part in _NEGATION.split(clause)[1:]]
    return " ".join([*negated, *_REPLACEMENT.findall(text)])
