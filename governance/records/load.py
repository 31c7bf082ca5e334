"""Loads a snapshot's records."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from governance.findings import finding, in_order
from governance.records.kinds import ENDINGS, FOLDERS, ID_HELP, folder_of, is_id, stem_of
from governance.records.model import ROOT, Decision, Goal, Lesson, Record, Rule, Scenario, Story, Workspace
from governance.records.records import Records
from governance.records.references import broken_references
from governance.records.workspaces import find_workspaces
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot, digest_of
from governance.repo.symlinks import DEAD_END, follow
from governance.settings import Settings
from governance.util.words import slug

if TYPE_CHECKING:
    from governance.records.entries import Contents, Fault, RecordRow

#: An editor's lock files, and what macOS leaves on other file systems.
_LITTER = (".#", "._")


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
    for file, contents in zip(files, _read_all(files, snapshot, cache), strict=True):
        loader.add_file(file, contents)
    loader.add_scenarios()
    records.findings = in_order([*records.findings, *broken_references(records)])
    return records


def _record_files(snapshot: Snapshot, settings: Settings, loader: "_Loader") -> Iterator[_File]:
    homes: dict[str, tuple[str, Workspace] | None] = {"": None}
    for workspace in (ROOT, *loader.records.workspaces):
        homes |= {folder_of(kind, workspace, settings): (kind, workspace) for kind in FOLDERS}

    def home_of(folder: str) -> tuple[str, Workspace] | None:
        if folder not in homes:
            homes[folder] = home_of(folder.rpartition("/")[0])
        return homes[folder]

    links = snapshot.symlinks
    linked_folders = tuple(f"{link}/" for link in links if "." not in link.rpartition("/")[2] and home_of(link))
    for folder in linked_folders:
        help = "move the records into a real folder here"
        loader.warn(folder[:-1], "records behind a symlinked folder are not read", help)
    # The last letter rules out most paths, in half the time that `endswith` takes.
    for path in sorted([path for path in snapshot.files if path[-1] in "lL" and path.endswith(ENDINGS)]):
        folder, _, name = path.rpartition("/")
        home = home_of(folder)
        if not home or name.startswith(_LITTER) or path.startswith(linked_folders) or _is_contract(snapshot, path):
            continue
        target = follow(snapshot, path) if path in links else path
        if target is None:
            fault = (1, 1, DEAD_END, "replace it with a real file", "")
            loader.reject(_File(path, *home, path), home[0], stem_of(path), [fault])
        elif target == path or not target.endswith(ENDINGS) or home_of(target.rpartition("/")[0]) != home:
            yield _File(path, *home, target)


def _is_contract(snapshot: Snapshot, path: str) -> bool:
    """Spec Kit keeps its features in `specs/` too, and writes each one's API descriptions to its `contracts/`."""
    feature, found, _ = path.rpartition("/contracts/")
    return bool(found) and f"{feature}/spec.md" in snapshot.files


def _read_all(files: list[_File], snapshot: Snapshot, cache: Cache) -> "list[Contents]":
    """Each file's contents, from the cache wherever it can be."""
    if not files:
        return []
    digests = snapshot.digests([file.target for file in files])
    keys = [f"{file.kind} {digests[file.target]}" for file in files]
    # One row for the whole set is much quicker to fetch than a row for each file. Sets share a few
    # slots, so that the cache does not grow by a whole set at each edit.
    fingerprint = digest_of(" ".join(keys).encode())
    whole = cache.get("record set", fingerprint[0])
    if whole and whole[0] == fingerprint:
        cached: list[Contents] = whole[1]
        return cached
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
    contents = [known[key] for key in keys]
    if len(fresh) == len(missing):
        cache.put("record set", fingerprint[0], (fingerprint, contents))
    return contents


class _Loader:
    """Turns files' entries into records, and their faults into findings."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self._scenarios: list[tuple[_File, RecordRow]] = []
        self._shelves: dict[str, tuple[type[Record], list[Any]]] = {
            "decision": (Decision, records.decisions),
            "rule": (Rule, records.rules),
            "lesson": (Lesson, records.lessons),
        }

    def add_file(self, file: _File, contents: "Contents") -> None:
        entries, words = contents
        path, _, workspace, _ = file
        if words:
            self.records.doubt_file(file.kind, workspace, words)
        if not entries:
            self.warn(path, "the file is empty", f"write a {file.kind} in it, or delete it", workspace)
        goal, stem = "", stem_of(path)
        for entry in entries:
            kind, data, places, document, pointer, faults = entry
            if kind == "scenario":
                self._scenarios.append((file, entry))
                continue
            id = (_name(data, "id") or stem) if faults else data.get("id", stem)
            if kind == "goal":
                goal = _name(data, "goal")
            if faults:
                self.reject(file, kind, id, faults)
            elif kind == "goal":
                self.records.goals.append(Goal(id, workspace, path, data, places, document))
            elif kind == "story":
                story = Story(id, workspace, path, data, places, document, pointer)
                story.goal = goal
                self._keep(story, self.records.stories)
            elif "id" in data or is_id(id):
                make, shard = self._shelves[kind]
                self._keep(make(id, workspace, path, data, places, document), shard)
            else:
                help = f"add `id: {slug(id) or 'NAME'}`, or rename the file; {ID_HELP}"
                self.reject(file, kind, id, [(1, 1, f"the file's name `{id}` is no ID", help, "id")])

    def add_scenarios(self) -> None:
        """Scenarios come last, since their stories may be in any file."""
        counts: Counter[tuple[str, str]] = Counter()
        for file, (_, data, places, document, pointer, faults) in self._scenarios:
            name = _name(data, "story")
            story = self.records.find(Story, name, file.workspace)
            workspace = story.workspace if story and story.workspace.name else file.workspace
            name = story.id if story else name
            key = workspace.name, name.casefold()
            counts[key] += 1
            id = f"{name}/{_name(data, 'id') or f'#{counts[key]}'}" if name else stem_of(file.path)
            if faults:
                self.reject(file._replace(workspace=workspace), "scenario", id, faults)
                continue
            scenario = Scenario(id, workspace, file.path, data, places, document, pointer)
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

    def _keep(self, record: Record, shard: list[Any]) -> None:
        first = self.records.claim(record)
        if first is record:
            shard.append(record)
            return
        path, line, _ = first.place("id")
        message = f"the {record.kind} ID `{record.id}` is already taken, at {path}:{line}"
        help = "give one of them another `id`, or delete it" + (
            "" if first.id == record.id else "; IDs compare without case"
        )
        self.records.findings.append(finding("duplicate-id", record.place("id"), record.full_id, message, help))


def _name(data: dict[str, Any], field: str) -> str:
    """A text field of a record that may not have passed its schema."""
    value = data.get(field)
    return value.strip() if isinstance(value, str) else ""


def _full(workspace: Workspace, id: str) -> str:
    return f"{workspace.name}:{id}" if workspace.name else id
