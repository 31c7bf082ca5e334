"""Asks, for each rule and lesson, for the briefing most likely to hold it."""

from collections.abc import Iterator
from typing import NamedTuple

from governance.agents.doctor.samples import first_file
from governance.agents.doctor.verdict import ERROR, OK, WARNING, Verdict
from governance.context.briefing import exact_guidance
from governance.context.items import RELEVANT, Item, guidance_item
from governance.context.query import BriefingQuery, BriefingRequest
from governance.context.relevance import is_relevant, ranked_guidance
from governance.context.scope import is_scoped
from governance.records.kinds import ENDINGS, folder_of
from governance.records.model import ROOT, Lesson, Rule
from governance.repo import git
from governance.session.state import Session, State
from governance.util.words import plural, some_of, words_of

_CHECK = "reach"
#: How much of a record's text must be found in a briefing.
_SAMPLE_LENGTH = 40


class _Fault(NamedTuple):
    cause: str
    help: str


class _Trial(NamedTuple):
    """The guidance that applies to one request, by key, and the part of it that did not fit."""

    items: dict[tuple[str, str], Item]
    omitted: list[Item]


def reach(session: Session, state: State) -> Iterator[Verdict]:
    """Yield an error for each rule or lesson that no briefing can hold."""
    records = state.records
    trials = _Trials(session, state)
    errors = list(_unread_files(state))
    for record in records.guidance:
        if fault := trials.fault(record):
            message = f"no briefing holds {record.kind} `{record.full_id}` ({record.path}): {fault.cause}"
            errors.append(Verdict(_CHECK, ERROR, message, fault.help))
    yield from errors
    if trials.crowded_out:
        message = f"only named, for lack of space, even in their narrowest briefing: {some_of(trials.crowded_out)}"
        yield Verdict(_CHECK, WARNING, message, "give the rules that apply with them narrower `paths` or `steps`")
    if errors:
        return
    if records.guidance:
        counts = f"{plural(len(records.rules), 'rule')} and {plural(len(records.lessons), 'lesson')}"
        yield Verdict(_CHECK, OK, f"some briefing reaches each of {counts}")
    else:
        yield Verdict(_CHECK, OK, "no rules or lessons yet")


def _unread_files(state: State) -> Iterator[Verdict]:
    """Yield errors for the record files that are invalid, or that git ignores."""
    if broken := sorted(state.records.broken_files):
        yield Verdict(_CHECK, ERROR, f"invalid records are left out: {some_of(broken)}", "`gov check` shows why")
    repository = state.snapshot.repository
    if not repository.git_folder:
        return
    pathspecs = []
    for kind in ("rule", "lesson"):
        for workspace in (ROOT, *state.records.workspaces):
            pathspecs.append(f":(literal){folder_of(kind, workspace, state.settings)}")
    list_ignored = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", *pathspecs)
    paths = git.entries(repository.root, *list_ignored)
    ignored = [path for path in paths if path.endswith(ENDINGS) and path not in state.snapshot.files]
    if ignored:
        message = f"ignored by git, and so not read: {some_of(ignored)}"
        yield Verdict(_CHECK, ERROR, message, "add them with `git add -f`")


class _Trials:
    """Tries out briefings. Records with the same step, path and workspace share one."""

    def __init__(self, session: Session, state: State) -> None:
        self._session = session
        self._state = state
        self._plain_query = BriefingQuery(session, state, BriefingRequest(follows_task=False))
        self._trials: dict[tuple[str | None, str | None, str], _Trial] = {}
        #: The records that applied, but were left out for space.
        self.crowded_out: list[str] = []

    def fault(self, record: Rule | Lesson) -> _Fault | None:
        """Return why no briefing holds the record, or None if one does."""
        state = self._state
        path = first_file(state, record) if record.paths else None
        known_steps = [step for step in record.texts("steps") if step.casefold() in state.steps]
        if record.texts("steps") and not known_steps:
            return _Fault("none of its steps exists", f"the steps are {', '.join(state.steps)}")
        if record.paths and not path:
            return _Fault("its `paths` match no file", "correct them, or remove the record")
        step = known_steps[0] if known_steps else None
        trial = self._trial(step, path, record.workspace.folder)
        item = trial.items.get((record.kind, record.full_id))
        if item is None and is_scoped(record):
            return _Fault(f"{path} belongs to another workspace", "correct its `paths`")
        if item is None and not self._is_found_by_search(record):
            return _Fault("not even its own text finds it", "reword it, or give it `paths` or `steps`")
        only_item = item or guidance_item(record, why="", tier=RELEVANT)
        alone = self._plain_query.briefing([only_item], with_notes=False)
        if not alone.items:
            return _Fault("it is longer than a whole briefing", "shorten it, or split it")
        if words_of(only_item.values["text"])[:_SAMPLE_LENGTH] not in words_of(alone.text):
            return _Fault("the templates leave its text out", "fix those in .gov/templates/")
        if item in trial.omitted:
            self.crowded_out.append(record.full_id)
        return None

    def _trial(self, step: str | None, path: str | None, workspace: str) -> _Trial:
        key = (step, path, workspace)
        if key in self._trials:
            return self._trials[key]
        if path:
            request = BriefingRequest(step=step, paths=[self._session.repository.absolute(path)], follows_task=False)
        else:
            request = BriefingRequest(step=step, workspace=workspace, follows_task=False)
        query = BriefingQuery(self._session, self._state, request)
        query.templates = self._plain_query.templates  # They are compiled only once.
        items = list(exact_guidance(query))
        self._trials[key] = _Trial(items={item.key: item for item in items}, omitted=query.briefing(items).omitted)
        return self._trials[key]

    def _is_found_by_search(self, record: Rule | Lesson) -> bool:
        text = f"{record.text('mistake')} {record.text('text')}"
        workspaces = {ROOT, record.workspace}
        engine = self._plain_query.engine
        ranked = ranked_guidance(engine, self._state.records, workspaces, text, keep=lambda other: other is record)
        return any(is_relevant(hit) for _, hit in ranked)
