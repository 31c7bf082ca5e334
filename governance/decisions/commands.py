"""`gov decide`: searches the decisions, and records one once its close matches are answered."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from governance.decisions.model import DecisionOutcome
from governance.decisions.related import DecisionSearch, Related, queries_for, related
from governance.errors import Refused, UsageError
from governance.findings import located
from governance.memory.location import memory_file
from governance.records.model import Decision, Workspace
from governance.records.records import Records
from governance.repo.files import finish_killed_write, write_files, write_lock
from governance.search.engine import Engine
from governance.session.search_engine import open_engine
from governance.session.state import Session, State
from governance.util.progress import Progress

DEFAULT_LIMIT = 5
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
    """How a door talks to its user meanwhile."""

    progress: Progress | None = None
    announce: Callable[[str], None] | None = None
    #: Is shown a close match, and answers SUPERSEDES, DISTINCT or nothing.
    ask: Callable[[Related], str | None] | None = None


def fields_of(
    question: str, recommendation: str, wrong: Sequence[str], status: str | None, context: str, paths: Sequence[str]
) -> dict[str, Any]:
    """A request's fields, from the parts that a door was given."""
    wrongs = [text.strip() for text in wrong if text.strip()]
    given = {
        "question": question.strip(),
        "recommendation": recommendation.strip(),
        "wrong_pattern": wrongs[0] if len(wrongs) == 1 else [{"approach": text} for text in wrongs],
        "status": status,
        "context": context.strip(),
        "paths": list(paths),
    }
    return {key: value for key, value in given.items() if value}


def search(session: Session, request: DecisionRequest, voice: Callbacks) -> DecisionOutcome:
    state = session.work_tree()
    workspace = session.workspace(state.records, request.workspace)
    engine = open_engine(state, voice.progress, voice.announce)
    found = related(engine, state.records, workspace, [request.fields["question"]], request.limit)
    return DecisionOutcome(found, _notes(state, engine))


def record(session: Session, request: DecisionRequest, voice: Callbacks) -> DecisionOutcome:
    finish_killed_write(session.repository)
    # A first pass does all that can be slow or can wait for a person, so that no other writer waits for it.
    attempt = _Attempt(session, request, voice)
    for result in attempt.unanswered if voice.ask else ():
        answer = voice.ask(result) if voice.ask else None
        if answer is None:
            return attempt.outcome()
        if answer == SUPERSEDES:
            request = request._replace(supersedes=[*request.supersedes, result.decision.full_id])
        else:
            request = request._replace(distinct_from=[*request.distinct_from, result.decision.full_id])
    if attempt.unanswered and not voice.ask:
        return attempt.outcome()
    with write_lock(session.repository):
        attempt = _Attempt(session, request, Callbacks())
        return attempt.outcome() if attempt.unanswered else attempt.write()


class _Attempt:
    def __init__(self, session: Session, request: DecisionRequest, voice: Callbacks) -> None:
        self._session, self._request = session, request
        self._state = state = session.work_tree()
        records = state.records
        self._typed = typed = _typed_record(session, records, request.file) if request.file else None
        self._workspace = workspace = typed.workspace if typed else session.workspace(records, request.workspace)
        fields = typed.data if typed else request.fields
        self._replaced = [_named(records, id, workspace, typed) for id in request.supersedes]
        self._distinct = [_named(records, id, workspace, typed) for id in request.distinct_from]
        self._check_supersession(fields)

        self._engine = open_engine(state, voice.progress, voice.announce)
        queries = queries_for(fields["question"], fields["recommendation"])
        everything = related(self._engine, records, workspace, queries, len(records.decisions), typed)
        results = [r for n, r in enumerate(everything.results) if n < request.limit or (r.close and n < DEFAULT_LIMIT)]
        # What `gov trace` will call close is shown too, so that it has been read before it is warned of.
        by_words = related(Engine(state.cache), records, workspace, queries, DEFAULT_LIMIT, typed).results
        shown = {result.decision for result in results}
        results += [r._replace(close=False) for r in by_words if r.close and r.decision not in shown]
        self._found: DecisionSearch = everything._replace(results=results)
        answered = {*self._replaced, *self._distinct}
        self.unanswered = [r for r in results if r.close and not answered & {r.decision, *r.supersedes}]

    def _check_supersession(self, fields: Mapping[str, Any]) -> None:
        records = self._state.records
        if both := set(self._replaced) & set(self._distinct):
            raise UsageError(f"`{both.pop().full_id}` cannot be both superseded and distinct", "give it one flag")
        for old in self._replaced:
            successors = records.successors(old)
            if old.status == "deprecated" and successors and successors[0] is not self._typed:
                raise Refused(f"`{old.full_id}` is superseded already", f"supersede `{successors[-1].full_id}`")
            if old.workspace != self._workspace:
                help = "record its successor at the root with `--workspace .`, or use `--distinct-from`"
                raise Refused(f"`{old.full_id}` applies everywhere, so one workspace cannot supersede it", help)
            if fields.get("status", "active") in ("proposed", "deprecated"):
                help = "use `--distinct-from` now, and `gov decide --file FILE --supersedes ID` once it is accepted"
                raise Refused(f"a {fields['status']} decision cannot supersede `{old.full_id}`", help)

    def outcome(self) -> DecisionOutcome:
        unanswered = [result.decision for result in self.unanswered]
        return DecisionOutcome(self._found, _notes(self._state, self._engine), unanswered)

    def write(self) -> DecisionOutcome:
        from governance.records.create import free_id, new_file, record_path
        from governance.records.edit import RecordEditor
        from governance.util.dates import today

        repository, state, typed, workspace = self._session.repository, self._state, self._typed, self._workspace
        read = [*(result.decision for result in self._found.results), *self._replaced, *self._distinct]
        searched = [other.id if other.workspace == workspace else other.full_id for other in read]
        if typed:
            id, path = typed.id, typed.path
            editor = RecordEditor(repository, typed)
            editor.set("searched", list(dict.fromkeys([*typed.texts("searched"), *searched])))
            files = editor.files()
        else:
            fields = self._request.fields
            id = free_id(state.records, Decision, workspace, self._request.id, fields["question"])
            path = record_path("decision", id, workspace, state.settings)
            data = {**fields, "date": today(), "searched": list(dict.fromkeys(searched))}
            files = new_file(repository, "decision", path, data)
        for old in dict.fromkeys(self._replaced):
            editor = RecordEditor(repository, old, files.get(old.path))
            editor.set("superseded_by", id)
            editor.set("status", "deprecated")
            files |= editor.files()
        write_files(repository, files)
        if os.path.exists(memory_file(repository)):
            from governance.memory.briefing import drop_recorded

            said = typed.data if typed else self._request.fields
            drop_recorded(repository, workspace.folder, said["recommendation"], said["question"])
        outcome = self.outcome()
        if not (typed.data if typed else self._request.fields).get("wrong_pattern"):
            outcome.notes.append("it has no wrong pattern: add the approach that looks right, and why it is not")
        lost = [old.full_id for old in self._replaced if old.data.get("detect")]
        outcome.notes.extend(f"the detectors of `{name}` no longer fire: copy any that still hold" for name in lost)
        return outcome._replace(recorded=(workspace.full_id(id), path), superseded=list(dict.fromkeys(self._replaced)))


def _typed_record(session: Session, records: Records, file: str) -> Decision:
    path = session.repository.relative(file)
    for problem in records.findings:
        if problem.path == path and problem.code not in ("broken-ref", "repaired-yaml"):
            raise Refused(located(problem), problem.help)
    held = [decision for decision in records.decisions if decision.path == path]
    if not held:
        raise UsageError(f"{path} holds no decision", "give a YAML file in a decisions/ folder")
    return next((decision for decision in held if "searched" not in decision.data), held[0])


def _named(records: Records, id: str, workspace: Workspace, itself: Decision | None) -> Decision:
    decision = records.find(Decision, id.removeprefix("decision/"), workspace)
    if decision is None:
        raise Refused(*records.not_found(Decision, id))
    if decision is itself:
        raise Refused(f"`{id}` is the decision being recorded", "name another")
    return decision


def _notes(state: State, engine: Engine) -> list[str]:
    notes = [f"searched by words alone: {engine.note}"] if engine.note else []
    if broken := sorted(path for path in state.records.broken_files if "decisions/" in path):
        notes.append(f"not searched, because of errors that `gov check` shows: {', '.join(broken)}")
    return notes
