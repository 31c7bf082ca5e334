"""Takes a record's text apart into the things that it asks for and the things that it rules out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from governance.curation.model import Guidance
from governance.curation.mood import instructs
from governance.records.headings import split_heading
from governance.records.model import Decision, Rule
from governance.util.markdown import without_fenced_code
from governance.util.words import one_line

_MAX_DIRECTIVES = 30
#: A longer clause explains something, and is no directive.
_MAX_WORDS = 30

_LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)")
_LIST_MARK = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+(?:\[.\]\s*)?")
_BLOCK_END = re.compile(r"\n(?=\s*(?:\n|[-*+|#]|\d+[.)]\s|[A-Z]))")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.!?;]\s+|。")
_REMARK = re.compile(r"\s\([^()`]*\)")
#: An aside between two dashes, which ends no clause.
_PARENTHESIS = re.compile(r"—[^—]{1,60}—")
#: A label says what a sentence is about, or how much it matters, and not what to do.
_LABEL = re.compile(r"(?i)^(?:chosen option|critical rule|critical|important|note|rule)\s*:\s*")
#: What follows gives the reason, and is not what is asked.
_REASON = re.compile(r"(?i),?\s(?:because|since|so that|as it|which|otherwise)\s.*")
_CLAUSE_END = re.compile(
    r"(?i)\s[-–]\s|,?\sbut\s|(?:,|\sand)\s(?=(?:do not|don't|never|avoid)\s+\S+\s+\S+\s+\S)"
    r"|—"
)
_PREFERENCE = re.compile(r"(?i)\b(?:prefer\w*|favou?r\w*|choose|prioriti[sz]e\w*)\b")
_CONTRAST = re.compile(r"(?i)\s(?:instead of|rather than|in place of)\s|[,(]\s*(?:not|never|no|avoid)\s|(?<=`)\snot\s")
_OVER = re.compile(r"\s(?:over|to)\s")
#: Where the alternative ends, and what holds for both sides goes on.
_SHARED_TAIL = re.compile(r"(?i)\)(?=\s|$)|\s(?=(?:for|when|in|to)\s)")
_NEGATION = re.compile(
    r"(?i)\b(?:not|never|no|cannot|dont|\w+n't|avoid\w*|stop using|skip|bypass|forbid\w*|prohibit\w*|banned|disallow\w*"
    r"|nicht|nie|niemals|kein\w*|jamais|pas|nunca|não|non(?=\s)|mai|niet|nooit|geen|не|никогда)\b(?![-_/.]\w)|❌"
)
_PLAIN_NEGATION = re.compile(r"(?i)\b(?:not|never|no|\w+n't|avoid)\b")
_ASIDE = re.compile(r"(?i)`[^`]*`|\([^)]*\)|^(?:if|when|unless)\b(?:[^,:(]|\([^)]*\))*[,:]")
_SUBORDINATE = re.compile(r"(?i)\s(?:if|when|unless|that|where|so)\s")
#: Beside a negation these cancel it: "never commit without tests" asks for tests.
_SECOND_NEGATION = re.compile(r"(?i)\b(?:forget|skip|bypass|omit|fail to|hesitate)\b")
_CONDITION = re.compile(r"(?i)\b(?:unless|except|outside|without|until|only|solely|if|^when)\b")
_EXCEPTION = re.compile(r"(?i)\s(?:unless|except|outside)\s.*")
_OPENING_CONDITION = re.compile(r"(?i)^(?:if|when|unless)\b[^,:]*[,:]")
_LIST_SEPARATOR = re.compile(r",\s(?:or\s|and\s)?|\sor\s")
_FORBIDDING_TITLE = re.compile(r"(?i)\b(?:never|do not|don'?ts?|avoid|forbidden|prohibited|anti-?patterns?)\b")
#: Words that give a directive its force, and say nothing of its subject.
_FORCE = re.compile(
    r"(?i)\b(?:always|do(?:es)?|prefer\w*|favou?r|us(?:e[sd]?|ing)|make sure|ensure|feel free to|it is fine to"
    r"|need(?:ed|s)?|allowed|required|directly|please)\b(?![-_/.(]\w)"
)


class Directive(NamedTuple):
    record: Guidance
    #: False if it rules something out.
    asks: bool
    #: What is asked for or ruled out, without the negation.
    subject: str
    #: What the subject is about: a decision's question, or the words that two alternatives share.
    context: str
    #: The sentence that it comes from.
    quote: str
    is_conditional: bool = False
    #: Whether it is a title or a statement, and gives no instruction.
    describes: bool = False
    #: Whether it is what a preference puts second, which is less than a ban.
    is_second_best: bool = False


class _Side(NamedTuple):
    asks: bool
    words: str
    context: str = ""


def directives_of(record: Guidance) -> list[Directive]:
    if isinstance(record, Decision):
        return list(_of_decision(record))
    heading, body = split_heading(record) if isinstance(record, Rule) else ("", record.text("text"))
    forbidding = bool(_FORBIDDING_TITLE.search(heading))
    directives: list[Directive] = []
    for block in _blocks(body):
        first, *others = _sentences_of(block) or [""]
        if first.endswith(":") and not others:
            forbidding = bool(_FORBIDDING_TITLE.search(first))
            continue
        # Under "Don't", an item's first sentence is what is ruled out. The next ones say why, or what to do instead.
        directives += _of_sentence(record, first, forbidding=forbidding and not _PLAIN_NEGATION.search(first))
        for sentence in others:
            directives += _of_sentence(record, sentence, forbidding=False)
    return directives[:_MAX_DIRECTIVES]


def _blocks(text: str) -> list[str]:
    """Return the paragraphs and list items of some Markdown, without its emphasis, link targets and blocks of code."""
    plain = _LINK.sub(r"\1", without_fenced_code(text)).replace("**", "").replace("’", "'")
    return [one_line(_LIST_MARK.sub("", block)) for block in _BLOCK_END.split(plain) if re.search(r"\w", block)]


def _sentences_of(block: str) -> list[str]:
    return [sentence.removesuffix(".") for sentence in _SENTENCE_END.split(block) if re.search(r"\w", sentence)]


def _of_decision(decision: Decision) -> Iterator[Directive]:
    """Yield what the first sentence of the answer asks for, and the first of each wrong pattern rules out."""
    question = _subject(decision.text("question"))
    answers = [(decision.text("recommendation"), decision.status == "rejected")]
    answers += [(pattern.approach, True) for pattern in decision.wrong_patterns]
    for text, is_refused in answers:
        sentence, *_ = _sentences_of(next(iter(_blocks(text)), "")) or [""]
        directives = list(_of_sentence(decision, sentence, forbidding=is_refused))
        # A refused answer with two sides says nothing certain of either.
        if not is_refused or len({directive.asks for directive in directives}) == 1:
            yield from (each._replace(context=f"{each.context} {question}".strip()) for each in directives)


def _of_sentence(record: Guidance, sentence: str, *, forbidding: bool) -> Iterator[Directive]:
    is_conditional = bool(_CONDITION.search(sentence))
    for clause in _CLAUSE_END.split(_REASON.sub("", _LABEL.sub("", _PARENTHESIS.sub("", sentence)))):
        if not clause.strip() or len(clause.split()) > _MAX_WORDS:
            continue
        describes = not isinstance(record, Decision) and not instructs(clause)
        is_preference = bool(_PREFERENCE.search(clause))
        for side in _sides(clause):
            yield Directive(
                record,
                asks=side.asks != forbidding,
                subject=_subject(side.words),
                context=_subject(side.context),
                quote=sentence,
                is_conditional=is_conditional,
                describes=describes,
                is_second_best=is_preference and not side.asks,
            )


def _sides(clause: str) -> Iterator[_Side]:
    """Yield what a clause asks for or rules out: two sides for "A, not B", and otherwise one."""
    contrast = _CONTRAST.search(clause)
    if not contrast and _PREFERENCE.search(clause):
        contrast = _OVER.search(clause)
    wanted = clause[: contrast.start()] if contrast else ""
    if contrast and not _negation_in(wanted) and not _OPENING_CONDITION.fullmatch(f"{wanted},"):
        refused, *tail = _SHARED_TAIL.split(clause[contrast.end() :], maxsplit=1)
        yield _Side(True, wanted, "".join(tail))
        yield _Side(False, refused, "".join(tail))
        return
    negation = _negation_in(clause)
    if not negation:
        yield _Side(True, clause)
        return
    before, after = clause[: negation.start()], clause[negation.end() :]
    if negation[0].lower() in ("skip", "bypass"):
        after, _, _instead = after.partition(" and ")
    after = _EXCEPTION.sub("", after)
    before = re.sub(r"(?i)\bdo $", "", before)
    if (not before or before.rstrip().endswith((",", ":"))) and after.strip():
        yield _Side(False, after, before)
    else:
        yield _Side(False, clause)
    yield from _banned_items(after)


def _banned_items(banned: str) -> Iterator[_Side]:
    """Yield each thing of a list that is ruled out, as in "use MD5, SHA1 or DES" after "never"."""
    first, *others = _LIST_SEPARATOR.split(re.sub(r"\([^)]*\)", "", banned))
    verb, _, first_item = first.strip().partition(" ")
    # A list of verbs, as in "log, store or send the key", has no item in its first part.
    if first_item and len(others) > 1:
        yield from (_Side(False, f"{verb} {item}") for item in (first_item, *others))


def _negation_in(clause: str) -> re.Match[str] | None:
    """Return the word that negates a clause. One in a condition, in brackets or in code does not, and nor do two."""
    main = _ASIDE.sub(lambda aside: " " * len(aside[0]), clause)
    subordinate = _SUBORDINATE.search(main)
    negation = _NEGATION.search(main, 0, subordinate.start() if subordinate else len(main))
    if negation and _SECOND_NEGATION.match(main[negation.end() :].lstrip()):
        return None
    return negation


def _subject(text: str) -> str:
    return one_line(_FORCE.sub(" ", _NEGATION.sub(" ", _REMARK.sub("", text))))
