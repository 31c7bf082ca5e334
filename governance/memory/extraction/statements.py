"""Finds the decisions, preferences, goals and corrections that the user states, in English."""

import re
from collections.abc import Iterator, Sequence

from governance.memory.extraction.sentences import MAX_SENTENCE_LENGTH
from governance.memory.slices import CORRECTION, DECISION, GOAL, PREFERENCE

#: A message of more sentences is a document or a task's brief, whose orders end with the task.
_MAX_SENTENCES = 15
_START = r"^(?:(?:ok(?:ay)?|also|and|but|so|please|remember|note|important|btw|yes|thanks|good|great)\b[,:!.]? )*"
_ORDER = r"(?:don'?t|do not|never|always|use|stop|we |it(?:'s| is| should| must)|you (?:should|must|need)|not )"
_KINDS = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in (
        (
            CORRECTION,
            rf"^(?:no|nope|wrong|actually|stop)\b[,.!:; —–-]+(?:please )?{_ORDER}|^correction:"
            r"|^(?:please )?stop \w+ing\b"
            r"|^(?:no\W+)?(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct|how))\W+\w"
            r"|^no,.* (?:not|instead)\b|\bI (?:already )?told you\b|\byou (?:should(?:n't| not)? have|keep \w+ing)\b",
        ),
        (
            DECISION,
            r"\b(?:we|I)(?:'ve| have)? (?:decided|agreed|settled on|chose|chosen|opted)\b|^decision:"
            r"|\b(?:the|our|my) decision is\b"
            r"|\b(?:let's|we(?:'ll| will)) (?:go with|stick (?:with|to)|standardi[sz]e on)\b"
            r"|\bwe(?:'re| are) (?:going with|sticking with|switching to|going to use)\b|\bwe(?:'ll| will) use\b"
            r"|\bwe(?:'re| are) (?:moving|migrating|standardi[sz]ing) (?:to|on)\b|\bwe (?:went with|picked)\b"
            r"|\blet's use\b.*\b(?:instead of|rather than|not|because|for all)\b",
        ),
        (GOAL, r"\b(?:the|our|my) (?:\w+ |long-term )?(?:goal|aim|objective)(?: \w+){0,4} is\b|^goal:|\bwe aim to\b"),
        (
            PREFERENCE,
            rf"{_START}(?:(?:we |you )?(?:should |must )?(?:always|never) (?!mind|seen|heard|been|had|gets?\b|\w+ed\b)"
            r"|prefer |don'?t ever |do not ever )|\b(?:I|we)(?:'d| would)? (?:\w+ly |always )?prefer\b"
            r"|\b(?:from now on|going forward|our convention is)\b"
            r"|^in this (?:repo\w*|project|codebase),? (?:we|always|never)\b|\b(?:I|we)(?:'d| would) rather\b"
            rf"|{_START}(?:we (?:only |don't |do not )?use |(?:make sure|remember) (?:to |you )?(?:always|never) "
            r"|I (?:want|need|like) you to (?:always|never) |(?:don't|do not) use .*[,;] use )"
            r"|^remember(?: that|:) |\b(?:our|the team's) (?:rule|policy|standard) is\b|\bin (?:the )?future, ",
        ),
    )
]
_TEMPORARY = re.compile(
    r"\?\W*$|:$|\b(?:for now|this time|just this once|right now|yet|today|maybe|perhaps|not sure|whether|haven't"
    r"|for this (?:task|one|change|pr)|option (?:\w|one|two)|(?:first|second|third|last|other) (?:one|option|approach)"
    r"|your (?:suggestion|plan|approach)|says?|said|wrote|according to)\b|^(?:if|what if|suppose|when)\b",
    re.IGNORECASE,
)
_EMPTY_WORDS = re.compile(
    r"\b(?:no|nope|not|don't|do|that's|that|this|it's|it|is|the|a|one|wrong|we|i|you|use|let's|go|with|please|ok|so"
    r"|actually|stop|again|instead|like|still|working|broken|should|have|to|them|those|there|here|what|doing)\b|\W",
    re.IGNORECASE,
)
_BARE_NO = re.compile(r"(?:no|nope|wrong|(?:no\W+)?that(?:'s| is) (?:wrong|not right|incorrect))\W*", re.IGNORECASE)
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
        if rest and _BARE_NO.fullmatch(sentence):
            sentence += f" {rest.pop(0)}"
        added = kind if _ADDED_BAN.match(sentence) else None
        kind = next((kind for kind, pattern in _KINDS if pattern.search(sentence)), added)
        if kind and rest and _CONTINUATION.match(rest[0]) and stands_alone(f"{sentence} {rest[0]}"):
            sentence += f" {rest.pop(0)}"
        if kind and stands_alone(sentence):
            yield kind, sentence


def stands_alone(sentence: str) -> bool:
    """Return whether a sentence is meant to last, and means something outside its conversation."""
    subjects = _EMPTY_WORDS.sub(" ", sentence).split()
    return len(sentence) <= MAX_SENTENCE_LENGTH and len(subjects) >= 2 and not _TEMPORARY.search(sentence)
