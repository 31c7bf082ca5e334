"""Tells an instruction from a statement, and both from a title or a pointer, which contradict nothing."""

import re
from enum import IntEnum

from governance.util.verbs import IMPERATIVES

_MODAL = re.compile(
    r"(?i)\b(?:always|never|must|should|shall|may(?! (?:be|exist|have))|prefer\w*|do not|avoid|(?:do|should|must|wo)n't"
    r"|we(?:'ll|'re| will| use| decided| chose| have)|banned|forbidden|prohibited|discouraged|allowed|permitted"
    r"|required|mandatory|needs?|needed|no circumstances|no place|belongs?"
    r"|(?:is|are) (?:fine|ok|okay|welcome|acceptable|optional|unnecessary)"
    r"|immer|nie|niemals|nicht|keine?|toujours|jamais|pas|siempre|nunca|sempre|não|всегда|никогда|не)\b"
    r"|[,:] use\b|^no\s|^only\s|\sonly(?:$|,)"
)
#: What may come before the verb: a condition, a place or a time, or a label such as "Tests:".
_LEAD_IN = re.compile(
    r"(?i)^(?:[^`:→]{0,40}[:→]\s|(?:if|when|whenever|unless|for|in|on|before|after)\b[^,:—]*[,:—]\s)+"
)
_ORDERING_LABEL = re.compile(r"(?i)(?:always|never|do not|don't|avoid|forbidden)\b")
_SAMPLE = re.compile(r"(?i)^(?:(?:in)?correct|bad|good|wrong|example|see|purpose|returns)\b[^:]{0,20}:|^\||^see\s")
#: What is merely absent today.
_ABSENCE = re.compile(r"(?i)there (?:is|are) (?:\w+ )?no (?!need|place|reason)")
#: A name from code that is then explained, as in a list of commands or files.
_GLOSS = re.compile(r"`[^`]+`(?::|$|\s*(?:->|→)| [-–—] | (?!is|was|has|stays|lives|goes|belongs)\w+s\b)")
#: How a project does something, which counts wherever in a record it is said.
_CONVENTION = re.compile(r"(?i)^(?:\S+ ){1,4}(?:uses|happens|(?:lives?|go|goes|stays?) in)\b")
#: What only leads in to a list.
_UNFINISHED = re.compile(r"\s(?:for|when|if|to|with):$")


class Mood(IntEnum):
    #: A title, an example, a reason or a pointer.
    REMARK = 0
    #: How things are, said in a record's first sentence. In a rule that is how they should be.
    STATEMENT = 1
    INSTRUCTION = 2


def mood_of(clause: str, *, leads: bool) -> Mood:
    """Return a clause's mood. `leads` says whether it opens its record."""
    if _SAMPLE.match(clause) or _ABSENCE.match(clause) or _UNFINISHED.search(clause):
        return Mood.REMARK
    if _ORDERING_LABEL.match(clause):
        return Mood.INSTRUCTION
    main = _LEAD_IN.sub("", clause.strip().lstrip("✅❌ "))
    first_word = main.partition(" ")[0]
    if _MODAL.search(main):
        return Mood.INSTRUCTION
    if _is_title(main) or _GLOSS.match(clause):
        return Mood.REMARK
    if first_word.lower() in IMPERATIVES:
        return Mood.INSTRUCTION
    return Mood.STATEMENT if leads or _CONVENTION.search(main) else Mood.REMARK


def _is_title(text: str) -> bool:
    """Return whether a text has several long words, all with a capital, and ends in no number."""
    words = re.findall(r"\b[A-Za-z]{4,}", text)
    return len(words) > 2 and not text[-1].isdigit() and all(word[0].isupper() for word in words)
