"""The habits that specs in Markdown share: bold labels, comments, placeholders and "As a ..., I want"."""

import re
import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from governance.importers.front_matter import split_front_matter
from governance.importers.markdown import Section, blocks, outline, plain
from governance.util.words import words_of

CODE = r"(?s:```.*?```|~~~.*?~~~)|`[^`\n]*`"
_COMMENT = re.compile(rf"({CODE})|(?s:<!--.*?-->)")
_LABEL = re.compile(
    r"(?P<bullet>[-*+] +)?(?:\*\*|__)(?P<label>[^*_\n]{1,60}?)"
    r"(?:(?:\*\*|__) ?[:：]|[:：](?:\*\*|__)|(?:\*\*|__)$) *(?P<rest>.*)"
)
_DIVIDER = re.compile(r"-{3,}|\*{3,}|_{3,}")
_SLOT = re.compile(
    r"\[(?!NEEDS CLARIFICATION)[^\W\d][^\[\]]*\](?!\()|\{\{[\w .-]+\}\}|\{\w[\w /-]*\}|<[^\W\d][\w /-]*>"
)
_FRAME = re.compile(
    r"\b(?:as|an?|i|want|so|that|the|system|users|shall|must|be|able|to|when|then|if|and|given|while|where|continue)\b"
)
_ROLE = r"as (?:an?|the) (?P<as>[^\n]{1,200}?),?\s+(?:I|we) (?:want|need|would like)\b,?\s*(?:to\s+)?(?P<want>.+?)"
_WISHES = (
    re.compile(rf"{_ROLE}(?:,?\s+(?:so that|in order to|so(?= (?:I|we)\b))\s+(?P<so_that>.+))?", re.I),
    re.compile(rf"in order to (?P<so_that>.{{1,400}}?),?\s+{_ROLE}", re.I),
)


class ProseSection(NamedTuple):
    #: Empty for what stands before the first label.
    label: str
    text: str

    @property
    def key(self) -> str:
        return words_of(self.label)


def document_of(text: str) -> Section:
    """Return the outline, without front matter and HTML comments."""
    _fields, body = split_front_matter(text.replace("\u00a0", " "))
    return outline(_COMMENT.sub(lambda found: found[1] or "", body))


def title_of(section: Section) -> str:
    """Return the heading without markup, or the `*(mandatory)*` of a template."""
    return plain(re.sub(r"\*\([^()]*\)\*$", "", section.title))


def labelled(text: str, wanted: re.Pattern[str]) -> list[ProseSection]:
    """Split a text at bold labels. A label inside a list splits only if it is a wanted one, and a step never does."""
    parts = []
    label, first_line = "", ""
    lines: list[str] = []
    fenced = False
    for line in text.split("\n"):
        if line.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
        match = None if fenced else _LABEL.fullmatch(line)
        if match and _starts_section(match, wanted):
            parts.append(_section(label, first_line, lines))
            label, first_line, lines = match["label"].strip(), match["rest"], []
        elif fenced or not _DIVIDER.fullmatch(line):
            lines.append(line)
    parts.append(_section(label, first_line, lines))
    return parts


def _starts_section(label: re.Match[str], wanted: re.Pattern[str]) -> bool:
    key = words_of(label["label"])
    if wanted.fullmatch(key):
        return True
    return not label["bullet"] and key not in ("given", "when", "then", "and", "but")


def _section(label: str, first_line: str, lines: list[str]) -> ProseSection:
    rest = textwrap.dedent("\n".join(lines))
    return ProseSection(label, f"{first_line}\n{rest}".strip())


def unwrapped(text: str) -> str:
    """Return prose without the line breaks that only kept its lines short."""
    if "```" in text or "~~~" in text:
        return text.strip()
    return re.sub(r"(?<=[^\n|])\n *(?=\S)(?![-*+] |\d+[.)] |[|>#])", " ", text.strip())


def first_paragraph(text: str) -> tuple[str, str]:
    """Return the opening paragraph on one line, and the rest."""
    found = blocks(text.strip())
    if not found or found[0].kind != "paragraph":
        return "", text.strip()
    return unwrapped(found[0].text), "\n\n".join(block.text for block in found[1:])


def is_placeholder(text: str) -> bool:
    """Return whether a template's slots, such as `[Brief Title]`, are all that the text says."""
    if re.match(r"\W*(?:TBD|TODO)\b(?:\W*$| [-–—] )", text):
        return True
    slots = _SLOT.findall(re.sub(CODE, "", text))
    rest = _FRAME.sub("", words_of(_SLOT.sub(" ", text))).replace(" ", "")
    # The frame's words are known only in English. In any language, they are less than what several slots hold.
    is_mostly_slots = len(slots) > 1 and not rest.isascii() and len(rest) < len("".join(slots))
    return bool(slots) and (not rest or is_mostly_slots)


def is_template(title: str, wish_text: str, criteria: Iterable[str]) -> bool:
    """Return whether a story has no title, only slots for its wish, and a slot in each of its criteria."""
    return not filled(title) and is_placeholder(wish_text) and all(map(_SLOT.search, criteria))


def filled(text: str) -> str:
    return "" if is_placeholder(text) else text


def wish(text: str) -> dict[str, str]:
    """Return `as`, `want` and `so_that`, if the text opens with them. What follows their sentence stays in `want`."""
    opening, rest = first_paragraph(text)
    sentence, *more = re.split(r"(?<=\.) (?=[A-Z])", opening, maxsplit=1)
    sentence = re.sub(r"(?i)\*\*(as an?|I want(?: to)?|so that)\*\*", r"\1", sentence).removesuffix(".")
    for pattern in _WISHES:
        if found := pattern.fullmatch(sentence):
            fields = {key: found[key].strip() for key in ("as", "want", "so_that") if found[key]}
            fields["want"] = "\n\n".join(filter(None, [fields["want"], *more, rest]))
            return fields
    return {}


def unused(document: Section, used: Iterable[Section]) -> list[str]:
    """Return the titles of the outermost sections that gave nothing."""
    taken, titles = set(used), []
    for section in document.children:
        if section in taken:
            continue
        if section.level == 1 or taken.intersection(section.walk()):
            if section.level > 1 and section.body:
                titles.append(f"the text under {title_of(section)}")
            titles += unused(section, taken)
        elif section.content:
            titles.append(title_of(section))
    return titles
