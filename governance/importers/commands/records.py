# @story import-safely

"""`gov import`: other tools' files as records."""

import operator
import os
import shlex
from collections.abc import Mapping

from governance.errors import Refused, UsageError
from governance.importers.commands.changes import check_changes
from governance.importers.commands.index import ImportIndex
from governance.importers.commands.items import items_of
from governance.importers.commands.jobs import Job, job_for_path, jobs_to_update
from governance.importers.commands.plan import Plan
from governance.importers.commands.receipts import forget_moved, rows_after_import, write_receipts
from governance.importers.commands.recut import Recut
from governance.importers.commands.repeats import Twins, add_repeats, rebase, shortfall
from governance.importers.commands.specs import SpecImport
from governance.importers.commands.update import Update
from governance.importers.model import Batch, DraftRecord, ImportNote
from governance.importers.removal import without
from governance.importers.result import Imported, Made, Repeat, Tally
from governance.importers.table import IMPORTERS, importer_of
from governance.records.create import render, schema_files
from governance.records.imported import digest_of_source, file_of
from governance.records.model import Record, Rule
from governance.repo.files import finish_killed_write, read_file, write_files, write_lock
from governance.session.state import Session
from governance.util.words import plural

_MAX_REASONS = 3


def import_records(
    session: Session,
    kind: str | None,
    path: str | None,
    *,
    workspace: str | None = None,
    dry_run: bool = False,
    move: bool = False,
    update: bool = False,
    prefer: str | None = None,
) -> Imported:
    if kind is not None:
        importer_of(kind)
    if move and (kind != "rules" or update):
        raise UsageError("--move is only for `gov import rules`, without --update", "leave it out")
    if prefer and not update:
        raise UsageError("--prefer is only for --update", "add --update, or leave it out")
    finish_killed_write(session.repository)
    result = Imported(kind or "all", dry_run, moved=move, is_update=update)
    with write_lock(session.repository):
        plan = Plan(session, session.work_tree())
        if update:
            jobs = jobs_to_update(session, plan, kind, path, workspace)
        elif kind is None or path is None:
            raise UsageError("give a KIND and a PATH, or --update", f"the kinds are: {', '.join(IMPORTERS)}")
        else:
            jobs = [job_for_path(session, plan, kind, path, workspace)]
        for job in jobs:
            _Import(plan, job, result).run(path, prefer)
        for name in plan.ignored_by_git():
            message = f"git ignores it, so gov will not read it: run `git add -f {shlex.quote(name)}`"
            result.unmapped.append(ImportNote(name, message))
        contents = plan.contents()
        if not dry_run:
            write_files(session.repository, contents)
    result.skipped.sort()
    return result


class _Import:
    """Adds one job's records to the plan, and tells of them in the result."""

    def __init__(self, plan: Plan, job: Job, result: Imported) -> None:
        self._plan, self._job, self._result = plan, job, result
        self._index = ImportIndex(plan, job.workspace)
        known = {source for _kind, source in self._index.made if file_of(source) not in job.gone}
        self._batch: Batch = IMPORTERS[job.kind].load()(job.sources, known)
        for draft in self._batch.drafts:
            rebase(draft, job.workspace)
        #: The `source` of each record that this job creates.
        self._created: set[str] = set()
        #: They follow the importer's own notes.
        self._notes: list[ImportNote] = []

    def run(self, path: str | None, prefer: str | None) -> None:
        plan, job, batch, result = self._plan, self._job, self._batch, self._result
        self._refuse_if_useless(path)
        result.files += len(job.sources) + len(job.unread)
        result.skipped += job.unread + batch.skipped
        result.entries += sum(len(draft.origins) for draft in batch.drafts)
        faulty_changes = check_changes(plan, batch)
        if result.is_update:
            self._update(Update(plan, job, batch, result, prefer))
        else:
            self._import()
        result.unmapped += self._notes + faulty_changes

    def _import(self) -> None:
        plan, job, batch, result = self._plan, self._job, self._batch, self._result
        self._add_stories({})
        shortfalls = self._match_twins(batch.drafts)
        fresh = self._create()
        for draft in batch.drafts:
            if draft.source not in self._created:
                self._notes += self._index.links_to_add(draft, fresh)
        # A record that gov will not read cannot stand for its lines.
        ignored = plan.ignored_by_git()
        shortfalls |= {made.source for made in result.created if made.path in ignored}
        held = self._held_lines(shortfalls)
        result.holders = sorted(held)
        if result.moved:
            self._move(held)
        elif self._created:
            items = items_of(batch, self._index.fields_of)
            write_receipts(plan, job, batch, *rows_after_import(plan, job, items, self._created))

    def _update(self, update: Update) -> None:
        for key, record in update.paired.items():
            self._index.made[record.kind, key] = Made(record.full_id, record.path, key)
        items = items_of(self._batch, lambda draft: draft.data)
        update.merge_items([item for item in items if item.kind in ("goal", "story")])
        update.list_arrivals()
        self._add_stories(update.paired)
        self._match_twins([draft for draft in self._batch.drafts if draft.source not in update.paired])
        self._create()
        # Only now does every decision have the ID that another may link to.
        items = items_of(self._batch, self._index.fields_of)
        update.merge_items([item for item in items if item.kind in ("decision", "rule")])
        update.withdraw()
        update.finish()

    def _refuse_if_useless(self, path: str | None) -> None:
        job, batch = self._job, self._batch
        outside = [source.name for source in job.sources if os.path.isabs(source.name)]
        if self._result.moved and outside:
            raise Refused(f"{outside[0]} is outside the repository", "import it without --move")
        was_imported = job.gone or any(source.name in self._plan.receipts for source in job.sources)
        if batch.drafts or batch.specs or path is None or (self._result.is_update and was_imported):
            return
        reasons = batch.skipped + job.unread
        help = "; ".join(f"{note.source}: {note.message}" for note in reasons[:_MAX_REASONS])
        raise Refused(f"found no record in {plural(len(job.sources) + len(job.unread), 'file')} at `{path}`", help)

    def _add_stories(self, updated: Mapping[str, Record]) -> None:
        if not self._batch.specs:
            return
        result = self._result
        specs = SpecImport(self._plan, self._job.workspace, self._batch, updated)
        for name, tally in specs.run(self._index.made).items():
            earlier = result.tally.get(name, Tally(0, 0, 0, 0))
            result.tally[name] = Tally(*map(operator.add, earlier, tally))
        result.added += specs.added
        result.existing += specs.existing
        self._notes += specs.notes
        self._created |= specs.arrived
        if specs.added:
            self._plan.files |= schema_files(self._plan.repository, ["spec"])

    def _match_twins(self, drafts: list[DraftRecord]) -> set[str]:
        """Enter in the index each draft that an existing record says already.

        Return the sources of the rules whose record applies less widely, has other lines too, or cannot be read.
        """
        twins = Twins(self._plan.state.records, self._job.workspace)
        overlaps = Recut(self._plan, self._job, self._batch.drafts).overlaps()
        shortfalls = set()
        for draft in drafts:
            record = twins.of(draft)
            if not record and (overlap := overlaps.get(draft.source)) and overlap.is_whole:
                self._keep_earlier_cut(draft, overlap.rules)
                shortfalls.add(draft.source)
                continue
            made = self._index.made.get((draft.kind, draft.source))
            problem = None
            if made and not record:
                problem = f"{made.path} holds this but cannot be read: see `gov check`"
            if record:
                self._index.made[draft.kind, draft.source] = Made(record.full_id, record.path, draft.source)
                days = add_repeats(self._plan, record, [origin.date for origin in draft.origins])
                self._result.repeats += [Repeat(record.full_id, record.path, day) for day in days]
                if draft.kind == "rule" and (remedy := shortfall(record, draft, self._job.workspace)):
                    problem = f"{record.path} says the same, with less reach: {remedy}"
            if problem and draft.origins:
                first = draft.origins[0]
                self._notes.append(ImportNote(first.source, f"line {first.lines.start + 1}: {problem}"))
                shortfalls.add(draft.source)
        return shortfalls

    def _keep_earlier_cut(self, draft: DraftRecord, rules: list[Rule]) -> None:
        """Let the records that have a draft's lines stand for it. Say so if that keeps `--move` from the lines."""
        self._index.made[draft.kind, draft.source] = Made(rules[0].full_id, rules[0].path, draft.source)
        is_weaker = draft.data["kind"] == "rule" and any(rule.strength != "rule" for rule in rules)
        if self._result.moved or is_weaker:
            first, paths = draft.origins[0], ", ".join(rule.path for rule in rules)
            message = f"an earlier import divided this differently: to import it afresh, delete {paths}"
            self._notes.append(ImportNote(first.source, f"line {first.lines.start + 1}: {message}"))

    def _create(self) -> set[str]:
        """Give each new draft its ID and its file. Return the sources whose notes are news."""
        batch, index, result = self._batch, self._index, self._result
        new = [draft for draft in batch.drafts if (draft.kind, draft.source) not in index.made]
        result.existing += [
            index.made[key] for draft in batch.drafts if (key := (draft.kind, draft.source)) in index.made
        ]
        created = [index.place(draft) for draft in new]
        self._plan.files |= schema_files(self._plan.repository, {draft.kind for draft in new})
        for draft, made in zip(new, created, strict=True):
            try:
                content = render(draft.kind, made.path, {**index.fields_of(draft), "source": draft.source})
            except Refused as error:
                raise Refused(f"{draft.source}: {error.message}", f"{error.help}; nothing was imported") from None
            self._plan.files[made.path] = content
            result.repeats += [Repeat(made.id, made.path, day) for day in draft.data.get("repeats", ())]
        result.created += created
        self._created |= {draft.source for draft in new}
        fresh = {name for draft in new for name in (draft.source, file_of(draft.source))}
        if result.is_update:
            fresh |= self._changed_sources()
        else:
            fresh |= {origin.source for draft in batch.drafts for origin in draft.origins}
        result.unmapped += [note for note in batch.unmapped if note.source in fresh]
        return fresh

    def _changed_sources(self) -> set[str]:
        digests = {name: receipt.digest for name, receipt in self._plan.receipts.items()}
        return {each.name for each in self._job.sources if digests.get(each.name) != digest_of_source(each.text)}

    def _held_lines(self, shortfalls: set[str]) -> dict[str, list[range]]:
        """Return the lines of each file that a rule now stands for."""
        held: dict[str, list[range]] = {}
        for draft in self._batch.drafts:
            if draft.kind != "rule" or draft.source in shortfalls:
                continue
            for origin in draft.origins:
                if origin.taken:
                    held.setdefault(origin.source, []).extend(origin.taken)
        return held

    def _move(self, held: dict[str, list[range]]) -> None:
        plan = self._plan
        forget_moved(plan, held, [draft.source for draft in self._batch.drafts])
        # The sources come last, so that a crash leaves a rule in two places rather than in none.
        for source in self._job.sources:
            if source.name in held:
                plan.files[source.name] = without(source, read_file(plan.repository, source.name), held[source.name])
