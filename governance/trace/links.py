"""What the markers and the stories' `paths` say: which code serves what."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from governance.code.codebase import Codebase
from governance.code.facts import Marker
from governance.code.languages import is_lenient, language_of
from governance.code.markers import TIMED_OUT, example_of
from governance.code.nodes import node
from governance.code.roles import COMMENTS, TEST
from governance.detectors.wording import BACKTRACKING_HELP
from governance.finding_codes import COPY
from governance.findings import DOUBT, Finding, did_you_mean, finding
from governance.records.kinds import ENDINGS, FOLDERS, folder_of
from governance.records.model import Decision, Record, Rule, Scenario, Story, Workspace
from governance.records.records import Records
from governance.repo.globs import globs
from governance.trace.claims import Claims, Cover

CODE = "code"

_KINDS: dict[str, tuple[type[Record], ...]] = {
    "story": (Story,),
    "scenario": (Scenario,),
    "decision": (Decision,),
    "allow": (Decision, Rule),
}
# Spelling hints compare with every ID, which a flood of unknown IDs cannot afford.
_MAX_HINTS = 30


class Link(NamedTuple):
    path: str
    line: int
    symbol: str | None
    kind: str
    scenario: str | None = None


class Links:
    def __init__(self, records: Records, codebase: Codebase) -> None:
        self._records = records
        self._codebase = codebase
        self.by_story: dict[str, list[Link]] = defaultdict(list)
        self.tested: set[Scenario] = set()
        self._with_code: set[Story] = set()
        self.covers: list[Cover] = []
        #: Covers that no longer count, because their story is retired.
        self.retired: list[Cover] = []
        #: For each file, its `@allow` markers and the record, or the finding's code, that each names.
        self.allowed: dict[str, list[tuple[Marker, Record | str]]] = defaultdict(list)
        #: The definitions that `@scenario` makes tests, in files that are not.
        self.proofs: dict[str, set[str]] = defaultdict(set)
        self.findings: list[Finding] = []
        marked_paths = [path for path, linked in codebase.files.items() if linked.marker_rows]
        for path in sorted(marked_paths):
            linked = codebase.files[path]
            # A comment in a spec does not count as code for its story.
            if linked.role == COMMENTS and self._holds_records(path):
                continue
            workspace = records.workspace_of(path)
            in_test = linked.role == TEST
            for marker in linked.markers:
                self._add_marker(path, marker, workspace, in_test=in_test)
        self._add_paths()

    def nodes(self, cover: Cover) -> list[str]:
        """Return the graph's nodes that a cover makes used: what it marks, and the surfaces that it claims."""
        claimed = self.claims.nodes.get(cover, []) if cover.path in self.claims.paths else []
        if cover.marker:
            return [node(cover.path, unit) for unit in cover.marker.units] + claimed
        linked = self._codebase.files.get(cover.path)
        if not linked:
            return []
        whole_nodes = linked.edges.keys() - (linked.parts or {})
        return [*whole_nodes, *claimed]

    @cached_property
    def claims(self) -> Claims:
        return Claims(self._codebase.surfaces.entrances, [*self.covers, *self.retired])

    def has_code(self, story: Story) -> bool:
        return story in self._with_code

    def allows_copy(self, path: str, line: int) -> bool:
        """Return whether an `@allow duplicate-code` covers a line."""
        allowed = self.allowed.get(path, ())
        return any(target == COPY and marker.first_line <= line <= marker.last_line for marker, target in allowed)

    def _holds_records(self, path: str) -> bool:
        """Return whether a path is a record file in one of its workspace's record folders."""
        if not path.endswith(ENDINGS):
            return False
        workspace = self._records.workspace_of(path)
        settings = self._codebase.sources.settings
        return any(path.startswith(f"{folder_of(kind, workspace, settings)}/") for kind in FOLDERS)

    def _add_marker(self, path: str, marker: Marker, workspace: Workspace, *, in_test: bool) -> None:
        if marker.fault:
            self.findings.append(_bad_marker(path, marker))
        # A marker that is reported as wrong still covers its code: one mistake gets one report.
        targets: list[Record | str | None] = [None]
        if marker.ids and not marker.fault:
            targets = [self._resolve(path, marker, id, workspace) for id in marker.ids]
        for target in targets:
            if marker.kind == "allow":
                if target:
                    self.allowed[path].append((marker, target))
            elif marker.kind == "scenario":
                self.proofs[path].update(marker.covers)
                if isinstance(target, Scenario):
                    self._add_scenario(path, marker, target)
            elif not isinstance(target, str):
                self._add_cover(Cover(path, marker, target), in_test=in_test or not marker.units)

    def _add_scenario(self, path: str, marker: Marker, scenario: Scenario) -> None:
        if not scenario.story:
            return
        self.tested.add(scenario)
        _, _, short_id = scenario.id.partition("/")
        link = Link(path, marker.line, marker.symbol, kind=TEST, scenario=short_id)
        self.by_story[scenario.story.full_id].append(link)

    def _add_cover(self, cover: Cover, *, in_test: bool) -> None:
        if isinstance(cover.record, Story):
            kind = TEST if in_test else CODE
            if cover.marker:
                link = Link(cover.path, cover.marker.line, cover.marker.symbol, kind)
            else:
                link = Link(cover.path, line=1, symbol=None, kind=kind)
            self.by_story[cover.record.full_id].append(link)
            if not in_test:
                self._with_code.add(cover.record)
        if in_test:
            return
        if cover.is_retired:
            self.retired.append(cover)
        else:
            self.covers.append(cover)

    def _resolve(self, path: str, marker: Marker, id: str, workspace: Workspace) -> Record | str | None:
        """Return the record or the finding's code that an ID names. An unknown ID is reported, and gives None."""
        if marker.kind == "allow" and id.lower() == COPY:
            return COPY
        kinds, name = _kinds_and_name(marker, id)
        for kind in kinds:
            record = self._records.find(kind, name, workspace)
            if record:
                return record
        if not any(self._records.maybe_broken(kind, name, workspace) for kind in kinds):
            what = " or ".join(kind.kind for kind in kinds)
            help = self._hint(name, kinds, workspace) or _HOW_TO_ADD[marker.kind]
            place = (path, marker.line, marker.column)
            message = f"no {what} is named `{id}`"
            self.findings.append(finding("unknown-id", place, id, message, help, doubtful=is_lenient(path)))
        return None

    def _hint(self, id: str, kinds: tuple[type[Record], ...], workspace: Workspace) -> str | None:
        if len(self.findings) > _MAX_HINTS:
            return None
        records = self._records
        candidates: list[Record] = [*records.stories, *records.scenarios, *records.decisions, *records.rules]
        names = []
        for record in candidates:
            if isinstance(record, kinds):
                names.append(record.id if record.workspace == workspace else record.full_id)
        return did_you_mean(id, names)

    def _add_paths(self) -> None:
        """Add a cover for each file that a story's `paths` matches."""
        snapshot = self._codebase.sources.snapshot
        for story in self._records.stories:
            if not story.paths:
                continue
            for path in globs(story.paths, story.workspace.folder).select(snapshot.sorted_paths):
                self._add_cover(Cover(path, marker=None, record=story), in_test=self._is_test(path))

    def _is_test(self, path: str) -> bool:
        role = self._codebase.roles.get(path)
        if role:
            return role == TEST
        return self._codebase.sources.roles.is_test(path, language_of(path))


def _kinds_and_name(marker: Marker, id: str) -> tuple[tuple[type[Record], ...], str]:
    """Return the kinds of record that an ID may name, and the ID without a prefix such as `rule/`."""
    kinds = _KINDS[marker.kind]
    prefix, _, rest = id.partition("/")
    if rest and marker.kind != "scenario":
        chosen = tuple(kind for kind in kinds if kind.kind == prefix.lower())
        if chosen:
            return chosen, rest
    return kinds, id


def _bad_marker(path: str, marker: Marker) -> Finding:
    subject = marker.reason or f"@{marker.kind}"
    if marker.ids:
        subject = marker.ids[0]
    place = (path, marker.line, marker.column)
    if marker.fault == TIMED_OUT:
        message = (
            "a regex of `markers` in gov.yaml ran out of time on this line, so the rest of the file was not searched"
        )
        return finding("bad-marker", place, "markers", message, BACKTRACKING_HELP, doubtful=True, detail=DOUBT)
    message = f"this `@{marker.kind}` {marker.fault}"
    help = f"write it like `{example_of(marker.kind)}`"
    return finding("bad-marker", place, subject, message, help, doubtful=is_lenient(path))


_HOW_TO_ADD = {
    "story": "see the stories with `gov list stories`, or add this one with `gov spec new`",
    "scenario": "see the scenarios with `gov list scenarios`; one needs an `id` to be named",
    "decision": "see the decisions with `gov list decisions`",
    "allow": "name the decision or rule whose detector matched, or `duplicate-code`",
}
