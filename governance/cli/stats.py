"""`gov stats`."""

from governance.cli.options import ExposureOption, Format, FormatOption
from governance.cli.output import progress, say_as


# @story ceremony-measured, corrections-measured
def stats(
    exposure: ExposureOption = None,
    format: FormatOption = Format.text,
) -> None:
    """Show what the gates cost and catch, and whether corrections grow rarer."""
    from governance.session.state import Session
    from governance.stats import commands as use_case
    from governance.stats.render import stats_json, stats_text

    with Session() as session:
        found = use_case.stats(session, exposure, progress("reading"))
    say_as(format, stats_json(found), stats_text(found))
