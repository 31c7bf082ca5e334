"""Turns a directive's words into terms that are the same however it was worded."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from governance.search.languages import ENGLISH, terms_in
from governance.search.words import STOP_WORDS
from governance.util.verbs import IMPERATIVES

#: Words that give a directive its force or its grammar, and say nothing of its subject.
_EMPTY = re.compile(
    r"""(?ix)\b(?:
    (?:us|ensur|requir|liv|decid|utili[sz]|leverag|choos)(?:e|es|ed|ing)
    | (?:call|prefer|favou?r|need|allow|permit|depend|belong|happen|contain|keep|stick|reach|adopt|follow|stay|switch
        |run|get|go|feel|rely|apply|appear|bother|aim|want)(?:s|es|ed|ted|red|ing|ning)?
    | always|never|sure|free|fine|ok|okay|acceptable|directly|please|kept|chosen|exclusively|strictly|possible|plain
    | things?|ones?|(?:some|any|every)(?:one|where)|themselves|whenever|wherever|etc|able|immer
    | t?here|necessary|manually|yourself|itself|mandatory|welcome|enough|another|least|max|maximum|min|minimum
    )\b(?!-)"""
)
#: Each line's words count as its first.
_SYNONYMS = """
    add added create instantiate write written define declare make made put place introduce include
    annotation hint
    whole entire full
    limit bound restrict
    folder directory dir
    database db
    documentation doc document
    configuration config
    environment env
    repository repo
    application app
    parameter argument param arg
    error exception
    throw raise thrown
    delete erase
    store save persist hold held
    hardcode literal magic
    mock stub
    validate verify check
    brief short concise terse
    big large massive huge
    change modify edit alter touch
    send sent
    catch caught
    hide hidden
    show shown display
    return respond
    money price monetary
    password passwd
    email mail
    dependency deps library lib
    abbreviation abbreviate acronym
    beside next alongside
    image picture
    postgres postgresql
    javascript js
    typescript ts
    asynchronous async
    synchronous sync
    color colour
    behavior behaviour
    build built
"""
_PHRASES = {
    r"\bcheck(?:ed)?\b(.*?)\binto (?:git|version control|source control|the repo\w*)": r"commit \1",
    r"\b(?:in|into|to|under) (?:git|version control|source control)\b(?! \w)|\bcheck(?:ed)? in\b": ", commit",
    r"\bin(?:to)? the repo(?:sitory)?(?=,|$)": ", commit",
    r"\benv(?:ironment)? vars?\b": "environment variable",
    r"\bpull requests?\b": "PR",
    r"\bfall(?:s|ing)? back\b": "fallback",
    r"\block files?\b": "lockfile",
    r"\b(server|client)-side\b": r"\1",
    r"\bhard[- ]cod": "hardcod",
    r"\bend[- ]to[- ]end\b": "e2e",
    r"\bmake,? (?:sure|use of)\b|\b(?:pull|bring),? in\b|\bshow,? up\b|\bworry,? about\b|\bby default\b": "",
    r"\bkeep (.*) up[- ]to[- ]date\b": r"update \1",
}
#: A name from code is one term, since `Current.user` and `current_user` have the same parts.
_CODE_NAME = re.compile(r"\b(?:\w+(?:(?:[_.]|::?)\w+)+|[a-z]+[A-Z]\w*|(?<![\w-])[a-z]-[a-z]+|(?:[A-Z][a-z]+){2,})\b")
_CODE = re.compile(r"`([^`]+)`")
#: A keyword that is written without code marks, as in "the any type".
_NAMED_WORD = re.compile(r"\bthe (\w+) (?:type|keyword|operator|property|statement)\b")
_PATH_OR_FLAG = re.compile(r"(?:[\w.@-]+/)+[\w.@*-]*|(?<!\w)--\w[\w-]*")
_PROPER_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w*[a-z]\w*")
_PHRASE_END = re.compile(
    r"(?i),|:\s|\s(?=(?:in|into|inside|within|on|onto|at|by|for|from|to|with|through|via|as|before|after|during|when"
    r"|if|while|that|where|outside|across|between|under|per)\s|\w{4,}ly\b(?! \w))"
)
#: The term of all the verbs that bring something into being.
MAKING = "add"
#: Verbs that only say that a thing is put somewhere.
_PUTTING = frozenset([MAKING, "store"])
#: Words that narrow nothing, since every rule is about the project's code.
_VAGUE = re.compile(
    r"(?i)\b(?:(?:to|in|from) (?:the|this|our|your) (?:code(?:base)?|project)$"
    r"|in \S+ projects$|^(?:TypeScript|Python) (?=\w))"
)


@cache
def terms_of(text: str, language: str) -> frozenset[str]:
    """Return a text's names from code, and the stems of its other words with synonyms made one."""
    names = _code_names(text)
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text)
    synonyms = _synonyms()
    stems = terms_in(_EMPTY.sub(" ", text), language)
    return frozenset(synonyms.get(stem, stem) for stem in stems).union(name.casefold() for name in names)


def phrases_of(subject: str, language: str) -> list[frozenset[str]]:
    """Return the terms of each part of a subject: its verb, its object, and each phrase that narrows it."""
    phrases = []
    for part in _PHRASE_END.split(_VAGUE.sub("", subject)):
        verb, _, rest = part.strip().partition(" ")
        pieces = [verb, rest] if verb.lower() in IMPERATIVES else [part]
        phrases += [terms_of(piece, language) for piece in pieces]
    telling = [phrase - {MAKING} for phrase in phrases if not phrase <= _PUTTING]
    return telling if len(telling) > 1 else [each for each in phrases if each]


def lacks_a_phrase(phrases: Iterable[frozenset[str]], terms: frozenset[str]) -> bool:
    """Return whether some phrase that narrows a subject has none of the terms."""
    return any(phrase.isdisjoint(terms) for phrase in phrases if phrase != {MAKING})


def names_in(text: str, language: str) -> frozenset[str]:
    """Return the terms that are written as code or with a capital."""
    marked = [f"`{code}`" for code in _CODE.findall(text)] + _CODE_NAME.findall(text) + _PROPER_NAME.findall(text)
    return terms_of(" ".join(word for word in marked if word.lower() not in IMPERATIVES), language)


def word_pairs_in_code(text: str) -> frozenset[tuple[str, str]]:
    """Return each two words that follow one another in a text's commands, up to the first flag or placeholder."""
    commands = (re.split(r"\s[^a-zA-Z*]", code)[0].split() for code in _CODE.findall(text))
    return frozenset(pair for words in commands for pair in pairwise(words))


@cache
def reworded(text: str) -> str:
    """Return a text with one wording for what has several, such as "commit" for "check into git"."""
    for pattern, replacement in _PHRASES.items():
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _code_names(text: str) -> set[str]:
    """Return the paths, flags and compound names in a text, and the stop words that are written as code."""
    names = {word for word in _NAMED_WORD.findall(text) if word in STOP_WORDS}
    for code in _CODE.findall(text):
        names.update(_PATH_OR_FLAG.findall(code))
        word = code.strip(".()<>")
        if word.lower() in STOP_WORDS:
            names.add(word)
    return names.union(_CODE_NAME.findall(_CODE.sub(lambda code: _PATH_OR_FLAG.sub(" ", code[0]), text)))


@cache
def _synonyms() -> dict[str, str]:
    synonyms = {}
    for line in _SYNONYMS.strip().splitlines():
        (first,) = terms_in(line.split()[0], ENGLISH)
        synonyms.update(dict.fromkeys(terms_in(line, ENGLISH), first))
    return synonyms
