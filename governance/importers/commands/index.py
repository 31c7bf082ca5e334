# @story import-safely

"""The records that earlier imports made, and the IDs that are free."""

import os
import re
from typing import Any

from governance.importers.commands.plan import Plan
from governance.importers.ids import free_id
from governance.importers.model import DraftRecord, ImportNote
from governance.importers.result import Made
from governance.records.create import record_path
from governance.records.kinds import ENDINGS, FOLDERS, folder_of, stem_of
from governance.records.model import ROOT, Record, Workspace
from governance.repo.files import read_file


class ImportIndex:
    def __init__(self, plan: Plan, workspace: Workspace) -> None:
        self._plan, self._state, self._workspace = plan, plan.state, workspace
        #: By kind of file and source.
        self.made: dict[tuple[str, str], Made] = {}
        self._taken: set[tuple[str, str]] = set()
        records = plan.state.records
        loaded: dict[str, list[Record]] = {
            "spec": [*records.goals],
            "decision": [*records.decisions],
            "rule": [*records.rules],
            "lesson": [*records.lessons],
        }
        for kind in FOLDERS:
            for record in loaded[kind]:
                if record.workspace in (workspace, ROOT):
                    self._taken.add((kind, record.id.casefold()))
                if source := record.text("source"):
                    self.made.setdefault((kind, source), Made(record.full_id, record.path, source))
            self._note_files(kind, {record.path for record in loaded[kind]})

    def _note_files(self, kind: str, loaded: set[str]) -> None:
        """Note the ID and source of each record file. One that is broken or ignored by git still has them."""
        root = self._plan.repository.root
        for folder, _, names in os.walk(os.path.join(root, folder_of(kind, self._workspace, self._state.settings))):
            for name in names:
                if not name.endswith(ENDINGS):
                    continue
                full = os.path.join(folder, name)
                path = os.path.relpath(full, root).replace(os.sep, "/")
                self._taken.add((kind, stem_of(name).casefold()))
                if path in loaded or os.path.islink(full):
                    continue
                text = (read_file(self._plan.repository, path) or b"").decode(errors="replace")
                for key, written in re.findall(r"(?m)^(id|source):(.*)", text):
                    value = written.strip().strip("\"'")
                    if key == "id":
                        self._taken.add((kind, value.casefold()))
                    else:
                        self.made.setdefault((kind, value), Made(self._workspace.full_id(stem_of(name)), path, value))

    def place(self, draft: DraftRecord) -> Made:
        def is_taken(id: str) -> bool:
            key = (draft.kind, id.casefold())
            return key in self._taken or (self._workspace.name, *key) in self._plan.new_ids

        id = free_id(draft.name, draft.kind, is_taken)
        self._plan.new_ids.add((self._workspace.name, draft.kind, id.casefold()))
        path = record_path(draft.kind, id, self._workspace, self._state.settings)
        made = Made(self._workspace.full_id(id), path, draft.source)
        self.made[draft.kind, draft.source] = made
        return made

    def fields_of(self, draft: DraftRecord) -> dict[str, Any]:
        """Return a draft's fields, with each link as an ID. A link to a record that a person deleted gives a reason."""
        fields = dict(draft.data)
        for field, source in draft.links.items():
            if made := self.made.get((draft.kind, source)):
                fields[field] = made.id
            else:
                fields["reason"] = f"superseded by {source}"
        return fields

    def links_to_add(self, draft: DraftRecord, fresh: set[str]) -> list[ImportNote]:
        """Return a note for each link from an existing record to a new one.

        The record may have been edited, so a person adds the link.
        """
        path = self.made[draft.kind, draft.source].path
        status = f" and `status: {draft.data['status']}`" if "status" in draft.data else ""
        return [
            ImportNote(
                draft.source, f"{path} is left as it is: give it `{field}: {self.made[draft.kind, to].id}`{status}"
            )
            for field, to in draft.links.items()
            if to in fresh
        ]
