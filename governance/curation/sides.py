"""Reads what a clause is for and what it is against."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from governance.curation.clauses import OPENING_CONDITION
from governance.util.verbs import IMPERATIVES

PREFERENCE = re.compile(r"(?i)\b(?:prefer\w*|favou?r\w*|choose|prioriti[sz]e\w*)\b|^use(?= .* over )")
_CONTRAST = re.compile(
    r"(?i)\s(?:instead of|rather than|in place of|without)\s|,\swith no\s"
    r"|[,(—]\s*(?:not(?! just| only)|never|no|avoid)\s|(?<=_)\snot\s"
)
_OVER = re.compile(r"\s(?:over|to)\s")
_REPLACEMENT = re.compile(
    r"(?i)(?:^|\bwe (?:\w+ )?)(?:replaced?|(?:migrate|move|switch)e?d? from)\s(.+?)\s(?:with|by|to)\s(.+)"
)
#: Where the alternative ends, and what holds for both sides goes on.
_SHARED_TAIL = re.compile(r"(?i)\)(?=\s|$)|\s(?=(?:for|when|in|to)\s)")
_NOT = (
    r"not(?! just| only)|never|no longer|no need (?:to|for)|no place|(?<!with )(?<!and )no|cannot|dont|\w+n't"
    r"|nobody|nothing(?= may| should)|none of"
    r"|avoid\w*|forbid\w*|prohibit\w*|banned|^ban|disallow\w*|discourage\w*|frowned upon|off[- ]limits|must go$"
    r"|(?:stop|stopped|quit)(?= \w+ing\b)|refrain from|(?:steer|stay) clear of|(?:stay|move[sd]?|moving) away from"
    r"|phas(?:ed?|ing) out|(?:(?<=is )|(?<=are ))(?:deprecated|optional|unnecessary|obsolete|retired|legacy$|a mistake)"
    r"|(?<=an )anti-?pattern|under no circumstances"
    r"|nicht|nie|niemals|kein\w*|jamais|pas|nunca|não|non(?=\s)|mai|niet|nooit|geen|не|никогда"
)
#: Verbs that do away with their object. They negate where a verb stands, and cancel a negation just before them.
_UNDOING = (
    r"skip|skipped|bypass|omit|omitted|drop|dropped|dropping|remove|removed|removing"
    r"|disable|disabled|turn off|forget|fail to|hesitate"
    r"|get rid of|abandon|abandoned|ditch|eliminate|ignore|ignored"
)
_BEFORE_VERB = (
    r"^|(?<=[,:] )|(?<=should )|(?<=must )|(?<=always )|(?<=\bwe )|(?<=will )|(?<=\bbe )|(?<=have )|(?<=been )"
    r"|(?<=are )|(?<=is )|(?<=was )"
)
_NEGATION = re.compile(rf"(?i)(?:\b(?:{_NOT})|(?:{_BEFORE_VERB})(?:{_UNDOING}))\b(?![-_/.]\w)|❌")
_SECOND_NEGATION = re.compile(rf"(?i)\s*(?:be )?(?:{_UNDOING})\b")
#: "Keep A out of B" and "leave A off B" rule out A in B.
_KEEPING_OUT = re.compile(
    r"(?i)\b(?:keep|kept|stays?|leave|left)\s((?:\S+\s){0,5}?)(?:out of|away from|off|out)\b(?!-)"
)
_VERDICT = re.compile(r"(?i)(?:(?<= is )|(?<= are ))(?:forbidden|prohibited|banned|discouraged|not allowed)$")
_EXAMPLES = re.compile(r"(?i),?\s(?:such as|like|e\.g\.,?)\s(.*?)(?=\s(?:is|are|must|should)\s|[;—)]|$)")
_ASIDE = re.compile(r'`[^`]*`|\([^)]*\)|(?<=\s)"[^"]*(?:"|$)')
_REMARK = re.compile(r"(?i)`[^`]*`|\((?!not |never |no |avoid )[^)]*\)")
_SUBORDINATE = re.compile(r"(?i)\s(?:if|when|unless|that|where|so)\s")
_CLOSING_CONDITION = re.compile(r"(?i)\s(?:if|when|whenever|wherever|while)\s.*")
_EXCEPTION = re.compile(r"(?i)\s(?:unless|except|until|other than|outside)\s")
_WITHOUT = re.compile(r"(?i)\swithout\s")
#: In "never A without B", an A of up to this many words only names the occasion on which B is due.
_LONGEST_ACT = 3
#: The negations that a verb follows.
_BEFORE_A_VERB = re.compile(r"(?i)not|never|\w+n't")
_LIST_SEPARATOR = re.compile(
    r",\s(?:or\s|and\s)?(?=(?:[^`]*`[^`]*`)*[^`]*$)|\s(?:or|nor)\s|(?:(?<=\w\w\ws)|(?<=`))\sand\s"
)
_UP_TO_PREPOSITION = re.compile(r".*\s(?:to|in|into|with|from|on|for)\s")
_FROM_PREPOSITION = re.compile(r"\s(?:to|in|into|with|from|on|for|when|as|inside|outside|before|after)\s.*")


class Side(NamedTuple):
    asks: bool
    words: str
    #: A condition, or the words that two alternatives share.
    context: str = ""
    #: For what is ruled out, what is asked for in its place.
    instead: str = ""
    #: For what is ruled out, the case in which it is not.
    exception: str = ""


def sides_of(clause: str) -> Iterator[Side]:
    """Yield what a clause asks for or rules out: two sides for "A, not B", and one for each thing in a banned list."""
    condition = ""
    if opening := OPENING_CONDITION.match(clause):
        condition = opening[0]
        clause = clause[opening.end() :].strip()
    clause = _KEEPING_OUT.sub(r"never \1in", clause)
    if alternatives := _alternatives(clause):
        wanted, rest = alternatives
        refused, *tail = _SHARED_TAIL.split(rest, maxsplit=1)
        context = " ".join([condition, *tail])
        yield Side(True, _EXAMPLES.sub("", wanted), context)
        yield from (Side(False, item, context, wanted) for item in _items(refused))
    elif negation := _negation_in(clause):
        yield from _negated(clause, negation, condition)
    elif clause:
        closing = _CLOSING_CONDITION.search(clause)
        end = closing.start() if closing else len(clause)
        yield Side(True, _NEGATION.sub("", _EXAMPLES.sub("", clause[:end])), f"{condition} {clause[end:]}")


def is_negative(text: str) -> bool:
    """Return whether a text has a plain word such as "not" or "avoid"."""
    return bool(re.search(rf"(?i)\b(?:{_NOT})\b", _ASIDE.sub("", text)))


def _negation_in(clause: str) -> re.Match[str] | None:
    """Return the word that negates a clause. One in a condition, in brackets or in code does not, and nor do two."""
    main = _ASIDE.sub(lambda aside: "_" * len(aside[0]), clause)
    subordinate = _SUBORDINATE.search(main)
    negation = _NEGATION.search(main, 0, subordinate.start() if subordinate else len(main))
    if negation and (_SECOND_NEGATION.match(main, negation.end()) or _is_in_object(main, negation)):
        return None
    return negation or _VERDICT.search(main)


def _negated(clause: str, negation: re.Match[str], condition: str) -> Iterator[Side]:
    label, _, before = _EXAMPLES.sub("", clause[: negation.start()]).rpartition(": ")
    after, *exception = _EXCEPTION.split(clause[negation.end() :], maxsplit=1)
    act, *needed = _WITHOUT.split(after, maxsplit=1)
    if needed:  # "Never commit without tests" asks for tests.
        yield Side(True, needed[0], f"{condition} {before} {act}")
        if len(act.split()) > _LONGEST_ACT:
            yield Side(False, f"{condition} {before}, {act}", exception=needed[0])
        return
    if re.fullmatch(_UNDOING, negation[0].lower()):
        after, _, _instead = after.partition(" and ")
    has_verb = bool(_BEFORE_A_VERB.fullmatch(negation[0]))
    for item in _items(after, has_verb=has_verb):
        # A comma makes the verb a phrase of its own.
        words = re.sub(r"^(?!in )((?:be )?[A-Za-z]+) ", r"\1, ", item) if has_verb else item
        yield Side(False, f"{condition} {before}, {words}", context=label, exception="".join(exception))


def _is_in_object(clause: str, negation: re.Match[str]) -> bool:
    """Return whether a negation describes an order's object, as in "hide the pages a user may not see"."""
    words = clause[: negation.start()].split()
    is_order = len(words) > _LONGEST_ACT and words[0].lower() in IMPERATIVES and words[-1][-1] not in ",:"
    return (
        is_order and negation[0] in ("not", "cannot", "can't", "doesn't") and words[-1] not in ("must", "should", "do")
    )


def _alternatives(clause: str) -> tuple[str, str] | None:
    """Return what a clause puts first and what it puts second, if it weighs two things."""
    if (replacement := _REPLACEMENT.search(clause)) and not _negation_in(clause):
        return replacement[2], replacement[1]
    contrast = _CONTRAST.search(_REMARK.sub(lambda remark: "_" * len(remark[0]), clause))
    if contrast and contrast[0] == " without " and _SUBORDINATE.search(clause, 0, contrast.start()):
        return None
    if not contrast and PREFERENCE.search(clause):
        contrast = _OVER.search(clause)
    if not contrast or _NEGATION.search(_ASIDE.sub("", clause[: contrast.start()])):
        return None
    return clause[: contrast.start()], clause[contrast.end() :]


def _items(banned: str, *, has_verb: bool = False) -> list[str]:
    """Return each thing of a list with the words that the list shares, such as "hash with MD5" and "hash with DES"."""
    plain = re.sub(r"\s\([^)]*\)", "", banned).strip()
    if examples := _EXAMPLES.search(plain):
        named = [item for item in _LIST_SEPARATOR.split(examples[1]) if re.fullmatch(r"`[^`]+`|[A-Z]\S+", item)]
        verb = f"{plain.partition(' ')[0]} " if has_verb else ""
        return [*_items(_EXAMPLES.sub("", plain), has_verb=has_verb), *(verb + name for name in named)]
    subordinate = _SUBORDINATE.search(plain)
    end = subordinate.start() if subordinate else len(plain)
    *items, last = _LIST_SEPARATOR.split(plain[:end])
    last += plain[end:]
    if not items:
        return [plain]
    first, *others = *items, last
    verb, _, first_object = first.partition(" ")
    has_verb = has_verb or verb.lower() in IMPERATIVES
    if has_verb and not first_object:  # A list of verbs, as in "log, store or send the key".
        return [*(f"{item} {last.partition(' ')[2]}" for item in items), last]
    head = f"{verb} " if has_verb else ""
    if opening := _UP_TO_PREPOSITION.match(first):
        head = opening[0]
    closing = _FROM_PREPOSITION.search(last)
    tail = closing[0] if closing else ""
    whole = [first, *(item if item.partition(" ")[0] in IMPERATIVES else head + item for item in others)]
    return [item.removesuffix(tail) + tail for item in whole]
