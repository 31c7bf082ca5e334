"""`gov lesson add`: records a correction as a new lesson, or as a repeat of a rule or lesson."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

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

#: The positions of a record that was just written: only the line and column of its start are known.
FILE_START = {"": (1, 1)}
_ATTRIBUTES = b"# Two branches may each add a date to one lesson's `repeats`.\n*.yaml merge=union\n"


class Correction(NamedTuple):
    text: str
    mistake: str = ""
    steps: Sequence[str] = ()
    #: Files, folders or globs, from the current folder.
    paths: Sequence[str] = ()
    #: None means today.
    date: str | None = None
    #: Write a lesson even if it repeats a record.
    new: bool = False
    repeat_of: str | None = None
    workspace: str | None = None


def add(session: Session, correction: Correction) -> Added:
    """Record a correction, and drop what memory holds of it."""
    with write_lock(session.repository):
        writer = _LessonWriter(session, session.work_tree())
        added = writer.add(correction)
        write_files(session.repository, writer.files)
    if os.path.exists(memory_file(session.repository)):
        from governance.memory.briefing import drop_recorded

        drop_recorded(session.repository, added.record.workspace.folder, correction.text)
    return added


class _LessonWriter:
    """Compares a correction with the records, and gathers in `files` what is to be written."""

    def __init__(self, session: Session, state: State) -> None:
        self._session = session
        self._state = state
        self._repeat_finder = RepeatFinder(open_engine(state))
        self.files: dict[str, bytes] = {}

    def add(self, correction: Correction) -> Added:
        correction = self._checked(correction)
        records = self._state.records
        workspace = self._workspace(correction)
        match: Repetition | None = None
        if correction.repeat_of is not None:
            match = Repetition(_rule_or_lesson_named(records, correction.repeat_of, workspace), "named")
        elif not correction.new:
            known = [record for record in records.guidance if record.workspace in (ROOT, workspace)]
            match = self._repeat_finder.closest(correction.text, known)
        if match and match.how:
            return self._repeat(match.record, correction)._replace(matched=match.how)
        similar = match.record if match else None
        return Added(self._create(correction, workspace), similar=similar)

    def _checked(self, correction: Correction) -> Correction:
        """Validate a correction, and return it with a date and with paths from the root."""
        paths = _map_paths(self._session.repository.relative, correction.paths)
        if not correction.text.strip():
            raise UsageError("a lesson needs text", "say what to do instead")
        if correction.new and correction.repeat_of is not None:
            raise UsageError("a lesson cannot be both new and a repeat", "give `--new` or `--repeat-of`")
        date = today() if correction.date is None else iso_date(correction.date)
        if date is None:
            raise UsageError(f"`{correction.date}` is not a clear date", "write it as YYYY-MM-DD")
        steps = list(dict.fromkeys(map(self._state.step_named, correction.steps)))
        return correction._replace(text=correction.text.strip(), steps=steps, paths=paths, date=date)

    def _workspace(self, correction: Correction) -> Workspace:
        """Return the workspace that was named, or else the one that holds all of the paths."""
        records = self._state.records
        if correction.workspace is None and correction.paths:
            workspaces = {records.workspace_of(path.removeprefix("!")) for path in correction.paths}
            return workspaces.pop() if len(workspaces) == 1 else ROOT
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
            "paths": _relative_to(workspace, correction.paths),
        }
        data = {key: value for key, value in fields.items() if value}
        self.files |= new_file(self._session.repository, "lesson", path, data)
        return Lesson(id, workspace, path, data, FILE_START)

    def _repeat(self, record: Rule | Lesson, correction: Correction) -> Added:
        """Add the correction's date to a record. A lesson also gains the steps and paths that it lacked."""
        new_steps = _missing_steps(record, correction.steps)
        new_paths = _missing_paths(record, correction.paths)
        places = [f"step {step}" for step in new_steps] + [f"path {path}" for path in new_paths]
        if isinstance(record, Rule):
            # A wider rule binds more code, and its detectors may block it: that is for a person to choose.
            self._append(record, {"repeats": [correction.date]})
            return Added(record, unreached=places)
        self._append(record, {"repeats": [correction.date], "steps": new_steps, "paths": new_paths})
        folder = record.path.rpartition("/")[0]
        attributes_path = f"{folder}/.gitattributes"
        if read_file(self._session.repository, attributes_path) is None:
            self.files[attributes_path] = _ATTRIBUTES
        return Added(record, widened=places)

    def _append(self, record: Record, additions: Mapping[str, Sequence[str | None]]) -> None:
        """Append values to a record's lists, both in its file and in the loaded record."""
        editor = RecordEditor(self._session.repository, record)
        data = dict(record.data)
        for field, values in additions.items():
            for value in values:
                editor.append(field, value)
            if values:
                data[field] = [*record.texts(field), *values]
        self.files |= editor.files()
        record.data = data


def _missing_steps(record: Record, steps: Sequence[str]) -> list[str]:
    """Return the steps at which a record does not apply. One that names no step applies at all of them."""
    own_steps = [step.casefold() for step in record.texts("steps")]
    if not own_steps:
        return []
    return [step for step in steps if step not in own_steps]


def _missing_paths(record: Record, paths: Sequence[str]) -> list[str]:
    """Return the paths to which a record does not apply, in the form that it would write them."""
    outside = [path for path in paths if not _applies_to(record, path)]
    return [path for path in _relative_to(record.workspace, outside) if path not in record.paths]


def _applies_to(record: Record, path: str) -> bool:
    if not record.paths or path.startswith("!"):
        return True
    # The path may be a folder, so a file in it is tried as well.
    return record.applies_to(path) or record.applies_to(f"{path}/_")


def _relative_to(workspace: Workspace, paths: Sequence[str]) -> list[str]:
    """Convert paths from the root to distinct paths from a workspace's folder."""

    def relative(path: str) -> str:
        return path[len(workspace.folder) :].lstrip("/") or "**"

    return list(dict.fromkeys(_map_paths(relative, paths)))


def _map_paths(convert: Callable[[str], str], paths: Sequence[str]) -> list[str]:
    """Convert each path, keeping the `!` that marks an exclusion."""
    converted = []
    for path in paths:
        if path.startswith("!"):
            converted.append("!" + convert(path.removeprefix("!")))
        else:
            converted.append(convert(path))
    return converted


def lesson_named(records: Records, id: str, workspace: Workspace) -> Lesson:
    """Return the lesson with an ID, or refuse with the reason why there is none."""
    id = id.removeprefix("lesson/")
    if lesson := records.find(Lesson, id, workspace):
        return lesson
    if records.maybe_broken(Lesson, id, workspace):
        raise Refused(f"the lesson `{id}` is not valid", "fix what `gov check` reports, and try again")
    raise Refused(*records.not_found(Lesson, id))


def _rule_or_lesson_named(records: Records, id: str, workspace: Workspace) -> Rule | Lesson:
    """Return the record that `--repeat-of` names. A lesson wins over a rule with the same ID."""
    rule = records.find(Rule, id.removeprefix("rule/"), workspace)
    if rule and not records.find(Lesson, id, workspace):
        return rule
    return lesson_named(records, id, workspace)
