"""The MCP server: the commands that an agent needs most, as tools. Each answers with the command's own text."""

import functools
import gc
import inspect
import logging
import threading
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from governance.check import trace as tracing
from governance.context import briefing as briefings
from governance.context.budget import DEFAULT_BUDGET
from governance.context.query import BriefingRequest
from governance.decisions import commands as decisions
from governance.decisions.render import outcome_text
from governance.errors import GovError, Refused, UsageError
from governance.lessons import add as corrections
from governance.lessons.render import added_text
from governance.lookup import commands as lookup
from governance.lookup.render import broken_note, listing_text, shown_text
from governance.reuse.commands import inventory as inventories
from governance.reuse.render.inventory import inventory_text
from governance.review import commands as reviews
from governance.review.render.formats import review_text
from governance.session.state import Session
from governance.trace.commands import why as reasons
from governance.trace.render.summary import trace_text
from governance.trace.render.why import why_text
from governance.util.terminal import escape_controls
from governance.version import __version__

#: Clients cut a result at about 25,000 tokens, and a character can be a token.
MAX_CHARACTERS = 24_000
_TAIL_CHARACTERS = 1_000

_INSTRUCTIONS = (
    "This project keeps its intent in git: stories, decisions, rules and lessons. Call `context` before you start, "
    "`decide` before you choose a design, `inventory` before you write a helper, and `trace` before you finish. "
    "Where an answer names a flag such as `--distinct-from`, give the parameter of that name: `distinct_from`."
)
_log = logging.getLogger(__name__)

_Lines = str | Iterable[str]
_Workspace = Annotated[str | None, Field(description="In a monorepo, the workspace whose records to use.")]
_Limit = Annotated[int, Field(ge=1, le=50, description="The most results to give.")]
_Stories = Annotated[tuple[str, ...], Field(description="Story IDs.")]
_Paths = Annotated[tuple[str, ...], Field(description="The files or folders that you will work in.")]
_Globs = Annotated[tuple[str, ...], Field(description="Globs of the files that it applies to. None means all.")]


# @story mcp-tools
def context(
    session: Session,
    task: Annotated[str, Field(description="What is to be done, in a sentence or two.")] = "",
    step: Annotated[str | None, Field(description="plan, test, implement, review, or a workflow's step.")] = None,
    stories: _Stories = (),
    paths: _Paths = (),
    budget: Annotated[int, Field(ge=1, le=5000, description="The most tokens to give.")] = DEFAULT_BUDGET,
    workspace: _Workspace = None,
) -> _Lines:
    """Get the stories, rules, decisions, lessons and existing code that apply to a piece of work. Call it before you
    start, and again when you turn to other files. With no arguments it follows the branch's open task."""
    request = BriefingRequest(step=step, stories=stories, paths=paths, task=task, budget=budget, workspace=workspace)
    briefing = briefings.context(session, request)
    return briefing.text or "nothing that is recorded applies to this"


# @story mcp-tools
def decide(
    session: Session,
    question: Annotated[str, Field(description="A design question, or what you propose to do.")],
    limit: _Limit = decisions.DEFAULT_LIMIT,
    workspace: _Workspace = None,
) -> _Lines:
    """Search the project's decisions. Call it before you propose a design, a library or a pattern: it may have been
    settled or rejected already. Follow a close match. If none settles it, `record_decision` keeps your answer."""
    request = decisions.DecisionRequest({"question": _required("question", question)}, workspace=workspace, limit=limit)
    outcome = decisions.search(session, request, decisions.Callbacks(announce=_log.warning))
    return _with_notes(outcome_text(outcome), outcome.notes)


# @story mcp-tools
def record_decision(
    session: Session,
    question: Annotated[str, Field(description="The question that was settled.")],
    recommend: Annotated[str, Field(description="The answer. With status `rejected`, the refused proposal.")],
    wrong: Annotated[tuple[str, ...], Field(description="Each approach that looks right, and why it is not.")] = (),
    status: Literal["active", "proposed", "rejected"] | None = None,
    context: Annotated[str, Field(description="How the question arose.")] = "",
    paths: _Globs = (),
    supersedes: Annotated[tuple[str, ...], Field(description="IDs of the decisions that this replaces.")] = (),
    distinct_from: Annotated[tuple[str, ...], Field(description="IDs of close matches on another question.")] = (),
    id: Annotated[str | None, Field(description="The new ID, if not one made from the question.")] = None,
    workspace: _Workspace = None,
) -> _Lines:
    """Write a decision into the repository. It searches first, and writes nothing while a close match is unanswered:
    follow that decision, or call again with its ID in `supersedes` or `distinct_from`."""
    fields = decisions.fields_of(
        question=_required("question", question),
        recommendation=_required("recommend", recommend),
        wrong=wrong,
        status=status,
        context=context,
        paths=paths,
    )
    request = decisions.DecisionRequest(
        fields, id=id, supersedes=supersedes, distinct_from=distinct_from, workspace=workspace
    )
    outcome = decisions.record(session, request, decisions.Callbacks(announce=_log.warning))
    lines = _with_notes(outcome_text(outcome), outcome.notes)
    if outcome.unanswered:
        raise Refused("\n".join(lines))
    return lines


# @story mcp-tools
def trace(
    session: Session,
    staged: Annotated[bool, Field(description="Check what the next commit will hold, not the work tree.")] = False,
    since: Annotated[str | None, Field(description="Compare with where this branch left a ref, such as main.")] = None,
    stories: Annotated[tuple[str, ...], Field(description="Show only what concerns these story IDs.")] = (),
) -> _Lines:
    """Check the code against the records: stories without code, code that serves no story, patterns that a decision
    forbids, copied functions and changed locked tests. Each finding has its remedy. Fix errors before you finish."""
    return trace_text(tracing.trace(session, staged=staged, since=since, stories=stories))


# @story mcp-tools
def review(
    session: Session,
    since: Annotated[str | None, Field(description="The ref that this branch left, if not the main branch.")] = None,
    all: Annotated[bool, Field(description="Leave nothing out of the long lists.")] = False,
) -> _Lines:
    """See what this branch did: its new findings, the stories, decisions and rules that it changed, its surfaces, and
    each story's changed code and tests. Call it when you review a branch, and before you open a pull request."""
    return review_text(reviews.review(session, since), everything=all)


# @story mcp-tools
def why(session: Session, target: Annotated[str, Field(description="PATH, PATH:LINE or PATH:SYMBOL.")]) -> _Lines:
    """Learn which story some code serves, and which decisions and rules bind it. Call it before you change or delete
    code whose purpose you do not know."""
    return why_text(reasons.why(session, target))


# @story mcp-tools
def show(
    session: Session,
    id: Annotated[str, Field(description="An ID, STORY/SCENARIO, or KIND/ID such as decision/caching.")],
    workspace: _Workspace = None,
) -> _Lines:
    """Read a story, scenario, decision, rule or lesson in full, with the records that are tied to it."""
    return shown_text(lookup.show(session, id, workspace))


# @story mcp-tools
def inventory(
    session: Session,
    need: Annotated[str, Field(description="What the code that you need does, in a sentence.")],
    paths: _Paths = (),
    limit: _Limit = 10,
    workspace: _Workspace = None,
) -> _Lines:
    """Find the functions, classes and components that exist already, by what they do. Call it before you write a
    helper, and use what it finds."""
    result = inventories.inventory(session, need, paths, limit=limit, workspace=workspace, announce=_log.warning)
    return _with_notes(inventory_text(result, None), result.notes)


# @story mcp-tools
def lessons(session: Session, workspace: _Workspace = None) -> _Lines:
    """List every lesson: the corrections that earlier work in this project received."""
    listing = lookup.list_records(session, "lessons", None, workspace)
    lines = [_text(listing_text(listing))]
    if listing.broken_files:
        lines.append(broken_note(listing))
    return lines


# @story mcp-tools
def add_lesson(
    session: Session,
    text: Annotated[str, Field(description="What to do instead, as one instruction.")],
    mistake: Annotated[str, Field(description="What went wrong.")] = "",
    steps: Annotated[tuple[str, ...], Field(description="The steps that it applies at. None means all.")] = (),
    paths: _Globs = (),
    new: Annotated[bool, Field(description="Write a lesson even if it looks like a repeat.")] = False,
    repeat_of: Annotated[str | None, Field(description="The ID of the lesson or rule that it repeats.")] = None,
    workspace: _Workspace = None,
) -> _Lines:
    """Record a correction that the user gave you, so that later briefings carry it. One that repeats a lesson or a
    rule is counted there."""
    correction = corrections.Correction(
        text, mistake=mistake, steps=steps, paths=paths, new=new, repeat_of=repeat_of, workspace=workspace
    )
    return added_text(corrections.add(session, correction))


_READERS = (context, decide, trace, review, why, show, inventory, lessons)
_WRITERS = (record_decision, add_lesson)


# @story mcp-tools
def serve(folder: str) -> None:
    """Answer on standard input and output until the client hangs up."""
    gc.enable()
    server = MCPServer("gov", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    lock = threading.Lock()
    for function in (*_READERS, *_WRITERS):
        hints = ToolAnnotations(read_only_hint=function in _READERS, destructive_hint=False, open_world_hint=False)
        description = " ".join((function.__doc__ or "").split())
        server.add_tool(
            _tool(function, folder, lock), description=description, annotations=hints, structured_output=False
        )
    server.run("stdio")


def _tool(function: Callable[..., _Lines], folder: str, lock: threading.Lock) -> Callable[..., str]:
    """Wrap a function as a tool. Each call gets a session of its own, and so sees the files as they are.

    Calls arrive on threads and run one at a time, since parsers are shared. While there are threads, parsing spawns
    its workers instead of forking them.
    """

    @functools.wraps(function)
    def call(**arguments: Any) -> str:
        try:
            with lock, Session(folder) as session:
                return _truncate(function(session, **arguments))
        except GovError as error:
            message = error.message
            if error.help:
                message += f"\nhelp: {error.help}"
            raise ToolError(_truncate(message)) from None
        except Exception as error:
            _log.exception("`%s` failed", function.__name__)
            cause = f"a bug in gov: {type(error).__name__}: {error}"
            raise ToolError(_truncate(f"{cause}\nhelp: the server's log has the traceback; please report it")) from None

    _session, *parameters = inspect.signature(function).parameters.values()
    call.__signature__ = inspect.Signature(parameters, return_annotation=str)  # type: ignore[attr-defined]
    return call


def _truncate(lines: _Lines) -> str:
    """Return the text, with its middle cut out if it is too long. The end is kept, since it has the tally or remedy."""
    text = escape_controls(_text(lines))
    if len(text) <= MAX_CHARACTERS:
        return text
    head = text[: MAX_CHARACTERS - 2 * _TAIL_CHARACTERS]
    tail = text[-_TAIL_CHARACTERS:]
    cut = len(text) - len(head) - len(tail)
    return f"{head}\n[{cut:,} characters are left out: ask for less, or run the `gov` command]\n{tail}"


def _text(lines: _Lines) -> str:
    return lines if isinstance(lines, str) else "\n".join(lines)


def _with_notes(lines: _Lines, notes: Iterable[str]) -> list[str]:
    return [_text(lines), *(f"note: {note}" for note in notes)]


def _required(name: str, text: str) -> str:
    if not text.strip():
        raise UsageError(f"`{name}` is empty", "give it a sentence")
    return text.strip()
