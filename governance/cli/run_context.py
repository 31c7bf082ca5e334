"""Runs `gov context` once its flags are known. Its usual forms come straight here, without Typer."""

from governance.cli.output import progress, say, say_json, say_verbatim
from governance.context.briefing import context
from governance.context.query import BriefingRequest
from governance.context.render import briefing_json, explanation
from governance.session.state import Session


def run_context(request: BriefingRequest, format: str = "text", explain: bool = False) -> int:
    with Session() as session:
        briefing = context(session, request, progress("indexing"))
    if format == "json":
        say_json(briefing_json(briefing))
        return 0
    if briefing.text:
        say_verbatim(briefing.text)
    if explain:
        say(explanation(briefing))
    return 0
