"""Test reports, joined to the files and the markers of a snapshot."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from governance.code.sources import Sources
from governance.trace.links import Link
from governance.trace.results.junit import FAILED, PASSED, SKIPPED, read_report
from governance.trace.results.placing import Placer, family_of, symbol_of
from governance.trace.results.titles import ANY, TitledTest, fits

__all__ = ["FAILED", "PASSED", "SKIPPED", "Case", "Results"]

# Within a report the worst row stands. Between reports a pass outweighs a skip, as on two platforms.
_IN_ONE_REPORT, _ACROSS_REPORTS = (PASSED, SKIPPED, FAILED), (SKIPPED, PASSED, FAILED)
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
        each = (_merged(self._read(name, content), _IN_ONE_REPORT) for name, content in reports.items())
        self.cases = _merged((case for cases in each for case in cases), _ACROSS_REPORTS)
        self._by_path: dict[str, list[Case]] = defaultdict(list)
        for case in self.cases:
            self._by_path[case.path].append(case)
        self._whole = [case for case in self.cases if case.path and not case.name]
        self._owners: dict[str, list[tuple[Case, list[TitledTest]]]] = {}

    def of_file(self, path: str) -> list[Case]:
        """The file's tests, and what was skipped or failed around them. It holds no load failure."""
        unloaded = self.load_failures(path)
        return [*self._named(path), *(case for case in self._around(path) if case not in unloaded)]

    def load_failures(self, path: str) -> list[Case]:
        """Failures of the file, or of its package or folder, that kept all of its tests from running."""
        return [] if self._named(path) else [case for case in self._around(path) if case.state == FAILED]

    def of_link(self, link: Link) -> list[Case]:
        """The cases of the tests that a marker covers, as `of_file` gives them."""
        cases = self.of_file(link.path)
        marker = next((m for m in self._sources.facts(link.path).markers if m.line == link.line), None)
        if marker is None and not link.symbol:
            return cases
        family, found = family_of(link.path), None
        if link.path.endswith(".feature"):
            found = self._of_heading(link)
        elif family == "javascript":
            found = self._of_calls(link)
        elif family == "go" and link.symbol:
            found = self._of_go(link, link.symbol)
        if found is None:
            if marker and not link.symbol and marker.first_line == 1:
                return cases
            found = self._of_symbols(link.path, [link.symbol] if link.symbol else marker.covers if marker else ())
        return [*found, *(case for case in cases if not case.name)]

    def _read(self, report: str, content: bytes) -> Iterator[Case]:
        rows, seen = read_report(report, content), Counter[str]()
        for row, spots in zip(rows, self._placer.place(report, rows), strict=True):
            path, name = (spots[0].path, spots[0].name) if len(spots) == 1 else ("", row.name)
            id = "::".join(filter(None, (path or row.classname or row.suite, name)))
            if len(spots) > 1:
                self.ambiguous[id] = sorted(spot.path for spot in spots)
            seen[id] += 1
            # Two tests may share a title. Elsewhere a second row is a rerun, or a failure in teardown.
            if seen[id] > 1 and name and family_of(path) == "javascript":
                id += f"::{seen[id]}"
            yield Case(id, row.state, path, name, row.message)

    def _named(self, path: str) -> list[Case]:
        return [case for case in self._by_path.get(path, ()) if case.name]

    def _around(self, path: str) -> list[Case]:
        """A Go package is one folder, and a conftest.py governs every folder below its own."""
        folder, family = path[: path.rfind("/") + 1] or "/", family_of(path)

        def holds(case: Case) -> bool:
            if not case.path.endswith("/"):
                return case.path == path
            if family == "python":
                return path.startswith(case.path) and not self._placer.is_go_package(case.path)
            return family == "go" and case.path == folder

        return list(filter(holds, self._whole))

    def _of_symbols(self, path: str, symbols: Iterable[str]) -> list[Case]:
        """A class's tests run again in each class of the file that inherits them."""
        facts, wanted = self._sources.facts(path), list(symbols)
        declared = {definition.symbol for definition in facts.definitions}
        for symbol in wanted:
            owner, dot, member = symbol.partition(".")
            heirs = (f"{heir}{dot}{member}" for heir, bases in facts.bases.items() if owner in bases)
            wanted += [heir for heir in heirs if heir not in wanted and not (member and heir in declared)]
        named = ((case, f"{symbol_of(case.name)}.") for case in self._named(path))
        return [case for case, own in named if any(own.startswith(f"{s}.") or s.startswith(own) for s in wanted)]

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
        """Each case with the calls that may have made it. Tests of one title are reported in their order."""
        if path not in self._owners:
            cases, titles, seen = self._named(path), self._placer.titles(path), Counter[str]()
            counts, owned = Counter(case.name for case in cases), []
            for case in cases:
                owners = titles.owners(case.name)
                owned.append((case, [owners[seen[case.name]]] if len(owners) == counts[case.name] else owners))
                seen[case.name] += 1
            self._owners[path] = owned
        return self._owners[path]

    def _of_go(self, link: Link, symbol: str) -> list[Case]:
        if "." in symbol:
            # A suite's method runs as a subtest of a function, which may be in any file of the package.
            folder, method = link.path.rpartition("/")[0], [symbol.rpartition(".")[2]]
            cases = [c for c in self.cases if c.path.endswith(".go") and c.path.rpartition("/")[0] == folder]
            cases = [case for case in cases if case.name.split("/")[1:2] == method]
            return [case for case in cases if case.path == link.path] or cases
        cases = self._of_symbols(link.path, [symbol])
        titles = [block.title for block in self._placer.titles(link.path).marked(link.line)]
        if not titles or any(ANY in title for title in titles):
            return cases
        inner = [case for case in cases if any(f"{case.name}/".startswith(f"{title}/") for title in titles)]
        return inner or [case for case in cases if case.state != PASSED and titles[0].startswith(f"{case.name}/")]

    def _of_heading(self, link: Link) -> list[Case] | None:
        """The cases of the scenario below a marker. A runner may add its rule and its example to the title."""
        lines = self._placer.source(link.path).decode().split("\n")
        headings = [(n, found[1].strip()) for n, line in enumerate(lines, 1) if (found := _HEADING.match(line))]
        below = next((heading for heading in headings if heading[0] > link.line), None)
        if below is None or below == headings[0]:
            return None if below else []
        titles = {title for _, title in headings[1:]}
        own = re.compile(rf"(?:^| - ){re.escape(below[1])}(?:$| --? )")
        return [c for c in self._named(link.path) if (c.name == below[1] if c.name in titles else own.search(c.name))]


def _merged(cases: Iterable[Case], order: tuple[str, ...]) -> list[Case]:
    kept: dict[str, Case] = {}
    for case in cases:
        if case.id not in kept or order.index(case.state) > order.index(kept[case.id].state):
            kept[case.id] = case
    return list(kept.values())
