"""The files of a snapshot, as a report's rows are looked up in them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from governance.code.facts import Definition
from governance.code.languages import language_of
from governance.code.normalise import source_or_nothing
from governance.code.paths import name_of
from governance.code.sources import Sources
from governance.trace.results.titles import Titles

#: The families of languages whose tests are known by a title.
TITLED = ("javascript", "ruby")


class Origin(NamedTuple):
    """The definition of a test."""

    path: str
    symbol: str


class Spot(NamedTuple):
    #: The folder that the runner was started in, if this is the place.
    base: str
    #: A file, or a folder with a closing slash.
    path: str
    #: The test's name in the file. Empty for a row about the whole file or folder.
    name: str
    #: The definitions that may have made the row, where its name does not simply start with theirs.
    origins: tuple[Origin, ...] = ()


class Files:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._titles: dict[str, Titles] = {}
        self._definitions: dict[str, dict[str, Definition]] = {}

    def source(self, path: str) -> bytes:
        return source_or_nothing(self.sources.snapshot.read(path))

    def titles(self, path: str) -> Titles:
        language = language_of(path)
        if path not in self._titles and language:
            self._titles[path] = Titles(language, self.source(path))
        return self._titles[path]

    def definitions(self, path: str) -> dict[str, Definition]:
        if path not in self._definitions:
            self._definitions[path] = {found.symbol: found for found in self.sources.facts(path).definitions}
        return self._definitions[path]

    def is_test(self, path: str) -> bool:
        roles = self.sources.roles
        return roles.is_test(path, language_of(path)) and not roles.is_skipped(path)

    def tests_of(self, family: str) -> list[str]:
        """Return the test files of a family of languages."""
        return [path for path in self.sources.snapshot.sorted_paths if family_of(path) == family and self.is_test(path)]

    def with_stem(self, stem: str) -> Sequence[str]:
        return self._by_stem.get(stem, ())

    def ending_with(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield each file that a reported path may mean, after the folder that the path starts from."""
        text = re.sub(r"^(?:file://|(?:\.\.?/)+)", "", text.replace("\\", "/"))
        paths = self.with_stem(stem_of(text))
        if not re.match(r"/|\w:/", text):
            yield from ((path[: -len(text)], path) for path in paths if f"/{path}".endswith(f"/{text}"))
            return
        # A container may have mounted any folder of the repository, under any name.
        for slash in re.finditer("/", text):
            ending = text[slash.start() :]
            is_bare_name = ending.count("/") == 1
            found = [path for path in paths if f"/{path}" == ending or (path.endswith(ending) and not is_bare_name)]
            if found:
                yield from ((path.removesuffix(ending[1:]), path) for path in found)
                return

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self.sources.snapshot.sorted_paths:
            if language_of(path):
                paths[stem_of(path)].append(path)
        return paths


def stem_of(path: str) -> str:
    """Return a file's name without its extension, or an empty string if it has none."""
    stem, _, _ = name_of(path).rpartition(".")
    return stem


def family_of(path: str) -> str:
    language = language_of(path)
    return language.family if language and language.grammar else ""


def symbol_of(name: str) -> str:
    """Return the definition behind a case: its name without parameters, subtests or an xdist group."""
    return re.split(r"[\[(/@ ]", name, maxsplit=1)[0]


def lines_named(text: str, path: str) -> tuple[int, ...]:
    """Return the lines of a file that a stack trace names."""
    return tuple(int(line) for line in re.findall(rf"(?<![\w.-]){re.escape(name_of(path))}:(\d{{1,9}})", text))
