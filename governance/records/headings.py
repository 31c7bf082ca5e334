"""The headings that an imported rule's text starts with, as in `Backend > Testing: Use pytest.`"""

import re

from governance.records.model import Record
from governance.util.words import slug

#: Words with which a heading negates what stands below it, or sets a condition on it.
TURNING_WORDS = (
    r"\b(?:never|not|nots|don'?ts?|avoid|forbidden|prohibited|bad|wrong|anti-?patterns?|when|if|unless|before|after)\b"
)
_ARTICLES = ("a", "an", "the")
#: How many of its first words tell whether an ID was made from a text.
_OPENING_WORDS = 2
_MAX_HEADINGS_LENGTH = 300


def split_heading(rule: Record) -> tuple[str, str]:
    """Return a rule's heading, which may be empty, and the rest of its text.

    Of a trail of headings, only the innermost is kept, with any that turns the rule's meaning.
    """
    text = rule.text("text")
    end = _end_of_headings(rule.id, text) if "source" in rule.data else None
    if end is None:
        return "", text
    headings = []
    for trail in text[:end].split(" / "):
        *outer, innermost = trail.split(" > ")
        turning = [title for title in outer if re.search(TURNING_WORDS, title.lower().replace("’", "'"))]
        headings.append(", ".join([*turning, innermost]))
    return " / ".join(dict.fromkeys(headings)), text[end + 1 :].removeprefix(" ")


def _end_of_headings(id: str, text: str) -> int | None:
    """Return the position of the colon after the headings.

    A heading and a rule may both hold a colon or a `>`. The importer named the rule after the words that follow the
    headings, or after the headings if a block follows them, so the ID tells the two apart.
    """
    first_line, has_more, _ = text.partition("\n")
    colons = [found.start() for found in re.finditer(r":(?: |$)", first_line[:_MAX_HEADINGS_LENGTH])]
    named = _opening(id)
    if _opening(text) == named:
        leads_block = has_more and first_line.endswith(":") and " > " in first_line and "`" not in first_line
        return len(first_line) - 1 if leads_block else None
    for colon in colons:
        if _opening(text[colon:]) == named:
            return colon
    return next((colon for colon in colons if " > " in text[:colon] and "`" not in text[:colon]), None)


def _opening(text: str) -> list[str]:
    return [word for word in slug(text[:100]).split("-") if word not in _ARTICLES][:_OPENING_WORDS]
