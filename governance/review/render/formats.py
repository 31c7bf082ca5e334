"""Lays a review out as text or as Markdown."""

from governance.review.model import Review
from governance.review.render.sections import Style, headline, sections_of
from governance.util.markdown import span
from governance.util.terminal import escape_controls
from governance.util.words import one_line


def review_text(review: Review, *, everything: bool = False) -> list[str]:
    style = Style(name=one_line, prose=one_line, everything=everything)
    lines = [headline(review, style)]
    for section in sections_of(review, style):
        lines += ["", section.title]
        for item in section.items:
            lines.append(f"  {item.text}")
            lines += [f"    {detail}" for detail in item.details]
    return lines


def review_markdown(review: Review, *, everything: bool = False) -> str:
    """Return a review as one section of Markdown. Whatever users wrote stands in code spans, and so stays text."""
    style = Style(name=span, prose=span, everything=everything)
    lines = ["## What changed", "", f"{headline(review, style)}."]
    for section in sections_of(review, style):
        lines += ["", f"### {section.title}", ""]
        for item in section.items:
            lines.append(f"- {item.text}")
            lines += [f"  - {detail}" for detail in item.details]
    return escape_controls("\n".join(lines))
