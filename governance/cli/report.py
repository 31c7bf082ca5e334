"""`gov report`."""

from typing import Annotated

import typer

from governance.cli.options import ExposureOption, Format, FormatOption, ResultsOption, text_option
from governance.cli.output import pass_on, progress, say_as


# @story report
def report(
    output: Annotated[
        str | None,
        typer.Option(
            "-o", "--output", metavar="FILE", help="Where to write it, if not in the git folder. - prints it."
        ),
    ] = None,
    results: ResultsOption = None,
    exposure: ExposureOption = None,
    since: Annotated[
        str | None, text_option("--since", "REF", "Also show what this branch changed since it left REF.")
    ] = None,
    format: FormatOption = Format.text,
) -> None:
    """Write everything as one HTML page, which works offline."""
    from pathlib import Path

    from governance.page import commands as use_case
    from governance.page.content import content
    from governance.page.document import document
    from governance.session.state import Session
    from governance.trace.render.findings import tally

    with Session() as session:
        picture = use_case.picture(session, results or (), exposure, since, progress("reading"))
    page = document(content(picture))
    if output == "-":
        pass_on(1, page.encode())
        return
    path = use_case.save(session.repository, page, output)
    say_as(
        format,
        {"path": path, "url": Path(path).as_uri()},
        [f"wrote the report, with {tally(picture.trace.findings)}. Open it in a browser:", Path(path).as_uri()],
    )
