"""Tells an instruction from a title, a description or a pointer, which contradict nothing."""

import re

from governance.util.verbs import IMPERATIVES

_MODAL = re.compile(
    r"(?i)\b(?:always|must|should|shall|prefer\w*|we use|do not|don't|avoid|banned|forbidden|prohibited|allowed"
    r"|required|needed|need no|no need|fine to|belongs?|immer|nie|niemals|nicht|keine?|toujours|jamais|pas"
    r"|siempre|nunca|sempre|não|всегда|никогда|не)\b|(?:^|[,:] )(?:never|use)\b|^no (?:\S+ ?){1,3}(?:$|outside|in\b)"
)
#: What may come before the verb: a condition, a place or a time, or a label such as "Tests:".
_LEAD_IN = re.compile(r"(?i)^(?:[^`:]{0,30}:\s|(?:if|when|unless|for|in|on|before|after)\b[^,:]*[,:]\s)+")
_ORDERING_LABEL = re.compile(r"(?i)(?:always|never|do not|don't|avoid)\b")
_NO_INSTRUCTION = re.compile(r"(?i)^(?:(?:in)?correct|bad|good|wrong|example)\b[^:]{0,20}:")


def instructs(clause: str) -> bool:
    """Return whether a clause tells the reader what to do."""
    if _NO_INSTRUCTION.match(clause):
        return False
    if _ORDERING_LABEL.match(clause):
        return True
    main = _LEAD_IN.sub("", clause.strip().lstrip("✅❌ "))
    first_word, _, rest = main.removeprefix("Only ").partition(" ")
    is_title = bool(rest) and main.istitle()
    return bool(_MODAL.search(main)) or (first_word.lower() in IMPERATIVES and not is_title)
