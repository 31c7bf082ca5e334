# @story import-update

"""Writes the receipts of an import, and finds what a record's source said when it was last imported."""

import os
import posixpath
import re
from collections.abc import Collection, Mapping

from governance.importers.commands.items import Item, items_of
from governance.importers.commands.jobs import Job, is_within
from governance.importers.commands.merge import Hashes
from governance.importers.commands.pairing import name_of
from governance.importers.commands.plan import Plan
from governance.importers.commands.repeats import rebase
from governance.importers.model import Batch, SourceText
from governance.importers.spec_files import change_folder
from governance.importers.table import IMPORTERS
from governance.records.imported import UNWATCHED, Receipt, digest_of_source, file_of, receipt_path
from governance.records.model import Record
from governance.repo import git
from governance.repo.globs import Globs
from governance.repo.listings import part_of_commit
from governance.util.encoding import NotText, decode

#: A receipt's rows, by the `source` of each record.
Rows = dict[str, Hashes]


def rows_of(receipt: Receipt, kind: str, key: str) -> Rows:
    """Return the rows of a record and of its scenarios under `key`, whichever file's key the receipt has them under."""
    wanted = name_of(kind, key)
    own_key = next((each for each, row in receipt.records.items() if row and name_of(kind, each) == wanted), None)
    if own_key is None:
        return {}
    own = {each: row for each, row in receipt.records.items() if f"{each}/".startswith(f"{own_key}/")}
    return {key + each.removeprefix(own_key): row for each, row in own.items()}


def write_receipts(plan: Plan, job: Job, batch: Batch, rows: Mapping[str, Rows], digests: Mapping[str, str]) -> None:
    """Write a receipt for each file in `rows`, and for each skipped one that would otherwise count as new.

    A file in `digests` gets that in place of its own, since its records do not follow it.
    """
    siblings = {name: _siblings(plan, job, name) for name in rows}
    watched = Globs(sorted({glob for globs in siblings.values() for glob in globs}))
    texts = {source.name: source.text for source in job.sources}
    skipped = [note.source for note in batch.skipped + job.unread]
    for name in (*rows, *skipped):
        old = plan.receipts.get(name)
        is_needed = name in rows or (not old.records if old else watched.matches(name))
        if os.path.isabs(name) or not is_needed:
            continue
        digest = UNWATCHED
        if name in texts and name in plan.state.snapshot.files and (rows.get(name) or name not in batch.unwatched):
            digest = digests.get(name) or digest_of_source(texts[name])
        receipt = Receipt(job.kind, digest, job.workspace.name, siblings.get(name, []), rows.get(name, {}))
        if receipt != old:
            plan.files[receipt_path(name)] = receipt.content()


def _siblings(plan: Plan, job: Job, name: str) -> list[str]:
    """Return globs for the files that belong with one, if their folder was imported whole, now or before."""
    folder = re.sub(r"([*?\[\\])", r"\\\1", posixpath.dirname(name))
    globs = [posixpath.normpath(f"/{folder}/{pattern}") for pattern in IMPORTERS[job.kind].siblings]
    if not globs or change_folder(name):
        return []
    base = posixpath.dirname(name)
    if IMPORTERS[job.kind].siblings[0].startswith(".."):
        base = posixpath.dirname(base)
    # The root holds all kinds of files.
    is_whole = bool(base) and job.folder is not None and is_within(base, job.folder)
    was_whole = any(globs == receipt.siblings for receipt in plan.receipts.values())
    return globs if is_whole or was_whole else []


def rows_after_import(
    plan: Plan, job: Job, items: list[Item], created: Collection[str]
) -> tuple[dict[str, Rows], dict[str, str]]:
    """Return the rows and digests for `write_receipts` after an import that left existing records as they were."""
    records = plan.state.records
    cited = {file_of(each.text("source")) for each in (*records.stories, *records.decisions, *records.rules)}
    rows: dict[str, Rows] = {}
    digests = {}
    current: dict[str, Rows] = {}
    for item in items:
        for name in item.files:
            old = plan.receipts.get(name)
            # Nothing shows what the file said when an earlier release imported it. `--update` can start its receipt.
            if not old and name in cited:
                continue
            current.setdefault(name, {}).update(item.hashes)
            kept = rows.setdefault(name, dict(old.records) if old else {})
            if item.key in created:
                for key in [key for key in kept if key.startswith(f"{item.key}/")]:
                    del kept[key]
                kept.update(item.hashes)
            elif item.kind == "rule":
                kept.setdefault(item.key, {})
    for name, kept in rows.items():
        if name in plan.receipts and kept != current[name]:
            digests[name] = plan.receipts[name].digest
    return rows, digests


def forget_moved(plan: Plan, names: Collection[str], keys: Collection[str]) -> None:
    """Stop following the files that rules were moved out of, and those rules in any other file."""
    fingerprints = {key.rpartition("#")[2] for key in keys}
    for name, receipt in plan.receipts.items():
        rows = {key: row for key, row in receipt.records.items() if key.rpartition("#")[2] not in fingerprints}
        if name in names:
            plan.deleted.add(receipt_path(name))
        elif rows != receipt.records:
            plan.files[receipt_path(name)] = receipt._replace(records=rows).content()


def rows_from_history(plan: Plan, job: Job, record: Record) -> Rows:
    """Return what a record's source gave in the commit that added the record, or nothing if git cannot tell."""
    name, repository = file_of(record.text("source")), plan.repository
    if not repository.git_folder or os.path.isabs(name):
        return {}
    try:
        log = git.run(repository.root, "log", "--diff-filter=A", "--format=%H", "--", f":(literal){record.path}")
        snapshot = part_of_commit(repository, log.split()[0], [name]) if log.strip() else None
        if snapshot is None or name not in snapshot.files:
            return {}
        text = decode(snapshot.read(name)).clean
    except (git.GitError, NotText):
        return {}
    batch = IMPORTERS[job.kind].load()([SourceText(name, text, name)], ())
    for draft in batch.drafts:
        rebase(draft, job.workspace)
    return {key: row for item in items_of(batch, lambda draft: draft.data) for key, row in item.hashes.items()}
