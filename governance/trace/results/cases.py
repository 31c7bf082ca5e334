"""Test reports, joined to the files and the markers of a snapshot."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from posixpath import dirname
from typing import NamedTuple

from governance.code.sources import Sources
from governance.trace.links import Link
from governance.trace.results.junit import FAILED, PASSED, SKIPPED, read_report
from governance.trace.results.placing import Placer, family_of, symbol_of
from governance.trace.results.titles import ANY, TitledTest, fits

__all__ = ["FAILED", "PASSED", "SKIPPED", "Case", "Results"]

# Within a report the worst row stands. Between reports a pass outweighs a skip, as on two platforms.
_IN_ONE_REPORT = (PASSED, SKIPPED, FAILED)
_ACROSS_REPORTS = (SKIPPED, PASSED, FAILED)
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


class Results:
    def __init__(self, reports: Mapping[str, bytes], sources: Sources) -> None:
        self._sources = sources
        self._placer = Placer(sources)
        #: The cases that fit several files equally, and so count for none, with those files.
        self.ambiguous: dict[str, list[str]] = {}
        cases = []
        for name, content in reports.items():
            cases += _merged(self._read(name, content), _IN_ONE_REPORT)
        self.cases = _merged(cases, _ACROSS_REPORTS)
        self._by_path: dict[str, list[Case]] = defaultdict(list)
        for case in self.cases:
            self._by_path[case.path].append(case)
        self._whole = [case for case in self.cases if case.path and not case.name]
        self._owners: dict[str, list[tuple[Case, list[TitledTest]]]] = {}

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
                return cases
            covered = self._of_symbols(link.path, symbols)
        return [*covered, *(case for case in cases if not case.name)]

    def _of_titled_tests(self, link: Link) -> list[Case] | None:
        """Return the cases for a marker in a language whose tests have titles, or None if that does not apply."""
        family = family_of(link.path)
        if link.path.endswith(".feature"):
            return self._of_heading(link)
        if family == "javascript":
            return self._of_calls(link)
        if family == "go" and link.symbol:
            return self._of_go(link, link.symbol)
        return None

    def _read(self, report: str, content: bytes) -> Iterator[Case]:
        rows = read_report(report, content)
        seen: Counter[str] = Counter()
        for row, spots in zip(rows, self._placer.place(report, rows), strict=True):
            if len(spots) == 1:
                path, name = spots[0].path, spots[0].name
            else:
                path, name = "", row.name
            id = "::".join(filter(None, (path or row.classname or row.suite, name)))
            if len(spots) > 1:
                self.ambiguous[id] = sorted(spot.path for spot in spots)
            seen[id] += 1
            # Two tests may share a title. Elsewhere a second row is a rerun, or a failure in teardown.
            if seen[id] > 1 and name and family_of(path) == "javascript":
                id += f"::{seen[id]}"
            yield Case(id=id, state=row.state, path=path, name=name, message=row.message)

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
        for case in self._named(path):
            prefix = f"{symbol_of(case.name)}."
            if any(prefix.startswith(f"{symbol}.") or symbol.startswith(prefix) for symbol in wanted):
                cases.append(case)
        return cases

    def _of_calls(self, link: Link) -> list[Case] | None:
        marked = self._placer.titles(link.path).marked(link.line)

        def counts(case: Case, owner: TitledTest) -> bool:
            # A group's own row is the failure of one of its hooks.
            hook = owner.group and case.state == FAILED and fits(owner.title, case.name)
            return any(block.holds(owner) or (hook and owner.holds(block)) for block in marked)

        if not marked:
            return None
        return [case for case, owners in self._owned(link.path) if any(counts(case, owner) for owner in owners)]

    def _owned(self, path: str) -> list[tuple[Case, list[TitledTest]]]:
        """Return each case with the calls that may have made it. Tests of one title are reported in their order."""
        if path in self._owners:
            return self._owners[path]
        cases = self._named(path)
        titles = self._placer.titles(path)
        counts = Counter(case.name for case in cases)
        seen: Counter[str] = Counter()
        owned = []
        for case in cases:
            owners = titles.owners(case.name)
            if len(owners) == counts[case.name]:
                owners = [owners[seen[case.name]]]
            owned.append((case, owners))
            seen[case.name] += 1
        self._owners[path] = owned
        return owned

    def _of_go(self, link: Link, symbol: str) -> list[Case]:
        if "." in symbol:
            return self._of_go_method(link.path, symbol)
        cases = self._of_symbols(link.path, [symbol])
        titles = [block.title for block in self._placer.titles(link.path).marked(link.line)]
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
        for number, line in enumerate(self._placer.source(link.path).decode().split("\n"), 1):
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


def _merged(cases: Iterable[Case], order: tuple[str, ...]) -> list[Case]:
    kept: dict[str, Case] = {}
    for case in cases:
        if case.id not in kept or order.index(case.state) > order.index(kept[case.id].state):
            kept[case.id] = case
    return list(kept.values())
