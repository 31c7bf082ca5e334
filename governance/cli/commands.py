"""The table of commands."""

from typing import Annotated

import typer

from governance.cli import (
    adoption,
    context,
    curate,
    decide,
    doctor,
    dupes,
    hook,
    imports,
    install,
    inventory,
    lessons,
    mcp,
    memory,
    records,
    report,
    review,
    spec,
    stats,
    surfaces,
    tasks,
    trace,
    worksheet,
)
from governance.cli.output import say
from governance.cli.overview import Overview
from governance.version import __version__


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"gov {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Keep a project's intent in git, and check the code against it."""


def _group(help: str | None = None, cls: type[Overview] | None = None) -> typer.Typer:
    return typer.Typer(
        cls=cls,
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def application() -> typer.Typer:
    app = _group(cls=Overview)
    app.callback()(_root)
    app.command("trace")(trace.trace)
    app.command("review")(review.review)
    app.command("decide")(decide.decide)
    app.command("context")(context.context)
    app.command("inventory")(inventory.inventory)
    app.command("init")(adoption.init)
    app.command("baseline")(adoption.baseline)
    app.command("why")(trace.why)
    app.command("surfaces")(surfaces.surfaces)
    app.command("dupes")(dupes.dupes)
    app.command("curate")(curate.curate)
    app.command("stats")(stats.stats)
    app.command("report")(report.report)
    app.command("check")(records.check)
    app.command("show")(records.show)
    app.command("list")(records.list_records)
    app.command("schema")(records.schema)
    app.command("import")(imports.import_records)
    app.command("hook")(hook.hook)
    app.command("install")(install.install)
    app.command("uninstall")(install.uninstall)
    app.command("mcp")(mcp.mcp)
    app.command("doctor")(doctor.doctor)
    story = _group("Write stories, and tie code and tests to them.")
    story.command("new")(spec.new)
    story.command("link")(spec.link)
    story.command("draft")(worksheet.draft)
    story.command("apply")(worksheet.apply)
    story.command("tests")(spec.tests)
    story.command("done")(spec.done)
    app.add_typer(story, name="spec")
    task = _group("Carry work through gates that are computed.")
    task.command("start")(tasks.start)
    task.command("next")(tasks.next_step)
    task.command("status")(tasks.status)
    task.command("list")(tasks.list_tasks)
    task.command("approve")(tasks.approve)
    task.command("return")(tasks.send_back)
    task.command("unlock")(tasks.unlock)
    task.command("close")(tasks.close)
    task.command("run")(tasks.run)
    app.add_typer(task, name="task")
    lesson = _group("Keep corrections, so that a mistake is made once.")
    lesson.command("add")(lessons.add)
    lesson.command("promote")(lessons.promote)
    lesson.command("drop")(lessons.drop)
    app.add_typer(lesson, name="lesson")
    recall = _group("Keep what one conversation discovered for the next.")
    recall.command("extract")(memory.extract)
    recall.command("search")(memory.search)
    recall.command("forget")(memory.forget)
    recall.command("sync")(memory.sync)
    recall.command("verify")(memory.verify)
    recall.command("replay", context_settings={"allow_interspersed_args": False})(memory.replay)
    app.add_typer(recall, name="memory")
    return app
