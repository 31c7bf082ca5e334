"""Tells an order from advice, and both from description, by English wording."""

import re

from governance.importers.markdown import plain

_VERBS = (
    "add|annotate|apply|ask|assert|avoid|await|break|build|call|catch|check|choose|clean|co-?locate|commit|configure"
    "|confirm|convert|cover|create|declare|define|delete|describe|disable|document|edit|enable|enforce|ensure|escape"
    "|explain|export|extract|fail|fix|follow|format|generate|give|group|handle|implement|import|include|indent|infer"
    "|install|keep|leave|limit|lint|log|maintain|make|mark|mock|move|name|open|organi[sz]e|pass|pin|place|prefix"
    "|preserve|provide|push|put|raise|read|refactor|regenerate|reject|remember|remove|rename|replace|report|require"
    "|respect|return|reuse|review|run|saniti[sz]e|separate|set|sort|specify|split|start|stay|stop|store|test|throw"
    "|treat|update|use|validate|verify|wait|wrap|write"
)
_ORDER = rf"(?:please )?(?:always|never|do not|don't|no(?! longer| need)|(?:only )?(?:{_VERBS}))(?= [^-\u2013\u2014(])"
_OPENING = rf"^(?:[^:.]{{1,60}}: )?(?:(?:when|if|before|after|for|in|on|while)\b[^,]*, )?{_ORDER}"
_IMPERATIVE = re.compile(rf"{_OPENING}|[.;!] (?:always|never|do not|don't) |\b(?:must|shall|forbidden|not allowed)\b")
_HEDGE = re.compile(
    r"\b(?:prefer\w*|consider|try to|avoid|should(?:n't)?|ideally|usually|generally|typically|recommend\w*|optional\w*"
    r"|favou?r|default to|feel free|aim (?:to|for)|sparingly"
    r"|(?:if|when|where|whenever|wherever|as) (?:possible|practical|appropriate|needed|necessary|available))\b"
)
_ADVICE = re.compile(rf"[.;:] {_ORDER}|\b(?:always|never|do not|don't|instead of|rather than|needs? to|go(?:es)? in)\b")
_RULE_HEADING = re.compile(
    r"\b(?:rules?|guidelines?|conventions?|style|standards?|practices|principles|polic(?:y|ies)|constraints"
    r"|instructions|preferences|gotchas|pitfalls|commands|must|always|never|do|don'?ts?|avoid)\b"
)
_DESCRIBING = re.compile(r"\b(?:overview|about|introduction|how it works|features|benefits|structure|architecture)\b")
_TURNING = re.compile(
    r"\b(?:never|not|nots|don'?ts?|avoid|forbidden|prohibited|bad|wrong|anti-?patterns?|when|if|unless|before|after)\b"
)


def _prose(text: str) -> str:
    text = re.sub(r"(?s)(```|~~~).*?(?:\1|$)", " ", text)
    text = re.sub(r"`[^`]*`", "code", text)
    return re.sub(r"^(?:\[[ x]\]|[\W\d])+", "", plain(text).lower().replace("\u2019", "'"))


def is_order(text: str) -> bool:
    """Return whether a text is a command or says `must`, and its first sentence does not soften it."""
    prose = _prose(text)
    return bool(_IMPERATIVE.search(prose)) and not _HEDGE.search(re.split(r"[.;] ", prose)[0])


def instructs(text: str) -> bool:
    prose = _prose(text)
    return any(pattern.search(prose) for pattern in (_IMPERATIVE, _HEDGE, _ADVICE))


def is_foreign(text: str) -> bool:
    """Return whether a text is mostly in another script, where English wording tells nothing."""
    letters = [letter for letter in _prose(text) if letter.isalpha()]
    return sum(not letter.isascii() for letter in letters) * 2 > len(letters)


def announces_rules(heading: str) -> bool:
    return bool(_RULE_HEADING.search(_prose(heading)))


def announces_description(heading: str) -> bool:
    return bool(_DESCRIBING.search(_prose(heading))) and not announces_rules(heading)


def turns_meaning(heading: str) -> bool:
    """Return whether a heading negates what stands below it, or sets a condition on it."""
    return bool(_TURNING.search(_prose(heading)))
