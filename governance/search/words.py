"""Turns text into search terms: splits identifiers, drops stop words and stems the rest."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache, lru_cache

from governance.util.words import MARKS, composed

_URL = re.compile(r"\(https?://[^\s)]*\)|https?://\S+")
_ASCII_WORD = re.compile(r"[^\W_]+(?:'[a-z]{1,2}\b)?")
_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_CLAUSE_END = re.compile(r"[,;:.!?](?:\s|$)|\bbut\b")
# These two are compiled only for a text that needs them, since their ranges take milliseconds.
_WORD = rf"[^\W_](?:[^\W_]|[{MARKS}])*(?:['’][a-z]{{1,2}}\b)?"
#: A run of Thai, hiragana, katakana, Han or Hangul. Spaces do not separate their words, or their endings.
_UNSPACED = "([\u0e01-\u0e4e]+|[\u3041-\u309f]+|[\u30a1-\u30ff]+|[\u3005\u3400-\u9fff]+|[\uac00-\ud7af]+)"
FIRST_UNSPACED = "\u0e01"
_LAST_LATIN = "\u024f"

_FILLER = """a about above after again all also am an and any are aren as at be because been before being below
    between both but by can cannot could couldn did didn do does doesn doing don during each either else
    for from further had has have having he her here him his how i if in into is isn it its itself just
    let ll may me might more most much must my no nor not now of off on once onto only or other our ours
    out over own per re same shall she should shouldn so some such than that the their them then there
    these they this those through to too under until up upon us ve very via was we were what when where
    whether which while who whom whose why will with within without won would wouldn you your going
    instead rather simply really already still ever every"""
STOP_WORDS = frozenset(_FILLER.split())

# Common in any project's prose. In a small collection this stands in for the statistics that it lacks.
_EVERYDAY = """add allow always another app application approach available avoid back bad based best better build call
    case change check choose code come create current data decide decision default different directly easy end enough
    example exist feature file find first fix follow function get give go good handle help hold implement include keep
    know last less like long look lot make many mean move need never new next nothing number old one option part place
    plan please possible problem project propose provide put read remove require result return right run say see
    separate set several simple since single small solution something start store support sure switch system take
    task tell test thing think time today try turn two update use user value version want way well whole work write"""

#: Every word that has been stemmed so far. Starting the stemmer costs as much as stemming a hundred words.
_stem_of: dict[str, str] = {}


def words(text: str) -> list[str]:
    """Return a text's words in order, without English stop words. `parseDate` gives `parse`, `date` and the whole."""
    return [part for token in tokens(text) for part in parts_of(token)]


def tokens(text: str) -> list[str]:
    """Return all of a text's words as they are written, except those of URLs."""
    text = without_urls(text)
    if text.isascii():
        return _ASCII_WORD.findall(text)
    return re.findall(_WORD, composed(text))


def clauses(text: str) -> list[str]:
    """Split a text at punctuation and at `but`, which is as far as a negation reaches."""
    return _CLAUSE_END.split(text)


def without_urls(text: str) -> str:
    return _URL.sub(" ", text) if "://" in text else text


@lru_cache(maxsize=1 << 17)
def parts_of(token: str) -> tuple[str, ...]:
    """Return the parts of a word that are worth searching for, in lower case."""
    word = re.split("['’]", token)[0]
    if word.isascii():
        parts = _PART.findall(word)
        if len(parts) > 1:
            parts.append(word)
    elif max(word) < FIRST_UNSPACED:
        parts = [word]
    else:
        parts = _split_scripts(word)
    kept = []
    for part in map(str.casefold, parts):
        is_single_letter = len(part) == 1 and part.isascii()
        if not is_single_letter and part not in STOP_WORDS:
            kept.append(part)
    return tuple(kept)


def _split_scripts(word: str) -> list[str]:
    """Return the overlapping pairs in each run of unspaced script, and the text between the runs as it is."""
    parts = []
    for position, piece in enumerate(re.split(_UNSPACED, word)):
        is_run = position % 2
        if is_run:
            parts += [piece[start : start + 2] for start in range(max(1, len(piece) - 1))]
        elif piece:
            parts.append(piece)
    return parts


def stems(vocabulary: Iterable[str]) -> dict[str, str]:
    """Return each word's English stem, without accents. Words in other scripts stay whole."""
    listed = list(vocabulary)
    unknown = {word: word for word in listed if word not in _stem_of}
    latin = [word for word in unknown if word.isascii() or max(word) <= _LAST_LATIN]
    if latin:
        unknown |= _porter_stems(latin)
    _stem_of.update(unknown)
    return {word: _stem_of[word] for word in listed}


def _porter_stems(listed: list[str]) -> dict[str, str]:
    """Return the words' stems from SQLite's Porter stemmer, which costs no import."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE word USING fts5(text, content='', tokenize='porter unicode61')")
        db.execute("CREATE VIRTUAL TABLE stem USING fts5vocab(word, instance)")
        db.executemany("INSERT INTO word(rowid, text) VALUES (?, ?)", enumerate(listed))
        return {listed[row]: stem for stem, row in db.execute("SELECT term, doc FROM stem WHERE offset = 0")}


def terms(text: str) -> list[str]:
    """Return a text's distinct terms."""
    return list(dict.fromkeys(stems(words(text)).values()))


@cache
def everyday_terms() -> frozenset[str]:
    """Return the terms that are common in any project's prose."""
    return frozenset(stems(_EVERYDAY.split()).values())
