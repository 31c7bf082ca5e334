"""Asks, for each rule and lesson, for the briefing most likely to hold it."""

from collections.abc import Iterator

from governance.agents.doctor.samples import first_file
from governance.agents.doctor.verdict import ERROR, OK, WARNING, Verdict, some
from governance.context.briefing import exact_guidance
from governance.context.items import RELEVANT, Item, guidance_item
from governance.context.query import BriefingQuery, BriefingRequest
from governance.context.relevance import is_relevant, ranked_guidance
from governance.context.scope import is_scoped
from governance.records.kinds import ENDINGS, folder_of
from governance.records.model import ROOT, Lesson, Rule
from governance.repo import git
from governance.session.state import Session, State
from governance.util.words import plural, words_of

_CHECK = "reach"


def reach(session: Session, state: State) -> Iterator[Verdict]:
    guidance = state.records.guidance
    trials = _Trials(session, state)
    faults = list(_unread(state))
    for record in guidance:
        if fault := trials.fault(record):
            message = f"no briefing holds {record.kind} `{record.full_id}` ({record.path}): {fault[0]}"
            faults.append(Verdict(_CHECK, ERROR, message, fault[1]))
    yield from faults
    if trials.crowded:
        message = f"only named, for lack of space, even in their narrowest briefing: {some(trials.crowded)}"
        yield Verdict(_CHECK, WARNING, message, "give the rules that apply with them narrower `paths` or `steps`")
    if not faults:
        counts = f"{plural(len(state.records.rules), 'rule')} and {plural(len(state.records.lessons), 'lesson')}"
        yield Verdict(_CHECK, OK, f"some briefing reaches each of {counts}" if guidance else "no rules or lessons yet")


def _unread(state: State) -> Iterator[Verdict]:
    if broken := sorted(state.records.broken_files):
        yield Verdict(_CHECK, ERROR, f"invalid records are left out: {some(broken)}", "`gov check` shows why")
    repository, homes = state.snapshot.repository, (ROOT, *state.records.workspaces)
    folders = [f":(literal){folder_of(kind, home, state.settings)}" for kind in ("rule", "lesson") for home in homes]
    listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", *folders)
    paths = git.entries(repository.root, *listing) if repository.git_folder else []
    if ignored := [path for path in paths if path.endswith(ENDINGS) and path not in state.snapshot.files]:
        yield Verdict(_CHECK, ERROR, f"ignored by git, and so not read: {some(ignored)}", "add them with `git add -f`")


class _Trials:
    def __init__(self, session: Session, state: State) -> None:
        self._session, self._state = session, state
        self._plain = BriefingQuery(session, state, BriefingRequest(follows_task=False))
        self._briefings: dict[tuple[str | None, ...], tuple[dict[tuple[str, str], Item], list[Item]]] = {}
        self.crowded: list[str] = []

    def fault(self, record: Rule | Lesson) -> tuple[str, str] | None:
        """Why no briefing holds it, and the cure."""
        state, path = self._state, first_file(self._state, record) if record.paths else None
        step = next((step for step in record.texts("steps") if step.casefold() in state.steps), None)
        if record.texts("steps") and not step:
            return "none of its steps exists", f"the steps are {', '.join(state.steps)}"
        if record.paths and not path:
            return "its `paths` match no file", "correct them, or remove the record"
        items, omitted = self._briefing(step, path, record.workspace.folder)
        item = items.get((record.kind, record.full_id))
        if item is None and is_scoped(record):
            return f"{path} belongs to another workspace", "correct its `paths`"
        if item is None and not self._is_found(record):
            return "not even its own text finds it", "reword it, or give it `paths` or `steps`"
        alone = self._plain.briefing([item or guidance_item(record, "", RELEVANT)], with_notes=False)
        if not alone.items:
            return "it is longer than a whole briefing", "shorten it, or split it"
        if words_of(record.text("text"))[:40] not in words_of(alone.text):
            return "the templates leave its text out", "mend those in .gov/templates/"
        if item in omitted:
            self.crowded.append(record.full_id)
        return None

    def _briefing(
        self, step: str | None, path: str | None, home: str
    ) -> tuple[dict[tuple[str, str], Item], list[Item]]:
        if (step, path, home) not in self._briefings:
            paths = [self._session.repository.absolute(path)] if path else []
            request = BriefingRequest(step, paths=paths, workspace=None if path else home, follows_task=False)
            found = BriefingQuery(self._session, self._state, request)
            found.templates = self._plain.templates
            items = list(exact_guidance(found))
            self._briefings[step, path, home] = {item[:2]: item for item in items}, found.briefing(items).omitted
        return self._briefings[step, path, home]

    def _is_found(self, record: Rule | Lesson) -> bool:
        query, homes = f"{record.text('mistake')} {record.text('text')}", {ROOT, record.workspace}
        ranked = ranked_guidance(self._plain.engine, self._state.records, homes, query, lambda other: other is record)
        return any(is_relevant(hit) for _, hit in ranked)
