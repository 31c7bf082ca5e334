"""`gov decide`: searches the decisions, and records one once its close matches are answered."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from governance.decisions.asking import ask
from governance.decisions.model import DecisionOutcome, RecordedDecision
from governance.decisions.related import DecisionSearch, Related, related
from governance.decisions.rivals import RivalFinder
from governance.errors import Refused, UsageError
from governance.findings import located
from governance.memory.location import memory_file
from governance.records.model import Decision
from governance.records.records import Records
from governance.repo.files import finish_killed_write, write_files, write_lock
from governance.search.engine import Engine
from governance.session.search_engine import open_engine
from governance.session.state import Session, State
from governance.util.progress import Progress

DEFAULT_LIMIT = 10
SUPERSEDES, DISTINCT = "supersedes", "distinct"


class DecisionRequest(NamedTuple):
    #: The new decision's fields, or only `question` for a search. Empty with `file`.
    fields: Mapping[str, Any]
    file: str | None = None
    id: str | None = None
    supersedes: Sequence[str] = ()
    distinct_from: Sequence[str] = ()
    workspace: str | None = None
    limit: int = DEFAULT_LIMIT


class Callbacks(NamedTuple):
    """How an entry point talks to its user while a command runs."""

    progress: Progress | None = None
    announce: Callable[[str], None] | None = None
    #: Given a close match, returns SUPERSEDES, DISTINCT, or None to record nothing.
    ask: Callable[[Related], str | None] | None = None


def fields_of(
    question: str, recommendation: str, wrong: Sequence[str], status: str | None, context: str, paths: Sequence[str]
) -> dict[str, Any]:
    """Return a request's fields from an entry point's arguments, without the empty ones."""
    approaches = [text.strip() for text in wrong if text.strip()]
    wrong_pattern = approaches[0] if len(approaches) == 1 else [{"approach": text} for text in approaches]
    given = {
        "question": question.strip(),
        "recommendation": recommendation.strip(),
        "wrong_pattern": wrong_pattern,
        "status": status,
        "context": context.strip(),
        "paths": list(paths),
    }
    return {key: value for key, value in given.items() if value}


def search(session: Session, request: DecisionRequest, callbacks: Callbacks) -> DecisionOutcome:
    """Return the decisions that bear on the request's question."""
    state = session.work_tree()
    workspace = session.workspace(state.records, request.workspace)
    engine = open_engine(state, callbacks.progress, callbacks.announce)
    matches = ask(engine, state.records, workspace, request.fields["question"], request.limit)
    return DecisionOutcome(matches, _notes(state, engine))


def record(session: Session, request: DecisionRequest, callbacks: Callbacks) -> DecisionOutcome:
    """Record a decision, unless a close match is neither superseded nor declared distinct."""
    finish_killed_write(session.repository)
    # A first pass does all that can be slow or can wait for a person, so that no other writer waits for it.
    attempt = _Attempt(session, request, callbacks)
    for result in attempt.unanswered:
        answer = callbacks.ask(result) if callbacks.ask else None
        if answer is None:
            return attempt.outcome()
        if answer == SUPERSEDES:
            request = request._replace(supersedes=[*request.supersedes, result.decision.full_id])
        else:
            request = request._replace(distinct_from=[*request.distinct_from, result.decision.full_id])
    with write_lock(session.repository):
        attempt = _Attempt(session, request, Callbacks())
        if attempt.unanswered:
            return attempt.outcome()
        return attempt.write()


class _Attempt:
    """Compares a new decision with the records as they are now, and can then write it."""

    def __init__(self, session: Session, request: DecisionRequest, callbacks: Callbacks) -> None:
        self._repository = session.repository
        self._request = request
        self._state = session.work_tree()
        records = self._state.records
        #: With `--file`, the decision that the user wrote by hand.
        self._existing: Decision | None = None
        if request.file:
            self._existing = _decision_in_file(session, records, request.file)
            self._workspace = self._existing.workspace
            self._fields = self._existing.data
        else:
            self._workspace = session.workspace(records, request.workspace)
            self._fields = request.fields
        self._superseded = list(dict.fromkeys(map(self._other_decision, request.supersedes)))
        self._distinct = [self._other_decision(id) for id in request.distinct_from]
        self._check_supersession()

        self._engine = open_engine(self._state, callbacks.progress, callbacks.announce)
        new = self._existing or Decision("", self._workspace, path="", data=self._fields, places={})
        search = self._search_for(new)
        rivals = RivalFinder(self._engine, records, self._workspace).rivals(new) or _imported_match(search)
        self._search = self._rivals_first(new, search, rivals)
        #: The close matches that the request neither supersedes nor declares distinct.
        self.unanswered = [result for result in self._search.results if result.close and self._is_open(result)]
        self._doubtful = next((rival.decision for rival in rivals[:1] if self._is_open(rival)), None)

    def _is_open(self, result: Related) -> bool:
        return {*self._superseded, *self._distinct}.isdisjoint([result.decision, *result.supersedes])

    def _other_decision(self, id: str) -> Decision:
        records = self._state.records
        decision = records.find(Decision, id.removeprefix("decision/"), self._workspace)
        if decision is None:
            raise Refused(*records.not_found(Decision, id))
        if decision is self._existing:
            raise Refused(f"`{id}` is the decision being recorded", "name another")
        return decision

    def _search_for(self, new: Decision) -> DecisionSearch:
        question = new.text("question")
        queries = [question, f"{question} {new.text('recommendation')}"]
        limit = self._request.limit + DEFAULT_LIMIT
        return related(self._engine, self._state.records, self._workspace, queries, limit, exclude=new)

    def _rivals_first(self, new: Decision, search: DecisionSearch, rivals: list[Related]) -> DecisionSearch:
        """Return the results to show: the same debate first, whatever the limit, and then what is only related."""
        records = self._state.records
        ranked = {result.decision: result._replace(close=False) for result in search.results}

        results: dict[Decision, Related] = {}
        for rival in rivals:
            if rival.close or not results:
                results[rival.decision] = ranked.get(rival.decision, rival)._replace(close=rival.close)
        for decision, result in ranked.items():
            if len(results) < self._request.limit:
                results.setdefault(decision, result)
        # What `gov trace` will take for the same debate is shown too, so that it has been read before it is warned of.
        for rival in RivalFinder(Engine(self._state.cache), records, self._workspace).rivals(new):
            if rival.close:
                results.setdefault(rival.decision, ranked.get(rival.decision, rival)._replace(close=False))
        return search._replace(results=list(results.values()))

    def _check_supersession(self) -> None:
        records = self._state.records
        status = self._fields.get("status", "active")
        both = set(self._superseded) & set(self._distinct)
        if both:
            raise UsageError(f"`{both.pop().full_id}` cannot be both superseded and distinct", "give it one flag")
        for old in self._superseded:
            successors = records.successors(old)
            if old.status == "deprecated" and successors and successors[0] is not self._existing:
                raise Refused(f"`{old.full_id}` is superseded already", f"supersede `{successors[-1].full_id}`")
            if old.workspace != self._workspace:
                help = "record its successor at the root with `--workspace .`, or use `--distinct-from`"
                raise Refused(f"`{old.full_id}` applies everywhere, so one workspace cannot supersede it", help)
            if status in ("proposed", "deprecated"):
                help = "use `--distinct-from` now, and `gov decide --file FILE --supersedes ID` once it is accepted"
                raise Refused(f"a {status} decision cannot supersede `{old.full_id}`", help)

    def outcome(self) -> DecisionOutcome:
        unanswered = [result.decision for result in self.unanswered]
        return DecisionOutcome(self._search, notes=_notes(self._state, self._engine), unanswered=unanswered)

    def write(self) -> DecisionOutcome:
        """Write the decision, and deprecate those that it supersedes."""
        from governance.records.create import free_id, new_file, record_path
        from governance.records.edit import RecordEditor
        from governance.util.dates import today

        searched = self._searched_ids()
        if self._existing:
            id = self._existing.id
            path = self._existing.path
            editor = RecordEditor(self._repository, self._existing)
            editor.set("searched", list(dict.fromkeys([*self._existing.texts("searched"), *searched])))
            files = editor.files()
        else:
            question = self._fields["question"]
            id = free_id(self._state.records, Decision, self._workspace, self._request.id, question)
            path = record_path("decision", id, self._workspace, self._state.settings)
            data = {**self._fields, "date": today(), "searched": searched}
            files = new_file(self._repository, "decision", path, data)
        for old in self._superseded:
            editor = RecordEditor(self._repository, old, files.get(old.path))
            editor.set("superseded_by", id)
            editor.set("status", "deprecated")
            files |= editor.files()
        write_files(self._repository, files)
        self._drop_from_memory()
        return DecisionOutcome(
            self._search,
            notes=_notes(self._state, self._engine) + self._advice(),
            recorded=RecordedDecision(id=self._workspace.full_id(id), path=path),
            superseded=self._superseded,
            doubtful=self._doubtful,
        )

    def _searched_ids(self) -> list[str]:
        """Return the IDs of the decisions that were shown or named, as the new decision refers to them."""
        shown = [result.decision for result in self._search.results]
        ids = []
        for other in [*shown, *self._superseded, *self._distinct]:
            ids.append(other.id if other.workspace == self._workspace else other.full_id)
        return list(dict.fromkeys(ids))

    def _drop_from_memory(self) -> None:
        if not os.path.exists(memory_file(self._repository)):
            return
        from governance.memory.briefing import drop_recorded

        text = self._fields["recommendation"]
        drop_recorded(self._repository, self._workspace.folder, text, about=self._fields["question"])

    def _advice(self) -> list[str]:
        """Return notes on what is left to do after the decision is recorded."""
        notes = []
        if not self._fields.get("wrong_pattern"):
            notes.append("it has no wrong pattern: add the approach that looks right, and why it is not")
        for old in self._superseded:
            if old.data.get("detect"):
                notes.append(f"the detectors of `{old.full_id}` no longer fire: copy any that still hold")
        return notes


def _imported_match(search: DecisionSearch) -> list[Related]:
    """Return the best result as a doubtful rival, if it is close and was imported.

    An imported record often holds its options in prose, which only the search reads.
    """
    return [
        best._replace(close=False) for best in search.results[:1] if best.close and best.decision.data.get("source")
    ]


def _decision_in_file(session: Session, records: Records, file: str) -> Decision:
    """Return a file's first decision that has no `searched`, or else its first."""
    path = session.repository.relative(file)
    for problem in records.findings:
        if problem.path == path and problem.code not in ("broken-ref", "repaired-yaml"):
            raise Refused(located(problem), problem.help)
    decisions = [decision for decision in records.decisions if decision.path == path]
    if not decisions:
        raise UsageError(f"{path} holds no decision", "give a YAML file in a decisions/ folder")
    for decision in decisions:
        if "searched" not in decision.data:
            return decision
    return decisions[0]


def _notes(state: State, engine: Engine) -> list[str]:
    """Return notes on what limited the search."""
    notes = []
    if engine.note:
        notes.append(f"searched by words alone: {engine.note}")
    broken = sorted(path for path in state.records.broken_files if "decisions/" in path)
    if broken:
        notes.append(f"not searched, because of errors that `gov check` shows: {', '.join(broken)}")
    return notes
