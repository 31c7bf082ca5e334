"""`gov review`."""

from enum import StrEnum
from typing import Annotated

import typer

from governance.cli.options import text_option
from governance.cli.output import progress, say, say_json


class ReviewFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    json = "json"


# @story review
def review(
    since: Annotated[
        str | None, text_option("--since", "REF", "Compare with where this branch left REF, not the main branch.")
    ] = None,
    format: Annotated[ReviewFormat, typer.Option("--format", help="How to print the result.")] = ReviewFormat.text,
    everything: Annotated[bool, typer.Option("--all", help="Leave nothing out, however long it gets.")] = False,
) -> None:
    """Show what this branch did to the stories, rules, surfaces, code and tests."""
    from governance.review import commands
    from governance.review.render.data import review_json
    from governance.review.render.formats import review_markdown, review_text
    from governance.session.state import Session

    with Session() as session:
        result = commands.review(session, since, progress=progress("parsing"))
    if format == ReviewFormat.json:
        say_json(review_json(result))
    elif format == ReviewFormat.markdown:
        say(review_markdown(result, everything=everything))
    else:
        say(review_text(result, everything=everything))
