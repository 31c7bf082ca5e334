"""`gov dupes`."""

from typing import Annotated

from governance.cli.options import Format, FormatOption, LimitOption, list_option, text_option
from governance.cli.output import progress, say_as


# @story dupes
def dupes(
    since: Annotated[
        str | None, text_option("--since", "REF", "Only pairs with a function written since this branch left REF.")
    ] = None,
    limit: LimitOption = 20,
    paths: Annotated[
        list[str] | None,
        list_option("--path", "PATH", "Only pairs with a function in this file or folder."),
    ] = None,
    format: FormatOption = Format.text,
) -> None:
    """List functions that exist twice: copies and likely rewrites."""
    from governance.reuse.commands import dupes as use_case
    from governance.reuse.render.dupes import dupes_json, dupes_text
    from governance.session.state import Session

    with Session() as session:
        found = use_case.dupes(session, limit, since, paths or (), progress("reading"))
    say_as(format, dupes_json(found), dupes_text(found))
