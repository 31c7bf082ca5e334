"""Finds the file of each row of a report. A runner names files from the folder that it was started in."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from governance.code.paths import name_of
from governance.trace.results.classes import Classes
from governance.trace.results.crates import Crates
from governance.trace.results.files import TITLED, Files, Spot, family_of, stem_of, symbol_of
from governance.trace.results.junit import ReportRow
from governance.trace.results.title_search import TitleSearch, full_name

_MODULE = re.compile(rb'^\s*module\s+"?([^\s"]+)', re.MULTILINE)
_FEATURE = re.compile(r"^[ \t]*(?![#@\s])[^:\n]+:(.*)", re.MULTILINE)


class Placer:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._sources = files.sources
        self._title_search = TitleSearch(files)
        classes = Classes(files)
        #: The ways to read a row. The first that finds a file decides.
        self._ways: Sequence[Callable[[ReportRow], Iterator[Spot]]] = (
            self._by_titled_file,
            classes.php_spots,
            self._by_path,
            self._by_package,
            self._by_feature,
            Crates(files).spots,
            classes.jvm_spots,
            self._by_module,
            self._by_file,
        )

    def place(self, report: str, rows: Sequence[ReportRow], is_run: Callable[[str], bool]) -> list[list[Spot]]:
        """Return the best places for each row: none if it is unknown, several if the report cannot tell them apart.

        `is_run` says whether a file is among those that the report's runner is known to run.
        """
        choices = []
        for _, suite in groupby(rows, key=lambda row: row.suite_number):
            for spots in self._choices_in_suite(list(suite)):
                choices.append([spot for spot in spots if is_run(spot.path)] or spots)
        votes: Counter[str] = Counter()
        for spots in choices:
            votes.update({spot.base for spot in spots})
        report_folder, _, _ = report.rpartition("/")
        stem = stem_of(report)
        report_words = {stem, *re.split(r"[\W_]+", stem), name_of(report_folder)} - {""}

        def rank(spot: Spot) -> tuple[int, int, bool, bool]:
            holds_report = len(spot.base) if report.startswith(spot.base) else 0
            is_named_by_report = name_of(spot.base[:-1]) in report_words
            return votes[spot.base], holds_report, is_named_by_report, not spot.base

        places = []
        for spots in choices:
            best = max(map(rank, spots), default=None)
            places.append([spot for spot in spots if rank(spot) == best])
        return places

    def is_go_package(self, folder: str) -> bool:
        return folder in self._go_tests

    def _choices_in_suite(self, rows: Sequence[ReportRow]) -> list[list[Spot]]:
        choices = [self._choices(row) for row in rows]
        unknown = [position for position, spots in enumerate(choices) if not spots]
        by_title = self._title_search.spots([rows[position] for position in unknown])
        for position, spots in zip(unknown, by_title, strict=True):
            choices[position] = spots
        return choices

    def _choices(self, row: ReportRow) -> list[Spot]:
        for way in self._ways:
            spots = list(way(row))
            if len(spots) > 1:
                declaring = [spot for spot in spots if self._declares(spot)]
                return declaring or spots
            if spots:
                return spots
        return []

    def _declares(self, spot: Spot) -> bool:
        if not spot.name or spot.path.endswith("/"):
            return True
        if family_of(spot.path) in TITLED:
            return bool(self._files.titles(spot.path).owners(spot.name))
        return bool(spot.origins) or symbol_of(spot.name) in self._files.definitions(spot.path)

    def _by_titled_file(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row that gives the file of a JavaScript or Ruby test."""
        for base, path in self._files.ending_with(row.file):
            if family_of(path) in TITLED:
                yield self._in_file(base, path, row)

    def _by_path(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row whose class or suite is a path, as those of vitest and Playwright are."""
        for text in dict.fromkeys((row.classname, row.suite)):
            for base, path in self._files.ending_with(text):
                # A group of tests may be named after the file that it tests.
                if family_of(path) not in TITLED or self._files.is_test(path) or self._files.titles(path).blocks:
                    yield self._in_file(base, path, row)

    def _by_file(self, row: ReportRow) -> Iterator[Spot]:
        return (Spot(base, path, row.name) for base, path in self._files.ending_with(row.file))

    def _in_file(self, base: str, path: str, row: ReportRow) -> Spot:
        """Return a row's place in a file. If the file itself failed, runners give its path as the row's name."""
        if not row.name or (base, path) in self._files.ending_with(row.name):
            return Spot(base, path, "")
        if family_of(path) in TITLED:
            return Spot(base, path, full_name(self._files.titles(path), row))
        return Spot(base, path, row.name)

    def _by_package(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row that names a Go package.

        gotestsum gives the package's import path, and `TestMain` if the package itself failed.
        """
        for base, module in self._modules:
            package = next((name for name in (row.suite, row.classname) if f"{name}/".startswith(f"{module}/")), "")
            folder = base + f"{package}/"[len(module) + 1 :]
            if package and folder in self._go_tests:
                if row.name in ("TestMain", ""):
                    yield Spot(base, folder or "/", "")
                else:
                    spots = (Spot(base, path, row.name) for path in self._go_tests[folder])
                    yield from filter(self._declares, spots)

    def _by_feature(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row that names a feature.

        Cucumber gives the feature's title, and behave puts the file's stem before it.
        """
        for path, title in self._features:
            stem = path.rpartition("/")[2].removesuffix(".feature")
            if row.classname == title or f".{row.classname}".endswith(f".{stem}.{title}"):
                yield Spot(path.rpartition("features/")[0], path, row.name)

    def _by_module(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row that names a dotted module.

        pytest gives the dotted path and then the classes, or only a name for what it could not collect.
        """
        if row.classname == row.name and not row.name.isidentifier():
            # jest-junit gives the titles as both, and they may start with the name of a module by chance.
            return
        parts = (row.classname or row.name).replace("$", ".").split(".")
        if not row.classname:
            yield from self._in_module(parts, test_name="", folders=self._conftest_folders)
            return
        for count in range(len(parts), 0, -1):
            test_name = ".".join([*parts[count:], row.name])
            spots = list(self._in_module(parts[:count], test_name=test_name, folders=()))
            if spots:
                yield from spots
                return

    def _in_module(self, module: list[str], *, test_name: str, folders: Iterable[str]) -> Iterator[Spot]:
        """Yield a place in each file, and in each of `folders`, whose path ends with the module's parts."""
        dotted = ".".join(module)
        stems = {}
        for path in self._files.with_stem(module[-1]):
            if family_of(path) not in ("", "javascript", "go"):
                stems[path], _, _ = path.rpartition(".")
        stems |= {f"{folder}/": folder for folder in folders}
        for path, stem in stems.items():
            if not f"/{stem}".replace("/", ".").endswith(f".{dotted}"):
                continue
            name = test_name
            if test_name and family_of(path) != "python":
                # Outside Python the file's stem is the class.
                name = f"{module[-1]}.{test_name}"
            yield Spot(base=stem[: -len(dotted)], path=path, name=name)

    @cached_property
    def _conftest_folders(self) -> list[str]:
        return [path.rpartition("/")[0] for stem in ("conftest", "__init__") for path in self._files.with_stem(stem)]

    @cached_property
    def _modules(self) -> list[tuple[str, str]]:
        paths = [path for path in self._sources.by_extension.get("mod", ()) if f"/{path}".endswith("/go.mod")]
        named = ((path.removesuffix("go.mod"), _MODULE.search(self._files.source(path))) for path in paths)
        return [(folder, found[1].decode()) for folder, found in named if found]

    @cached_property
    def _go_tests(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self._sources.by_extension.get("go", ()):
            if path.endswith("_test.go"):
                paths[path[: path.rfind("/") + 1]].append(path)
        return paths

    @cached_property
    def _features(self) -> list[tuple[str, str]]:
        paths = self._sources.by_extension.get("feature", ())
        named = ((path, _FEATURE.search(self._files.source(path).decode())) for path in paths)
        return [(path, found[1].strip()) for path, found in named if found]
