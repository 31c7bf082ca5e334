"""What a heading or a label in an instruction file says about the text below it."""

import re

from governance.importers import rule_languages as languages
from governance.importers.rule_wording import CROSSED_OUT, STRESS, prose_of
from governance.records.headings import TURNING_WORDS

_STRESSED = re.compile(
    rf"^(?:{STRESS})$|\b(?:must|always)(?: do| run)?$|\((?:{STRESS}|must|always follow|strict)\b"
    rf"|\b(?:{STRESS}) (?:\w+ )?(?:rules?|constraints|before)\b"
    r"|\b(?:non-?negotiables?|(?:hard|strict|absolute|golden|iron) (?:rules?|constraints))\b"
)
_FORBIDDING = re.compile(
    r"(?<!and )(?<!& )(?<!/)(?<!/ )\b(?:never|do not|don'?ts?|must not)(?: do(?: this| these)?| use)?$"
    r"|^(?:forbidden|prohibited|banned|not allowed)\b|\bnot to do\b"
)
#: The word must be what the heading is about: `Naming rules` or `Rules for tests`, but not `Rule metadata`.
_RULES = re.compile(
    r"\b(?:rules?|guidelines?|conventions?|style(?: guide)?|standards?|practices|principles?|polic(?:y|ies)|constraints"
    r"|instructions|preferences|gotchas|pitfalls|guardrails|boundaries|naming|checklist|definition of done"
    r"|anti-?patterns?|mistakes)(?:$|\W*[:(&,/\d\u2013\u2014]| (?:for|and|of|on|in|to|when|-) )"
    r"|\b(?:must|always|never|do|dos|don'?ts?|avoid)\b"
)
_INDEX = re.compile(r"\b(?:related|glossary|index|see also|references|resources|links|contents|metadata)\b")
_DESCRIBING = re.compile(
    r"\b(?:overview|about|introduction|how (?:\w+ )+works?|features|benefits|structure|layout|architecture|stack"
    r"|parameters|options|limitations)\b"
)
_HISTORY = re.compile(
    r"\b(?:highlights|what'?s new|(?:recent|latest) (?:changes|updates|work|fixes)"
    r"|(?:version|release|change|revision) history)\b|\b(?:change ?log|release notes)\b.*\d[.-]\d"
)
_RELEASE = re.compile(r"(?i)\[?(?:v|version )?\d+\.\d+\.\d+\]?(?:\W+\d{4}-\d\d-\d\d\W*)?")
_PLANS = re.compile(
    r"(?:to-?dos?|roadmap|backlog|next steps|(?:future|planned|remaining|completed) \w+|(?:current|project) status"
    r"|progress)(?: list| \(.*\))?"
)
_SOFTENING = re.compile(
    r"\b(?:optional|tips|suggestions|recommend\w*|preferences|avoid|(?<!not )allowed|exceptions?$)\b|\((?:should|may)\)"
)
_HOW_TO = re.compile(
    r"(?:(?:adding|creating) (?:an?|new)|how to|troubleshooting|getting started|quick ?start|installation"
    r"|common (?:issues|tasks|workflows|problems))\b"
)
_TURNING = re.compile(TURNING_WORDS)


def _words(heading: str) -> str:
    return re.sub(r"[^\w)]+$", "", prose_of(heading))


def announces_rules(heading: str) -> bool:
    words = _words(heading)
    is_about_rules = _RULES.search(words) or languages.RULE_HEADING.occur_in(words)
    return bool(is_about_rules) and not _INDEX.search(words)


def announces_prohibitions(heading: str) -> bool:
    words = _words(heading)
    return bool(_FORBIDDING.search(words) or CROSSED_OUT.match(heading)) or languages.FORBIDDING_HEADING.occur_in(words)


def announces_binding_rules(heading: str) -> bool:
    """Return whether a heading says that what stands below it is mandatory, or forbidden."""
    words = _words(heading)
    is_stressed = _STRESSED.search(words) or languages.BINDING_HEADING.occur_in(words)
    return bool(is_stressed) or announces_prohibitions(heading)


def announces_description(heading: str) -> bool:
    words = _words(heading)
    describes = _DESCRIBING.search(words) or _INDEX.search(words) or languages.DESCRIBING_HEADING.occur_in(words)
    return bool(describes) and not announces_rules(heading)


def announces_progress(headings: list[str]) -> bool:
    """Return whether a trail of headings opens release notes, or another list of what was or will be done."""
    titles = [_words(heading) for heading in headings if not announces_rules(heading)]
    is_plan = any(_PLANS.fullmatch(title) or languages.PROGRESS_HEADING.occur_in(title) for title in titles)
    is_release = any(map(_RELEASE.fullmatch, headings))
    return is_plan or is_release or bool(_HISTORY.search(prose_of(" > ".join(headings))))


def announces_how_to(heading: str) -> bool:
    return bool(_HOW_TO.match(_words(heading)))


def softens(heading: str) -> bool:
    return bool(_SOFTENING.search(_words(heading)))


def turns_meaning(heading: str) -> bool:
    """Return whether a heading negates what stands below it, or sets a condition on it."""
    words = _words(heading)
    is_condition = languages.CONDITION_HEADING.occur_in(words)
    return bool(_TURNING.search(words)) or is_condition or announces_prohibitions(heading)
