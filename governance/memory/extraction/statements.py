"""Finds the decisions, preferences, goals, corrections and project facts that the user states, in English.

Most of what users say is about the work in hand. So a sentence needs both a wording that is meant to last, and no word
that points back into its conversation.
"""

import re
from collections.abc import Iterator, Sequence

from governance.memory.slices import CORRECTION, DECISION, FACT, GOAL, PREFERENCE
from governance.memory.wording import distinctive, terms_of
from governance.search.words import words

#: A message of more sentences is a document or a task's brief, whose orders end with the task.
_MAX_SENTENCES = 8
_MAX_LENGTH = 200
_ASIDES = (
    r"ok(?:ay)?|also|and|but|so|please|remember|note|important|btw|by the way|fyi|just so you know|yes|thanks"
    r"|actually|change of plans?|(?:in|for) this (?:project|repo\w*|codebase)"
)
_START = rf"^(?:(?:{_ASIDES})\b[,:!.]? )*"
_REBUKE = r"(?:no|nope|wrong|(?:no\W+)?that(?:'s| is) (?:wrong|incorrect|not right))\b"
#: A capital marks the name of a product or a language. What is said of one outlasts the task in hand.
_NAME = r"(?-i:[A-Z][\w.+#]+)"
_SETTING = rf"(?:port \d+|\d{{4,5}}\b|localhost:\d+|https?://|{_NAME} v?\d+(?:\.\d+)*\b)"
#: A verb in one of these forms reports something, as in "always fails".
_NO_ORDER = r"\w+(?:(?<!e)ed|[^\Wsui]s)\b"
_TURNABOUT = (
    r"(?:actually|change of plans?|scratch that|on second thoughts?|(?:we|I)(?:'ve)? changed (?:our|my) minds?)"
)
_CORRECTIONS = (
    rf"^{_REBUKE}[,.!:; —–-]+(?:please )?(?:don'?t|do not|never|always|use(?! an? )|stop|we (?:use|never|always))\b",
    rf"^{_REBUKE}[,.!:; —–-].*\b(?:must|always|never)\b",
    rf"^correction:|{_START}stop (?!asking)\w+ing\b",
)
_DECISIONS = (
    r"\b(?:we|I)(?:'ve| have)? (?:decided|agreed|settled on|chose|chosen|opted|reversed \w+ decision)\b|^decision:",
    r"\b(?:the|our|my) decision is\b|\bwe(?:'ll| will) use\b|\bwe(?:'ve| have)? (?:went with|switched)\b",
    r"\b(?:let's|we(?:'ll| will)) (?:go with|stick (?:with|to)|standardi[sz]e on|switch to)\b",
    r"\bwe(?:'re| are) (?:going with|sticking with|going to use|switching|moving|migrating|replacing|dropping)\b",
    r"\blet's use [\w .-]+ (?:instead of|rather than|because|for all)\b",
    rf"{_START}(?:let's )?use {_NAME} (?:for|as) (?:the |our |\w+ing\b|\w+\W*$|.* instead\b)",
    rf"^{_TURNABOUT}\W+(?:(?:let's |we'll )?(?:use|store|keep|go with)|the \w+ will (?:be|use))\b.* {_NAME}",
)
_GOALS = (r"\b(?:our|the (?:long-term|project's)) (?:\w+ )?(?:goal|aim)\b.* is\b|^the goal for .* is\b|^goal:",)
_PREFERENCES = (
    rf"{_START}(?:we |you )?(?:should |must )?(?:always|never) (?!mind|the |seen|heard|been|had|get\b|{_NO_ORDER})",
    rf"{_START}(?:(?:(?:I|we) (?:\w+ly |always |now )?)?prefer\b|(?:I|we)(?:'d| would) rather |my preference is)",
    rf"{_START}I (?:like|love|hate|dislike) (?!the |how |what |your ).* (?:in|for) {_NAME}",
    rf"{_START}(?:make sure|remember|I (?:want|need) you) (?:to |you )?(?:always|never) ",
    rf"{_START}(?:(?:don'?t|do not) (?:ever|use .*[,;] use) |use [\w-]+,? (?:not|instead of) |in (?:the )?future, )",
    rf"{_START}(?:(?:don'?t|do not) use [\w -]+|avoid [\w -]+|I (?:always|never) (?:want|use) .*) (?:in|for) {_NAME}",
    rf"{_START}we (?:only |don't |do not |no longer )?(?:use|write) ",
    rf"{_START}(?:all (?:\w+ )?\w+s|(?:commit|error|log) messages) (?:must|should) (?:be|use|have) ",
    r"\b(?:from now on|going forward|(?:our|the team's) (?:convention|rule|policy|standard) is)\b",
    r"^(?:in|for) [\w ]{1,20},? (?:we (?:use|always|never)|always|never|I prefer)\b",
    rf"^(?:(?:in|for) {_NAME}(?: code| files)?|when(?:ever)? (?:you write|writing) [\w ]+), (?:please )?use ",
)
_FACTS = (
    rf"{_START}(?:use |(?:the|our) [\w -]+ (?:is|runs|listens|lives|uses|needs|requires) (?:\w+ )?){_SETTING}",
    rf"{_START}we(?:(?:'re| are) (?:on|using)| (?:\w+ to |must )?(?:support|target|require)) {_SETTING}",
    rf"{_START}(?:(?:run|serve) .*|\w+ (?:is|runs|listens)) on port \d",
    rf"{_START}(?:the|our) (?:[\w -]+ (?:lives? in \S+/|is (?:called|named) (?:`|\w+[_-]\w))|default branch is )",
    r"^(?:remember|note(?!:)|fyi|keep in mind|for future reference)(?: that|[:,]) ",
    rf"{_START}(?:(?:this|the|our) (?:project|repo|codebase|team)|our \w+(?: \w+)?) (?:uses|requires|runs on) ",
    rf"{_START}we (?:deploy|host|release) (?:\w+ )?(?:on|to|from|with|via|through|every) ",
    rf"{_START}(?:the|our) [\w -]+ (?:is|are) (?:hosted|deployed) ",
    rf"^[\w -]{{1,30}} (?:is|are) (?:written|stored|built) (?:in|on|with) {_NAME}|^\w+s are stored (?:in|as) \w+\.?$",
)
_WORDINGS = {CORRECTION: _CORRECTIONS, DECISION: _DECISIONS, GOAL: _GOALS, PREFERENCE: _PREFERENCES, FACT: _FACTS}
_KINDS = [(kind, re.compile("|".join(wordings), re.IGNORECASE)) for kind, wordings in _WORDINGS.items()]
_TEMPORARY = re.compile(
    r"\?|(?::|\.\.\.|…)\W*$|\b(?:for now|this time|right now|yet|today|maybe|perhaps|might|not sure|whether|haven't"
    r"|could|we can|let's (?:see|try)|I (?:think|guess)|says?|said|wrote|according to)\b|^(?:if|what if|suppose)\b",
    re.IGNORECASE,
)
#: Openings and names for the project itself, whose `this` and `that` point at nothing in the conversation.
_SELF_CONTAINED = re.compile(
    rf"^{_REBUKE}|\bthis (?:repo\w*|project|codebase|team|quarter|year)\b|\bwe use \S+ here\b"
    r"|\b(?:remember|note|mind|decided|agreed|is|so|scratch) that\b|\b(?:because|since)\b.*",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"\b(?:this|that|these|those|here|there|above|below|earlier|again|option \w+|yours?|mine"
    r"|(?:step|phase|point|item|line) \d|the \w+ ones?|the (?:\w+ )?(?:option|approach|plan)(?=\W*$)"
    r"|the (?:first|second|third|last|latter|former|other|same|current|new|old|previous)"
    r" (?:option|approach|way|version))\b|#\d",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(?:it|them|they)\b", re.IGNORECASE)
_BARE_REBUKE = re.compile(rf"{_REBUKE}\W*", re.IGNORECASE)
#: A ban by itself may end with the task. One that is added to a statement lasts as that does.
_ADDED_BAN = re.compile(r"(?:and|also),? (?:please )?(?:don'?t|do not) ", re.IGNORECASE)
_CONTINUATION = re.compile(r"(?:use|because|instead)\b", re.IGNORECASE)


def statements(sentences: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield the type and the text of each statement."""
    if len(sentences) > _MAX_SENTENCES:
        return
    rest, kind = list(sentences), None
    while rest:
        sentence = rest.pop(0)
        if rest and _BARE_REBUKE.fullmatch(sentence):
            sentence += f" {rest.pop(0)}"
        added = kind if _ADDED_BAN.match(sentence) else None
        kind = next((kind for kind, pattern in _KINDS if pattern.search(sentence)), added)
        if kind and rest and _CONTINUATION.match(rest[0]) and stands_alone(f"{sentence} {rest[0]}"):
            sentence += f" {rest.pop(0)}"
        if kind and stands_alone(sentence):
            yield kind, sentence


def stands_alone(sentence: str) -> bool:
    """Return whether a sentence is meant to last, and means something outside its conversation."""
    if len(sentence) > _MAX_LENGTH or _TEMPORARY.search(sentence):
        return False
    rest = _SELF_CONTAINED.sub("", sentence)
    before, *after_pronoun = _PRONOUN.split(rest)
    whole, antecedents = map(distinctive, terms_of([sentence, before]))
    # A verb and a noun must come before a pronoun, or it stands for something that was said earlier.
    if _POINTS_BACK.search(rest) or (after_pronoun and len(antecedents) < 2):
        return False
    return bool(whole) and len(words(sentence)) > 1
