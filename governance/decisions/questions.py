"""Compares the wording of two questions: whether one restates the other, or only shares its frame."""

import re
from functools import cached_property

from governance.search.languages import CHINESE, ENGLISH, UNSPACED, terms_in
from governance.search.words import tokens

#: Words that a question can gain or lose and still be the same question.
_LIGHT = """use go goes get handle manage need want allow able best way currently actually choose pick
    nutzen verwenden benutzen utiliser utilise utilisons usar usamos utilizar usare usiamo gebruiken
    использовать используем должен должны"""
_LIGHT_CHARACTERS = "要需应会能什呢吗采"
#: Words for keeping something, which mean the same.
_KEEPING = "store keep kept live put save"

_WHERE = "where wo wohin où dónde onde dove waar gdzie где куда どこ 어디 哪里 哪儿"
#: Words that make another question, though search drops them. Those of one line mean the same.
_CONTRASTS = (
    _WHERE,
    "when wann quand cuándo quando wanneer kiedy когда いつ 언제 时候 何时",
    "who whom wer qui quién quem chi kto кто 誰 누가 谁",
    "why warum pourquoi perché waarom dlaczego почему なぜ 왜 为什么",
    "before vor avant antes",
    "after nach après después",
    "not never without nicht ohne pas sans sin не без",
    "above over",
    "below under",
    "from",
    "off",
    "out",
)
#: Numbers, the signs of `C++` and `C#`, and a capital that names something, as in `plan B`.
_SYMBOLS = re.compile(r"\d+|(?<=\w)(?:\+\+|#)|(?<=\s)[B-HJ-Z]\b")
_MIN_STEM, _MAX_ENDING = 5, 3


class Question:
    def __init__(self, text: str, language: str) -> None:
        self._text = text
        self._language = language
        #: All of its words in order, the small ones too. In an unspaced script they are its characters.
        self._words = [token.casefold() for token in tokens(text)]
        if language in UNSPACED:
            self._words = re.findall(r"[a-z0-9]+|.", "".join(self._words))
        self._frame = frozenset(self._words)

    def shares_frame(self, other: "Question") -> bool:
        """Return whether two questions have at least half of their words in common, counting the small ones."""
        return 4 * len(self._frame & other._frame) >= len(self._frame) + len(other._frame)

    def restates(self, other: "Question") -> bool:
        """Return whether two questions differ only in their grammar, and in words that carry no meaning."""
        if self._frame.isdisjoint(other._frame) and self._terms.isdisjoint(other._terms):
            return False
        if self._words != other._words and not self._has_terms_of(other):
            return False
        return self._contrasts == other._contrasts and not self._swaps_roles(other)

    def _has_terms_of(self, other: "Question") -> bool:
        own, others = self._terms, other._terms
        keeping = self._stems(_KEEPING)
        if (own & keeping and others & keeping) or _WHERE in self._contrasts:
            own, others = own - keeping, others - keeping
        if self._language == ENGLISH or self._language in UNSPACED:
            return bool(own) and own == others
        # Other stemmers leave participles apart from their verbs: `gespeichert` and `speichern`.
        return bool(own) and _all_resemble(own, others) and _all_resemble(others, own)

    def _swaps_roles(self, other: "Question") -> bool:
        """Return whether two words have changed places across others, as in `A calls B` and `B calls A`."""
        if sorted(self._words) != sorted(other._words):
            return False
        moved = [at for at, word in enumerate(self._words) if word != other._words[at]]
        if len(moved) != 2:
            return False
        between = self._words[moved[0] + 1 : moved[1]]
        return between not in ([], ["or"], ["and"], ["vs"])

    @cached_property
    def _terms(self) -> frozenset[str]:
        if self._language == CHINESE:
            characters = " ".join(word for word in self._words if word not in _LIGHT_CHARACTERS)
            return self._stems(characters)
        return self._stems(self._text) - self._stems(_LIGHT)

    @cached_property
    def _contrasts(self) -> set[str]:
        """What sets a question apart beyond its terms: `when` against `how`, `before` against `after`, a digit."""
        found = set(_SYMBOLS.findall(self._text))
        for group in _CONTRASTS:
            for word in group.split():
                if word in self._frame or (self._language in UNSPACED and not word.isascii() and word in self._text):
                    found.add(group)
        return found

    def _stems(self, text: str) -> frozenset[str]:
        return terms_in(text, self._language)


def _all_resemble(terms: frozenset[str], others: frozenset[str]) -> bool:
    """Return whether each of the terms is among the others, or differs from one by a short prefix or ending."""

    def resembles(one: str, other: str) -> bool:
        shorter, longer = sorted((one, other), key=len)
        ending = len(longer.removeprefix("ge")) - len(shorter)
        return len(shorter) >= _MIN_STEM and ending <= _MAX_ENDING and longer.startswith((shorter, f"ge{shorter}"))

    return all(any(resembles(term, other) for other in others) for term in terms - others)
