# @story import-safely import-update

"""Which files an import reads, and which workspace their records go to."""

import os
import posixpath
from contextlib import suppress
from dataclasses import dataclass, field

from governance.errors import Refused
from governance.importers.commands.plan import Plan
from governance.importers.model import ImportNote, SourceText
from governance.importers.sources import read_sources
from governance.importers.spec_files import change_folder
from governance.importers.specs import identity
from governance.importers.table import IMPORTERS, importer_of
from governance.records.imported import UNWATCHED, digest_of_source, file_of, receipt_paths
from governance.records.model import ROOT, Decision, Record, Rule, Workspace
from governance.repo.globs import Globs
from governance.repo.repository import Repository
from governance.session.state import Session, State
from governance.util.encoding import NotText, decode


@dataclass
class Job:
    """Files for one importer and one workspace."""

    kind: str
    workspace: Workspace
    sources: list[SourceText] = field(default_factory=list)
    #: The files that were left out, and why.
    unread: list[ImportNote] = field(default_factory=list)
    #: Files that were imported, and no longer exist.
    gone: list[str] = field(default_factory=list)
    #: The folder that was given, from the repository's root. None if it was a file, or lies outside.
    folder: str | None = None


def job_for_path(session: Session, plan: Plan, kind: str, path: str, workspace: str | None) -> Job:
    importer, repository, state = importer_of(kind), session.repository, plan.state
    sources, unread = read_sources(repository, path, importer.endings, importer.finds)
    start = _from_root(repository, path)
    is_folder = os.path.isdir(os.path.join(repository.cwd, path))
    # Teams often keep a whole folder of specs out of git, and whoever names it means it.
    is_ignored = kind != "rules" and not any(source.name in state.snapshot.files for source in sources)
    if importer.finds and is_folder and not is_ignored:
        sources = _team_files(sources, state, unread)
    owners = {state.records.workspace_of(source.name) for source in sources}
    owner = owners.pop() if len(owners) == 1 else ROOT
    # A rule's reach comes from where its file is, not from where the command is run.
    by_file = owner != ROOT or (kind == "rules" and start is not None)
    target = session.workspace(state.records, workspace, owner.folder if by_file else None)
    return Job(kind, target, sources, unread, folder=start if is_folder else None)


def _from_root(repository: Repository, typed: str) -> str | None:
    """Return a path from the repository's root, or None if it lies outside."""
    path = os.path.realpath(os.path.join(repository.cwd, typed))
    return repository.relative(path) if path == repository.root or repository.holds(path) else None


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


def jobs_to_update(
    session: Session, plan: Plan, kind: str | None, path: str | None, workspace: str | None
) -> list[Job]:
    """Return the jobs that bring across all that was imported, or what one importer read, or what lies at a path."""
    imported = {name: owner for name, owner in _imported_files(plan).items() if kind in (None, owner[0])}
    if kind is None or path is None:
        return _all_jobs(plan, imported)
    start = _from_root(plan.repository, path)
    inside = [name for name in imported if start is not None and is_within(name, start)]
    if inside and not any(_exists(plan, name) for name in inside) and not _has_sources(session, kind, path):
        job = Job(kind, imported[inside[0]][1])
    else:
        job = job_for_path(session, plan, kind, path, workspace)
    for name, (_importer, target) in imported.items():
        is_followed = target == job.workspace and name in plan.receipts
        if not _exists(plan, name):
            # It may have moved to the path from anywhere.
            belongs = name in inside or is_followed
        elif kind == "adr":
            # One ADR may supersede another.
            belongs = is_followed or (target == job.workspace and _is_cited(plan, name))
        else:
            # Two instruction files may share a rule.
            belongs = is_followed and kind == "rules"
        if belongs:
            _add(plan, job, name)
    return [job]


def _all_jobs(plan: Plan, imported: dict[str, tuple[str, Workspace]]) -> list[Job]:
    """Return a job for each importer and workspace, and after them one for each OpenSpec change."""
    jobs: dict[tuple[str, str, Workspace], Job] = {}
    receipts = receipt_paths(plan.state.snapshot.state_files)
    for name, (kind, workspace) in imported.items():
        exists = _exists(plan, name)
        # A file without a receipt may have given up its records on purpose, by being deleted or by `--move`.
        if name in receipts or (exists and kind != "rules"):
            change = change_folder(name) if exists else None
            _add(plan, jobs.setdefault((change or "", kind, workspace), Job(kind, workspace)), name)
    return [jobs[key] for key in sorted(jobs)]


def _exists(plan: Plan, name: str) -> bool:
    return os.path.lexists(plan.repository.absolute(name))


def is_within(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def _has_sources(session: Session, kind: str, path: str) -> bool:
    importer = importer_of(kind)
    if not os.path.exists(os.path.join(session.repository.cwd, path)):
        return False
    try:
        read_sources(session.repository, path, importer.endings, importer.finds)
    except Refused:
        return False
    return True


def _add(plan: Plan, job: Job, name: str) -> None:
    """Add a file of the repository to a job, as a source or as one that is gone."""
    if any(source.name == name for source in job.sources):
        return
    if _exists(plan, name):
        sources, _unread = read_sources(plan.repository, plan.repository.absolute(name), IMPORTERS[job.kind].endings)
        job.sources += [source for source in sources if source.name == name]
        # As a folder is read, since the first file to say a rule gives it its wording.
        job.sources.sort(key=lambda source: (source.name.split("/")[:-1], source.name))
        return
    receipt = plan.receipts.get(name)
    # Another clone lacks a file that git ignores.
    if receipt and receipt.digest == UNWATCHED and receipt.records:
        return
    job.gone.append(name)
    if new_name := _moved_to(plan, job.kind, name):
        _add(plan, job, new_name)


def _moved_to(plan: Plan, kind: str, name: str) -> str | None:
    """Return where a source that is gone has moved, if that is plain."""
    snapshot = plan.state.snapshot
    if change_folder(name):
        # Once a change is archived, its requirements are in the capability's spec.
        return identity(name) if identity(name) in snapshot.files else None
    ending = f"/{posixpath.basename(name)}"
    namesakes = [path for path in snapshot.files if f"/{path}".endswith(ending) and path not in plan.receipts]
    # Only these kinds name a file after what it says.
    if len(namesakes) == 1 and kind in ("adr", "gherkin") and name in plan.receipts and plan.receipts[name].records:
        return namesakes[0]
    for path, content in zip(namesakes, snapshot.read_all(namesakes), strict=True):
        with suppress(NotText):
            if name in plan.receipts and digest_of_source(decode(content).clean) == plan.receipts[name].digest:
                return path
    return None


def _is_cited(plan: Plan, name: str) -> bool:
    return any(file_of(decision.text("source")) == name for decision in plan.state.records.decisions)


def _imported_files(plan: Plan) -> dict[str, tuple[str, Workspace]]:
    """Return the importer and the workspace of each file that was imported, or has appeared beside those that were."""
    records, snapshot = plan.state.records, plan.state.snapshot
    workspaces = {workspace.name: workspace for workspace in records.workspaces}
    found: dict[str, tuple[str, Workspace]] = {}
    owners_by_glob: dict[str, tuple[str, Workspace]] = {}
    for name, receipt in plan.receipts.items():
        if receipt.kind in IMPORTERS:
            found[name] = (receipt.kind, workspaces.get(receipt.workspace, ROOT))
            owners_by_glob |= dict.fromkeys(receipt.siblings, found[name])
    for record in (*records.goals, *records.stories, *records.decisions, *records.rules):
        name = file_of(record.text("source"))
        kind = _importer_of_record(record, name)
        is_inside = not os.path.isabs(name) and ".." not in name.split("/")
        if is_inside and name.lower().endswith(IMPORTERS[kind].endings):
            found.setdefault(name, (kind, record.workspace))
    for glob, owner in owners_by_glob.items():
        for name in Globs([glob]).select(snapshot.sorted_paths):
            found.setdefault(name, owner)
    return {name: found[name] for name in sorted(found) if name not in snapshot.symlinks}


def _importer_of_record(record: Record, source: str) -> str:
    """Return the importer that made a record which has no receipt."""
    name = posixpath.basename(source).lower()
    if isinstance(record, Rule):
        return "rules"
    if isinstance(record, Decision):
        return "spec-kit" if name == "research.md" else "adr"
    if name.endswith(".feature"):
        return "gherkin"
    if name in ("requirements.md", "bugfix.md"):
        return "kiro"
    return "openspec" if "openspec/" in source else "spec-kit"
