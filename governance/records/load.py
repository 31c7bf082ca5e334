"""Loads a snapshot's records."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from governance.finding_codes import REPAIRED_YAML
from governance.findings import finding, in_order
from governance.records.kinds import ENDINGS, FOLDERS, ID_HELP, folder_of, is_id, stem_of
from governance.records.model import ROOT, Decision, Goal, Lesson, Record, Rule, Scenario, Story, Workspace
from governance.records.packing import pack, unpack
from governance.records.records import Records
from governance.records.references import broken_references
from governance.records.workspaces import find_workspaces
from governance.repo.cache import Cache, key_of
from governance.repo.snapshot import Snapshot, digest_of
from governance.repo.symlinks import DEAD_END, follow
from governance.settings import Settings
from governance.util.words import plural, slug

if TYPE_CHECKING:
    from governance.records.entries import Contents, Fault, RecordRow

#: An editor's lock files, and what macOS leaves on other file systems.
_LITTER = (".#", "._")


class _Home(NamedTuple):
    """A folder of records."""

    kind: str
    workspace: Workspace


class _File(NamedTuple):
    path: str
    kind: str
    workspace: Workspace
    #: Where the content is, which differs for a symlink.
    target: str


def load_records(snapshot: Snapshot, settings: Settings, cache: Cache) -> Records:
    records = Records(find_workspaces(snapshot, settings))
    loader = _Loader(records)
    files = list(_record_files(snapshot, settings, loader))
    digests = snapshot.digests([file.target for file in files])
    for file in files:
        records.files_read[file.kind, file.workspace][file.path] = digests[file.target]
    if not files:
        records.findings = in_order(records.findings)
        return records

    # Sets of records share a few slots, so that the cache does not grow by a whole set at each edit.
    fingerprint = key_of(records.fingerprint(FOLDERS, [ROOT, *records.workspaces]), records.findings)
    slot = fingerprint[0]
    saved_fingerprint, packed = cache.get("record set", slot) or ("", {})
    if saved_fingerprint == fingerprint:
        unpack(packed, records)
        return records
    all_contents, is_as_listed = _read_all(files, digests, snapshot, cache)
    for file, contents in zip(files, all_contents, strict=True):
        loader.add_file(file, contents)
    loader.add_scenarios()
    records.findings = in_order([*records.findings, *broken_references(records)])
    if is_as_listed:
        cache.put("record set", slot, (fingerprint, pack(records)))
    return records


def _record_files(snapshot: Snapshot, settings: Settings, loader: "_Loader") -> Iterator[_File]:
    homes: dict[str, _Home | None] = {"": None}
    for workspace in (ROOT, *loader.records.workspaces):
        for kind in FOLDERS:
            homes[folder_of(kind, workspace, settings)] = _Home(kind, workspace)

    def home_of(folder: str) -> _Home | None:
        if folder not in homes:
            homes[folder] = home_of(folder.rpartition("/")[0])
        return homes[folder]

    linked_folders: tuple[str, ...] = ()
    for link in snapshot.symlinks:
        looks_like_folder = "." not in link.rpartition("/")[2]
        if looks_like_folder and home_of(link):
            linked_folders += (f"{link}/",)
            help = "move the records into a real folder here"
            loader.warn(link, "records behind a symlinked folder are not read", help)

    for path in snapshot.yaml_files:
        folder, _, name = path.rpartition("/")
        home = home_of(folder)
        if not home or name.startswith(_LITTER) or path.startswith(linked_folders) or _is_contract(snapshot, path):
            continue
        file = _File(path, home.kind, home.workspace, target=path)
        if path not in snapshot.symlinks:
            yield file
            continue
        target = follow(snapshot, path)
        if target is None:
            fault = (1, 1, DEAD_END, "replace it with a real file", "")
            loader.reject(file, home.kind, stem_of(path), [fault])
            continue
        target_is_read_anyway = target.endswith(ENDINGS) and home_of(target.rpartition("/")[0]) == home
        if not target_is_read_anyway:
            yield file._replace(target=target)


def _is_contract(snapshot: Snapshot, path: str) -> bool:
    """Return whether a file is one of the API descriptions that Spec Kit writes to `specs/FEATURE/contracts/`."""
    feature, found, _ = path.rpartition("/contracts/")
    return bool(found) and f"{feature}/spec.md" in snapshot.files


def _read_all(
    files: list[_File], digests: dict[str, str], snapshot: Snapshot, cache: Cache
) -> "tuple[list[Contents], bool]":
    """Return each file's contents, from the cache wherever it can be, and whether all of them match their digests."""
    keys = [f"{file.kind} {digests[file.target]}" for file in files]
    known = cache.get_all("record file", keys)
    missing = {key: file for key, file in zip(keys, files, strict=True) if key not in known}
    fresh = {}
    if missing:
        from governance.records.entries import contents_of

        targets = [file.target for file in missing.values()]
        for (key, file), content in zip(missing.items(), snapshot.read_all(targets), strict=True):
            known[key] = contents_of(content, file.kind)
            # A file saved since its digest was taken must not be remembered under that digest.
            if digest_of(content) == digests[file.target]:
                fresh[key] = known[key]
        cache.put_all("record file", fresh)
    return [known[key] for key in keys], len(fresh) == len(missing)


class _Loader:
    """Turns files' entries into records, and their faults into findings."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self._scenarios: list[tuple[_File, RecordRow]] = []
        self._class_and_list: dict[str, tuple[type[Record], list[Any]]] = {
            "decision": (Decision, records.decisions),
            "rule": (Rule, records.rules),
            "lesson": (Lesson, records.lessons),
        }

    def add_file(self, file: _File, contents: "Contents") -> None:
        rows, words, repaired_lines = contents
        path, workspace = file.path, file.workspace
        if words:
            self.records.doubt_file(file.kind, workspace, words)
        if not rows:
            self.warn(path, "the file is empty", f"write a {file.kind} in it, or delete it", workspace)
        if repaired_lines:
            self._warn_of_repairs(file, repaired_lines)
        goal = ""
        stem = stem_of(path)
        for row in rows:
            kind, data, places, document, pointer, faults = row
            if kind == "scenario":
                self._scenarios.append((file, row))
                continue
            if kind == "goal":
                goal = _name(data, "goal")
            if faults:
                self.reject(file, kind, _name(data, "id") or stem, faults)
                continue
            id = data.get("id", stem)
            if kind == "goal":
                self.records.goals.append(Goal(id, workspace, path, data, places, document))
            elif kind == "story":
                story = Story(id, workspace, path, data, places, document=document, pointer=pointer)
                story.goal = goal
                self._keep(story, self.records.stories)
            elif "id" in data or is_id(id):
                record_class, kept = self._class_and_list[kind]
                self._keep(record_class(id, workspace, path, data, places, document), kept)
            else:
                help = f"add `id: {slug(id) or 'NAME'}`, or rename the file; {ID_HELP}"
                self.reject(file, kind, id, [(1, 1, f"the file's name `{id}` is not a valid ID", help, "id")])

    def add_scenarios(self) -> None:
        """Add the scenarios of every file. They come last, since their stories may be in any file."""
        counts: Counter[tuple[str, str]] = Counter()
        for file, row in self._scenarios:
            _kind, data, places, document, pointer, faults = row
            story_id = _name(data, "story")
            workspace = file.workspace
            story = self.records.find(Story, story_id, workspace)
            if story:
                story_id = story.id
                if story.workspace.name:
                    workspace = story.workspace
            key = workspace.name, story_id.casefold()
            counts[key] += 1
            own_id = _name(data, "id") or f"#{counts[key]}"
            id = f"{story_id}/{own_id}" if story_id else stem_of(file.path)
            if faults:
                self.reject(file._replace(workspace=workspace), "scenario", id, faults)
                continue
            scenario = Scenario(id, workspace, file.path, data, places, document=document, pointer=pointer)
            scenario.story = story
            self._keep(scenario, self.records.scenarios)

    def reject(self, file: _File, kind: str, id: str, faults: "list[Fault]") -> None:
        records = self.records
        records.broken_files.add(file.path)
        records.doubt(kind, file.workspace, id)
        records.doubt_file(file.kind, file.workspace, [stem_of(file.path).casefold()])
        subject = _full(file.workspace, id)
        for line, column, message, help, field in faults:
            place = (file.path, line, column)
            records.findings.append(finding("invalid", place, subject, message, help, detail=field + message))

    def warn(self, path: str, message: str, help: str, workspace: Workspace = ROOT) -> None:
        subject = _full(workspace, stem_of(path) if path.endswith(ENDINGS) else path)
        self.records.findings.append(finding("invalid", (path, 1, 1), subject, message, help, doubtful=True))

    def _warn_of_repairs(self, file: _File, lines: list[int]) -> None:
        first, *others = lines
        where = f"this line and {plural(len(others), 'other')}" if others else "this line"
        message = f"gov repaired the YAML syntax of {where}; other tools cannot read the file as it is"
        subject = _full(file.workspace, stem_of(file.path))
        help = "run `gov check --fix`"
        self.records.findings.append(finding(REPAIRED_YAML, (file.path, first, 1), subject, message, help))

    def _keep(self, record: Record, kept: list[Any]) -> None:
        first = self.records.claim(record)
        if first is record:
            kept.append(record)
            return
        path, line, _ = first.place("id")
        message = f"the {record.kind} ID `{record.id}` is already taken, at {path}:{line}"
        help = "give one of them another `id`, or delete it"
        if first.id != record.id:
            help += "; IDs compare without case"
        self.records.findings.append(finding("duplicate-id", record.place("id"), record.full_id, message, help))


def _name(data: dict[str, Any], field: str) -> str:
    """Return a string field of a record that may not have passed its schema."""
    value = data.get(field)
    return value.strip() if isinstance(value, str) else ""


def _full(workspace: Workspace, id: str) -> str:
    return f"{workspace.name}:{id}" if workspace.name else id
