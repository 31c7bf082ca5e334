# @story import-safely

"""`gov import`: other tools' files as records."""

import os
import re
from collections.abc import Mapping
from typing import Any

from governance.errors import Refused, UsageError
from governance.importers.commands.repeats import Twins, add_repeats, rebase, shortfall
from governance.importers.commands.specs import SpecImport
from governance.importers.ids import free_id
from governance.importers.model import Batch, DraftRecord, ImportNote, SourceText
from governance.importers.removal import without
from governance.importers.result import Imported, Made, Repeat
from governance.importers.sources import read_sources
from governance.importers.table import importer_of
from governance.records.create import record_path, render, schema_files
from governance.records.kinds import ENDINGS, FOLDERS, folder_of, stem_of
from governance.records.model import ROOT, Record, Workspace
from governance.repo.files import finish_killed_write, read_file, write_files, write_lock
from governance.session.state import Session, State
from governance.util.words import plural

_MAX_REASONS = 3


def import_records(
    session: Session, kind: str, path: str, *, workspace: str | None = None, dry_run: bool = False, move: bool = False
) -> Imported:
    importer, repository = importer_of(kind), session.repository
    if move and kind != "rules":
        raise UsageError("--move is only for `gov import rules`", "leave it out")
    finish_killed_write(repository)
    sources, unread = read_sources(repository, path, importer.endings, importer.finds)
    count = len(sources) + len(unread)
    with write_lock(repository):
        state = session.work_tree()
        if importer.finds and os.path.isdir(os.path.join(repository.cwd, path)):
            # Teams often keep a whole folder of specs out of git, and whoever names it means it.
            ignored = kind != "rules" and not any(source.name in state.snapshot.files for source in sources)
            if not ignored:
                sources = _team_files(sources, state, unread)
        outside = [source.name for source in sources if os.path.isabs(source.name)]
        if move and outside:
            raise Refused(f"{outside[0]} is outside the repository", "import it without --move")
        owners = {state.records.workspace_of(source.name) for source in sources}
        owner = owners.pop() if len(owners) == 1 else ROOT
        # A rule's reach comes from where its file is, not from where the command is run.
        by_file = owner != ROOT or (kind == "rules" and not outside)
        target_workspace = session.workspace(state.records, workspace, owner.folder if by_file else None)
        index = _ImportIndex(session, state, target_workspace)
        batch = importer.load()(sources, {source for _, source in index.made})
        if not batch.drafts and not batch.specs:
            reasons = batch.skipped + unread
            help = "; ".join(f"{note.source}: {note.message}" for note in reasons[:_MAX_REASONS])
            raise Refused(f"found no record in {plural(count, 'file')} at `{path}`", help)
        files: dict[str, bytes] = {}
        specs = SpecImport(session, state, target_workspace, batch)
        tally = specs.run(index.made, files) if batch.specs else {}
        twins = Twins(state.records, target_workspace)
        repeats, clashes = _match(session, twins, target_workspace, batch=batch, index=index, files=files)
        old = [draft for draft in batch.drafts if (draft.kind, draft.source) in index.made]
        new = [draft for draft in batch.drafts if (draft.kind, draft.source) not in index.made]
        created = [index.place(draft) for draft in new]
        new_kinds = {draft.kind for draft in new}
        if specs.added:
            new_kinds.add("spec")
        files |= schema_files(repository, new_kinds)
        for draft, made in zip(new, created, strict=True):
            files[made.path] = _render(draft, made.path, index.made)
            repeats += [Repeat(made.id, made.path, day) for day in draft.data.get("repeats", ())]
        recorded_rules = [draft for draft in batch.drafts if draft.kind == "rule" and draft.source not in clashes]
        held: dict[str, list[range]] = {}
        for draft in recorded_rules:
            for origin in draft.origins:
                held.setdefault(origin.source, []).extend(origin.taken)
        if move:
            # The sources come last, so that a crash leaves a rule in two places rather than in none.
            for source in sources:
                if source.name in held:
                    files[source.name] = without(source, read_file(repository, source.name), held[source.name])
        if not dry_run:
            write_files(repository, files)
    fresh = {name for draft in new for name in (draft.source, draft.source.rpartition("#")[0])}
    fresh |= {origin.source for draft in batch.drafts for origin in draft.origins}
    unmapped = [note for note in batch.unmapped if note.source in fresh] + list(clashes.values()) + specs.notes
    unmapped += [note for draft in old for note in index.links_to_add(draft, fresh)]
    kept = [index.made[draft.kind, draft.source] for draft in old] + specs.existing
    return Imported(
        kind=kind,
        dry_run=dry_run,
        files=count,
        created=created,
        existing=kept,
        skipped=sorted(unread + batch.skipped),
        unmapped=unmapped,
        entries=sum(len(draft.origins) for draft in batch.drafts),
        repeats=repeats,
        holders=sorted(held),
        moved=move,
        tally=tally,
        added=specs.added,
    )


def _team_files(sources: list[SourceText], state: State, skipped: list[ImportNote]) -> list[SourceText]:
    """Return the files that are the team's. Add a note to `skipped` for each personal or ignored one."""
    kept = []
    for source in sources:
        listed = os.path.isabs(source.name) or source.name in state.snapshot.files
        if listed and not source.name.lower().endswith(".local.md"):
            kept.append(source)
        else:
            skipped.append(ImportNote(source.name, "personal or ignored: name the file itself to import it"))
    return kept


def _match(
    session: Session,
    twins: Twins,
    target_workspace: Workspace,
    batch: Batch,
    index: "_ImportIndex",
    files: dict[str, bytes],
) -> tuple[list[Repeat], dict[str, ImportNote]]:
    """Enter in the index each draft that an existing record says already.

    Return the new repeats, and a note for each rule whose record applies less widely.
    """
    repeats: list[Repeat] = []
    clashes: dict[str, ImportNote] = {}
    for draft in batch.drafts:
        rebase(draft, target_workspace)
        record = twins.of(draft)
        made = index.made.get((draft.kind, draft.source))
        problem = None
        if made and not record:
            problem = f"{made.path} holds this but cannot be read: see `gov check`"
        if record:
            index.made[draft.kind, draft.source] = Made(record.full_id, record.path, draft.source)
            days = add_repeats(session.repository, record, [origin.date for origin in draft.origins], files)
            repeats += [Repeat(record.full_id, record.path, day) for day in days]
            if draft.kind == "rule" and (remedy := shortfall(record, draft, target_workspace)):
                problem = f"{record.path} says the same, with less reach: {remedy}"
        if problem and draft.origins:
            first = draft.origins[0]
            clashes[draft.source] = ImportNote(first.source, f"line {first.lines.start + 1}: {problem}")
    return repeats, clashes


class _ImportIndex:
    """The records that earlier imports made, and the IDs that are free in a workspace."""

    def __init__(self, session: Session, state: State, workspace: Workspace) -> None:
        self._state, self._workspace = state, workspace
        #: By kind of file and source.
        self.made: dict[tuple[str, str], Made] = {}
        self._taken: set[tuple[str, str]] = set()
        records = state.records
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
            self._note_files(session, kind, {record.path for record in loaded[kind]})

    def _note_files(self, session: Session, kind: str, loaded: set[str]) -> None:
        """Note the ID and source of each record file. One that is broken or ignored by git still has them."""
        root = session.repository.root
        for folder, _, names in os.walk(os.path.join(root, folder_of(kind, self._workspace, self._state.settings))):
            for name in names:
                if not name.endswith(ENDINGS):
                    continue
                full = os.path.join(folder, name)
                path = os.path.relpath(full, root).replace(os.sep, "/")
                self._taken.add((kind, stem_of(name).casefold()))
                if path in loaded or os.path.islink(full):
                    continue
                text = (read_file(session.repository, path) or b"").decode(errors="replace")
                for key, written in re.findall(r"(?m)^(id|source):(.*)", text):
                    value = written.strip().strip("\"'")
                    if key == "id":
                        self._taken.add((kind, value.casefold()))
                    else:
                        self.made.setdefault((kind, value), Made(self._workspace.full_id(stem_of(name)), path, value))

    def place(self, draft: DraftRecord) -> Made:
        id = free_id(draft.name, draft.kind, lambda id: (draft.kind, id.casefold()) in self._taken)
        self._taken.add((draft.kind, id.casefold()))
        path = record_path(draft.kind, id, self._workspace, self._state.settings)
        made = Made(self._workspace.full_id(id), path, draft.source)
        self.made[draft.kind, draft.source] = made
        return made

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


def _render(draft: DraftRecord, path: str, made: Mapping[tuple[str, str], Made]) -> bytes:
    links = {field: made[draft.kind, source].id for field, source in draft.links.items()}
    data: dict[str, Any] = {**draft.data, **links, "source": draft.source}
    try:
        return render(draft.kind, path, data)
    except Refused as error:
        raise Refused(f"{draft.source}: {error.message}", f"{error.help}; nothing was imported") from None
