"""Tells an order from advice, and both from description, by the wording of a text and of its headings."""

import re
from functools import cache

from governance.importers import rule_languages as languages
from governance.importers.markdown import plain

_VERBS = (
    "add|annotate|apply|ask|assert|avoid|await|break|build|call|catch|check|choose|clean|co-?locate|commit|configure"
    "|confirm|convert|cover|create|declare|define|delete|describe|disable|document|edit|enable|enforce|ensure|escape"
    "|explain|export|extract|fail|fix|follow|format|generate|give|group|handle|implement|import|include|indent|infer"
    "|install|keep|leave|limit|lint|log|maintain|make|mark|match|mock|move|name|open|organi[sz]e|pass|pin|place|prefix"
    "|preserve|provide|push|put|raise|read|refactor|regenerate|reject|remember|remove|rename|replace|report|require"
    "|respect|return|reuse|review|run|saniti[sz]e|separate|set|sort|specify|split|start|stay|stop|store|test|throw"
    "|treat|update|use|validate|verify|wait|wrap|write"
)
_ORDER = rf"(?:please )?(?:always|never|do not|don't|no(?! longer| need)|(?:only )?(?:{_VERBS}))(?= [^-\u2013\u2014(])"
_LEAD_IN = r"(?:[^:.]{1,60}: )?(?:(?:when|if|before|after|for|in|on|while)\b[^,]*, )?"
_OPENING_ORDER = re.compile(_LEAD_IN + _ORDER)
_CLAUSE = r"(?:^|[:,(\u2013\u2014] ?| - |\b(?:and|but|please) )"
_PROHIBITION = re.compile(
    rf"{_CLAUSE}(?:never|do not|don't)(?! (?:have|need) to)(?= \S)"
    r"|\b(?:(?:must|shall|should|may) never|(?:must|shall) not|forbidden|prohibited|not (?:allowed|permitted))\b"
)
_OBLIGATION = re.compile(rf"{_CLAUSE}always |\b(?:must|shall|mandatory|required (?:for|on|in) (?:all|every|each))\b")
_HEDGE = re.compile(
    r"\b(?:prefer\w*|consider|try to|(?<!to )avoid|should(?:n't)?(?! never)|ideally|usually|generally|typically"
    r"|recommend\w*|optional\w*|favou?r|default to|feel free|aim (?:to|for)|sparingly"
    r"|(?:if|when|where|whenever|wherever|as) (?:possible|practical|appropriate|needed|necessary|available))\b"
)
#: What follows says why, or describes a thing. A hedge there does not soften the order.
_ASIDE = re.compile(r" (?:[\u2013\u2014]|that|which|because|since|so) ")
_ADVICE = re.compile(rf"[.;:] {_ORDER}|\b(?:always|never|do not|don't|instead of|rather than|needs? to|go(?:es)? in)\b")
_STRESS = (
    r"critical|mandatory|required|non-?negotiables?|(?:hard|strict|absolute|golden|iron) (?:rules?|constraints?)"
    r"|strictly enforced|invariants"
)
_STRESSED_LABEL = re.compile(rf"(?:{_STRESS}|important)(?: rules?| requirements?)?(?::| [-\u2013\u2014] )")
_STRESSED_HEADING = re.compile(
    rf"^(?:{_STRESS}|must|always)$|\((?:{_STRESS})\b|\b(?:{_STRESS}) (?:\w+ )?(?:rules?|constraints|before)\b"
    r"|\b(?:non-?negotiables?|(?:hard|strict|absolute|golden|iron) (?:rules?|constraints))\b"
)
_FORBIDDING_HEADING = re.compile(
    r"^(?:never|do not|don'?ts?|must not)(?: do(?: this| these)?)?$|^(?:forbidden|prohibited)\b|\bwhat not to do\b"
)
_RULE_HEADING = re.compile(
    r"\b(?:rules?|guidelines?|conventions?|style|standards?|practices|principles|polic(?:y|ies)|constraints"
    r"|instructions|preferences|gotchas|pitfalls|commands|must|always|never|do|don'?ts?|avoid)\b"
)
_DESCRIBING = re.compile(r"\b(?:overview|about|introduction|how it works|features|benefits|structure|architecture)\b")
_HISTORY = re.compile(
    r"\b(?:highlights|what'?s new|recent (?:changes|updates)|(?:version|release|change) history)\b"
    r"|\b(?:changelog|release notes)\b.*\d\.\d"
)
_SOFTENING = re.compile(r"\b(?:optional|tips|suggestions|recommend\w*|preferences|avoid|(?<!not )allowed)\b")
_HOW_TO = re.compile(
    r"(?:^|> )(?:(?:adding|creating) (?:an?|new)|how to|troubleshooting|getting started|quick ?start|installation"
    r"|common (?:issues|tasks|workflows|problems))\b"
)
_RECIPE = re.compile(
    r"(?:run|install|start|stop|build|check|generate|regenerate|format|lint|create|edit|open|set up)\b[^:.]*:(?: code)?"
)
_OCCASION = re.compile(r"\b(?:before|after|every|each|whenever|only)\b")
_ABOUT_THE_FILE = re.compile(
    r"(?:please )?(?:use|follow|read|apply) (?:th(?:is|ese) (?:rules?|file|guide(?:lines)?|instructions|document)"
    r"|the (?:following (?:rules|guidelines)|(?:rules|guidelines|instructions) below))\b[^.]*\.?"
)
_TURNING = re.compile(
    r"\b(?:never|not|nots|don'?ts?|avoid|forbidden|prohibited|bad|wrong|anti-?patterns?|when|if|unless|before|after)\b"
)
_MAX_LABEL_WORDS = 4


@cache
def _prose(text: str) -> str:
    """Return a text in lower case on one line, without markup, and with `code` in place of each span of code."""
    text = re.sub(r"(?s)(```|~~~).*?(?:\1|$)", " ", text)
    text = re.sub(r"`[^`]*`", "code", text)
    return re.sub(r"^(?:\[[ x]\]|[\W\d])+", "", plain(text).lower().replace("\u2019", "'"))


def _sentences(text: str) -> list[str]:
    """Return the sentences of a text as prose. Each item of a list inside it starts one."""
    text = re.sub(r"(?s)(```|~~~).*?(?:\1|$)", " ", text)
    items = [_prose(item) for item in re.split(r"\n\s*(?:[-*+]|\d+[.)]) ", text)]
    sentences = [each for item in items for each in re.split(r"(?<!e\.g)(?<!i\.e)[.;!](?: |$)|[。；！]", item)]
    return [sentence.strip() for sentence in sentences if sentence.strip()]


def _is_hedged(sentence: str) -> bool:
    if languages.is_foreign(sentence):
        return languages.HEDGE.occur_in(sentence)
    return bool(_HEDGE.search(_ASIDE.split(sentence)[0]))


def is_foreign(text: str) -> bool:
    return languages.is_foreign(_prose(text))


def forbids(text: str) -> bool:
    """Return whether any sentence of a text is a prohibition, softened or not."""
    foreign = is_foreign(text)
    return any(_forbids(sentence, foreign) for sentence in _sentences(text))


def _forbids(sentence: str, foreign: bool) -> bool:
    return bool(_PROHIBITION.search(sentence)) or (foreign and languages.PROHIBITION.occur_in(sentence))


def is_absolute(text: str) -> bool:
    """Return whether a text is labelled critical, or has a `never`, `always` or `must` that nothing softens."""
    if _STRESSED_LABEL.match(_prose(text)):
        return True
    foreign = is_foreign(text)
    for sentence in _sentences(text):
        obliges = _OBLIGATION.search(sentence) or (foreign and languages.OBLIGATION.occur_in(sentence))
        if (obliges or _forbids(sentence, foreign)) and not _is_hedged(sentence):
            return True
    return False


def is_order(text: str) -> bool:
    """Return whether a text opens with a command that nothing softens. A short label may stand before it."""
    sentences = _sentences(text)
    has_label = text.startswith("**") and bool(sentences) and len(sentences[0].split()) <= _MAX_LABEL_WORDS
    for sentence in sentences[: 2 if has_label else 1]:
        if _is_hedged(sentence):
            return False
        if _OPENING_ORDER.match(sentence) or (is_foreign(text) and languages.VERB.open(sentence)):
            return True
    return False


def instructs(text: str) -> bool:
    """Return whether a text orders, forbids or advises anything."""
    prose = _prose(text)
    if is_foreign(text) and languages.HEDGE.occur_in(prose):
        return True
    return is_order(text) or is_absolute(text) or any(each.search(prose) for each in (_HEDGE, _ADVICE))


def is_pointer(text: str) -> bool:
    """Return whether a text only says what a path or a command is for, or only names one."""
    return bool(re.fullmatch(r"code ?[:：\u2013\u2014-] .*|[^:：]{1,40}[:：](?: ?code[,.;]?)+", _prose(text)))


def is_about_the_file(text: str) -> bool:
    """Return whether a text only tells the reader to follow the rest, as `Follow these guidelines.` does."""
    return bool(_ABOUT_THE_FILE.fullmatch(_prose(text)))


def is_recipe(topic: str, text: str) -> bool:
    """Return whether a text shows how to do something that a task may never call for: `Start the server: ...`."""
    topic, prose = _prose(topic), _prose(text)
    if _HOW_TO.search(topic):
        return True
    return bool(_RECIPE.fullmatch(prose)) and not _OCCASION.search(f"{topic} {prose}")


def announces_rules(heading: str) -> bool:
    prose = _prose(heading)
    return bool(_RULE_HEADING.search(prose)) or languages.RULE_HEADING.occur_in(prose)


def announces_prohibitions(heading: str) -> bool:
    prose = _prose(heading).rstrip(":")
    return bool(_FORBIDDING_HEADING.search(prose)) or languages.FORBIDDING_HEADING.occur_in(prose)


def announces_binding_rules(heading: str) -> bool:
    """Return whether a heading says that what stands below it is mandatory, or forbidden."""
    prose = _prose(heading).rstrip(":")
    is_stressed = _STRESSED_HEADING.search(prose) or languages.BINDING_HEADING.occur_in(prose)
    return bool(is_stressed) or announces_prohibitions(heading)


def announces_description(heading: str) -> bool:
    describes = _DESCRIBING.search(_prose(heading)) or languages.DESCRIBING_HEADING.occur_in(_prose(heading))
    return bool(describes) and not announces_rules(heading)


def announces_history(topic: str) -> bool:
    """Return whether headings open release notes, or another list of what has changed."""
    return bool(_HISTORY.search(_prose(topic)))


def softens(topic: str) -> bool:
    return bool(_SOFTENING.search(_prose(topic)))


def turns_meaning(heading: str) -> bool:
    """Return whether a heading negates what stands below it, or sets a condition on it."""
    prose = _prose(heading)
    in_other_language = languages.FORBIDDING_HEADING.occur_in(prose) or languages.CONDITION_HEADING.occur_in(prose)
    return bool(_TURNING.search(prose)) or in_other_language
