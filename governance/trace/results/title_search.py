"""Places rows that name no file, as jest-junit's do by default, by the titles in the JavaScript tests."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from governance.trace.results.files import Files, Spot
from governance.trace.results.junit import ReportRow
from governance.trace.results.titles import Titles, literal_length

_WORD = re.compile(r"\w+")
#: How many files are parsed for one suite, of those that share the most words with it.
_SHORTLIST, _SHORTLIST_WITH_TIES = 8, 50


class _Fit(NamedTuple):
    """How well a file explains a suite. A greater one is better."""

    literal_length: int
    #: How many of the file's tests have no row, negated.
    completeness: int


def full_name(titles: Titles, row: ReportRow) -> str:
    """Return a row's name with the titles of its groups, which a reporter may put in the class or in the suites."""
    names = [row.name.strip()]
    if row.classname and row.classname != row.name:
        names.append(f"{row.classname} {row.name}")
    names.append(" ".join([*row.suites, row.name]))
    return max(names, key=titles.certainty)


class TitleSearch:
    def __init__(self, files: Files) -> None:
        self._files = files

    def spots(self, rows: Sequence[ReportRow]) -> list[list[Spot]]:
        """Return the places for each row of one suite. A suite is most often one file, so its rows vote together."""
        places: list[list[Spot]] = [[] for _ in rows]
        waiting = dict(enumerate(rows))
        while paths := self._best_files(list(waiting.values())):
            for path in paths:
                titles = self._files.titles(path)
                for position, row in waiting.items():
                    name = full_name(titles, row)
                    if titles.owners(name):
                        places[position].append(Spot(self._package_of(path), path, name))
            waiting = {position: row for position, row in waiting.items() if not places[position]}
        return places

    def _best_files(self, rows: Sequence[ReportRow]) -> list[str]:
        fits = {path: fit for path in self._shortlist(rows) if (fit := _fit(self._files.titles(path), rows))}
        best = max(fits.values(), default=None)
        return [path for path, fit in fits.items() if fit == best]

    def _shortlist(self, rows: Sequence[ReportRow]) -> list[str]:
        """Return the files that share the rarest words with some rows."""
        words = {word for row in rows for word in _WORD.findall(f"{row.classname} {row.name}")}
        scores: Counter[str] = Counter()
        for word in sorted(words):
            paths = self._by_word.get(word, ())
            for path in paths:
                scores[path] += 1_000_000 // len(paths)
        lowest = min((score for _, score in scores.most_common(_SHORTLIST)), default=0)
        return [path for path, score in scores.most_common(_SHORTLIST_WITH_TIES) if score >= lowest]

    def _package_of(self, path: str) -> str:
        """Return the folder of the nearest package.json, with its closing slash."""
        files = self._files.sources.snapshot.files
        folders = [path[: slash.end()] for slash in re.finditer("/", path)]
        return next((folder for folder in reversed(folders) if f"{folder}package.json" in files), "")

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path, source in self._files.sources.sources(self._files.tests_of("javascript")):
            for word in set(_WORD.findall(source.decode())):
                paths[word].append(path)
        return paths


def _fit(titles: Titles, rows: Sequence[ReportRow]) -> _Fit | None:
    """Return how well a file explains some rows, or None if it may fit by chance.

    At least one row must have a test's whole title, with a third of it written out and not computed.
    """
    total = 0
    is_likely = False
    unseen = {block for block in titles.blocks if not block.group}
    for row in rows:
        name = full_name(titles, row)
        owners = titles.owners(name)
        if owners:
            length = titles.certainty(name) or literal_length(owners[0].title)
            total += length
            is_likely = is_likely or 3 * titles.whole_certainty(name) >= max(len(name), 1)
            unseen.difference_update(owners)
    return _Fit(total, -len(unseen)) if is_likely else None
