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
_LABEL = re.compile(r"([-*+] +)?(?:\*\*|__)([^*_\n]{1,60}?)(?:(?:\*\*|__) ?[:：]|[:：](?:\*\*|__)|(?:\*\*|__)$) *(.*)")
_SLOT = re.compile(r"\[(?!NEEDS CLARIFICATION)[^\W\d][^\[\]]*\](?!\()|\{\{\w+\}\}")
_FRAME = re.compile(r"\b(?:as|an?|i|want|so|that|the|system|users|shall|must|be|able|to|when|then|if|and|given)\b")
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
    """The outline, without front matter and HTML comments."""
    text = split_front_matter(text.replace("\u00a0", " "))[1]
    return outline(_COMMENT.sub(lambda found: found[1] or "", text))


def title_of(section: Section) -> str:
    """The heading without markup, or the `*(mandatory)*` of a template."""
    return plain(re.sub(r"\*\([^()]*\)\*$", "", section.title))


def labelled(text: str, wanted: re.Pattern[str]) -> list[ProseSection]:
    """Text cut at bold labels. A label inside a list cuts only if it is a wanted one, and a step never does."""
    parts: list[tuple[str, str, list[str]]] = [("", "", [])]
    fenced = False
    for line in text.split("\n"):
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        found = None if fenced else _LABEL.fullmatch(line)
        key = words_of(found[2]) if found else ""
        if found and (wanted.fullmatch(key) or not (found[1] or key in ("given", "when", "then", "and", "but"))):
            parts.append((found[2].strip(), found[3], []))
        elif fenced or not re.fullmatch(r"-{3,}|\*{3,}|_{3,}", line):
            parts[-1][2].append(line)
    return [
        ProseSection(label, "\n".join([first, textwrap.dedent("\n".join(rest))]).strip())
        for label, first, rest in parts
    ]


def unwrapped(text: str) -> str:
    """Prose without the line breaks that only kept its lines short."""
    if "```" in text or "~~~" in text:
        return text.strip()
    return re.sub(r"(?<=[^\n|])\n *(?=\S)(?![-*+] |\d+[.)] |[|>#])", " ", text.strip())


def first_paragraph(text: str) -> tuple[str, str]:
    """The opening paragraph on one line, and the rest."""
    found = blocks(text.strip())
    if not found or found[0].kind != "paragraph":
        return "", text.strip()
    return unwrapped(found[0].text), "\n\n".join(block.text for block in found[1:])


def is_placeholder(text: str) -> bool:
    """Whether a template's slots, such as `[Brief Title]`, are all that the text says."""
    if re.match(r"\W*(?:TBD|TODO)\b(?:\W*$| [-–—] )", text):
        return True
    return bool(_SLOT.search(text)) and not _FRAME.sub("", words_of(_SLOT.sub(" ", text))).strip()


def filled(text: str) -> str:
    return "" if is_placeholder(text) else text


def wish(text: str) -> dict[str, str]:
    """`as`, `want` and `so_that`, if the text opens with them. What follows their sentence stays in `want`."""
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
    """The titles of the outermost sections that gave nothing."""
    taken, titles = set(used), []
    for section in document.children:
        if section in taken:
            continue
        if section.level == 1 or taken.intersection(section.walk()):
            titles += [f"the text under {title_of(section)}"] if section.level > 1 and section.body else []
            titles += unused(section, taken)
        elif section.content:
            titles.append(title_of(section))
    return titles
