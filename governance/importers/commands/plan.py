# @story import-safely

"""What one `gov import` is going to write. It is gathered first, so that all of it is written or none."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from governance.errors import Refused
from governance.records.edit import RecordEditor
from governance.records.imported import Receipt, file_of, read_receipt, receipt_paths
from governance.records.kinds import ENDINGS, schema_of
from governance.records.model import Record, Scenario
from governance.repo import git
from governance.repo.files import read_file
from governance.session.state import Session, State
from governance.trace.analysis import Analysis
from governance.yamlio.edit import YamlEditor


class Plan:
    def __init__(self, session: Session, state: State) -> None:
        self.repository = session.repository
        self.state = state
        #: New contents by path, in the order in which they are to be written.
        self.files: dict[str, bytes] = {}
        #: The files to delete.
        self.deleted: set[str] = set()
        #: The IDs that this import has given out, casefolded, each after its workspace's name and its kind.
        self.new_ids: set[tuple[str, str, str]] = set()
        #: The stories that an earlier source has changed already.
        self.changed: set[Record] = set()
        #: The goals whose `imported` has been brought up to date.
        self.listed: set[Record] = set()
        self._dropped_scenarios: set[Scenario] = set()

    @cached_property
    def receipts(self) -> dict[str, Receipt]:
        """The receipts of earlier imports, by source. One that cannot be read is left out."""
        snapshot = self.state.snapshot
        paths = receipt_paths(snapshot.state_files)
        read = zip(paths, map(read_receipt, snapshot.read_all(list(paths.values()))), strict=True)
        return {source: receipt for source, receipt in read if receipt}

    def has_receipt(self, record: Record) -> bool:
        source = record.text("source")
        receipt = self.receipts.get(file_of(source))
        return bool(receipt and receipt.records.get(source))

    @cached_property
    def marked(self) -> set[Record | str]:
        """The scenarios that a test's marker names, and what an `@allow` marker does."""
        links = Analysis(self.state).links
        return {*links.tested, *(named for markers in links.allowed.values() for _marker, named in markers)}

    def ignored_by_git(self) -> list[str]:
        """Return the records and receipts to be written that git ignores, as `*secret*` in `.gitignore` makes it."""
        paths = [path for path in self.files if path.endswith(ENDINGS)]
        # A source that git ignores is not watched, so its receipt does not matter.
        receipts = receipt_paths(list(self.files))
        paths += [path for source, path in receipts.items() if source in self.state.snapshot.files]
        return git.ignored(self.repository.root, paths)

    def edit(self, record: Record, fields: Mapping[str, Any]) -> None:
        """Give a record's fields new values. None removes a field."""
        editor = RecordEditor(self.repository, record, self.files.get(record.path))
        for field, value in fields.items():
            if value is None:
                editor.remove(field)
            else:
                editor.set(field, value)
        self.files.update(editor.files())

    def append(self, record: Record, field: str, values: list[Any]) -> None:
        editor = RecordEditor(self.repository, record, self.files.get(record.path))
        for value in values:
            editor.append(field, value)
        self.files.update(editor.files())

    def drop_scenario(self, scenario: Scenario) -> None:
        self._dropped_scenarios.add(scenario)

    def contents(self) -> dict[str, bytes | None]:
        """Return everything to write. Scenarios go out last, from the bottom up, since each moves those below it."""
        files: dict[str, bytes | None] = dict(self.files)
        for scenario in sorted(self._dropped_scenarios, key=_position, reverse=True):
            content = files.get(scenario.path) or read_file(self.repository, scenario.path) or b""
            files[scenario.path] = _without_scenario(scenario, content)
        return files | dict.fromkeys(sorted(self.deleted))


def _position(scenario: Scenario) -> int:
    return int(scenario.pointer.rpartition("/")[2])


def _without_scenario(scenario: Scenario, content: bytes) -> bytes:
    editor = YamlEditor(scenario.path, content, schema_of("spec"), scenario.document)
    others = list(editor.data["scenarios"])
    del others[_position(scenario)]
    scenarios = editor.node("scenarios")
    if not others:
        editor.remove("scenarios")
    elif scenarios and scenarios.style == "[":
        editor.set("scenarios", others)
    else:
        editor.delete_lines("scenarios", _position(scenario))
    if editor.data.get("scenarios", []) != others:
        message = f"cannot take the scenario `{scenario.id}` out of {scenario.path}"
        raise Refused(message, "delete it by hand; nothing was imported")
    return editor.content()
