"""Turns the options that an ADR rejected into wrong patterns, and removes them from the document."""

import re
from dataclasses import dataclass
from itertools import pairwise

from governance.importers import adr_terms as terms
from governance.importers.markdown import Block, Section, blocks, joined, plain, rejoined
from governance.importers.phrases import UNSPACED, Phrases, unaccented
from governance.util.words import one_line, words_of

Pattern = dict[str, str]

_AS_LABEL = rf"(?:\W+{terms.BECAUSE.source}|[*_ ]*(?:[:,]|$))"
_GOOD = re.compile(rf"\W*{terms.PROS.source}{_AS_LABEL}", re.I)
_BAD = re.compile(rf"\W*{terms.CONS.source}{_AS_LABEL}", re.I)
_NEUTRAL = re.compile(r"\W*neutral\b", re.I)
_CONTRAST = re.compile(
    r"(?<=[\s,])(?:however|yet(?=[,:])|(?-i:Yet)|but(?! also)|unfortunately|rejected(?=:| because))\b", re.I
)
_ANOTHER = re.compile(r"another|an alternative|alternatively|we (?:could|might|also considered)", re.I)
_INTRODUCTION = re.compile(r"\b(?:alternatives|options|(?:some|several) alternative|considered)\b[^.]*:$", re.I)
_NOTHING = re.compile(r"(?:none|n a|tbd|todo|no (?:other )?(?:alternatives?|options?))(?: were| was)?(?: considered)?|")
_CHOICE = re.compile(rf"{terms.CHOICE.source}\W*?[:\s]\s*(.+?)(?:{terms.BECAUSE.source}|\n\n|\Z)", re.I | re.S)
#: A word such as "chosen" that stands apart: in brackets, in bold, in a cell, or after a dash or a colon.
_MARKED = re.compile(
    rf"(?:[(\[【|:←✅⭐\u2013\u2014]|\*\*| - )[^\w\n]*(?:已|本 ?ADR ?で)?{terms.CHOSEN.source}(?:案|済み?|됨)?"
    r"[*_ ]*(?:[)\]】|,、。✅]|\.?$)",
    re.I | re.M,
)
_NAMED_ITEM = re.compile(r"(\*\*[^*]+\*\*)\s*(?:[:：\u2013\u2014]+|- )\s*(\S.*)", re.S)
_MAX_NAME_WORDS = 8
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

    @property
    def labels(self) -> set[str]:
        """The letter or number that opens its name: `b` for `Option B: Redis` and for `B. Redis`."""
        labels = set()
        for name in map(plain, self.names):
            labels |= terms.option_labels(name) or set(re.findall(r"^([a-z])[.):：] ?", name.lower()))
        return labels


def take_wrong_patterns(document: Section, outcome: str) -> tuple[list[Pattern], list[str]]:
    """Return the wrong patterns, and notes on what could not be decided."""
    listing, details = _find(document, terms.OPTIONS), _find(document, terms.OPTION_DETAILS)
    alternatives = [
        section
        for section in document.walk()
        if terms.is_heading(section.title, terms.ALTERNATIVES, terms.REJECTED_OPTIONS) and section is not listing
    ]
    if not listing and alternatives and _CHOICE.search(unaccented(outcome)) and not _says_rejected(alternatives[0]):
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
            patterns += _take_alternatives(document, section, outcome)
    return [pattern for pattern in patterns if pattern], notes


def _find(document: Section, term: Phrases) -> Section | None:
    return next((section for section in document.walk() if terms.is_heading(section.title, term)), None)


def _says_rejected(section: Section) -> bool:
    return terms.is_heading(section.title, terms.REJECTED_OPTIONS)


def _is_marked(text: str) -> bool:
    """Return whether an option's name or row says that it was chosen."""
    return bool(_MARKED.search(unaccented(text)))


def _opening(outcome: str) -> str:
    """Return the sentence of a decision that names the choice, without its reasons."""
    outcome = unaccented(outcome)
    if stated := _CHOICE.search(outcome):
        return one_line(stated[1])
    sentences = re.split(rf"{terms.BECAUSE.source}|\n\n|\.\s|。", outcome)
    return one_line(next((sentence for sentence in sentences if words_of(sentence)), ""))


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
    left = [section for section in sections if _field_of(section.title) in (None, "approach")]
    labelled = [section for section in left if _Option(section=section).labels]
    if len(labelled) > 1 and not options:
        # Between `Option 1` and `Option 2`, any other heading is a part of one of them.
        left = labelled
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
    if marked := [option for option in options if any(map(_is_marked, option.names))]:
        return marked
    choice = _opening(outcome)
    if not _CHOICE.search(unaccented(outcome)) and terms.NEGATION.occur_in(choice):
        return []
    whole = _best(options, choice, 0.85)
    quoted = []
    for quotation in re.findall(r'["“„«「]([^"“”»」]+)["“”»」]', choice):
        quoted += _best(options, quotation, 0.6)
    # An item such as "When exporting:" may head a choice of its own, so a loose match proves nothing.
    if any(option.names[0].endswith(":") and not option.section for option in options):
        return whole or quoted
    return whole or quoted or _labelled(options, choice) or _best(options, choice, 0.5) or _named(options, choice)


def _best(options: list[_Option], text: str, min_score: float) -> list[_Option]:
    scores = [max(_likeness(name, text) for name in option.names) for option in options]
    return [option for option, score in zip(options, scores, strict=True) if score == max(scores) >= min_score]


def _labelled(options: list[_Option], choice: str) -> list[_Option]:
    labels = terms.option_labels(choice)
    found = [option for option in options if labels & option.labels]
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
    """Return a text's words. Where a script has no spaces, each two neighbouring letters count as one."""
    text = unaccented(plain(text)).casefold()
    words = set(re.findall(rf"[^\W{UNSPACED}]+[+#]*", text))
    for run in re.findall(rf"[{UNSPACED}]+", text):
        words |= {first + second for first, second in pairwise(run)} or {run}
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
    if not parts["why_wrong"] and (named := _NAMED_ITEM.fullmatch(parts["approach"])) and not _is_label(named[1]):
        parts["approach"], parts["why_wrong"] = named.groups()
    return {key: part for key, part in parts.items() if part}


def _is_label(name: str) -> bool:
    """Return whether a name is only a label such as `Option B`, which says nothing of the approach."""
    return bool(terms.option_labels(name)) and len(name.split()) <= 2


def _from_row(row: dict[str, str]) -> Pattern:
    """Return a table's row as a wrong pattern. Its first cell that is more than a number names the approach."""
    cells = [(title, cell) for title, cell in row.items() if len(words_of(cell)) > 1]
    parts: dict[str, list[str]] = {"approach": [cell for _title, cell in cells[:1]]}
    for title, cell in cells[1:]:
        field = _field_of(title) or ("why_wrong" if len(cells) == 2 else "approach")
        parts.setdefault(field, []).append(f"{title}: {cell}" if field == "approach" else cell)
    return {field: "\n".join(texts) for field, texts in parts.items() if texts}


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
        if opening.match(unaccented(line)):
            return field
    return None


def _at_contrast(text: str) -> tuple[str, str]:
    """Split prose into an approach and its faults, at a word such as "however"."""
    found = None if "```" in text else _CONTRAST.search(text)
    if found and text[: found.start()].strip():
        return text[: found.start()].rstrip(", \n\u2013\u2014"), text[found.start() :]
    return text, ""


def _take_alternatives(document: Section, section: Section, outcome: str) -> list[Pattern]:
    """Return the alternatives as wrong patterns. One that may be the choice itself stays in the document."""
    if _NOTHING.fullmatch(words_of(section.content)):
        return []
    choice = "" if _says_rejected(section) else _opening(outcome)
    if section.children:
        refused = [child for child in section.children if not _may_be_choice(child.title, child.body, choice)]
        section.children = [child for child in section.children if child not in refused]
        return [_from_section(child) for child in refused]
    found = blocks(section.body)
    if table := next((block for block in found if block.rows), None):
        patterns = [(_from_row(row), " | ".join(["", *row.values(), ""])) for row in table.rows]
        return [each for each, row in patterns if each and not _may_be_choice(each["approach"], row, choice)]
    kept = []
    if len(found) > 1 and found[1].kind == "item" and _introduces(found[0]):
        kept.append(found.pop(0).text)
    refused_texts = []
    for text in _alternatives_in(found):
        if _may_be_choice(text, text, choice):
            kept.append(text)
        else:
            refused_texts.append(text)
    section.body = joined(kept)
    if not kept:
        document.remove(section)
    return [_from_prose(text) for text in refused_texts]


def _introduces(block: Block) -> bool:
    text = one_line(block.text)
    in_other_language = not text.isascii() and text.endswith((":", "："))
    return block.kind == "paragraph" and (in_other_language or bool(_INTRODUCTION.search(text)))


def _alternatives_in(found: list[Block]) -> list[str]:
    """Return the text of each alternative in a section without subsections."""
    groups: list[list[Block]] = []
    for block in found:
        first_line = block.bare.split("\n")[0]
        listed = block.kind == found[0].kind == "item" and not _field_of(first_line)
        named = block.text.startswith("**") and found[0].text.startswith("**") and not _field_of(first_line)
        if not groups or listed or (block.kind == "paragraph" and (named or _ANOTHER.match(block.text))):
            groups.append([Block("paragraph", block.bare)])
        else:
            groups[-1].append(block)
    return [rejoined(group) for group in groups]


def _may_be_choice(title: str, details: str, choice: str) -> bool:
    """Return whether an alternative is marked as chosen, or the decision's opening sentence names it."""
    if _is_marked(title) or _is_marked(details):
        return True
    if terms.option_labels(choice) & _Option(Block("item", f"- {title}")).labels:
        return True
    first_line = title.split("\n")[0]
    # The first words of a sentence are no name.
    if len(first_line.split()) > _MAX_NAME_WORDS and not first_line.startswith("**"):
        return False
    unlabelled = re.sub(r"^[^:：]{0,15}?\b(?:\d+|[A-Z])[*_]*[:：.)]", "", plain(first_line))
    name = _words(re.split(r"[:：(（\u2013\u2014]| - ", unlabelled)[0])
    return bool(name) and name <= _words(choice) and not terms.NEGATION.occur_in(choice)
