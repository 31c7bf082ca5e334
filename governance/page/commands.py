"""`gov report`: everything on one page."""

import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress

from governance.check.trace import trace
from governance.curation.commands import curation_of
from governance.errors import Refused, UsageError
from governance.page.content import PageOrigin, Picture
from governance.page.definitions import pieces_by_file
from governance.page.document import is_report
from governance.page.waiting import wait_of
from governance.records.workflow import Workflows
from governance.repo.files import refuse_link_out, write_output
from governance.repo.repository import Repository
from governance.reuse.commands.dupes import find_dupes
from governance.review.commands import review
from governance.session.search_engine import open_engine
from governance.session.state import Session
from governance.stats.commands import measure
from governance.stats.exposure_file import read_exposure
from governance.trace.analysis import analyse
from governance.util.dates import timestamp
from governance.util.progress import Progress

_MAX_PAIRS = 200
#: With more sentences than this still to embed, records are compared by their words. `gov curate` embeds them all.
_MAX_EMBEDDINGS = 500
_SHORT_HASH_LENGTH = 8
_NAME = "report.html"


def picture(
    session: Session, reports: Sequence[str], exposure: str | None, since: str | None, progress: Progress | None
) -> Picture:
    given = None if exposure is None else read_exposure(exposure)
    repository = session.repository
    analysis = analyse(session, progress)
    tasks = analysis.state.tasks
    origin = PageOrigin(
        name=os.path.basename(repository.root),
        branch=repository.branch(),
        commit=(analysis.tip or "")[:_SHORT_HASH_LENGTH],
        made=timestamp(),
    )
    engine = open_engine(analysis.state, progress)
    engine.max_embeddings = _MAX_EMBEDDINGS
    return Picture(
        origin=origin,
        trace=trace(session, since=since, reports=reports, now=analysis),
        files=pieces_by_file(analysis),
        surfaces=analysis.surfaces,
        dupes=find_dupes(analysis, _MAX_PAIRS, progress=progress),
        stats=measure(analysis, given),
        tasks=tasks,
        waits={task.id: wait_of(session, analysis, task) for task in tasks.open},
        steps=_steps(analysis.state.workflows),
        review=review(session, since, now=analysis) if since else None,
        curation=curation_of(analysis, engine),
    )


def _steps(workflows: Workflows) -> dict[str, list[str]]:
    """Return every step, with the steps that some workflow declares it to be like."""
    likes: dict[str, set[str]] = {name: set() for name in workflows.steps}
    for name in workflows.names:
        # A broken workflow has findings of its own.
        with suppress(UsageError):
            for step in workflows.get(name).steps.values():
                likes[step.name].add(step.like)
    return {name: sorted(others - {name}) for name, others in likes.items()}


def save(repository: Repository, page: str, typed: str | None) -> str:
    """Write the page and return its full path.

    The default is a place that git never shows and nobody else writes to.
    """
    if typed is not None:
        path = os.path.abspath(os.path.join(repository.cwd, typed))
        refuse_link_out(repository, typed)
        _must_be_free(path, typed)
    elif repository.git_folder:
        path = os.path.join(repository.git_folder, "gov", _NAME)
    else:
        path = os.path.join(tempfile.mkdtemp(prefix="gov-"), _NAME)
    write_output(repository, path, page.encode())
    return path


def _must_be_free(path: str, typed: str) -> None:
    if os.path.isdir(path) or typed.endswith(("/", os.sep)):
        raise Refused(f"`{typed}` is a folder", f"name a file, such as `{os.path.join(typed, _NAME)}`")
    if not os.path.exists(path):
        return
    if not os.path.isfile(path):
        raise Refused(f"`{typed}` is not an ordinary file", "name a file, or print the page with `-o -`")
    try:
        with open(path, "rb") as file:
            start = file.read(1024)
    except OSError as error:
        raise Refused(f"cannot read {typed}: {error.strerror}") from error
    if start and not is_report(start):
        raise Refused(f"`{typed}` exists, and is not a report of gov's", "name another file, or delete that one first")
