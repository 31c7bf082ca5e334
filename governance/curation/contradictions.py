# @story curate

"""Records in force that say opposite things about the same work."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from governance.curation.directives import Directive
from governance.curation.likeness import Likeness, Pair
from governance.curation.model import CONTRADICTION, Guidance, Item, named
from governance.curation.scopes import Scopes
from governance.records.model import Decision
from governance.search.languages import ENGLISH, terms_in
from governance.util.words import clipped

_AT_LEAST = 0.62
#: A condition may be what reconciles the two.
_CONDITION_PENALTY = 0.12
#: The share of their other words that two directives must have in common to be rival choices.
_SAME_FRAME = 0.6
#: The score of a request that merely includes what is ruled out: as words, and as a name or a whole phrase.
_FLOOR, _FLOOR_FOR_NAME = 0.25, 0.7
_NAME = re.compile(r"`[^`]+`|\b[A-Za-z]+[A-Z]\w*|\b(?:npm|yarn|pnpm|pip)\b|(?<=\s)[A-Z]\w+")
_QUOTE_WIDTH = 110
#: Choices of which a project takes one.
_RIVALS = (
    "npm yarn pnpm bun", "pip uv poetry pipenv conda", "jest vitest mocha jasmine", "pytest unittest",
    "rspec minitest", "tabs spaces", "single double", "camelcase pascalcase snake_case kebab-case", "named default",
    "rebase squash merge", "rest graphql grpc", "sync async", "synchronous asynchronous", "absolute relative",
    "before after", "enable disable", "include exclude", "allow deny", "uppercase lowercase", "singular plural",
    "server client", "utc local", "public private", "keep remove strip delete", "soft hard", "interfaces types",
)  # fmt: skip
_WORD = re.compile(r"\d+(?:\.\d+)*|[^\W\d][\w-]*")


def contradictions(likeness: Likeness, pairs: Sequence[Pair], scopes: Scopes) -> Iterator[Item]:
    """Yield an item for each two records, with the two sentences that conflict the most."""
    directives = likeness.directives
    positions = defaultdict(list)
    for position, directive in enumerate(directives):
        positions[directive.record].append(position)

    def is_outweighed(own: int, other: int) -> bool:
        """Return whether the other record also agrees with a directive, in words that are at least as close."""
        agreeing = [
            each for each in positions[directives[other].record] if directives[each].asks == directives[own].asks
        ]
        closest = max((likeness.sameness(own, each) for each in agreeing if each != other), default=0.0)
        return closest >= likeness.sameness(own, other)

    def is_reversed(pair: Pair) -> bool:
        """Return whether a preference is met by a sentence that also rules out, or puts second, what it puts first."""
        first, second = (other_side(position) for position in pair)
        return any(_conflict(likeness, Pair(one, other)) >= _AT_LEAST for one in first for other in second)

    def other_side(own: int) -> list[int]:
        siblings = (
            each for each in positions[directives[own].record] if directives[each].quote == directives[own].quote
        )
        return [each for each in siblings if directives[each].asks != directives[own].asks]

    best: dict[tuple[Guidance, Guidance], tuple[float, Pair]] = {}
    for pair in pairs:
        first, second = directives[pair.first], directives[pair.second]
        score = _conflict(likeness, pair)
        if first.is_conditional != second.is_conditional:
            score -= _CONDITION_PENALTY
        if score < _AT_LEAST or first.describes or second.describes:
            continue
        if (first.is_second_best or second.is_second_best) and not is_reversed(pair):
            continue
        if is_outweighed(*pair) or is_outweighed(*reversed(pair)):
            continue
        records = first.record, second.record
        best[records] = max(best.get(records, (0.0, pair)), (score, pair))
    for records, (score, pair) in best.items():
        if scopes.meet(*records):
            yield _item(directives[pair.first], directives[pair.second], score)


def _conflict(likeness: Likeness, pair: Pair) -> float:
    first, second = (likeness.directives[position].asks for position in pair)
    if first and second:
        return _rivalry(likeness, pair)
    if not first and not second:
        return 0.0
    asked, refused = pair if first else reversed(pair)
    terms, subjects = likeness.terms, likeness.subjects
    # To ask for one choice and rule out its rival is to agree.
    if not subjects[refused] & subjects[asked] or _rival_choices(likeness, pair):
        return 0.0
    # What is ruled out must be what is asked for, and be the point of the request unless it is a name.
    is_done = likeness.share(subjects[refused], terms[asked])
    is_the_point = likeness.share(subjects[asked], terms[refused])
    banned, wanted = (likeness.directives[position].subject for position in (refused, asked))
    is_phrase = len(subjects[refused]) > 1 and banned.casefold() in wanted.casefold()
    floor = _FLOOR_FOR_NAME if is_phrase or _names(banned) & _names(wanted) else _FLOOR
    by_words = is_done * min(1.0, floor + is_the_point)
    context = terms[refused] - subjects[refused]
    if context:
        # Two debates may weigh the same options and rightly end differently.
        is_between_decisions = all(isinstance(likeness.directives[position].record, Decision) for position in pair)
        floor = _FLOOR if is_between_decisions else _FLOOR_FOR_NAME
        by_words *= min(1.0, floor + likeness.share(context, terms[asked]))
    return max(by_words, (by_words + likeness.cosine(*pair)) / 2)


def _names(subject: str) -> set[str]:
    return {name.strip("`") for name in _NAME.findall(subject)}


def _rivalry(likeness: Likeness, pair: Pair) -> float:
    """Return how surely two requests are the same but for a choice that excludes the other, such as npm and Yarn."""
    choices = _rival_choices(likeness, pair)
    if not choices:
        return 0.0
    chosen = terms_in(" ".join(choices), ENGLISH)
    frame, other_frame = (likeness.terms[position] - chosen for position in pair)
    if not frame and not other_frame:
        return 1.0
    shares = likeness.share(frame, other_frame), likeness.share(other_frame, frame)
    return sum(shares) / 2 if min(shares) >= _SAME_FRAME else 0.0


def _rival_choices(likeness: Likeness, pair: Pair) -> set[str]:
    """Return the words by which each of two directives names another of some rival choices, or another number."""
    first, second = (set(_WORD.findall(likeness.directives[position].subject.lower())) for position in pair)
    numbers = {word for word in first | second if word[0].isdigit()}
    for rivals in (*map(str.split, _RIVALS), numbers):
        own, other = first.intersection(rivals), second.intersection(rivals)
        if own and other and own.isdisjoint(other):
            return own | other
    return set()


def _item(first: Directive, second: Directive, score: float) -> Item:
    message = f"{_says(first)}, but {_says(second)}"
    help = f"correct or delete one, or give them `paths` that do not meet: {first.record.path}, {second.record.path}"
    if decision := next((each.record for each in (first, second) if isinstance(each.record, Decision)), None):
        help += f"\na decision is replaced, not edited: `gov decide QUESTION --supersedes {decision.full_id} ...`"
    return Item(CONTRADICTION, (first.record, second.record), message, help, score=0.25 + 0.75 * score)


def _says(directive: Directive) -> str:
    verb = "says"
    if isinstance(directive.record, Decision):
        verb = "chose" if directive.asks else "ruled out"
    return f'{named(directive.record)} {verb} "{clipped(directive.quote, _QUOTE_WIDTH)}"'
