"""Finds the file of each row of a report. A runner names files from the folder that it was started in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from governance.code.languages import language_of
from governance.code.normalise import source_or_nothing
from governance.code.sources import Sources
from governance.trace.results.junit import ReportRow
from governance.trace.results.titles import Titles

_MODULE = re.compile(rb'^\s*module\s+"?([^\s"]+)', re.MULTILINE)
_FEATURE = re.compile(r"^[ \t]*(?![#@\s])[^:\n]+:(.*)", re.MULTILINE)


class Spot(NamedTuple):
    #: The folder that the runner was started in, if this is the place.
    base: str
    #: A file, or a folder with a closing slash.
    path: str
    #: The test's name in the file. Empty for a row about the whole file or folder.
    name: str


class Placer:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._titles: dict[str, Titles] = {}
        self._symbols: dict[str, set[str]] = {}

    def place(self, report: str, rows: Sequence[ReportRow]) -> list[list[Spot]]:
        """Return the best places for each row: none if it is unknown, several if the report cannot tell them apart."""
        choices = [self._choices(row) for row in rows]
        votes: Counter[str] = Counter()
        for spots in choices:
            votes.update({spot.base for spot in spots})
        report_folder, _, _ = report.rpartition("/")
        stem = _stem(report)
        report_words = {stem, *re.split(r"[\W_]+", stem), _last_name(report_folder)} - {""}

        def rank(spot: Spot) -> tuple[int, int, bool, bool]:
            holds_report = len(spot.base) if report.startswith(spot.base) else 0
            is_named_by_report = _last_name(spot.base[:-1]) in report_words
            return votes[spot.base], holds_report, is_named_by_report, not spot.base

        places = []
        for spots in choices:
            best = max(map(rank, spots), default=None)
            places.append([spot for spot in spots if rank(spot) == best])
        return places

    def source(self, path: str) -> bytes:
        return source_or_nothing(self._sources.snapshot.read(path))

    def titles(self, path: str) -> Titles:
        language = language_of(path)
        if path not in self._titles and language:
            self._titles[path] = Titles(language, self.source(path))
        return self._titles[path]

    def is_go_package(self, folder: str) -> bool:
        return folder in self._go_tests

    def _choices(self, row: ReportRow) -> list[Spot]:
        for way in (self._by_path, self._by_package, self._by_feature, self._by_module, self._by_file):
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
        if family_of(spot.path) == "javascript":
            return bool(self.titles(spot.path).owners(spot.name))
        if spot.path not in self._symbols:
            self._symbols[spot.path] = {found.symbol for found in self._sources.facts(spot.path).definitions}
        return symbol_of(spot.name) in self._symbols[spot.path]

    def _by_path(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row that names a path.

        vitest gives the file's path as the suite and the class, and as the name if the file itself failed.
        """
        for text in dict.fromkeys((row.classname, row.suite)):
            for base, path in self._ending_with(text):
                yield Spot(base, path, "" if row.name == text else row.name)

    def _by_file(self, row: ReportRow) -> Iterator[Spot]:
        return (Spot(base, path, row.name) for base, path in self._ending_with(row.file))

    def _ending_with(self, text: str) -> Iterator[tuple[str, str]]:
        text = re.sub(r"^(?:\.\.?/)+", "", text.replace("\\", "/"))
        paths = self._by_stem.get(_stem(text), ())
        if re.match(r"/|\w:/", text):
            if inside := [path for path in paths if text.endswith(f"/{path}")]:
                yield "", max(inside, key=len)
        else:
            yield from ((path[: -len(text)], path) for path in paths if f"/{path}".endswith(f"/{text}"))

    def _by_package(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row that names a Go package.

        gotestsum gives the package's import path, and `TestMain` if the package itself failed.
        """
        for base, module in self._modules:
            package = next((name for name in (row.suite, row.classname) if f"{name}/".startswith(f"{module}/")), "")
            folder = base + f"{package}/"[len(module) + 1 :]
            if package and folder in self._go_tests:
                if row.name == "TestMain":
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
        for path in self._by_stem.get(module[-1], ()):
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
    def _by_stem(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self._sources.snapshot.sorted_paths:
            if language_of(path):
                paths[_stem(path)].append(path)
        return paths

    @cached_property
    def _conftest_folders(self) -> list[str]:
        return [path.rpartition("/")[0] for stem in ("conftest", "__init__") for path in self._by_stem.get(stem, ())]

    @cached_property
    def _modules(self) -> list[tuple[str, str]]:
        paths = [path for path in self._sources.by_extension.get("mod", ()) if f"/{path}".endswith("/go.mod")]
        named = ((path.removesuffix("go.mod"), _MODULE.search(self.source(path))) for path in paths)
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
        named = ((path, _FEATURE.search(self.source(path).decode())) for path in paths)
        return [(path, found[1].strip()) for path, found in named if found]


def _last_name(path: str) -> str:
    _, _, name = path.rpartition("/")
    return name


def _stem(path: str) -> str:
    """Return a file's name without its extension, or an empty string if it has none."""
    stem, _, _ = _last_name(path).rpartition(".")
    return stem


def family_of(path: str) -> str:
    language = language_of(path)
    return language.family if language and language.grammar else ""


def symbol_of(name: str) -> str:
    """Return the definition behind a case: its name without parameters, subtests or an xdist group."""
    return re.split(r"[\[(/@ ]", name, maxsplit=1)[0]
