"""Scores how surely two directives cannot both be followed."""

import re
from collections.abc import Iterable

from governance.curation.directives import Directive
from governance.curation.likeness import Likeness, Pair, Wording
from governance.curation.rivals import Rivalry, are_apart, rivalries
from governance.curation.terms import MAKING, terms_of
from governance.records.model import Decision
from governance.search.languages import ENGLISH

#: How sure a match is by its number of telling words.
_SURE_OF_WORDS = (0.1, 0.25, 0.55, 0.8)
#: How sure a match of a name is, by how many of these hold: the request is short, and it writes the name as one.
_SURE_OF_NAME = (0.2, 0.5, 1.0)
_SURE_OF_PHRASE = 0.7
#: A request of more terms than this may mention a name in passing.
_SHORT = 8
#: And one of up to this many has no word to spare.
_VERY_SHORT = 5
#: What is asked for in place of a ban says where the ban holds, unless it has only this many terms.
_BARE_CHOICE = 1
#: What is left of a score when a ban is narrowed by a whole phrase that the request lacks.
_NARROWER = 0.5
#: The share of their other words that two directives must each have in common to choose rival values.
_SAME_FRAME = 0.4
#: The score of two tools for one job, when only one of the directives says where.
_RIVAL_TOOLS = 0.8
_SAME_QUESTION = 0.8
#: The share of their other words that two directives must each have in common, if no list knows their choices.
_SAME_PURPOSE = 0.7
#: From this cosine on, the search model counts for more than the words.
_SAME_MEANING = 0.8
#: Words that narrow no choice.
_FILLER = terms_of("add new code project", ENGLISH)
#: A verb that finds or mends its object, and that object.
_REMEDY = re.compile(
    r"(?i)(?:always )?(prevent|fix|resolve|correct|flag|report|mark|treat|detect|find|(?:check|look|watch|watch out|scan"
    r"|search) for|audit|review|extract|split|break|refactor|rewrite|convert|migrate|move|rename|give|reduce|minimi[sz]e"
    r"|limit|clean up|delete|reject|block|guard|protect|quarantine|isolate|document|explain|justify|encrypt|redact|mask"
    r"|saniti[sz]e|escape|reset|restore|clear|sort) (?!in )(.*?)(?= (?:with|using|through|via|by|in|into|to) |$)"
)
_UNIVERSAL = re.compile(r"(?i)\b(?:only|exclusively|all|every)\b")
_LIMITED = re.compile(r"(?i)\b(?:for|in|on|when|if)\b")


def conflict(likeness: Likeness, pair: Pair) -> float:
    """Return a score from 0 to 1."""
    first, second = (likeness.directives[position] for position in pair)
    if are_apart(first.setting, second.setting):
        return 0.0
    rivals = rivalries(first.subject, second.subject)
    if first.asks and second.asks:
        scores = [_rival_choice(likeness, pair, rivalry) for rivalry in rivals]
        return max([*scores, _other_answer(likeness, pair), _other_choice(likeness, pair)])
    # To ask for one choice and rule out its rival is to agree.
    if first.asks == second.asks or any(rivalry.job for rivalry in rivals):
        return 0.0
    asked, refused = pair if first.asks else reversed(pair)
    return _breach(likeness, asked, refused) * (_NARROWER if rivals else 1)


def _breach(likeness: Likeness, asked: int, refused: int) -> float:
    """Return how surely a request does all that a ban rules out.

    A narrower ban leaves room for the request: "never call `fetch` in a loop" agrees with "use `fetch`".
    """
    request, ban = likeness.wordings[asked], likeness.wordings[refused]
    matched = ban.subject & request.subject - {MAKING}
    offered = (request.terms | request.topic) - (request.occasion - ban.occasion)
    if not matched or (ban.exception & request.terms) - ban.subject:
        return 0.0
    if _only_handles(likeness.directives[asked], matched):
        return 0.0
    if likeness.directives[asked].subject.lower().removeprefix("always ").startswith("use "):
        offered |= {MAKING}
    banned = ban.subject - {MAKING}
    is_done = (likeness.share(ban.subject, offered) + len(banned & offered) / len(banned)) / 2
    if ban.names and len(banned - offered) <= 1:  # One more word mostly says what kind of thing the name is.
        is_done = (is_done + likeness.share(ban.names, offered)) / 2
    if _lacks_a_phrase(ban.phrases, offered) or not ban.names <= request.terms or not ban.commands <= request.commands:
        is_done *= _NARROWER
    is_the_point = likeness.share(request.subject, ban.terms | ban.topic)
    score = is_done * min(1.0, _sureness(likeness, ban, request) + is_the_point)
    if context := ban.terms - ban.subject:
        score *= min(1.0, _SURE_OF_PHRASE + likeness.share(context, offered))
    if likeness.directives[refused].is_refused_option and not _is_same_debate(likeness, asked, refused):
        score *= _NARROWER
    cosine = likeness.cosine(asked, refused)
    if cosine >= _SAME_MEANING:
        return max(score, (score + 2 * cosine) / 3)
    return max(score, (2 * score + cosine) / 3)


def _only_handles(request: Directive, matched: frozenset[str]) -> bool:
    """Return whether a request says what to do about a banned thing, as "fix circular imports" does."""
    remedy = _REMEDY.match(request.subject)
    if not remedy:
        return False
    verb, its_object = (terms_of(words, ENGLISH) for words in remedy.groups())
    return matched.isdisjoint(verb) and matched <= its_object


def _is_universal(directive: Directive) -> bool:
    """Return whether a request leaves no place for another choice."""
    return bool(_UNIVERSAL.search(directive.subject)) and not _LIMITED.search(
        f"{directive.subject} {directive.context}"
    )


def _lacks_a_phrase(phrases: Iterable[frozenset[str]], terms: frozenset[str]) -> bool:
    return any(phrase.isdisjoint(terms) for phrase in phrases if phrase != {MAKING})


def _sureness(likeness: Likeness, ban: Wording, request: Wording) -> float:
    """Return how unlikely it is that a request has the terms of a ban by chance."""
    matched = ban.subject & request.subject - {MAKING}
    is_short = len(request.subject) <= _SHORT
    if matched & ban.names:
        signs = is_short + bool(matched & request.names)
        return _SURE_OF_NAME[signs]
    if len(ban.instead) > _BARE_CHOICE:
        is_same_choice = bool(ban.instead & request.setting - matched - {MAKING})
        return _SURE_OF_PHRASE if is_same_choice and is_short else 0.0
    telling = matched - likeness.everyday
    if telling and any(len(matched & one & other) > 1 for one in ban.phrases for other in request.phrases):
        return _SURE_OF_PHRASE
    if telling and len(request.subject) <= _VERY_SHORT:
        return _SURE_OF_WORDS[2]
    return _SURE_OF_WORDS[min(len(telling), len(_SURE_OF_WORDS) - 1)]


def _is_same_debate(likeness: Likeness, asked: int, refused: int) -> bool:
    """Return whether a request bears on the question under which an option lost. Elsewhere that option may be right."""
    request, ban = likeness.wordings[asked], likeness.wordings[refused]
    own_matter = (request.terms | request.topic) - ban.subject - {MAKING}
    if not own_matter or own_matter & ban.topic:
        return True
    if ban.subject <= request.terms and request.topic & ban.topic - {MAKING}:
        return True
    is_distinctive = len(ban.subject) > 2 or not ban.subject.isdisjoint(ban.topic - {MAKING})
    return is_distinctive and not isinstance(likeness.directives[asked].record, Decision)


def _rival_choice(likeness: Likeness, pair: Pair, rivalry: Rivalry) -> float:
    """Return how surely two requests are about the same thing, apart from the rival choices that they make."""
    known = terms_of(f"{rivalry.choices} {rivalry.job}", ENGLISH).union(rivalry.choices.split(), _FILLER)
    first, second = (likeness.wordings[position] for position in pair)
    frame, other_frame = first.terms - known, second.terms - known
    shares = likeness.share(frame, second.terms | second.topic), likeness.share(other_frame, first.terms | first.topic)
    if rivalry.job:
        if not frame and not other_frame:
            return 1.0
        if not frame or not other_frame or any(_is_universal(likeness.directives[each]) for each in pair):
            return _RIVAL_TOOLS
        return max(shares) * _RIVAL_TOOLS + min(shares) / 2 if max(shares) < 1 else max(_RIVAL_TOOLS, min(shares))
    if not frame & other_frame - likeness.everyday and min(shares) < 1:
        return 0.0
    if min(shares) < _SAME_FRAME and max(shares) < 1:
        return 0.0
    lacking = (
        _lacks_a_phrase([phrase - known or frozenset([MAKING]) for phrase in own.phrases], other.terms | other.topic)
        for own, other in ((first, second), (second, first))
    )
    return 0.0 if all(lacking) else (2 * max(shares) + min(shares)) / 3


def _other_answer(likeness: Likeness, pair: Pair) -> float:
    """Return how surely two decisions give unrelated answers to one question."""
    if not all(isinstance(likeness.directives[position].record, Decision) for position in pair):
        return 0.0
    first, second = (likeness.wordings[position] for position in pair)
    # A title may name its own answer, as in "Use RuboCop for linting".
    question, other_question = (each.topic - each.names - _FILLER for each in (first, second))
    sameness = min(likeness.share(question, other_question), likeness.share(other_question, question))
    if sameness < _SAME_QUESTION or (first.subject & second.subject) - question - _FILLER or likeness.cosine(*pair):
        return 0.0
    return _RIVAL_TOOLS * sameness


def _other_choice(likeness: Likeness, pair: Pair) -> float:
    """Return how surely two requests give one job to different names, or put one thing in different places."""
    first, second = (likeness.wordings[position] for position in pair)
    for own, other in ((first.means, second.means), (first.place, second.place)):
        if own <= second.setting | other or other <= first.setting | own:
            continue
        purpose, other_purpose = first.terms - own - _FILLER, second.terms - other - _FILLER
        shares = (
            likeness.share(purpose, second.terms | second.topic),
            likeness.share(other_purpose, first.terms | first.topic),
        )
        if min(shares) >= _SAME_PURPOSE and len(purpose & other_purpose) > 1:
            return _RIVAL_TOOLS
    return 0.0
