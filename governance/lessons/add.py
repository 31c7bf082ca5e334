"""`gov lesson add`: the one writer of lessons."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from governance.errors import Refused, UsageError
from governance.lessons.model import Added
from governance.lessons.repeats import RepeatFinder, Repetition
from governance.memory.location import memory_file
from governance.records.create import free_id, new_file, record_path
from governance.records.edit import RecordEditor
from governance.records.model import ROOT, Lesson, Record, Rule, Workspace
from governance.records.records import Records
from governance.repo.files import read_file, write_files, write_lock
from governance.session.search_engine import open_engine
from governance.session.state import Session, State
from governance.util.dates import iso_date, today

_ATTRIBUTES = b"# Two branches may each add a date to one lesson's `repeats`.\n*.yaml merge=union\n"


class Correction(NamedTuple):
    text: str
    mistake: str = ""
    steps: Sequence[str] = ()
    #: Files, folders or globs, from the current folder.
    paths: Sequence[str] = ()
    #: None is today.
    date: str | None = None
    #: Write a lesson even if it repeats a record.
    new: bool = False
    repeat_of: str | None = None
    workspace: str | None = None


def add(session: Session, correction: Correction) -> Added:
    with write_lock(session.repository):
        log = _Log(session, session.work_tree())
        added = log.add(correction)
        write_files(session.repository, log.files)
    if os.path.exists(memory_file(session.repository)):
        from governance.memory.briefing import drop_recorded

        drop_recorded(session.repository, added.record.workspace.folder, correction.text)
    return added


class _Log:
    """Compares a correction with the records, and gathers in `files` what is to be written."""

    def __init__(self, session: Session, state: State) -> None:
        self._session, self._state = session, state
        self._matcher = RepeatFinder(open_engine(state))
        self.files: dict[str, bytes] = {}

    def add(self, correction: Correction) -> Added:
        correction = self._checked(correction)
        records, workspace = self._state.records, self._workspace(correction)
        match: Repetition | None = None
        if correction.repeat_of is not None:
            match = Repetition(_repeated(records, correction.repeat_of, workspace), "named")
        elif not correction.new:
            known = [record for record in records.guidance if record.workspace in (ROOT, workspace)]
            match = self._matcher.closest(correction.text, known)
        if match and match.how:
            return self._repeat(match.record, correction)._replace(matched=match.how)
        return Added(self._create(correction, workspace), similar=match.record if match else None)

    def _checked(self, correction: Correction) -> Correction:
        """With a date, and with paths from the root."""
        relative = self._session.repository.relative
        paths = [f"!{relative(path[1:])}" if path.startswith("!") else relative(path) for path in correction.paths]
        if not correction.text.strip():
            raise UsageError("a lesson needs a text", "say what to do instead")
        if correction.new and correction.repeat_of is not None:
            raise UsageError("a lesson cannot be both new and a repeat", "give `--new` or `--repeat-of`")
        date = today() if correction.date is None else iso_date(correction.date)
        if date is None:
            raise UsageError(f"`{correction.date}` is not a clear date", "write it as YYYY-MM-DD")
        steps = list(dict.fromkeys(map(self._state.step_named, correction.steps)))
        return correction._replace(text=correction.text.strip(), steps=steps, paths=paths, date=date)

    def _workspace(self, correction: Correction) -> Workspace:
        records = self._state.records
        if correction.workspace is None and correction.paths:
            homes = {records.workspace_of(path.removeprefix("!")) for path in correction.paths}
            return homes.pop() if len(homes) == 1 else ROOT
        workspace = self._session.workspace(records, correction.workspace)
        for path in correction.paths:
            if not workspace.holds(path.removeprefix("!")):
                raise UsageError(f"`{path}` is outside `{workspace.name}`", f"give a path in {workspace.folder}/")
        return workspace

    def _create(self, correction: Correction, workspace: Workspace) -> Lesson:
        records = self._state.records
        id = free_id(records, Lesson, workspace, None, correction.text)
        path = record_path("lesson", id, workspace, self._state.settings)
        fields = {
            "date": correction.date,
            "mistake": correction.mistake.strip(),
            "text": correction.text,
            "steps": list(correction.steps),
            "paths": _within(workspace, correction.paths),
        }
        data = {key: value for key, value in fields.items() if value}
        self.files |= new_file(self._session.repository, "lesson", path, data)
        return Lesson(id, workspace, path, data, {"": (1, 1)})

    def _repeat(self, record: Rule | Lesson, correction: Correction) -> Added:
        own_steps = [step.casefold() for step in record.texts("steps")]
        outside = [path for path in correction.paths if not _reaches(record, path)]
        beyond = {
            "steps": [step for step in correction.steps if own_steps and step not in own_steps],
            "paths": [path for path in _within(record.workspace, outside) if path not in record.paths],
        }
        additions: dict[str, list[Any]] = {"repeats": [correction.date]}
        # A wider rule binds more code, and its detectors may block it: that is for a person to choose.
        additions |= beyond if isinstance(record, Lesson) else {}
        editor = RecordEditor(self._session.repository, record)
        changed = {field: [*record.texts(field), *values] for field, values in additions.items() if values}
        for field in changed:
            for value in additions[field]:
                editor.append(field, value)
        self.files |= editor.files()
        record.data = {**record.data, **changed}
        attributes = f"{record.path.rpartition('/')[0]}/.gitattributes"
        if isinstance(record, Lesson) and read_file(self._session.repository, attributes) is None:
            self.files[attributes] = _ATTRIBUTES
        places = [f"{field[:-1]} {value}" for field, values in beyond.items() for value in values]
        return Added(record, widened=places) if isinstance(record, Lesson) else Added(record, unreached=places)


def _reaches(record: Record, path: str) -> bool:
    return not record.paths or path.startswith("!") or record.applies_to(path) or record.applies_to(f"{path}/_")


def _within(workspace: Workspace, paths: Sequence[str]) -> list[str]:
    """Paths from the root, as a workspace's record writes them."""

    def inner(path: str) -> str:
        return path[len(workspace.folder) :].lstrip("/") or "**"

    return list(dict.fromkeys(f"!{inner(path[1:])}" if path.startswith("!") else inner(path) for path in paths))


def lesson_named(records: Records, id: str, workspace: Workspace) -> Lesson:
    id = id.removeprefix("lesson/")
    if lesson := records.find(Lesson, id, workspace):
        return lesson
    if records.maybe_broken(Lesson, id, workspace):
        raise Refused(f"the lesson `{id}` is not valid", "mend what `gov check` reports, and try again")
    raise Refused(*records.not_found(Lesson, id))


def _repeated(records: Records, id: str, workspace: Workspace) -> Rule | Lesson:
    rule = records.find(Rule, id.removeprefix("rule/"), workspace)
    return rule if rule and not records.find(Lesson, id, workspace) else lesson_named(records, id, workspace)
