"""Tells an order from advice, and both from description, by the wording of a text."""

import re
from functools import cache

from governance.importers import rule_languages as languages
from governance.importers.markdown import plain
from governance.util.markdown import without_fenced_code
from governance.util.verbs import IMPERATIVES

_VERB = "|".join(sorted(IMPERATIVES))
#: These also open the name of a thing: `Test coverage`, `Build commands`.
_ALSO_NOUN = (
    "branch|build|cache|comment|commit|deploy|document|end|export|format|group|hash|import|link|lint|list|load|lock|log"
    "|map|merge|mock|name|open|push|query|record|release|report|retry|return|review|round|search|store|style|test"
)
_DETERMINER = r"(?:the|an?|all|any|every|each|your)"
#: After one of those, it shows that the word is no verb.
_REST_OF_NAME = (
    rf"(?: (?!{_DETERMINER}\b|code\b|with\b|before\b|after\b|only\b)[\w&/-]+){{1,2}}"
    r"(?: \([^)]*\))?(?::| (?:is|are|has|have|uses?|lives?|runs)\b)| (?:\w+ing(?:$| \()|of\b|is\b|are\b)"
)
#: A verb that the list lacks is known by its ending, or by the article after it.
_UNLISTED_VERB = (
    r"(?!(?:private|separate|immediate|appropriate|duplicate|template|alternate|corporate|certificate)\b)"
    r"(?:[a-z]{4,}(?:ize|ify)|[a-z]{5,}ate|leverage|utili[sz]e|adhere|stick|be|focus|think)(?! (?:is|are)\b)"
    r"|(?!(?:\w*(?:[^s]s|[^e]ed|ing|ly)|[a-z]{1,3}|code|when\w*|where\w*|while|with\w*|after|before|once|since|from|into"
    r"|then|that|this|what|both|only|also|even|just|here|there|under|over|inside|within|until|unless|because|although"
    r"|about|across|through\w*|like|note|have|were|otherwise|today|given|almost|however|between|above|below)\b)"
    rf"[a-z]+(?= {_DETERMINER} )"
)
_COMMAND = rf"(?:only )?(?!use cases?\b)(?:(?!(?:{_ALSO_NOUN})(?:{_REST_OF_NAME}))(?:{_VERB})|{_UNLISTED_VERB})"
_NONE_OF = r"no(?! longer| need| one| matter| [^,.;\u2014]*\b(?:required|needed|necessary|yet|exists?|is|are)\b)"
_ORDER = rf"(?:please |do:? )?(?:always|never|do not|don't|{_NONE_OF}|{_COMMAND})(?= [^-\u2013\u2014\u2192(=+])"
_CONDITION = r"(?:when(?:ever)?|if|unless|before|after|prior to|for|in|on|while|to)\b[^,]*, "
_OPENING_ORDER = re.compile(rf"(?:[^:.]{{1,60}}: )?(?:{_CONDITION})?{_ORDER}")
_CLAUSE = r"(?:^|[:,(\u2013\u2014] ?| - |\b(?:and|but|so|please) )"
#: After `never` or `always`, a verb in the third person describes what some code does.
_DESCRIBES = r" (?:returns|reveals|throws|raises|exits|fails|blocks|runs|uses|sends|reads|writes|has|gets|contains)\b"
_PROHIBITION = re.compile(
    rf"{_CLAUSE}(?:(?:you|we) )?(?:never|do not|don't)(?! (?:have|need)\b|{_DESCRIBES})(?=:? \S)"
    r"|\b(?:(?:must|shall|should|may) never|(?:must|shall) not|mustn't|forbidden|prohibited|banned"
    r"|(?:not|never) (?:allowed|permitted|acceptable|ok|okay)|under no circumstances"
    r"|off[- ]limits|refrain from|you (?:cannot|can't|may not) (?:edit|modify|change|use|push|commit|delete))\b"
)
_SHOUTED = re.compile(r"\b(?:NEVER|(?:DO|[Dd]o) NOT|DON'T)\b")
CROSSED_OUT = re.compile(r"[\s*_]*[\u274c\u26d4\U0001f6ab]")
_NEGATION = re.compile(rf"\b(?:never|(?:should|may) not|shouldn't|cannot|can't)\b|{_CLAUSE}{_NONE_OF} ")
_OBLIGATION = re.compile(
    rf"{_CLAUSE}always(?! prefer|{_DESCRIBES})[ :]|\b(?:must|shall|required (?:for|on|in) (?:all|every|each))\b"
    rf"|(?:{_CLAUSE}|\b(?:is|are) )mandatory\b|\bmandatory(?! \w)|\bmandatory (?:for|on|in|before|when)\b"
)
_ADVICE = re.compile(
    r"\b(?:prefer(?:red|ably)?|consider|try to|(?<!to )avoid|should(?:n't)?(?! never)|we recommend"
    r"|(?:is|are|strongly|highly) recommended|favou?r|default to|feel free|aim (?:to|for)|sparingly)\b"
)
_SOFTENER = re.compile(
    r"\b(?:ideally|usually|generally|typically|optional\w*|recommended"
    r"|(?:if|when|where|whenever|wherever|as) (?:possible|practical|appropriate|needed|necessary|available))\b"
)
#: What follows says why, describes a thing or gives more advice. A hedge there does not soften the order.
_ASIDE = re.compile(r" (?:[\u2013\u2014]|that|which|because|since|so) |, (?=prefer |avoid )")
_HINT = re.compile(
    rf"\b(?:(?:never|(?<!is )(?<!are )always)(?!{_DESCRIBES})|instead of|rather than|needs? to"
    r"|go(?:es)? (?:in|through)|belongs? (?:in|to))\b"
)
#: The words with which a label or a heading says that something is mandatory.
STRESS = (
    r"critical|mandatory|required|non-?negotiables?|(?:hard|strict|absolute|golden|iron) (?:rules?|constraints?)"
    r"|strictly enforced|invariants"
)
_STRESSED_LABEL = re.compile(rf"(?:{STRESS}|important)(?: rules?| requirements?)?(?::| [-\u2013\u2014] )")
_RECIPE = re.compile(
    r"(?:run|install|start|stop|build|check|generate|regenerate|format|lint|create|edit|open|set up)\b[^:.]*:(?: code)?"
)
_OCCASION = re.compile(r"\b(?:before|after|every|each|whenever|only)\b")
_LINK = re.compile(r"\[[^\]\n]*\]\([^)\n]*\)")
_NAMES = r"code(?:(?:,| /| \+| or| and)? code)*"
_ENTRY = re.compile(rf"{_NAMES}(?: ?\([^)]*\))? ?(?:[:：\u2013\u2014]|- )")
_ENDPOINT = re.compile(r"[*_\s]*(?:GET|POST|PUT|PATCH|DELETE)[*_]* `?/")
_LABELLED_NAMES = re.compile(rf"(?:[^:：]{{1,60}}[:：\u2192]|see|\u2192)? ?{_NAMES}(?: for [^.]*)?[.;]?")
_POINTS_AHEAD = re.compile(
    r"\b(?:below|the following|as follows|here (?:is|are)|th(?:is|ese) (?:rules?|file|guide(?:lines)?|instructions"
    r"|document|section))\b"
)
_REPORT_OF_CHANGE = re.compile(
    r"(?:[^:]{1,40}: )?(?:added|fixed|removed|changed|updated|renamed|replaced|moved|migrated|upgraded|introduced"
    r"|implemented|refactored|released|bumped|dropped|switched|improved) (?!\w+ (?:must|should|are|is|need)\b)"
)
_TITLE = re.compile(r"(?:(?:[A-Z\d][\w/.'-]*|&|and|of|for|to|vs\.?)(?: |$)){1,6}")
_MAX_LABEL_WORDS = 4


@cache
def prose_of(text: str) -> str:
    """Return a text in lower case on one line, without markup, and with `code` in place of each span of code."""
    text = re.sub(r"`[^`]*`", "code", without_fenced_code(text))
    return re.sub(r"^(?:\[[ x]\]|[\W\d])+", "", plain(text).lower().replace("\u2019", "'"))


def items_of(text: str) -> list[str]:
    """Return a text's opening, and each item of a list inside it."""
    return re.split(r"\n\s*(?:[-*+]|\d+[.)]) ", without_fenced_code(text))


@cache
def _sentences(text: str) -> list[str]:
    """Return the sentences of a text as prose, without the questions. Each item of a list inside it starts one."""
    end = r"(?<!e\.g)(?<!i\.e)[.;!](?: |$)|[。；！]|(?<=\?) "
    sentences = [each.strip() for item in items_of(text) for each in re.split(end, prose_of(item))]
    return [sentence for sentence in sentences if sentence and not sentence.endswith(("?", "？"))]


def _is_hedged(sentence: str) -> bool:
    if languages.is_foreign(sentence):
        return languages.HEDGE.occur_in(sentence)
    main_clause = _ASIDE.split(sentence)[0]
    return bool(_ADVICE.search(main_clause) or _SOFTENER.search(main_clause))


def _forbids_outright(sentence: str, foreign: bool) -> bool:
    """Return whether a sentence has a prohibition that nothing softens. Advice beside it does not."""
    if _PROHIBITION.search(sentence):
        return not _SOFTENER.search(_ASIDE.split(sentence)[0])
    clauses = re.split("[,，、]", sentence)
    if not foreign or any(map(languages.HEDGE.spell, clauses)):
        return False
    return any(languages.PROHIBITION.occur_in(each.strip()) and not languages.HEDGE.occur_in(each) for each in clauses)


def is_foreign(text: str) -> bool:
    return languages.is_foreign(prose_of(text))


def is_question(text: str) -> bool:
    return bool(prose_of(text)) and not _sentences(text)


def forbids(text: str) -> bool:
    """Return whether any sentence of a text is a prohibition, softened or not."""
    foreign = is_foreign(text)
    return _is_flagged(text) or any(_forbids(sentence, foreign) for sentence in _sentences(text))


def may_forbid(text: str) -> bool:
    """Return whether a text could be a prohibition, as `Secrets are never logged` or one in any other language."""
    if forbids(text) or is_foreign(text) or any(map(CROSSED_OUT.match, items_of(text))):
        return True
    return any(map(_NEGATION.search, _sentences(text)))


def _forbids(sentence: str, foreign: bool) -> bool:
    return bool(_PROHIBITION.search(sentence)) or (foreign and languages.PROHIBITION.occur_in(sentence))


def _is_flagged(text: str) -> bool:
    """Return whether a text says `NEVER` in capitals, or is an action behind a red cross or a like sign."""
    if _SHOUTED.search(re.sub(r"`[^`]*`", "", without_fenced_code(text))):
        return True
    return bool(CROSSED_OUT.match(text) and re.match(rf"{_ORDER}|\w+ing ", prose_of(text)))


def is_absolute(text: str) -> bool:
    """Return whether a text is labelled critical, or has a `never`, `always` or `must` that nothing softens."""
    if _STRESSED_LABEL.match(prose_of(text)) or _is_flagged(text):
        return True
    foreign = is_foreign(text)
    for sentence in _sentences(text):
        if _forbids_outright(sentence, foreign):
            return True
        obliges = _OBLIGATION.search(sentence) or (foreign and languages.OBLIGATION.occur_in(sentence))
        if (obliges or _forbids(sentence, foreign)) and not _is_hedged(sentence):
            return True
    return False


def is_order(text: str) -> bool:
    """Return whether a text opens with a command that nothing softens. A short label may stand before it."""
    if is_title(text) or is_entry(text):
        return False
    sentences = _sentences(text)
    has_label = text.startswith("**") and bool(sentences) and len(sentences[0].split()) <= _MAX_LABEL_WORDS
    for sentence in sentences[: 2 if has_label else 1]:
        if _is_hedged(sentence):
            return False
        if _OPENING_ORDER.match(sentence) or (is_foreign(text) and languages.VERB.open(sentence)):
            return True
    return False


def rules_out(text: str) -> bool:
    """Return whether any sentence of an English text has the form `No new dependencies`."""
    sentences = [] if is_foreign(text) else _sentences(text)
    return any(re.match(rf"{_NONE_OF} ", sentence) and not _is_hedged(sentence) for sentence in sentences)


def advises(text: str) -> bool:
    """Return whether a text says what to prefer or avoid, or what should be."""
    if is_foreign(text) and languages.HEDGE.occur_in(prose_of(text)):
        return True
    return any(map(_ADVICE.search, _sentences(text)))


def instructs(text: str) -> bool:
    """Return whether any sentence of a text orders, forbids or advises."""
    if is_absolute(text) or forbids(text) or is_order(text) or advises(text):
        return True
    return not (is_title(text) or is_entry(text)) and any(map(_OPENING_ORDER.match, _sentences(text)))


def hints(text: str) -> bool:
    """Return whether a text states a fact in the way that conventions are stated: `Helpers go in lib/`."""
    return any(map(_HINT.search, _sentences(text)))


def is_title(text: str) -> bool:
    """Return whether a text is a few capitalised words that are no command: `Test Commands`, but not `Use Vite`."""
    words = re.sub(r"^\W+|[\W_]+$", "", plain(text))
    is_command = re.match(rf"(?:always|never|do|don't|no|prefer|(?!{_ALSO_NOUN})(?:{_VERB})) ", prose_of(text))
    return bool(_TITLE.fullmatch(words)) and not is_command and not plain(text).endswith((".", "!"))


def is_entry(text: str) -> bool:
    """Return whether a text explains the command, path or option that it opens with, as a reference manual does."""
    if _ENDPOINT.match(text):
        return True
    prose = prose_of(_LINK.sub("`link`", text))
    opens_with_name = re.match(r"[*_\s]*[`\[]", text) and _ENTRY.match(prose)
    return bool(opens_with_name) and not re.search(r"\binstead\b", prose)


def only_names(text: str) -> bool:
    """Return whether a text is no more than commands, paths or links, with or without a label."""
    return bool(_LABELLED_NAMES.fullmatch(prose_of(_LINK.sub("`link`", text))))


def is_index(text: str) -> bool:
    """Return whether a text is a table of contents: a list of links to headings."""
    return all(re.match(r"[\d. ]*\[[^\]]*\]\([^)]*[#/.]", item) for item in items_of(text)) and text.count("](") > 2


def points_ahead(text: str) -> bool:
    """Return whether a text is one that only introduces others, as `Follow these guidelines.` does."""
    sentences = _sentences(text)
    return any(map(_POINTS_AHEAD.search, sentences)) and not any(
        instructs(each) for each in sentences if not _POINTS_AHEAD.search(each)
    )


def reports_change(text: str) -> bool:
    """Return whether a text opens as a line of a changelog does: `Added ...`."""
    return bool(_REPORT_OF_CHANGE.match(prose_of(text)))


def is_recipe(topic: str, text: str) -> bool:
    """Return whether a text shows how to do something that a task may never call for: `Start the server: ...`."""
    prose = prose_of(text)
    return bool(_RECIPE.fullmatch(prose)) and not _OCCASION.search(f"{prose_of(topic)} {prose}")
