"""What the markers and the stories' `paths` say: which code serves what."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from governance.code.codebase import Codebase
from governance.code.facts import Marker
from governance.code.languages import is_lenient, language_of
from governance.code.markers import example_of
from governance.code.nodes import node
from governance.code.roles import COMMENTS, TEST
from governance.finding_codes import COPY
from governance.findings import Finding, did_you_mean, finding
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
_HINTS = 30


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
        self.covers: list[Cover] = []
        #: Covers that no longer count, because their story is retired.
        self.retired: list[Cover] = []
        #: For each file, its `@allow` markers and the record, or the finding's code, that each names.
        self.allowed: dict[str, list[tuple[Marker, Record | str]]] = defaultdict(list)
        #: The definitions that `@scenario` makes tests, in files that are not.
        self.proofs: dict[str, set[str]] = defaultdict(set)
        self.findings: list[Finding] = []
        for path in sorted(path for path, linked in codebase.files.items() if linked.marker_rows):
            linked, workspace = codebase.files[path], records.workspace_of(path)
            for marker in () if linked.role == COMMENTS and self._holds_records(path) else linked.markers:
                self._add_marker(path, marker, workspace, linked.role == TEST)
        self._add_paths()

    def nodes(self, cover: Cover) -> list[str]:
        """The graph's nodes that a cover makes used: what it marks, and the surfaces that it claims."""
        claimed = self.claims.nodes.get(cover, [])
        if cover.marker:
            return [*(node(cover.path, unit) for unit in cover.marker.units), *claimed]
        linked = self._codebase.files.get(cover.path)
        return [*(linked.edges.keys() - (linked.parts or {})), *claimed] if linked else []

    @cached_property
    def claims(self) -> Claims:
        return Claims(self._codebase.surfaces.entrances, [*self.covers, *self.retired])

    def has_code(self, story: Story) -> bool:
        return any(link.kind == CODE for link in self.by_story.get(story.full_id, ()))

    def allows_copy(self, path: str, line: int) -> bool:
        return any(what == COPY and m.first_line <= line <= m.last_line for m, what in self.allowed.get(path, ()))

    def _holds_records(self, path: str) -> bool:
        """A comment in a spec is no code for its story."""
        workspace, settings = self._records.workspace_of(path), self._codebase.sources.settings
        return path.endswith(ENDINGS) and any(path.startswith(f"{folder_of(k, workspace, settings)}/") for k in FOLDERS)

    def _add_marker(self, path: str, marker: Marker, workspace: Workspace, in_test: bool) -> None:
        in_test = in_test or not marker.units
        if marker.fault:
            subject = marker.ids[0] if marker.ids else marker.reason or f"@{marker.kind}"
            place, message = (path, marker.line, marker.column), f"this `@{marker.kind}` {marker.fault}"
            help = f"write it like `{example_of(marker.kind)}`"
            self.findings.append(finding("bad-marker", place, subject, message, help, doubtful=is_lenient(path)))
        # A marker that is reported as wrong still covers its code: one mistake gets one report.
        named = (
            [None]
            if marker.fault or not marker.ids
            else [self._resolve(path, marker, id, workspace) for id in marker.ids]
        )
        for record in named:
            if marker.kind == "allow":
                if record:
                    self.allowed[path].append((marker, record))
            elif marker.kind == "scenario":
                self.proofs[path].update(marker.covers)
                if isinstance(record, Scenario) and record.story:
                    self.tested.add(record)
                    link = Link(path, marker.line, marker.symbol, TEST, record.id.partition("/")[2])
                    self.by_story[record.story.full_id].append(link)
            elif not isinstance(record, str):
                self._add(Cover(path, marker, record), in_test)

    def _add(self, cover: Cover, in_test: bool) -> None:
        path, marker, record = cover
        if isinstance(record, Story):
            line, symbol = (marker.line, marker.symbol) if marker else (1, None)
            self.by_story[record.full_id].append(Link(path, line, symbol, TEST if in_test else CODE))
        if not in_test:
            (self.retired if cover.is_retired else self.covers).append(cover)

    def _resolve(self, path: str, marker: Marker, id: str, workspace: Workspace) -> Record | str | None:
        records, kinds, name = self._records, _KINDS[marker.kind], id
        if marker.kind == "allow" and id.lower() == COPY:
            return COPY
        prefix, _, rest = id.partition("/")
        if rest and marker.kind != "scenario" and (chosen := [k for k in kinds if k.kind == prefix.lower()]):
            kinds, name = tuple(chosen), rest
        for kind in kinds:
            if record := records.find(kind, name, workspace):
                return record
        if not any(records.maybe_broken(kind, name, workspace) for kind in kinds):
            what = " or ".join(kind.kind for kind in kinds)
            help = self._hint(name, kinds, workspace) or _HOW_TO_ADD[marker.kind]
            place = (path, marker.line, marker.column)
            message = f"no {what} is named `{id}`"
            self.findings.append(finding("unknown-id", place, id, message, help, doubtful=is_lenient(path)))
        return None

    def _hint(self, id: str, kinds: tuple[type[Record], ...], workspace: Workspace) -> str:
        if len(self.findings) > _HINTS:
            return ""
        records = self._records
        every: list[Record] = [*records.stories, *records.scenarios, *records.decisions, *records.rules]
        names = (r.id if r.workspace == workspace else r.full_id for r in every if isinstance(r, kinds))
        return did_you_mean(id, names)

    def _add_paths(self) -> None:
        stories = [story for story in self._records.stories if story.paths]
        sources = self._codebase.sources
        for story in stories:
            for path in globs(story.paths, story.workspace.folder).select(sources.snapshot.sorted_paths):
                role = self._codebase.roles.get(path)
                in_test = role == TEST if role else sources.roles.is_test(path, language_of(path))
                self._add(Cover(path, None, story), in_test)


_HOW_TO_ADD = {
    "story": "see the stories with `gov list stories`, or add this one with `gov spec new`",
    "scenario": "see the scenarios with `gov list scenarios`; one needs an `id` to be named",
    "decision": "see the decisions with `gov list decisions`",
    "allow": "name the decision or rule whose detector matched, or `duplicate-code`",
}
