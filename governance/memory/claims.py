"""Works out what a statement is about, and whether a later one reverses it."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from governance.memory.slices import FACT, PREFERENCE, Slice
from governance.memory.wording import Terms, distinctive, refused_in, spelled_out, terms_of

#: Words that make a sentence a statement, and are no part of what it states.
_CUES = re.compile(
    r"\b(?:decided|decision|agreed|settled|chosen?|opted|picked|went|stick(?:ing)?|switch(?:ing|ed)?|standardi[sz]\w+"
    r"|prefer|goal|aim|always|never|remember|note|fyi|correction|wrong|forward|no longer|stop|avoid|changed? (?:of"
    r"|our|my) (?:plans?|minds?)|scratch|second thoughts?|revers\w+)\b(?: (?:to|on|with)\b)?|\bgo(?:ing)? with\b",
    re.IGNORECASE,
)
_CHANGE = re.compile(r"\b(?:actually|instead|switch\w*|mov\w+|now|after all|changed?|scratch|second thought)\b", re.I)
_CLAUSE = r"([^,;]+?)(?= (?:instead|rather|not|because|since|after all|from now)\b|[,;]|\W*$)"
#: The topic in "Postgres for the queue", and failing that in "keep sessions in Postgres".
_PURPOSE = re.compile(rf"\b(?:for|as (?:the|our)) {_CLAUSE}", re.IGNORECASE)
_PLACED = re.compile(r"([^,;:]+?) (?:in|on|to|as|at|with|is|are) ", re.IGNORECASE)
_NAME = re.compile(r"^([A-Z]\w+) [a-z]")
_SCOPE = re.compile(rf"\b(?:for|in|when|before|after) {_CLAUSE}", re.IGNORECASE)


class Claim(NamedTuple):
    slice: Slice
    terms: Terms
    refused: Terms
    #: The question that it settles. Two choices for one topic exclude each other.
    topic: Terms
    #: Where it applies, as in "snake_case in Python".
    scope: Terms
    #: What it is said of, as in "docstrings in Google style".
    head: Terms

    @property
    def wanted(self) -> Terms:
        return self.terms - self.refused

    def applies_to(self, asked: Terms) -> bool:
        """Return whether a prompt has half of its words, or names its topic, its scope or what it refuses."""
        parts = [self.terms, self.head] if self.slice.type == FACT else [self.terms]
        has_half = any(part and 2 * len(part & asked) >= len(part) for part in map(distinctive, parts))
        subjects = [*map(distinctive, (self.topic, self.head, self.refused)), _subject(self.scope)]
        return has_half or any(subject and subject <= asked for subject in subjects)

    def reverses(self, earlier: "Claim") -> bool:
        is_later = (self.slice.time, self.slice.source.line) > (earlier.slice.time, earlier.slice.source.line)
        if not is_later or self.terms.isdisjoint(earlier.terms) or self.slice.workspace != earlier.slice.workspace:
            return False
        if self._refuses(earlier) or earlier._refuses(self):
            return True
        choice, earlier_choice = self.wanted - earlier.terms, earlier.wanted - self.terms
        if len(choice) == len(earlier_choice) == 1 and all(map(str.isdigit, choice | earlier_choice)):
            return True
        if not choice or not earlier_choice:
            return False
        if _CHANGE.search(self.slice.text):
            scope = self.scope if self.scope == earlier.scope else frozenset()
            subjects = [distinctive(self.topic), distinctive(earlier.topic), _subject(scope)]
            return any(subject and subject <= self.terms & earlier.terms for subject in subjects)
        # Preferences about one thing add up, unless one word takes the place of another.
        may_add_up = self.slice.type == PREFERENCE and len(choice | earlier_choice) > 2
        return self.topic == earlier.topic and bool(distinctive(self.topic)) and not may_add_up

    def _refuses(self, other: "Claim") -> bool:
        """Return whether this refuses what the other wants, for the same purpose."""
        if self.refused.isdisjoint(other.terms):
            return False
        refused, wanted = distinctive(self.refused), distinctive(other.wanted)
        # With no topic of its own, a refusal holds for any purpose.
        leftover = wanted - self.terms - (frozenset() if self.topic else other.topic)
        same_purpose = not leftover or bool(distinctive(other.topic) & self.terms - refused)
        return bool(refused) and refused <= wanted and same_purpose


def claims_of(slices: Sequence[Slice]) -> list[Claim]:
    texts = []
    for slice in slices:
        text = spelled_out(slice.text)
        bare = _CUES.sub(" ", text)
        purpose, scope, head = (_found(pattern, bare) for pattern in (_PURPOSE, _SCOPE, _PLACED))
        topic = purpose or ("" if slice.type == PREFERENCE else head)
        # A name is the heart of a scope. In lower case it stays one word, so that `javascript` meets `JavaScript`.
        scope = _found(_NAME, scope) or scope
        texts += [bare, refused_in(text), topic, scope.lower(), head]
    terms = iter(terms_of(texts))
    return [Claim(slice, *islice(terms, 5)) for slice in slices]


def _subject(scope: Terms) -> Terms:
    """Return a scope's distinctive terms, or all of them if it has none, as in "for testing"."""
    return distinctive(scope) or scope


def _found(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return match[1] if match else ""
