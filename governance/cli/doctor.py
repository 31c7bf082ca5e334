"""`gov doctor`."""

import typer

from governance.cli.options import Format, FormatOption
from governance.cli.output import say_as


# @story doctor
def doctor(format: FormatOption = Format.text) -> None:
    """Check that records really reach agents, and that commits are checked."""
    from governance.agents.doctor.examine import examine
    from governance.agents.doctor.verdict import ERROR, verdicts_text
    from governance.session.state import Session

    with Session() as session:
        verdicts = examine(session)
    healthy = all(verdict.status != ERROR for verdict in verdicts)
    say_as(format, {"ok": healthy, "checks": [verdict._asdict() for verdict in verdicts]}, verdicts_text(verdicts))
    raise typer.Exit(int(not healthy))
