"""Changes to records that exist."""

from typing import Any

from governance.errors import Refused
from governance.records.kinds import file_kind, schema_of
from governance.records.model import Record
from governance.repo.files import read_file
from governance.repo.repository import Repository
from governance.yamlio.edit import YamlEditor
from governance.yamlio.schema import join


class RecordEditor:
    """Edits a record's fields, keeping its file's comments, order, encoding and line endings.

    Load the records, edit and pass `files()` to `write_files`, all under one `write_lock`. To change two
    records of one file, give the second editor the first one's result as `content`.
    """

    def __init__(self, repository: Repository, record: Record, content: bytes | None = None) -> None:
        content = read_file(repository, record.path) if content is None else content
        if content is None:
            raise Refused(f"{record.path} is not on the disk", "check the file out, and try again")
        self._record = record
        self._yaml = YamlEditor(record.path, content, schema_of(file_kind(record.kind)), record.document)
        if not self._still_there():
            raise Refused(f"{record.path} changed while it was being edited", "try again")

    def set(self, field: str, value: Any) -> None:
        self._yaml.set(join(self._record.pointer, field), value)

    def remove(self, field: str) -> None:
        self._yaml.remove(join(self._record.pointer, field))

    def append(self, field: str, value: Any) -> None:
        """Add to a list, such as a lesson's `repeats` or a goal's `stories`."""
        self._yaml.append(join(self._record.pointer, field), value)

    def files(self) -> dict[str, bytes]:
        """Return the changed file. Raise Refused if the record would no longer be valid."""
        return {self._record.path: self._yaml.content()}

    def _still_there(self) -> bool:
        found = self._yaml.data
        if self._record.pointer:
            key, position = self._record.pointer.split("/")
            items = found.get(key)
            if not isinstance(items, list) or int(position) >= len(items):
                return False
            found = items[int(position)]
        return isinstance(found, dict) and found.get("id") == self._record.data.get("id")
