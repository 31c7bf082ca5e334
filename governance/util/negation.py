"""The English words with which advice rules something out."""

import re

_AGAINST = r"not|never|no|nor|cannot|dont|\w+n['’]t|avoid\w*|without|instead of|rather than|stop|skip\w*|forbid\w*"
NEGATION = re.compile(rf"\b(?:{_AGAINST})\b", re.IGNORECASE)


def has_negation(text: str) -> bool:
    return NEGATION.search(text) is not None
