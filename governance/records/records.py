"""All of a snapshot's records, and how an ID finds one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import TypeVar

from governance.findings import Finding, did_you_mean
from governance.records.kinds import file_kind
from governance.records.model import ROOT, Decision, Goal, Lesson, Record, Rule, Scenario, Story, Workspace
from governance.repo.cache import key_of
from governance.repo.snapshot import digest_of
from governance.util.words import folded

R = TypeVar("R", bound=Record)


class Records:
    """Each list is in the order of the files' paths, and then as written."""

    def __init__(self, workspaces: Iterable[Workspace] = ()) -> None:
        #: Without the root, the deepest first.
        self.workspaces = sorted(workspaces, key=lambda w: (-len(w.folder), w.folder))
        self.goals: list[Goal] = []
        self.stories: list[Story] = []
        self.scenarios: list[Scenario] = []
        self.decisions: list[Decision] = []
        self.rules: list[Rule] = []
        self.lessons: list[Lesson] = []
        #: What loading found: `invalid`, `duplicate-id` and `broken-ref`.
        self.findings: list[Finding] = []
        #: Files with an `invalid` error. Their valid records are loaded all the same.
        self.broken_files: set[str] = set()
        #: The digest of each file that was read, by the file's kind and workspace, and then by its path.
        self.files_read: dict[tuple[str, Workspace], dict[str, str]] = defaultdict(dict)
        self._by_id: dict[type[Record], dict[str, Record]] = {}
        #: Casefolded, by kind of record and workspace name: IDs of invalid records, and words of unread files.
        self.doubted: dict[tuple[str, str], set[str]] = {}

    @property
    def guidance(self) -> list[Rule | Lesson]:
        return [*self.rules, *self.lessons]

    def fingerprint(self, kinds: Collection[str], workspaces: Collection[Workspace]) -> str:
        """Return a key that changes whenever a file of these kinds changes in one of these workspaces."""
        homes = [(kind, workspace) for kind in kinds for workspace in workspaces]
        files = [self.files_read[home] for home in homes]
        listing = "\0".join(chain(*files, *(digests.values() for digests in files)))
        return key_of(homes, digest_of(listing.encode(errors="surrogatepass")))

    def of_kind(self, kind: type[Record]) -> Sequence[Record]:
        by_kind: dict[type[Record], Sequence[Record]] = {
            Goal: self.goals,
            Story: self.stories,
            Scenario: self.scenarios,
            Decision: self.decisions,
            Rule: self.rules,
            Lesson: self.lessons,
        }
        return by_kind[kind]

    def scenarios_of(self, story: Story) -> list[Scenario]:
        return [scenario for scenario in self.scenarios if scenario.story is story]

    def not_found(self, kind: type[Record], id: str, otherwise: str = "") -> tuple[str, str]:
        """Return the message for an ID that names nothing, and its help: the nearest ID, if one is near."""
        hint = did_you_mean(id, (record.full_id for record in self.of_kind(kind)))
        plural = "stories" if kind is Story else f"{kind.kind}s"
        return f"no {kind.kind} is named `{id}`", hint or otherwise or f"`gov list {plural}` shows the IDs"

    def workspace_of(self, path: str) -> Workspace:
        return next((workspace for workspace in self.workspaces if workspace.holds(path)), ROOT)

    def find(self, kind: type[R], id: str, workspace: Workspace = ROOT) -> R | None:
        """Resolve an ID as written in a workspace: there first, then in the root."""
        names = [f"{workspace.name}:{id}", id] if workspace.name else [id]
        for name in names:
            record = self._ids_of(kind).get(folded(name))
            if isinstance(record, kind):
                return record
        return None

    def maybe_broken(self, kind: type[Record], id: str, workspace: Workspace = ROOT) -> bool:
        """Return whether the ID may belong to a record that did not load. A second report would be noise."""
        named, _, bare = folded(id).rpartition(":")
        workspace_names = [named] if named else [workspace.name.casefold(), ""]
        for workspace_name in workspace_names:
            if bare in self.doubted.get((kind.kind, workspace_name), ()):
                return True
            words = self.doubted.get((f"{file_kind(kind.kind)} file", workspace_name), ())
            if all(part in words for part in bare.split("/")):
                return True
        return False

    def successors(self, decision: Decision) -> list[Decision]:
        """Return the decisions that replaced this one, the latest last. Stop at a loop or a dead end."""
        chain = {decision: None}
        while name := decision.text("superseded_by"):
            successor = self.successor(decision, name)
            if successor is None or successor in chain:
                break
            chain[successor] = None
            decision = successor
        return list(chain)[1:]

    def successor(self, decision: Decision, name: str) -> Decision | None:
        found = self.find(Decision, name, decision.workspace)
        if found is decision:
            # A workspace's decision may be superseded by the root's of the same name.
            return self.find(Decision, name) or found
        return found

    def claim(self, record: Record) -> Record:
        """Give the record its ID, unless another has it. Returns the one that has it."""
        return self._ids_of(type(record)).setdefault(folded(record.full_id), record)

    def _ids_of(self, kind: type[Record]) -> dict[str, Record]:
        """Return the records of a kind by their folded IDs. Most runs look up only some kinds."""
        if kind not in self._by_id:
            named = () if kind is Goal else self.of_kind(kind)
            self._by_id[kind] = {folded(record.full_id): record for record in named}
        return self._by_id[kind]

    def doubt(self, kind: str, workspace: Workspace, id: str) -> None:
        """Note the ID of a record that did not load."""
        self.doubted.setdefault((kind, workspace.name.casefold()), set()).add(folded(id))

    def doubt_file(self, kind: str, workspace: Workspace, words: Iterable[str]) -> None:
        """Note words that may be the IDs of records in a broken file of this kind."""
        self.doubted.setdefault((f"{kind} file", workspace.name.casefold()), set()).update(words)
