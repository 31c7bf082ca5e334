# @story import-update

"""`gov import --update`: brings what a source has changed or removed into the records that it gave."""

from collections.abc import Mapping
from typing import Any

from governance.errors import Refused
from governance.importers.commands.items import STEPS, Item, items_of
from governance.importers.commands.jobs import Job
from governance.importers.commands.merge import UNKNOWN, Hashes, hashes_of, merge
from governance.importers.commands.pairing import name_of, pair
from governance.importers.commands.plan import Plan
from governance.importers.commands.receipts import Rows, rows_from_history, rows_of, write_receipts
from governance.importers.commands.recut import Recut
from governance.importers.commands.scenarios import pair_scenarios
from governance.importers.ids import free_id
from governance.importers.model import Batch, ImportNote
from governance.importers.result import Change, Imported
from governance.importers.specs import SpecDraft, identity, key_of
from governance.records.imported import CLASH, file_of, receipt_path, receipt_paths
from governance.records.model import Decision, Goal, Record, Rule, Scenario, Story
from governance.repo.files import read_file

_RETIRED = hashes_of({"status": "retired"})


class Update:
    """The update of one job. It changes records that exist, and leaves new ones to the import itself."""

    def __init__(self, plan: Plan, job: Job, batch: Batch, result: Imported, prefer: str | None) -> None:
        self._plan, self._job, self._batch, self._result, self._prefer = plan, job, batch, result, prefer
        self._records = plan.state.records
        items = items_of(batch, lambda draft: draft.data)
        #: The rows of each file's next receipt.
        self._rows: dict[str, Rows] = {name: {} for item in items for name in item.files}
        self._clashing: set[str] = set()
        self._history: dict[str, Rows] = {}
        #: Files that are there and give nothing, which may be a slip of the pen. Their records are not withdrawn.
        names = {source.name for source in job.sources}
        self._silent = {note.source: note.message for note in batch.skipped if note.source in names}
        files = {*self._rows, *job.gone, *self._silent}
        self._refuse_broken_records(files)
        recut = Recut(plan, job, batch.drafts)
        self.paired, self._orphans = pair(plan, job, items, files, recut)
        self._passed_over = recut.passed_over()
        self._leave_deleted(items)

    def _refuse_broken_records(self, files: set[str]) -> None:
        for path in sorted(self._records.broken_files):
            content = read_file(self._plan.repository, path) or b""
            if b"source:" in content and any(name.encode() in content for name in files):
                raise Refused(f"{path} was imported, and cannot be read", "see `gov check`; nothing was updated")

    def _leave_deleted(self, items: list[Item]) -> None:
        """Take out of the batch the decisions and rules whose record a person has deleted."""
        for item in items:
            base = self._receipt_rows(item.kind, item.key, item.files).get(item.key)
            if item.key in self.paired or not base or item.kind == "goal":
                continue
            self._batch.drafts = [draft for draft in self._batch.drafts if draft.source != item.key]
            self._set_rows(item, item.hashes)
            changed = [field for field, value in hashes_of(item.fields).items() if base.get(field) != value]
            if changed:
                message = f"`{item.key}` has changed, and its record was deleted: it stays deleted"
                self._result.unmapped.append(ImportNote(item.files[0], message))

    def _receipt_rows(self, kind: str, key: str, files: list[str]) -> Rows:
        """Return the rows of a record and its scenarios, under `key`, from the first file's receipt that has them."""
        for name in files:
            receipt = self._plan.receipts.get(name)
            if receipt and (rows := rows_of(receipt, kind, key)):
                return rows
        return {}

    def _base(self, record: Record, files: list[str]) -> tuple[Rows, bool]:
        """Return what the source said when a record last followed it, by the record's `source`.

        With it comes whether that is from a receipt. If not, it is the best that git's history can tell.
        """
        key = record.text("source")
        name = file_of(key)
        # A change to a capability has a receipt of its own. A rule's first file speaks for the others.
        order = [name, *files] if isinstance(record, Rule) else [*files, name]
        if rows := self._receipt_rows(record.kind, key, order):
            return rows, True
        if name not in self._history:
            self._history[name] = rows_from_history(self._plan, self._job, record)
        history = self._history[name].items()
        return {each: row for each, row in history if each == key or each.startswith(f"{key}/")}, False

    def merge_items(self, items: list[Item]) -> None:
        """Update the records of some items, and note the others, which are new, for their receipts."""
        for item in items:
            record = self.paired.get(item.key)
            if record is None:
                is_twin = item.kind == "rule" and item.key not in {made.source for made in self._result.created}
                self._set_rows(item, {item.key: {}} if is_twin else item.hashes)
            elif record in self._plan.changed:
                self._set_rows(item, self._receipt_rows(item.kind, item.key, item.files))
                self._clash(record, item.files, "two sources changed it at once: update again")
            else:
                self._merge_item(item, record)

    def _merge_item(self, item: Item, record: Record) -> None:
        old_key = record.text("source")
        rows, is_certain = self._base(record, item.files)
        is_own = file_of(old_key) in item.files or file_of(old_key) in self._job.gone
        # A change says nothing of its capability's goal, and a rule that was moved has no source to follow.
        if not is_own and (isinstance(record, Goal) or (isinstance(record, Rule) and not is_certain)):
            self._set_rows(item, {item.key: {}})
            return
        base = dict(rows.get(old_key, {}))
        changes: dict[str, Any] = {}
        if isinstance(record, Story) and "status" in base:
            # An update retired it, and its source has it again.
            del base["status"]
            if record.status == "retired":
                changes["status"] = "planned"
        if not is_certain:
            base = _proven(base, item.fields, record)
            if item.kind == "rule" and name_of("rule", old_key) == name_of("rule", item.key):
                # The source has the words that it had, whichever headings an earlier release put before them.
                base["text"] = hashes_of(item.fields)["text"]
        changes |= self._merge_fields(record, item, item.fields, base, item.key)
        is_rekeyed = is_own or name_of(item.kind, old_key) != name_of(item.kind, item.key) or item.kind == "rule"
        if old_key != item.key and is_rekeyed:
            changes["source"] = item.key
        self._edit(record, item, changes)
        if isinstance(record, Story):
            prefix = f"{old_key}/"
            bases = {key.removeprefix(prefix): row for key, row in rows.items() if key.startswith(prefix)}
            self._merge_scenarios(item, record, bases, is_certain)

    def _merge_fields(
        self, record: Record, item: Item, fields: Mapping[str, Any], base: Hashes, key: str
    ) -> dict[str, Any]:
        """Return the changes that a record is to take. Note its clashes, and its row."""
        merged = merge(base, fields, _with_defaults(record), self._prefer)
        self._set_rows(item, {key: merged.base})
        if merged.clashes:
            names = ", ".join(f"`{field}`" for field in merged.clashes)
            self._clash(record, item.files, f"{names}: the record and {item.files[0]} each have their own")
        return merged.changes

    def _merge_scenarios(self, item: Item, story: Story, bases: Rows, is_certain: bool) -> None:
        scenarios = self._records.scenarios_of(story)
        ids = {scenario.id.rpartition("/")[2].casefold() for scenario in scenarios}
        for id, fields, base, scenario in pair_scenarios(item.scenarios, bases, scenarios, is_certain):
            key = f"{item.key}/{id}"
            if fields is None:
                if scenario and base and not self._remove_scenario(item, scenario, base):
                    self._set_rows(item, {key: base})
                elif base:
                    self._plan.changed.add(story)
            elif scenario:
                base = base if base and is_certain else _proven(base or {}, fields, scenario)
                self._edit(scenario, item, self._merge_fields(scenario, item, fields, base, key))
                if scenario in self._plan.changed:
                    self._plan.changed.add(story)
            elif base is None:
                id = free_id(id, "scenario", lambda id: id.casefold() in ids)
                ids.add(id.casefold())
                self._add_scenario(item, story, {"story": story.id, "id": id, **fields})
                self._set_rows(item, {f"{item.key}/{id}": hashes_of(fields)})
            else:
                self._set_rows(item, {key: hashes_of(fields)})

    def _add_scenario(self, item: Item, story: Story, fields: dict[str, Any]) -> None:
        holder = next(
            goal for goal in self._records.goals if (goal.path, goal.document) == (story.path, story.document)
        )
        self._plan.append(holder, "scenarios", [fields])
        self._plan.changed.add(story)
        self._result.updated.append(Change(f"{story.full_id}/{fields['id']}", story.path, item.key, "new scenario"))

    def _remove_scenario(self, item: Item, scenario: Scenario, base: Hashes) -> bool:
        """Take out a scenario that its source has dropped. Return False if that is a clash."""
        if self._prefer == "record":
            return True
        is_edited = any(hashes_of(scenario.data).get(step) != base.get(step) for step in STEPS)
        if self._prefer is None and (is_edited or scenario in self._plan.marked):
            cause = "it was edited here" if is_edited else "a test's marker still names it"
            self._clash(scenario, item.files, f"{item.files[0]} has dropped it, and {cause}")
            return False
        self._plan.drop_scenario(scenario)
        self._result.removed.append(Change(scenario.full_id, scenario.path, item.key, "taken out"))
        return True

    def list_arrivals(self) -> None:
        """Bring each goal's `imported` up to date with its stories' keys and digests."""
        for spec in self._batch.specs:
            goal = self.paired.get(spec.source)
            if goal is None:
                continue
            lines = {line.partition(" ")[0]: line for line in goal.texts("imported")}
            for key, story in spec.keyed().items():
                record = self.paired.get(f"{spec.source}#{key}")
                old_key = record.text("source").rpartition("#")[2] if record else None
                if old_key in lines and record in self._plan.changed:
                    lines[old_key] = f"{key} {story.digest}"
            if tuple(lines.values()) != goal.texts("imported") and goal not in self._plan.listed:
                self._plan.listed.add(goal)
                self._plan.edit(goal, {"imported": list(lines.values())})

    def withdraw(self) -> None:
        """Deprecate, retire or delete what its source no longer has."""
        for spec in self._batch.specs:
            self._retire_removed(spec)
        for record in self._orphans:
            key = record.text("source")
            name = file_of(key)
            base = self._receipt_rows(record.kind, key, [name]).get(key, {})
            if record.text("status") in ("retired", "deprecated") or (name in self._plan.receipts and not base):
                self._keep_row(record, base)
            elif record in self._passed_over:
                self._keep_rows(record)
            elif name in self._silent and self._prefer is None:
                self._keep_rows(record)
                self._clash(record, [name], f"{name} no longer gives any record: {self._silent[name]}")
            elif name in self._silent and self._prefer == "record":
                self._rows.setdefault(name, {})
            elif isinstance(record, Rule):
                self._delete_rule(record, base)
            elif isinstance(record, Decision):
                fields = {"status": "deprecated", "reason": f"removed from {name}"}
                self._remove(record, fields, "deprecated")
                self._keep_row(record, base | hashes_of(fields))
            else:
                self._remove(record, {"status": "retired"}, "retired")
                self._keep_row(record, base | _RETIRED)

    def _retire_removed(self, spec: SpecDraft) -> None:
        keys = {identity(f"{spec.source}#{key_of(name)}") for name in spec.removed}
        for story in self._records.stories:
            if identity(story.text("source")) in keys and story.status != "retired" and story not in self._orphans:
                self._remove(story, {"status": "retired"}, "retired")

    def _delete_rule(self, rule: Rule, base: Hashes) -> None:
        """Delete a rule that is as its source left it. A rule has no status that could take it out of use."""
        name = file_of(rule.text("source"))
        if self._prefer == "record":
            return
        own_fields = {field: value for field, value in rule.data.items() if field not in ("id", "source")}
        shares_file = sum(other.path == rule.path for other in self._records.rules) > 1
        if shares_file or (self._prefer is None and (hashes_of(own_fields) != base or rule in self._plan.marked)):
            self._keep_rows(rule)
            self._clash(rule, [name], f"{name} has dropped it, and it was edited here or a marker names it")
            return
        self._plan.deleted.add(rule.path)
        self._result.removed.append(Change(rule.full_id, rule.path, rule.text("source"), "deleted"))

    def finish(self) -> None:
        """Write the receipts."""
        for name in self._job.gone:
            self._rows.pop(name, None)
            if name not in self._clashing and name in receipt_paths(self._plan.state.snapshot.state_files):
                self._plan.deleted.add(receipt_path(name))
        for name in self._silent:
            if name in self._plan.receipts and self._plan.receipts[name].records:
                self._rows.setdefault(name, {})
        write_receipts(self._plan, self._job, self._batch, self._rows, dict.fromkeys(self._clashing, CLASH))

    def _edit(self, record: Record, item: Item, changes: dict[str, Any]) -> None:
        if changes:
            self._plan.edit(record, changes)
            self._plan.changed.add(record)
            self._result.updated.append(Change(record.full_id, record.path, item.key, ", ".join(changes)))

    def _remove(self, record: Record, fields: Mapping[str, str], message: str) -> None:
        self._plan.edit(record, fields)
        self._result.removed.append(Change(record.full_id, record.path, record.text("source"), message))

    def _clash(self, record: Record, files: list[str], message: str) -> None:
        self._clashing.update(files)
        self._result.clashes.append(Change(record.full_id, record.path, files[0], message))

    def _set_rows(self, item: Item, rows: Rows) -> None:
        for name in item.files:
            self._rows[name].update(rows)

    def _keep_row(self, record: Record, row: Hashes) -> None:
        """Keep a withdrawn record in its receipt, so that it can come back with its source."""
        if row:
            key = record.text("source")
            self._keep_rows(record)
            self._rows[file_of(key)][key] = row

    def _keep_rows(self, record: Record) -> None:
        key = record.text("source")
        self._rows.setdefault(file_of(key), {}).update(self._receipt_rows(record.kind, key, [file_of(key)]))


def _with_defaults(record: Record) -> Mapping[str, Any]:
    if isinstance(record, Decision):
        return {"status": record.status, **record.data}
    if isinstance(record, Rule):
        return {"kind": record.strength, **record.data}
    return record.data


def _proven(history: Hashes, fields: Mapping[str, Any], record: Record) -> Hashes:
    """Return the base for a record without a receipt: a field counts as unedited only if history shows that it is."""
    own = hashes_of(_with_defaults(record))
    base = {field: UNKNOWN for field in (*fields, *history) if field in own or field in history}
    return base | {field: value for field, value in history.items() if own.get(field) == value}
