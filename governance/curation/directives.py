"""Takes a record's text apart into the things that it asks for and the things that it rules out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from governance.curation.clauses import blocks_of, clauses_of, sentences_of
from governance.curation.model import Guidance
from governance.curation.mood import Mood, mood_of
from governance.curation.sides import PREFERENCE, is_negative, sides_of
from governance.records.headings import split_heading
from governance.records.imported import file_of
from governance.records.model import Decision, Rule
from governance.util.words import one_line

_MAX_DIRECTIVES = 40
#: A longer clause explains something, and is no directive.
_MAX_WORDS = 30
#: How many sentences of a recommendation are read. The later ones tell how it is carried out.
_DECIDING_SENTENCES = 3

#: A first sentence of up to this many words only names what the next one says.
_LABEL_WORDS = 2

_REMARK = re.compile(r"\s\([^()]*(?:\(\)[^()]*)*\)")
_MAKES_EXCEPTION = re.compile(r"(?i)^\W*(?:(?:the|one|only|an|as)\s)*exception\s*(?:[:,)]|$|to\b)")
#: A title that rules out what stands under it, and not something that it names itself.
_FORBIDDING_TITLE = re.compile(
    r"(?i)\b(?:never|do not|must not|not to do|don'?ts?|avoid|forbidden|prohibited|anti-?patterns?)"
    r"(?: (?:do|use|this|these|the following|patterns|practices|actions|list))*\W*$"
)
_UNRESOLVED = re.compile(
    r"(?i)^(?:it|they|this|that|these)\s(?!is (?:fine|ok|acceptable))(?:is|are|should|must|can|may|will|does|do)"
)
_PRONOUN = re.compile(r"(?i)(?<=\w )(?:it|them|this|these|that pattern)(?=$| (?:to|in|for|from|on|with|directly)\b)")
_TOPIC = re.compile(r"`[^`]+`|^[\w/.-]+(?: (?!never|is|are|must|should)[\w/.-]+)?")


class Directive(NamedTuple):
    record: Guidance
    #: Whether it asks for its subject. Otherwise it rules it out.
    asks: bool
    subject: str
    #: What narrows it: a condition, or the words that two alternatives share.
    context: str
    #: The sentence that it comes from.
    quote: str
    mood: Mood
    #: A decision's question, or the heading that a rule was imported from.
    topic: str = ""
    #: For a ban, what its clause asks for in its place.
    instead: str = ""
    #: The case in which it does not hold.
    exception: str = ""
    #: Whether it is what a preference puts second, which is less than a ban.
    is_second_best: bool = False
    #: Whether it is a decision's wrong pattern, or the answer of a rejected one.
    is_refused_option: bool = False

    @property
    def source_file(self) -> str:
        """The file that its record was imported from, if any."""
        return file_of(self.record.text("source"))

    def shares_source_with(self, other: "Directive") -> bool:
        return bool(self.source_file) and self.source_file == other.source_file

    @property
    def setting(self) -> str:
        return f"{self.topic}. {self.quote}"


def directives_of(record: Guidance) -> list[Directive]:
    if isinstance(record, Decision):
        topic = record.text("question")
        directives = list(_of_decision(record))
    else:
        topic, body = split_heading(record) if isinstance(record, Rule) else ("", record.text("text"))
        directives = list(_of_text(record, topic, body))
    return [directive._replace(topic=topic) for directive in directives[:_MAX_DIRECTIVES]]


def is_exception(directive: Directive) -> bool:
    """Return whether a directive says itself that it departs from another."""
    record = directive.record
    body = split_heading(record)[1] if isinstance(record, Rule) else ""
    return any(_MAKES_EXCEPTION.match(text) for text in (directive.quote, directive.topic, body))


def _of_text(record: Guidance, heading: str, body: str) -> Iterator[Directive]:
    forbidding = bool(_FORBIDDING_TITLE.search(heading))
    for number, block in enumerate(blocks_of(body)):
        first, *others = sentences_of(block) or [""]
        is_labelled = len(first.split()) <= _LABEL_WORDS
        if first.endswith(":") and not others:
            forbidding = bool(_FORBIDDING_TITLE.search(first))
            if forbidding:
                continue
        # Under "Don't", an item's first sentence is what is ruled out. The next ones say why, or what to do instead.
        is_banned = (forbidding or first.startswith("❌")) and not is_negative(first)
        yield from _of_sentence(record, first, block, forbidding=is_banned, leads=number == 0)
        for index, sentence in enumerate(others):
            yield from _of_sentence(record, sentence, block, leads=is_labelled and index == 0)


def _of_decision(decision: Decision) -> Iterator[Directive]:
    """Yield what a decision's title and answer ask for, and what the first line of each wrong pattern rules out."""
    title = decision.text("question")
    is_rejected = decision.status == "rejected"
    block, *_ = blocks_of(decision.text("recommendation")) or [""]
    first, *others = sentences_of(block)[:_DECIDING_SENTENCES] or [""]
    refused = [(blocks_of(pattern.approach) or [""])[0] for pattern in decision.wrong_patterns]
    if is_rejected:
        refused.append(first)
    else:
        for directive in _of_sentence(decision, first, block, leads=True):
            if not first.endswith(":"):
                directive = directive._replace(mood=Mood.INSTRUCTION)
            yield directive
        for sentence in others:
            yield from _of_sentence(decision, sentence, block)
        if not title.endswith("?") and mood_of(title.capitalize(), leads=False) == Mood.INSTRUCTION:
            yield from (each._replace(mood=Mood.STATEMENT) for each in _of_sentence(decision, title, title))
    for text in refused:
        sentence, *_ = sentences_of(text) or [""]
        clause, *_ = clauses_of(sentence) or [""]
        # A refused answer with a negation or two sides says nothing certain.
        if [side.asks for side in sides_of(clause)] == [True]:
            yield Directive(
                decision,
                False,
                _plain(clause.partition(" that ")[0]),
                "",
                sentence,
                Mood.INSTRUCTION,
                is_refused_option=True,
            )


def _of_sentence(
    record: Guidance, sentence: str, block: str, *, forbidding: bool = False, leads: bool = False
) -> Iterator[Directive]:
    for number, clause in enumerate(clauses_of(sentence)):
        if len(clause.split()) > _MAX_WORDS or clause.startswith("|"):
            continue
        if forbidding and number == 0:
            clause = f"never {clause.lstrip('❌ ')}"
        mood = (
            Mood.REMARK
            if _UNRESOLVED.match(clause)
            else mood_of(clause, leads=leads and (number == 0 or " for " in clause))
        )
        for side in sides_of(_with_antecedent(clause, block)):
            yield Directive(
                record,
                asks=side.asks,
                subject=_plain(side.words),
                context=one_line(side.context),
                quote=sentence,
                mood=mood,
                instead=side.instead,
                exception=side.exception,
                is_second_best=not side.asks and bool(PREFERENCE.search(clause)),
            )


def _plain(words: str) -> str:
    return one_line(_REMARK.sub("", words)).strip(", ")


def _with_antecedent(clause: str, block: str) -> str:
    """Return a clause in which "it", or a missing subject, is replaced by what its paragraph opens with."""
    topic = _TOPIC.search(block.partition(clause)[0])
    if not topic:
        return clause
    if clause.startswith(("must ", "should ", "stay ")):
        return f"{topic[0]} {clause}"
    return _PRONOUN.sub(lambda _: topic[0], clause, count=1)
