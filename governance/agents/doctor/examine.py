"""The table of checks, and those that read the journal."""

import time
from collections.abc import Iterator
from datetime import date, timedelta

from governance.agents.doctor import wiring
from governance.agents.doctor.reach import reach
from governance.agents.doctor.verdict import ERROR, OK, WARNING, Verdict, some
from governance.agents.install.clients import CLIENTS
from governance.agents.install.plan import InstallPlan
from governance.agents.install.targets import GIT, agents_found
from governance.errors import GovError
from governance.repo.repository import Repository
from governance.search.documents import SearchDocument, Shard
from governance.search.engine import LEXICAL
from governance.session.journal import failures_file, last_failure, last_read
from governance.session.search_engine import open_engine
from governance.session.state import Session, State
from governance.util.dates import duration
from governance.util.words import clipped, plural

_RECENT_DAYS = 7


def examine(session: Session) -> list[Verdict]:
    state, began = session.work_tree(), time.time()
    try:
        _ = state.settings
        plan = InstallPlan(session.repository)
    except GovError as error:
        return [Verdict("settings", ERROR, error.message, error.help)]
    agents = wiring.installed_agents(plan)
    checks = {"path": wiring.on_path()} if agents or plan.record.targets else {}
    for name in agents:
        checks[name] = (
            wiring.agent(session, state, plan, CLIENTS[name]) if name in CLIENTS else wiring.instructions(plan)
        )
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
    lessons, read = state.records.lessons, last_read(state.snapshot.repository)
    if not lessons:
        return
    times = [at for lesson in lessons if (at := read.get(f"lesson/{lesson.full_id}"))]
    cutoff = (date.today() - timedelta(_RECENT_DAYS)).isoformat()
    unread = [x.full_id for x in lessons if f"lesson/{x.full_id}" not in read and x.text("date") < cutoff]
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
        yield Verdict("lessons", WARNING, f"{message}; never read: {some(unread)}", help)
    else:
        yield Verdict("lessons", OK, message)


def _search(state: State) -> Iterator[Verdict]:
    if state.settings.search.get("mode") == LEXICAL:
        yield Verdict("search", OK, "lexical, as gov.yaml asks")
        return
    engine = open_engine(state)
    # A model that is there may still fail to load, so it is given something to rank.
    sample = SearchDocument("sample", [("a sample", 1.0)], ["a sample"])
    mode = engine.rank([Shard("doctor", "", lambda: [sample])], f"a sample at {time.time()}", 1).mode
    if mode == LEXICAL:
        help = "install the `semantic` extra and run `gov decide` once, or set `search: {mode: lexical}` in gov.yaml"
        yield Verdict("search", WARNING, f"lexical, because {engine.note}", help)
    else:
        yield Verdict("search", OK, f"{mode}: by words and by meaning")


def _failures(repository: Repository, began: float) -> Iterator[Verdict]:
    if (failure := last_failure(repository)) is None:
        yield Verdict("failures", OK, "no hook has failed in this clone")
        return
    age = max(0.0, time.time() - failure.at)
    status = ERROR if failure.at >= began else WARNING if age < _RECENT_DAYS * 86400 else OK
    message = f"a {failure.agent} hook last failed {duration(age)} ago: {clipped(failure.message, 300)}"
    yield Verdict("failures", status, message, "" if status == OK else f"the log is {failures_file(repository)}")
