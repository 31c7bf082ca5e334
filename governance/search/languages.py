"""Tells a text's natural language, and gives that language's words and stems.

English is built in, so that an English project never imports the libraries of stop words and stemmers to search.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache

from governance.search import words as english
from governance.util.words import without_accents

ENGLISH = "english"
CHINESE, JAPANESE, KOREAN, THAI = "chinese", "japanese", "korean", "thai"

#: The languages that are told by their stop words. The earlier wins a tie.
_SPACED = (
    "german", "french", "spanish", "portuguese", "italian", "dutch", "polish", "swedish", "danish", "norwegian",
    "czech", "finnish", "hungarian", "romanian", "catalan", "turkish", "russian", "ukrainian", "bulgarian", "greek",
    "hindi", "arabic", "indonesian", "vietnamese",
)  # fmt: skip
#: The languages that are told by their script. Japanese also writes Han, so it comes before Chinese.
_SCRIPTS = {JAPANESE: "[\u3041-\u30ff]", KOREAN: "[\uac00-\ud7af]", CHINESE: "[\u3400-\u9fff]", THAI: "[\u0e01-\u0e4e]"}
#: Snowball has no stemmer for these, so they take that of a close relative.
_STEMMED_AS = {"ukrainian": "russian", "bulgarian": "russian"}
UNSPACED = tuple(_SCRIPTS)
_UNSTEMMED = ("vietnamese", *UNSPACED)

_SAMPLE_CHARACTERS = 400
#: What it takes to call a text foreign. Terse English has the odd `CI`, `OS` or `vs`, which some list holds.
_MIN_STOP_WORDS, _MIN_STOP_SHARE = 2, 0.15
_MIN_SCRIPT_SHARE = 0.15
#: The verbs `hada` and `doeda` and their endings, which follow most Korean nouns of action.
_KOREAN_VERB = "(?<=..)[하합해했할한되됩돼됐될된].*|(?:습니다|습니까|니다|나요|까요|어요|아요)$"


def language_of(text: str, candidates: Collection[str] | None = None) -> str | None:
    """Return the language of a text, or None if it gives no sign.

    `candidates` are the languages that it is expected to be in. One stop word is then enough.
    """
    sample = text[:_SAMPLE_CHARACTERS]
    if language := _language_by_script(sample):
        return language
    found = {token.casefold() for token in english.tokens(sample)}
    english_count = len(found & english.STOP_WORDS)
    if candidates is None:
        needed = max(_MIN_STOP_WORDS, _MIN_STOP_SHARE * len(found))
        foreign = found & _foreign_stop_words()
        if len(foreign) < needed:
            return ENGLISH if english_count else None
        counts = {language: len(foreign & _stop_words(language)) for language in _SPACED}
    else:
        needed = 1
        counts = {language: len(found & _stop_words(language)) for language in _SPACED if language in candidates}
    best = max(counts, key=counts.__getitem__, default=None)
    if best and counts[best] >= needed and counts[best] > english_count:
        return best
    return ENGLISH if english_count else None


def languages_of(texts: Sequence[str]) -> list[str]:
    """Return the language of each of a collection's texts.

    A short text gives weak signs, and related languages share many stop words. So the language of most of the texts is
    preferred, wherever it explains a text about as well as another.
    """
    guesses = [language_of(text) for text in texts]
    votes = Counter(guess for guess in guesses if guess)
    usual = max(sorted(votes), key=votes.__getitem__, default=ENGLISH)
    if votes[usual] * 3 < len(texts):
        usual = ENGLISH
    languages = []
    for text, guess in zip(texts, guesses, strict=True):
        if guess is None or (guess != usual and language_of(text, [usual]) == usual):
            languages.append(usual)
        else:
            languages.append(guess)
    return languages


def words_in(text: str, language: str) -> list[str]:
    """Return a text's words in order, without the stop words of its language or of English."""
    if language == ENGLISH:
        return english.words(text)
    # An apostrophe here joins an article to the word that follows, as in `l'API`.
    tokens = english.tokens(re.sub("['’]", " ", text))
    if language == KOREAN:
        tokens = [_without_korean_ending(token) for token in tokens if token not in _stop_words(KOREAN)]
    parts = [part for token in tokens if token for part in english.parts_of(token)]
    return [part for part in parts if not _is_stop_word(part, language)]


def stems_in(vocabulary: Iterable[str], language: str) -> dict[str, str]:
    """Return each word's stem in a language, without accents."""
    if language == ENGLISH or language in _UNSTEMMED:
        return english.stems(vocabulary)
    import Stemmer

    listed = list(vocabulary)
    stemmed = Stemmer.Stemmer(_STEMMED_AS.get(language, language)).stemWords(listed)
    return {word: without_accents(stem) or word for word, stem in zip(listed, stemmed, strict=True)}


@lru_cache(maxsize=1 << 14)
def terms_in(text: str, language: str) -> frozenset[str]:
    """Return the stems of a short text's words."""
    return frozenset(stems_in(words_in(text, language), language).values())


def is_everyday(term: str, language: str) -> bool:
    """Return whether a term is common in any project's prose.

    In Chinese that is a pair with one stop character, since most such pairs straddle two words. In Japanese it is a
    pair of katakana, since one borrowed word gives several.
    """
    if language == CHINESE and not term.isascii():
        return not _stop_words(CHINESE).isdisjoint(term)
    if language == JAPANESE and "\u30a1" <= term[0] <= "\u30ff":
        return True
    return term in english.everyday_terms()


def _language_by_script(text: str) -> str | None:
    if text.isascii() or max(text) < english.FIRST_UNSPACED:
        return None
    counts = {language: len(re.findall(letters, text)) for language, letters in _SCRIPTS.items()}
    if sum(counts.values()) < _MIN_SCRIPT_SHARE * len(text):
        return None
    return next(language for language, count in counts.items() if count)


def _is_stop_word(word: str, language: str) -> bool:
    if language == CHINESE:
        return _stop_words(CHINESE).issuperset(word)
    if language == JAPANESE:
        # Hiragana spells particles and endings. Nouns and the stems of verbs are in the other scripts.
        return "\u3041" <= word[0] <= "\u309f"
    return word in _stop_words(language)


def _without_korean_ending(word: str) -> str:
    """Return a Korean word without the verb or the particle that is attached to it."""
    stem = re.sub(_KOREAN_VERB, "", word)
    if stem != word:
        return stem
    return re.sub("(?<=..)(?:에서|에는|으로|[은는이가을를에의로도와과만])$", "", word)


@cache
def _stop_words(language: str) -> frozenset[str]:
    if language == THAI:
        return frozenset()
    from stop_words import get_stop_words

    return frozenset(word.casefold() for word in get_stop_words(language))


@cache
def _foreign_stop_words() -> frozenset[str]:
    return frozenset().union(*map(_stop_words, _SPACED))
