# @story adopt

"""`gov init` and `gov baseline`."""

from typing import Annotated

import typer

from governance.cli.options import Format, FormatOption, list_option, text_option
from governance.cli.output import progress, say_as
from governance.errors import UsageError


def init(
    install: Annotated[bool, typer.Option("--install", help="Also wire git, and the agents found here.")] = False,
    format: FormatOption = Format.text,
) -> None:
    """Adopt this repository. Existing code will not block."""
    from governance.agents.install.render import changes_text, notes_text, outcome_data
    from governance.agents.install.targets import agents_found, install_found
    from governance.check import init as use_case
    from governance.check.render.adoption import adopted_text, next_steps_text
    from governance.session.state import Session

    with Session() as session:
        adopted = use_case.init(session, progress("parsing"))
    agents = agents_found(session.repository)
    data = adopted._asdict() | {"agents": agents}
    lines = adopted_text(adopted)
    if install:
        outcome = install_found(session.repository)
        data["installed"] = outcome_data(outcome)
        lines += [*changes_text(outcome), *notes_text(outcome)]
    say_as(format, data, [*lines, *next_steps_text(agents, installed=install)])


def baseline(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="[PATH]...", help="With --add: only in these files or folders.")
    ] = None,
    add: Annotated[bool, typer.Option("--add", help="Also excuse today's code findings.")] = False,
    codes: Annotated[list[str] | None, list_option("--code", "CODE", "With --add: only findings of this code.")] = None,
    ids: Annotated[
        list[str] | None, list_option("--id", "ID", "With --add: only those of this decision, rule, symbol or surface.")
    ] = None,
    since: Annotated[
        str | None, text_option("--since", "REF", "With --add: surfaces are new since this branch left REF.")
    ] = None,
    format: FormatOption = Format.text,
) -> None:
    """Prune the baseline, and follow what has moved."""
    from governance.check import baseline as use_case
    from governance.check.render.adoption import baseline_text
    from governance.session.state import Session

    if not add and (paths or codes or ids or since):
        raise UsageError("paths, `--code`, `--id` and `--since` choose what `--add` excuses", "give `--add` too")
    selection = use_case.Selection(codes or (), ids or (), paths or ()) if add else None
    with Session() as session:
        change = use_case.baseline(session, selection, since, progress("parsing"))
    say_as(format, change._asdict(), baseline_text(change))
