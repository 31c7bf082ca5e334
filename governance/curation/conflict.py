"""Scores how surely two directives cannot both be followed."""

import re

from governance.curation.choices import other_choice
from governance.curation.directives import Directive
from governance.curation.likeness import Likeness, Pair
from governance.curation.rivals import are_apart, rivalries
from governance.curation.terms import MAKING, lacks_a_phrase, terms_of
from governance.curation.wording import Wording
from governance.records.model import Decision
from governance.search.languages import ENGLISH
from governance.util.verbs import IMPERATIVES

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
#: From this cosine on, the search model counts for more than the words.
_SAME_MEANING = 0.8
#: A verb that finds or mends its object, and that object.
_REMEDY = re.compile(
    r"(?i)(?:always )?(prevent|fix|resolve|correct|flag|report|mark|treat|detect|find|audit|review|extract|split|break"
    r"|(?:check|look|watch|watch out|scan|search) for|refactor|rewrite|convert|migrate|move|rename|give|reduce|limit"
    r"|minimi[sz]e|clean up|delete|reject|block|guard|protect|quarantine|isolate|document|explain|justify|encrypt"
    r"|redact|mask|saniti[sz]e|escape|reset|restore|clear|sort) "
    r"(?!in )(.*?)(?= (?:with|using|through|via|by|in|into|to) |$)"
)


def conflict(likeness: Likeness, pair: Pair) -> float:
    """Return a score from 0 to 1."""
    first, second = (likeness.directives[position] for position in pair)
    if are_apart(first.setting, second.setting):
        return 0.0
    rivals = rivalries(first.subject, second.subject)
    if first.asks and second.asks:
        return other_choice(likeness, pair, rivals)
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
    if _names_nothing(likeness.directives[refused]) or _only_handles(likeness.directives[asked], matched):
        return 0.0
    if likeness.directives[asked].subject.lower().removeprefix("always ").startswith("use "):
        offered |= {MAKING}
    banned = ban.subject - {MAKING}
    is_done = (likeness.share(ban.subject, offered) + len(banned & offered) / len(banned)) / 2
    if ban.names and len(banned - offered) <= 1:  # One more word mostly says what kind of thing the name is.
        is_done = (is_done + likeness.share(ban.names, offered)) / 2
    if lacks_a_phrase(ban.phrases, offered) or not ban.names <= request.terms or not ban.commands <= request.commands:
        is_done *= _NARROWER
    is_the_point = likeness.share(request.subject, ban.terms | ban.topic)
    score = is_done * min(1.0, _sureness(likeness, ban, request, matched) + is_the_point)
    if context := ban.terms - ban.subject:
        score *= min(1.0, _SURE_OF_PHRASE + likeness.share(context, offered))
    if likeness.directives[refused].is_refused_option and not _is_same_debate(likeness, asked, refused):
        score *= _NARROWER
    cosine = likeness.cosine(asked, refused)
    if cosine >= _SAME_MEANING:
        return max(score, (score + 2 * cosine) / 3)
    return max(score, (2 * score + cosine) / 3)


def _names_nothing(ban: Directive) -> bool:
    """Return whether a ban leaves its object to the rest of its sentence, as in "do not use any other method"."""
    *_, last_word = ban.subject.lower().removesuffix("directly").replace(",", " ").split() or [""]
    is_bare_verb = last_word in IMPERATIVES and len(terms_of(ban.subject, ENGLISH)) == 1
    return is_bare_verb or " any other " in ban.subject


def _only_handles(request: Directive, matched: frozenset[str]) -> bool:
    """Return whether a request says what to do about a banned thing, as "fix circular imports" does."""
    remedy = _REMEDY.match(request.subject)
    if not remedy:
        return False
    verb, its_object = (terms_of(words, ENGLISH) for words in remedy.groups())
    return matched.isdisjoint(verb) and matched <= its_object


def _sureness(likeness: Likeness, ban: Wording, request: Wording, matched: frozenset[str]) -> float:
    """Return how unlikely it is that a request has the `matched` terms of a ban by chance."""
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
