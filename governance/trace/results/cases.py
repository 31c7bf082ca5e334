"""Test reports, joined to the files and the markers of a snapshot."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, product
from posixpath import dirname
from types import MappingProxyType
from typing import NamedTuple

from governance.code.facts import FUNCTION
from governance.code.sources import Sources
from governance.repo.globs import globs
from governance.trace.links import Link
from governance.trace.results.calls import ANY, TitledTest
from governance.trace.results.files import TITLED, Files, Origin, Spot, family_of, lines_named, symbol_of
from governance.trace.results.junit import FAILED, PASSED, SKIPPED, ReportRow, read_report
from governance.trace.results.placing import Placer
from governance.trace.results.titles import fits, plain

__all__ = ["FAILED", "PASSED", "SKIPPED", "Case", "Results"]

# Within a report the worst row stands. Between reports a pass outweighs a skip, as on two platforms.
_IN_ONE_REPORT = (PASSED, SKIPPED, FAILED)
_ACROSS_REPORTS = (SKIPPED, PASSED, FAILED)
#: The families in which two tests may share a name. Elsewhere a second row is a rerun, or a failure in teardown.
_WITH_NAMESAKES = (*TITLED, "jvm")
_HEADING = re.compile(r"\s*(?![#@\s])[^:]+:(.*)")


class Case(NamedTuple):
    #: `path::name`, the same in every run and whatever folder the runner was started in.
    id: str
    state: str
    #: A file, a folder with a closing slash, or nothing if the case was not found in the snapshot.
    path: str = ""
    #: Empty if the case is about its whole file or folder.
    name: str = ""
    message: str = ""
    #: The definitions that may have made it, where its name does not simply start with theirs.
    origins: tuple[Origin, ...] = ()
    #: The lines of its file that its failure names.
    failed_at: tuple[int, ...] = ()
    #: The report that holds it, and its line there.
    reported_at: tuple[str, int] = ("", 1)


class Results:
    def __init__(
        self, reports: Mapping[str, bytes], sources: Sources, paths: Mapping[str, Sequence[str]] = MappingProxyType({})
    ) -> None:
        """Read some reports. `paths` gives the globs of the tests that a report's runner runs, where that is known."""
        self._sources = sources
        self._files = Files(sources)
        self._placer = Placer(self._files)
        #: The cases that fit several files equally, and so count for none, with those files.
        self.ambiguous: dict[str, list[str]] = {}
        #: The reports that hold no test.
        self.empty: list[str] = []
        cases: list[Case] = []
        for name, content in reports.items():
            cases += self._read(name, content, paths.get(name, ()))
        self.cases = _merged(cases, _ACROSS_REPORTS)
        self._by_path: dict[str, list[Case]] = defaultdict(list)
        #: For each file, the cases of other files' classes that inherit its tests.
        self._inherited: dict[str, list[Case]] = defaultdict(list)
        for case in self.cases:
            self._by_path[case.path].append(case)
            for path in {origin.path for origin in case.origins} - {case.path}:
                self._inherited[path].append(case)
        self._whole = [case for case in self.cases if case.path and not case.name]
        self._owners: dict[str, dict[Case, list[TitledTest]]] = {}

    def unplaced_failures(self) -> list[Case]:
        """Return the failed cases whose file was not found, or whose test was not found in it."""
        return [case for case in self.cases if case.state == FAILED and not self._is_placed(case)]

    def may_be_in(self, case: Case, paths: Collection[str]) -> bool:
        """Return whether a case may be of one of some files. With no clue, it may be of any that has no other case."""
        candidates = [case.path] if case.path else self.ambiguous.get(case.id)
        if candidates:
            return any(path in paths for path in candidates)
        return not all(map(self.of_file, paths))

    def is_named_by_outcome(self, id: str) -> bool:
        """Return whether a case's ID may change with its outcome. RSpec names an untitled example after its matcher."""
        path, _, name = id.partition("::")
        if family_of(path) != "ruby" or path not in self._sources.snapshot.files:
            return False
        return any(owner.own_title.endswith(ANY) for owner in self._files.titles(path).owners(name))

    def name_in_source(self, case: Case) -> str:
        """Return the words by which a case's test is declared: its function's name, or its own title."""
        if case.origins:
            return case.origins[0].symbol.rpartition(".")[2]
        if family_of(case.path) not in TITLED:
            return symbol_of(case.name).rpartition(".")[2]
        for owner in self._owned(case.path).get(case, ()):
            if not owner.group:
                return max(owner.own_title.split(ANY), key=len).strip()
        return case.name.rpartition(" > ")[2]

    def of_file(self, path: str) -> list[Case]:
        """Return the file's tests, and what was skipped or failed around them. It holds no load failure."""
        unloaded = self.load_failures(path)
        return [*self._named(path), *(case for case in self._around(path) if case not in unloaded)]

    def load_failures(self, path: str) -> list[Case]:
        """Return the failures of the file, or of its package or folder, that kept all of its tests from running."""
        if self._named(path):
            return []
        return [case for case in self._around(path) if case.state == FAILED]

    def of_link(self, link: Link) -> list[Case]:
        """Return the cases of the tests that a marker covers, as `of_file` gives them."""
        cases = self.of_file(link.path)
        markers = self._sources.facts(link.path).markers
        kind = "scenario" if link.scenario else "story"
        marker = next((marker for marker in markers if (marker.line, marker.kind) == (link.line, kind)), None)
        if link.symbol:
            symbols = [link.symbol]
            covers_file = False
        elif marker:
            symbols = list(marker.covers)
            covers_file = marker.first_line == 1
        else:
            return cases
        covered = self._of_titled_tests(link)
        if covered is None:
            if covers_file:
                return [*cases, *self._inherited.get(link.path, ())]
            covered = self._of_symbols(link.path, symbols)
        return [*covered, *(case for case in cases if not case.name)]

    def _of_titled_tests(self, link: Link) -> list[Case] | None:
        """Return the cases for a marker in a language whose tests have titles, or None if that does not apply."""
        family = family_of(link.path)
        if link.path.endswith(".feature"):
            return self._of_heading(link)
        if family in TITLED:
            return self._of_calls(link)
        if family == "go" and link.symbol:
            return self._of_go(link, link.symbol)
        return None

    def _read(self, report: str, content: bytes, paths: Sequence[str]) -> Iterator[Case]:
        """Yield a report's cases. Each host in it, such as a project of Playwright, counts as a report of its own."""
        rows = sorted(read_report(report, content), key=lambda row: row.host)
        if not rows:
            self.empty.append(report)
        places = self._placer.place(report, rows, globs(tuple(paths)).matches)
        for _, of_host in groupby(zip(rows, places, strict=True), key=lambda placed: placed[0].host):
            yield from _merged(self._cases(report, of_host), _IN_ONE_REPORT)

    def _cases(self, report: str, placed: Iterable[tuple[ReportRow, list[Spot]]]) -> Iterator[Case]:
        seen: Counter[str] = Counter()
        for row, spots in placed:
            spot = spots[0] if len(spots) == 1 else Spot(base="", path="", name=row.name)
            classname = "" if row.classname == row.name else row.classname or row.suite
            id = "::".join(filter(None, (spot.path or classname, spot.name)))
            if len(spots) > 1:
                self.ambiguous[id] = sorted(each.path for each in spots)
            seen[id] += 1
            if seen[id] > 1 and spot.name and family_of(spot.path) in _WITH_NAMESAKES:
                id += f"::{seen[id]}"
            yield Case(
                id=id,
                state=row.state,
                path=spot.path,
                name=spot.name,
                message=row.message,
                origins=spot.origins,
                failed_at=lines_named(row.detail, spot.path) if row.detail else (),
                reported_at=(report, row.line),
            )

    def _is_placed(self, case: Case) -> bool:
        family = family_of(case.path)
        if not case.path or not case.name or not family:
            return bool(case.path)
        if family in TITLED:
            return any(not owner.group or _is_hook(case, owner) for owner in self._owned(case.path)[case])
        for path, symbol in case.origins or [(case.path, symbol_of(case.name))]:
            definitions = self._files.definitions(path)
            # A macro of Rust may make a module of a test, with a function for each case.
            parent = definitions.get(symbol.rpartition(".")[0])
            if symbol in definitions or (parent and parent.kind == FUNCTION):
                return True
        # A class of Python may inherit the test from another in the file.
        owner, _, name = symbol_of(case.name).rpartition(".")
        facts = self._sources.facts(case.path)
        return owner in facts.bases and any(definition.name == name for definition in facts.definitions)

    def _named(self, path: str) -> list[Case]:
        return [case for case in self._by_path.get(path, ()) if case.name]

    def _around(self, path: str) -> list[Case]:
        """Return the cases about a whole file or folder that apply to a path.

        A Go package is one folder, and a conftest.py governs every folder below its own.
        """
        folder, family = path[: path.rfind("/") + 1] or "/", family_of(path)

        def holds(case: Case) -> bool:
            if not case.path.endswith("/"):
                return case.path == path
            if family == "python":
                return path.startswith(case.path) and not self._placer.is_go_package(case.path)
            return family == "go" and case.path == folder

        return list(filter(holds, self._whole))

    def _of_symbols(self, path: str, symbols: Iterable[str]) -> list[Case]:
        """Return the cases of some definitions, and of their copies in the file's classes that inherit them."""
        facts = self._sources.facts(path)
        declared = {definition.symbol for definition in facts.definitions}
        wanted = list(symbols)
        # The list grows while it is read, which follows inheritance to any depth.
        for symbol in wanted:
            owner, dot, member = symbol.partition(".")
            for subclass, bases in facts.bases.items():
                inherited = f"{subclass}{dot}{member}"
                is_overridden = member and inherited in declared
                if owner in bases and inherited not in wanted and not is_overridden:
                    wanted.append(inherited)
        cases = []
        for case in (*self._named(path), *self._inherited.get(path, ())):
            prefixes = [f"{origin.symbol}." for origin in case.origins if origin.path == path]
            if case.path == path:
                # A display name may start with the name of another method.
                prefixes.append(f"{case.name if case.origins else symbol_of(case.name)}.")
            pairs = product(prefixes, wanted)
            if any(prefix.startswith(f"{symbol}.") or symbol.startswith(prefix) for prefix, symbol in pairs):
                cases.append(case)
        return cases

    def _of_calls(self, link: Link) -> list[Case] | None:
        marked = self._files.titles(link.path).marked(link.line)

        def counts(case: Case, owner: TitledTest) -> bool:
            return any(block.holds(owner) or (_is_hook(case, owner) and owner.holds(block)) for block in marked)

        if not marked:
            return None
        owned = self._owned(link.path).items()
        return [case for case, owners in owned if any(counts(case, owner) for owner in owners)]

    def _owned(self, path: str) -> dict[Case, list[TitledTest]]:
        """Return each case with the calls that may have made it.

        Among several, a failure's stack trace decides. JavaScript's runners also report namesakes in their order.
        """
        if path in self._owners:
            return self._owners[path]
        cases = self._named(path)
        titles = self._files.titles(path)
        counts = Counter(case.name for case in cases)
        seen: Counter[str] = Counter()
        owned = {}
        for case in cases:
            owners = titles.owners(case.name)
            in_trace = [owner for owner in owners if any(line in owner.lines for line in case.failed_at)]
            if in_trace:
                owners = in_trace
            elif len(owners) == counts[case.name] and family_of(path) == "javascript":
                owners = [owners[seen[case.name]]]
            owned[case] = owners
            seen[case.name] += 1
        self._owners[path] = owned
        return owned

    def _of_go(self, link: Link, symbol: str) -> list[Case]:
        if "." in symbol:
            return self._of_go_method(link.path, symbol)
        cases = self._of_symbols(link.path, [symbol])
        titles = [block.title for block in self._files.titles(link.path).marked(link.line)]
        if not titles or any(ANY in title for title in titles):
            return cases
        inner = [case for case in cases if any(f"{case.name}/".startswith(f"{title}/") for title in titles)]
        return inner or [case for case in cases if case.state != PASSED and titles[0].startswith(f"{case.name}/")]

    def _of_go_method(self, path: str, symbol: str) -> list[Case]:
        """Return the cases of a suite's method. It runs as a subtest of a function in any file of the package."""
        _, _, method = symbol.rpartition(".")
        cases = []
        for case in self.cases:
            is_in_package = case.path.endswith(".go") and dirname(case.path) == dirname(path)
            _, *subtests = case.name.split("/")
            if is_in_package and subtests and subtests[0] == method:
                cases.append(case)
        in_same_file = [case for case in cases if case.path == path]
        return in_same_file or cases

    def _of_heading(self, link: Link) -> list[Case] | None:
        """Return the cases of the scenario below a marker, or None if the marker is above the feature itself."""
        headings = {}
        for number, line in enumerate(self._files.source(link.path).decode().split("\n"), 1):
            match = _HEADING.match(line)
            if match:
                headings[number] = match[1].strip()
        below = next((number for number in headings if number > link.line), None)
        if below is None:
            return []
        feature_line = min(headings)
        if below == feature_line:
            return None
        title = headings[below]
        all_titles = {text for number, text in headings.items() if number != feature_line}
        # A runner may add the rule and the example to the title.
        decorated_title = re.compile(rf"(?:^| - ){re.escape(title)}(?:$| --? )")
        cases = []
        for case in self._named(link.path):
            if case.name == title or (case.name not in all_titles and decorated_title.search(case.name)):
                cases.append(case)
        return cases


def _is_hook(case: Case, owner: TitledTest) -> bool:
    """Return whether a case is a group's own row, which is the failure of one of its hooks."""
    return owner.group and case.state == FAILED and fits(plain(owner.title), plain(case.name))


def _merged(cases: Iterable[Case], order: tuple[str, ...]) -> list[Case]:
    kept: dict[str, Case] = {}
    for case in cases:
        if case.id not in kept or order.index(case.state) > order.index(kept[case.id].state):
            kept[case.id] = case
    return list(kept.values())
