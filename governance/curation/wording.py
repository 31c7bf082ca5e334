"""A directive's terms, by the part that they play in it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from governance.curation.directives import Directive
from governance.curation.rivals import choices_in
from governance.curation.terms import names_in, phrases_of, reworded, terms_of, word_pairs_in_code
from governance.search.languages import ENGLISH

#: Words that narrow no choice.
FILLER = terms_of("add new code project", ENGLISH)

_OCCASION = re.compile(r"(?i)\s(?:before|after)\s[^,:]*$")
_MEANS = re.compile(
    r"\b(?i:uses?|using|utili[sz]es?|with|via|through|by) (?:the |an? )?"
    r"((?:(?:`[^`]+`|[A-Z][\w.-]*)(?: v?\d+)?(?: |$))+)"
)
_PLACE = re.compile(
    r"(?i)\b(?:keep|kept|put|placed?|stored?|saved?|defined?|lives?|go|goes|belongs?|stays?)\b"
    r".*? (?:in|into|under) ([^,]+?)(?: as |$)"
)


class Wording(NamedTuple):
    """A directive's terms."""

    #: Those of each part of its subject.
    phrases: Sequence[frozenset[str]]
    subject: frozenset[str]
    #: Those of its subject that only say when, as in "before you push".
    occasion: frozenset[str]
    #: Those of its subject and its context.
    terms: frozenset[str]
    topic: frozenset[str]
    #: Those of its whole sentence and its topic.
    setting: frozenset[str]
    instead: frozenset[str]
    exception: frozenset[str]
    #: Those of its subject that are names.
    names: frozenset[str]
    #: Each two words that follow one another in its subject's code, as in `npm install`.
    commands: frozenset[tuple[str, str]]
    #: Those of the name that does its job, as in "use Zod" and "with Zod".
    means: frozenset[str]
    #: Those of the place where it puts something.
    place: frozenset[str]

    @property
    def question(self) -> frozenset[str]:
        """The terms of its topic, without the answer that a title such as "Use RuboCop for linting" holds."""
        return self.topic - self.means - FILLER


def _choice(pattern: re.Pattern[str], text: str, language: str) -> frozenset[str]:
    """Return the terms of what a pattern finds, with the parts of its compound names."""
    match = pattern.search(text)
    if not match:
        return frozenset()
    return terms_of(match[1], language) | terms_of(re.sub(r"[\W_]", " ", match[1]), language)


def wording_of(directive: Directive, language: str) -> Wording:
    phrases = phrases_of(reworded(directive.subject), language)
    subject = frozenset().union(*phrases)
    tools = (" ".join(members) for group, members in choices_in(directive.subject).items() if group.job)
    return Wording(
        phrases,
        subject,
        occasion=subject - terms_of(_OCCASION.sub("", reworded(directive.subject)), language),
        terms=subject | terms_of(reworded(directive.context), language),
        topic=terms_of(reworded(directive.topic), language),
        setting=terms_of(reworded(directive.setting), language),
        instead=terms_of(reworded(directive.instead), language),
        exception=terms_of(directive.exception, language),
        names=subject & (names_in(directive.subject, language) | terms_of(" ".join(tools), language)),
        commands=word_pairs_in_code(directive.subject),
        means=_choice(_MEANS, directive.subject, language),
        place=_choice(_PLACE, directive.subject, language),
    )
