"""Turns the options that an ADR rejected into wrong patterns, and removes them from the document."""

import re
from dataclasses import dataclass

from governance.importers.markdown import Block, Section, blocks, joined, plain, rejoined
from governance.util.words import one_line, words_of

Pattern = dict[str, str]

_LISTING = re.compile(r"(?:considered |possible |the )?options(?: considered)?")
_DETAILS = re.compile(r"pros (?:and )?cons(?: of (?:the )?(?:options|alternatives))?")
_ALTERNATIVES = re.compile(
    r"(?:(?:considered|rejected|other|possible) )?alternatives?"
    r"(?: (?:considered|rejected|solutions|approaches|options))*"
    r"|(?:rejected|other|discarded) (?:options|approaches|solutions)(?: considered)?"
)
_GOOD = re.compile(r"\W*(?:good\W+because|(?:good|pros?|advantages?|benefits?)[*_]*(?:[:,]|$))", re.I)
_BAD = re.compile(
    r"\W*(?:bad\W+because|(?:bad|cons?|disadvantages?|drawbacks?|why (?:not|rejected))[*_]*(?:[:,]|$))", re.I
)
_NEUTRAL = re.compile(r"\W*neutral\b", re.I)
_CONTRAST = re.compile(
    r"(?<=[\s,])(?:however|yet(?=[,:])|(?-i:Yet)|but(?! also)|unfortunately|rejected(?=:| because))\b", re.I
)
_ANOTHER = re.compile(r"another|an alternative|alternatively|we (?:could|might|also considered)", re.I)
_INTRODUCTION = re.compile(r"\b(?:alternatives|options|(?:some|several) alternative|considered)\b[^.]*:$", re.I)
_NOTHING = re.compile(r"(?:none|n a|tbd|todo|no (?:other )?(?:alternatives?|options?))(?: were| was)?(?: considered)?|")
_CHOICE = re.compile(
    r"(?:chosen|selected) (?:option|solution|alternative)s?\W*?[:\s]\s*(.+?)(?:\bbecause\b|\n\n|\Z)", re.I | re.S
)
_MARKED = re.compile(r"[(\[](?:chosen|selected|accepted|preferred)[)\]]", re.I)
_LABEL = re.compile(r"\b(?:option|alternative) (\d+|[a-z]|[ivx]+)\b")
_FILLER = frozenset(("a", "an", "the", "use", "using", "of", "to", "for", "in", "and", "we", "will", "option"))


@dataclass(eq=False)
class _Option:
    item: Block | None = None
    section: Section | None = None

    @property
    def names(self) -> list[str]:
        names = []
        if self.item:
            names.append(self.item.bare.split("\n")[0])
        if self.section:
            names.append(self.section.title)
        return names


def take_wrong_patterns(document: Section, outcome: str) -> tuple[list[Pattern], list[str]]:
    """Return the wrong patterns, and notes on what could not be decided."""
    listing, details = _find(document, _LISTING), _find(document, _DETAILS)
    alternatives = [section for section in document.walk() if _ALTERNATIVES.fullmatch(section.key)]
    if not listing and alternatives and _CHOICE.search(outcome):
        listing = alternatives.pop(0)
    options = _options(listing, details)
    chosen = _chosen(options, outcome)
    patterns, notes = [], []
    if not chosen and len(options) > 1:
        notes.append("cannot tell which option was chosen: the options are in `context`")
    if chosen:
        rejected = [option for option in options if option not in chosen]
        for option in rejected:
            patterns.append(_from_option(option))
            if option.section:
                document.remove(option.section)
    for section in alternatives:
        if section in document.walk():
            patterns += _take_alternatives(document, section)
    return [pattern for pattern in patterns if pattern], notes


def _find(document: Section, title: re.Pattern[str]) -> Section | None:
    return next((section for section in document.walk() if title.fullmatch(section.key)), None)


def _options(listing: Section | None, details: Section | None) -> list[_Option]:
    """Pair the listed options with their sections: by name, and what is left by order."""
    options = []
    if listing:
        options = [_Option(block) for block in blocks(listing.body) if block.kind == "item" and block.bare]
    sections = []
    if details and details.children:
        sections = details.children
    elif listing:
        sections = listing.children
    left = [section for section in sections if not _GOOD.match(section.title) and not _BAD.match(section.title)]
    pairs = [(option, section) for option in options for section in left]
    scores = {(option, section): _likeness(option.names[0], section.title) for option, section in pairs}
    for option, section in sorted(pairs, key=scores.__getitem__, reverse=True):
        if scores[option, section] >= 0.4 and not option.section and section in left:
            option.section = section
            left.remove(section)
    unpaired = [option for option in options if not option.section]
    if len(unpaired) != len(left):
        return options + [_Option(section=section) for section in left]
    for option, section in zip(unpaired, left, strict=True):
        option.section = section
    return options


def _chosen(options: list[_Option], outcome: str) -> list[_Option]:
    if marked := [option for option in options if any(map(_MARKED.search, option.names))]:
        return marked
    stated = _CHOICE.search(outcome)
    opening = re.split(r"\bbecause\b|\n\n|\.\s", outcome)[0]
    choice = one_line(stated[1] if stated else opening)
    if not stated and re.search(r"\b(?:not|no|never|against|instead|rather|over|reject\w*)\b|n't", choice, re.I):
        return []
    whole = _best(options, choice, 0.85)
    quoted = []
    for quotation in re.findall(r'["“]([^"“”]+)["”]', choice):
        quoted += _best(options, quotation, 0.6)
    # An item such as "When exporting:" may head a choice of its own, so a loose match proves nothing.
    if any(option.names[0].endswith(":") and not option.section for option in options):
        return whole or quoted
    return whole or quoted or _labelled(options, choice) or _best(options, choice, 0.5) or _named(options, choice)


def _best(options: list[_Option], text: str, min_score: float) -> list[_Option]:
    scores = [max(_likeness(name, text) for name in option.names) for option in options]
    return [option for option, score in zip(options, scores, strict=True) if score == max(scores) >= min_score]


def _labelled(options: list[_Option], choice: str) -> list[_Option]:
    labels = set(_LABEL.findall(words_of(choice)))
    found = [option for option in options if labels & set(_LABEL.findall(words_of(" ".join(option.names))))]
    return found or [option for number, option in enumerate(options, 1) if str(number) in labels]


def _named(options: list[_Option], choice: str) -> list[_Option]:
    """Return the options whose whole name is in the choice, or the only one whose name holds most of the choice."""
    choice_words = _words(choice)
    whole = []
    mostly = set()
    for option in options:
        for name in option.names:
            name_words = _words(name)
            if name_words and name_words <= choice_words:
                whole.append(option)
            if choice_words and 3 * len(choice_words & name_words) >= 2 * len(choice_words):
                mostly.add(option)
    if whole:
        return whole
    return list(mostly) if len(mostly) == 1 else []


def _words(text: str) -> set[str]:
    words = set(re.findall(r"\w+[+#]*", plain(text).casefold()))
    return words - _FILLER or words


def _likeness(first: str, second: str) -> float:
    ours, theirs = _words(first), _words(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def _from_option(option: _Option) -> Pattern:
    listed = option.item.bare if option.item else ""
    if not option.section:
        return _from_prose(listed)
    if _words(listed) <= _words(option.section.title):
        return _from_section(option.section)
    return _from_section(option.section, also=listed)


def _from_section(section: Section, also: str = "") -> Pattern:
    parts = _by_field(section.body)
    for child in section.children:
        parts[_field_of(child.title) or "approach"].append(Block("section", child.text))
    texts = {key: rejoined(found) for key, found in parts.items()}
    if not texts["why_wrong"]:
        texts["approach"], texts["why_wrong"] = _at_contrast(texts["approach"])
    texts["approach"] = joined([section.title, also, texts["approach"]]) or "(untitled)"
    return {key: text for key, text in texts.items() if text}


def _from_prose(text: str) -> Pattern:
    parts = {key: rejoined(found).strip() for key, found in _by_field(text).items()}
    if not parts["approach"]:
        return {"approach": text} if text else {}
    if not parts["why_wrong"]:
        parts["approach"], parts["why_wrong"] = _at_contrast(parts["approach"])
    return {key: part for key, part in parts.items() if part}


def _by_field(text: str) -> dict[str, list[Block]]:
    """Group blocks by the field that they belong in. A line such as `Cons:` applies to the list below it."""
    parts: dict[str, list[Block]] = {"approach": [], "seemed_right": [], "why_wrong": []}
    heading = "approach"
    for block in blocks(text):
        field = _field_of(block.bare.split("\n")[0])
        if block.kind != "item":
            heading = field or "approach"
        parts[field or heading].append(block)
    return parts


def _field_of(line: str) -> str | None:
    for field, opening in (("seemed_right", _GOOD), ("why_wrong", _BAD), ("approach", _NEUTRAL)):
        if opening.match(line):
            return field
    return None


def _at_contrast(text: str) -> tuple[str, str]:
    """Split prose into an approach and its faults, at a word such as "however"."""
    found = None if "```" in text else _CONTRAST.search(text)
    if found and text[: found.start()].strip():
        return text[: found.start()].rstrip(", \n"), text[found.start() :]
    return text, ""


def _take_alternatives(document: Section, section: Section) -> list[Pattern]:
    if _NOTHING.fullmatch(words_of(section.content)):
        return []
    if section.children:
        refused = [child for child in section.children if not _MARKED.search(child.title)]
        section.children = [child for child in section.children if child not in refused]
        return [_from_section(child) for child in refused]
    found = blocks(section.body)
    if len(found) > 1 and found[1].kind == "item" and _INTRODUCTION.search(one_line(found[0].text)):
        section.body = found.pop(0).text
    else:
        document.remove(section)
    groups: list[list[Block]] = []
    for block in found:
        listed = block.kind == found[0].kind == "item" and not _field_of(block.bare.split("\n")[0])
        if not groups or listed or (block.kind == "paragraph" and _ANOTHER.match(block.text)):
            groups.append([Block("paragraph", block.bare)])
        else:
            groups[-1].append(block)
    return [_from_prose(rejoined(group)) for group in groups]
