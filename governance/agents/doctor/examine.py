"""The table of checks, and those that read the journal."""

import time
from collections.abc import Iterator
from datetime import date, timedelta

from governance.agents.doctor import wiring
from governance.agents.doctor.reach import reach
from governance.agents.doctor.verdict import ERROR, OK, WARNING, Verdict
from governance.agents.install.clients import CLIENTS
from governance.agents.install.plan import InstallPlan
from governance.agents.install.targets import GIT, agents_found
from governance.errors import GovError
from governance.repo.repository import Repository
from governance.search.documents import SearchDocument, Shard
from governance.search.engine import LEXICAL
from governance.session.journal import failures_file, last_failure, readings
from governance.session.search_engine import open_engine
from governance.session.state import Session, State
from governance.util.dates import duration
from governance.util.words import clipped, plural, some_of

_RECENT_DAYS = 7


def examine(session: Session) -> list[Verdict]:
    """Run every check, and return the verdicts. A check that fails does not stop the others."""
    state = session.work_tree()
    began = time.time()
    try:
        _ = state.settings
        plan = InstallPlan(session.repository)
    except GovError as error:
        return [Verdict("settings", ERROR, error.message, error.help)]
    agents = wiring.installed_agents(plan)
    checks: dict[str, Iterator[Verdict]] = {}
    if agents or plan.record.targets:
        checks["path"] = wiring.on_path()
    for name in agents:
        if name in CLIENTS:
            checks[name] = wiring.agent(session, state, plan, CLIENTS[name])
        else:
            checks[name] = wiring.instructions(plan)
    checks |= {
        "agents": _unwired(session.repository, agents),
        GIT: wiring.commit_hook(plan),
        "reach": reach(session, state),
        "lessons": _lessons(state, wired=bool(agents)),
        "search": _search(state),
        "failures": _failures(session.repository, began),
    }
    verdicts = []
    for name, check in checks.items():
        try:
            for verdict in check:  # One by one, so that those before a failure are kept.
                verdicts.append(verdict)
        except GovError as error:
            verdicts.append(Verdict(name, ERROR, error.message, error.help))
    return verdicts


def _unwired(repository: Repository, agents: list[str]) -> Iterator[Verdict]:
    if not agents:
        targets = " ".join(agents_found(repository)) or "AGENT"
        yield Verdict("agents", WARNING, "no agent is wired in", f"run `gov install {targets}`")


def _lessons(state: State, *, wired: bool) -> Iterator[Verdict]:
    lessons = state.records.lessons
    if not lessons:
        return
    read_at = readings(state.snapshot.repository).read
    cutoff = (date.today() - timedelta(days=_RECENT_DAYS)).isoformat()
    times = []
    unread = []
    for lesson in lessons:
        name = f"lesson/{lesson.full_id}"
        if name in read_at:
            times.append(read_at[name])
        elif lesson.text("date") < cutoff:
            unread.append(lesson.full_id)
    help = "give a lesson the `paths` or `steps` where it applies, or drop it"
    if not times:
        message = f"{plural(len(lessons), 'lesson')} written, and none read in this clone"
        if wired:
            yield Verdict("lessons", WARNING, message, f"look again after some work with an agent; {help}")
        else:
            yield Verdict("lessons", ERROR, message, "nothing delivers them: run `gov install AGENT`")
        return
    message = f"{len(times)} of {len(lessons)} read in this clone, the last {duration(time.time() - max(times))} ago"
    if unread:
        yield Verdict("lessons", WARNING, f"{message}; never read: {some_of(unread)}", help)
    else:
        yield Verdict("lessons", OK, message)


def _search(state: State) -> Iterator[Verdict]:
    if state.settings.search.get("mode") == LEXICAL:
        yield Verdict("search", OK, "lexical, as gov.yaml asks")
        return
    engine = open_engine(state)
    # A model that is there may still fail to load, so it is given something to rank.
    sample = SearchDocument(key="sample", fields=[("a sample", 1.0)], passages=["a sample"])
    shard = Shard(name="doctor", fingerprint="", documents=lambda: [sample])
    mode = engine.rank([shard], f"a sample at {time.time()}", limit=1).mode
    if mode == LEXICAL:
        help = "install the `semantic` extra and run `gov decide` once, or set `search: {mode: lexical}` in gov.yaml"
        yield Verdict("search", WARNING, f"lexical, because {engine.note}", help)
    else:
        yield Verdict("search", OK, f"{mode}: by words and by meaning")


def _failures(repository: Repository, began: float) -> Iterator[Verdict]:
    """Yield a verdict on the last hook failure. It is an error only if it happened during this examination."""
    failure = last_failure(repository)
    if failure is None:
        yield Verdict("failures", OK, "no hook has failed in this clone")
        return
    age = max(0.0, time.time() - failure.at)
    message = f"a {failure.agent} hook last failed {duration(age)} ago: {clipped(failure.message, 300)}"
    help = f"the log is {failures_file(repository)}"
    if failure.at >= began:
        yield Verdict("failures", ERROR, message, help)
    elif age < _RECENT_DAYS * 86400:
        yield Verdict("failures", WARNING, message, help)
    else:
        yield Verdict("failures", OK, message)
