"""Finds the handler that each existing test is about."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from governance.adoption.evidence import ROUTE_BY_NAME, Evidence, FileEvidence, read_evidence
from governance.adoption.handlers import EXPORT, Handler
from governance.adoption.urls import Request, Routes, accepts
from governance.adoption.vocabulary import literal_words, plain_words
from governance.code.derived import derived
from governance.code.languages import language_of
from governance.code.paths import folder_of, name_of
from governance.code.roles import TEST
from governance.code.surfaces.model import ACTION, COMMAND, JOB, PAGE, PROCEDURE, ROUTE
from governance.search.words import stems
from governance.trace.analysis import Analysis
from governance.trace.results.files import family_of
from governance.util.progress import Progress

_ROUTE_HELPER = re.compile(r"(\w+)_(?:path|url)")
#: A request that fits more handlers than this says nothing.
_MAX_FITTING = 5


class ProposedTest(NamedTuple):
    path: str
    name: str
    line: int
    #: How much its name and its file's name say about the handler.
    fit: float


def tests_by_handler(
    analysis: Analysis, handlers: Sequence[Handler], progress: Progress | None = None
) -> dict[Handler, list[ProposedTest]]:
    """Return each handler's tests, the most fitting first. A test counts for one handler, whatever else it calls."""
    paths = [path for path, role in sorted(analysis.codebase.roles.items()) if role == TEST and _is_parsed(path)]
    rows = derived(analysis.sources, paths, read_evidence, progress)
    files = {path: FileEvidence._make(row) for path, row in rows.items()}
    finder = _Finder(handlers, files)
    exercised = []
    for path, file in files.items():
        for test in map(Evidence._make, file.tests):
            if called := finder.called_by(path, test):
                exercised.append((path, test, called))

    subjects = _Subjects(exercised)
    proposed: dict[Handler, list[ProposedTest]] = defaultdict(list)
    for path, test, called in exercised:
        # Of equals the last wins, since a test sets its scene first.
        fits = {handler: subjects.fit(path, test, handler) for handler in reversed(called)}
        subject = max(fits, key=fits.__getitem__)
        if fits[subject] > 0:
            proposed[subject].append(ProposedTest(path, test.name, test.line, fits[subject]))
    return {handler: sorted(tests, key=_best_first) for handler, tests in proposed.items()}


def _best_first(test: ProposedTest) -> tuple[float, str, int]:
    """Tests that fit about as well keep their file's order, in which the ordinary case usually comes first."""
    return -round(test.fit), test.path, test.line


def _is_parsed(path: str) -> bool:
    language = language_of(path)
    return bool(language and language.grammar)


def _stem_of(path: str) -> str:
    return name_of(path).rpartition(".")[0]


class _Finder:
    """Finds the handlers that a test reaches: by a URL, by a route's name, by a command's name or by a call."""

    def __init__(self, handlers: Sequence[Handler], files: Mapping[str, FileEvidence]) -> None:
        self._routes = Routes(handlers)
        self._files = files
        self._contexts = {path: set(file.context.split()) for path, file in files.items()}
        homes = Counter(name for file in files.values() for name in file.helpers)
        #: The helpers of files that hold no test, if they only build a URL and no other file has one of that name.
        self._shared_helpers = {
            name: requests
            for file in files.values()
            for name, requests in file.helpers.items()
            if homes[name] == 1 and not file.tests and not any(method for method, _ in requests)
        }
        self._by_symbol: dict[str, list[Handler]] = defaultdict(list)
        self._by_command: dict[str, list[Handler]] = defaultdict(list)
        self._by_route_words: dict[frozenset[str], list[Handler]] = defaultdict(list)
        self._by_procedure: dict[str, list[Handler]] = defaultdict(list)
        for handler in handlers:
            self._by_symbol[handler.symbol.rpartition(".")[2]].append(handler)
            if handler.kind in (COMMAND, JOB):
                self._by_command[handler.name.split()[-1]].append(handler)
            elif handler.kind == PROCEDURE:
                self._by_procedure[handler.name.rpartition(".")[2]].append(handler)
            elif handler.kind in (ROUTE, PAGE):
                for words in {_singular(literal_words(name)) for name in handler.names}:
                    self._by_route_words[words].append(handler)

    def called_by(self, path: str, test: Evidence) -> list[Handler]:
        found: list[Handler] = []
        for handlers in self._candidates(path, test):
            if len(handlers) <= _MAX_FITTING:
                found += handlers
        return list(dict.fromkeys(found))

    def _candidates(self, path: str, test: Evidence) -> Iterator[list[Handler]]:
        names = {name for name, _ in test.names}
        own_helpers = self._files[path].helpers
        for name, method in test.names:
            for own_method, url in own_helpers.get(name) or self._shared_helpers.get(name, []):
                yield self._routes.serving(Request(own_method or method, url))
            route_helper = _ROUTE_HELPER.fullmatch(name)
            if route_helper and method and name not in own_helpers:
                yield self._routes_named(route_helper[1], method)
            yield [handler for handler in self._by_symbol.get(name, ()) if self._knows(path, names, handler)]
            yield [handler for handler in self._by_procedure.get(name, ()) if _names_routers(names, handler)]
        for string in test.strings:
            if not names.isdisjoint(ROUTE_BY_NAME):
                route_name = re.split(r"[:.]", string)[-1].replace("-", "_")
                yield self._by_symbol.get(route_name, []) or self._routes_named(string, method="")
            yield [handler for handler in self._by_command.get(string, ()) if _is_spelled_out(handler, test)]
        for request in test.requests:
            yield self._routes.serving(Request(*request))

    def _routes_named(self, name: str, method: str) -> list[Handler]:
        """Return the routes with just the words of a name, such as `edit_story` for `/stories/:id/edit`."""
        handlers = self._by_route_words.get(_singular(plain_words(name)), [])
        return [handler for handler in handlers if accepts(handler, method)]

    def _knows(self, path: str, names: set[str], handler: Handler) -> bool:
        """Return whether a name in a test can be the handler's, which many handlers may share."""
        if family_of(path) != family_of(handler.path):
            return False
        owner, _, own_name = handler.symbol.rpartition(".")
        context = self._contexts[path]
        if owner:
            class_name = owner.rpartition(".")[2]
            return class_name in context or class_name in names
        if handler.kind in (EXPORT, JOB, ACTION) or folder_of(path) == folder_of(handler.path):
            return True
        return own_name in context and len(plain_words(own_name)) > 1


def _singular(words: Sequence[str]) -> frozenset[str]:
    return frozenset(re.sub(r"(?:ies|y|s)$", "", word) for word in words)


def _names_routers(names: set[str], procedure: Handler) -> bool:
    """Return whether a test names each router above a procedure, as `caller.orders.refund(...)` does."""
    *routers, _ = procedure.name.split(".")
    return names.issuperset(routers)


def _is_spelled_out(command: Handler, test: Evidence) -> bool:
    """Return whether a test's strings hold every word of a command after the program's name."""
    return set(command.name.split()[1:]) <= set(test.strings)


class _Subjects:
    """Weighs what a test is about. One that nearly every test calls, as a login is, must be named to count."""

    def __init__(self, exercised: Sequence[tuple[str, Evidence, list[Handler]]]) -> None:
        files_calling = Counter(handler for _, handler in {(p, h) for p, _, called in exercised for h in called})
        self._rarity = {handler: 1 / count for handler, count in files_calling.items()}
        self._words = {handler: self._words_of(handler) for handler in files_calling}
        self._titles = {(path, test.line): plain_words(test.full_name) for path, test, _ in exercised}
        self._file_words = {path: plain_words(_stem_of(path)) for path, _, _ in exercised}
        all_words = (*self._words.values(), *self._titles.values(), *self._file_words.values())
        self._stem = stems({word for words in all_words for word in words})
        counts = Counter(term for words in self._words.values() for term in self._terms(words))
        self._weight = {term: math.log((len(self._words) + 1) / count) for term, count in counts.items()}

    @staticmethod
    def _words_of(handler: Handler) -> list[str]:
        method = handler.name.partition(" /")[0] if " /" in handler.name else ""
        return literal_words(handler.name) + plain_words(f"{handler.symbol} {_stem_of(handler.path)} {method}")

    def _terms(self, words: Sequence[str]) -> set[str]:
        return {self._stem[word] for word in words}

    def fit(self, path: str, test: Evidence, handler: Handler) -> float:
        """Return how much of a handler's name a test's own name and its file's name repeat. 0 rules it out."""
        terms = self._terms(self._words[handler])
        in_title = terms & self._terms(self._titles[path, test.line])
        in_file = (terms & self._terms(self._file_words[path])) - in_title
        named = sum(self._weight[term] for term in sorted(in_title))
        named += sum(self._weight[term] for term in sorted(in_file)) / 2
        if not named and self._rarity[handler] < 1:
            return 0.0
        return named + self._rarity[handler]
