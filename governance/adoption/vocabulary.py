"""The words that say what a handler is about: those of its surfaces' names, its symbol and its file."""

import re
from collections.abc import Iterable

from governance.adoption.handlers import Handler
from governance.code.surfaces.model import ACTION, COMMAND, PAGE, PROCEDURE
from governance.search.words import stems, words

_METHOD = re.compile(r"^[A-Z]+ (?=/)")
_PARAMETER = re.compile(r"\{[^}]*\}|<[^>]*>|\[+[^\]]*\]+|\([^)]*\)|[:$*]\w+|(?<=/)_\w+")
_PROGRAM_OR_NAMESPACE = re.compile(r"^\S+ |:")
_NOT_A_WORD = re.compile(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_VERSION_OR_NUMBER = re.compile(r"v?\d+")

# These say what is done to the subject, and never what the subject is.
_VERBS = "get post put patch delete destroy remove create new add edit update read list show retrieve one many set"
_NOT_IN_NAMES = frozenset(f"{_VERBS} api index manage py rake id json html".split())
# These say what kind of code it is. In a surface's name they are a subject, as in `/jobs`.
_KINDS_OF_CODE = """app src lib pkg internal main default init route routes router controller controllers ctrl handler
    handlers handle view views viewset endpoint endpoints resource command commands cmd run job management http rest
    web server backend frontend ui layout crud service java com org"""
_NOT_IN_CODE = _NOT_IN_NAMES | set(_KINDS_OF_CODE.split())
_NOT_IN_CODE_OF_KIND = {
    PAGE: _NOT_IN_CODE | {"page", "pages"},
    ACTION: _NOT_IN_CODE | {"action", "actions"},
    PROCEDURE: _NOT_IN_CODE | {"trpc", "routers", "procedure", "procedures"},
}

_NAME_WEIGHT, _FILE_WEIGHT, _SYMBOL_WEIGHT, _FOLDER_WEIGHT = 1.0, 0.8, 0.6, 0.5


def plain_words(text: str) -> list[str]:
    """Return the words of some names or paths. Unlike a search's words, they hold no compound."""
    return [word for word in words(_NOT_A_WORD.sub(" ", text)) if not _VERSION_OR_NUMBER.fullmatch(word)]


def literal_words(text: str) -> list[str]:
    """Return the words of a name or a path, without its method and its parameters."""
    return plain_words(_PARAMETER.sub(" ", _METHOD.sub("", text)))


class Vocabulary:
    """The stemmed words of some handlers."""

    def __init__(self, handlers: Iterable[Handler]) -> None:
        self._words = {handler: _weighted_words(handler) for handler in handlers}
        self._stem = stems({word for weighted in self._words.values() for word in weighted})

    def terms(self, handler: Handler) -> dict[str, float]:
        """Return a handler's terms, each with the weight of the most telling place where it stands."""
        terms: dict[str, float] = {}
        for word, weight in self._words[handler].items():
            term = self._stem[word]
            terms[term] = max(weight, terms.get(term, 0.0))
        return terms

    def spelling(self, term: str, handlers: Iterable[Handler]) -> str:
        """Return the word that the handlers mostly use for a term."""
        weights: dict[str, float] = {}
        for handler in handlers:
            for word, weight in self._words[handler].items():
                if self._stem[word] == term:
                    weights[word] = weights.get(word, 0.0) + weight
        return max(weights, key=weights.__getitem__)


def _weighted_words(handler: Handler) -> dict[str, float]:
    folder, _, file = handler.path.rpartition("/")
    name = "" if handler.name == handler.path else handler.name
    if handler.kind == COMMAND:
        name = _PROGRAM_OR_NAMESPACE.sub(" ", name)
    not_in_code = _NOT_IN_CODE_OF_KIND.get(handler.kind, _NOT_IN_CODE)
    fields = (
        (name, _NAME_WEIGHT, _NOT_IN_NAMES),
        (file.partition(".")[0], _FILE_WEIGHT, not_in_code),
        (handler.symbol, _SYMBOL_WEIGHT, not_in_code),
        (folder, _FOLDER_WEIGHT, not_in_code),
    )
    weighted: dict[str, float] = {}
    for text, weight, ignored in fields:
        for word in literal_words(text):
            if word not in ignored:
                weighted.setdefault(word, weight)
    return weighted
