"""The `duplicate-code` check: functions that differ from another only in their parameters and locals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from governance.code.codebase import Codebase
from governance.code.derived import derived
from governance.code.facts import Facts
from governance.code.languages import Language, language_of
from governance.code.nodes import node, place_of
from governance.code.sources import Sources
from governance.code.variants import are_platform_variants
from governance.finding_codes import COPY
from governance.findings import Finding, finding
from governance.repo.cache import key_of

#: Where equal bodies under other types can still be one function.
_UNTYPED = ("python", "javascript", "ruby", "php", "bash", "lua", "elixir")
_SECTION = "copy readings"


class _Reading(NamedTuple):
    body: str
    signature: str
    line: int


class Copies:
    """`baseline` gives each excused node's print. `is_allowed` is asked about a path and a line."""

    def __init__(
        self,
        codebase: Codebase,
        baseline: Mapping[str, str],
        is_allowed: Callable[[str, int], bool],
        at_tip: Callable[[Collection[str]], Sources | None],
    ) -> None:
        self._sources, self._is_allowed, self._at_tip = codebase.sources, is_allowed, at_tip
        marks: dict[str, str] = {}
        for linked in codebase.files.values():
            marks.update(linked.fingerprints)
        counts = Counter(marks.values())
        # This runs over every function on each commit, so the loop is left to `compress` and `map`.
        repeated = {mark for mark, count in counts.items() if count > 1}
        shared = dict(compress(marks.items(), map(repeated.__contains__, marks.values())))
        unexcused = shared.keys() - baseline.keys()
        self.unused = baseline.keys() - shared.keys()
        # An entry whose function is gone excuses one that has its print or its name: it was renamed or moved.
        spare = defaultdict(set)
        for name in self.unused:
            spare[baseline[name]].add(name)
            spare[place_of(name)[1]].add(name)
        if spare:
            for name in sorted(unexcused):
                entries = self.unused & spare[shared[name]] or self.unused & spare[place_of(name)[1]]
                if entries:
                    self.unused.remove(min(entries))
                    unexcused.remove(name)
        #: Those that share a print with a function that has no entry, and stands in none that has. Only they are read.
        doubted = {shared[name] for name in unexcused if baseline.keys().isdisjoint(_around(name))}
        self._open = dict(compress(shared.items(), map(doubted.__contains__, shared.values())))
        for name in unexcused:
            del shared[name]
        #: The entries in use, as they would be written today.
        self.kept = shared

    # @story duplicate-code
    def findings(self) -> Iterator[Finding]:
        readings = self._readings
        for names in self._confirmed:
            original, *copies = self._oldest_first(names, readings)
            for name in copies:
                (path, symbol), (home, source) = place_of(name), place_of(original)
                if name in self.kept or self._allows(name, readings) or _are_variants(name, original):
                    continue
                if name == copies[0] and self._allows(original, readings):
                    continue
                language = language_of(path)
                assert language
                retyped = readings[name].signature != readings[original].signature and language.family not in _UNTYPED
                message = f"`{symbol}` is a copy of `{source}` ({home}:{readings[original].line})"
                help = f"use `{source}`, or move it to where both callers can\n"
                help += f"if they must stay apart, put `{language.comment} @allow {COPY} REASON` above this one"
                message += ", apart from its signature" if retyped else ""
                yield finding(COPY, (path, readings[name].line, 1), symbol, message, help, doubtful=retyped)

    def missing(self) -> dict[str, str]:
        """The entries that would excuse every finding. The original gets one too, so that it stays the original."""
        reported = {node(item.path, item.subject) for item in self.findings()}
        names = {name for group in self._confirmed if reported.intersection(group) for name in group}
        return {name: self._open[name] for name in names - self.kept.keys()}

    def _allows(self, name: str, readings: Mapping[str, _Reading]) -> bool:
        return self._is_allowed(place_of(name)[0], readings[name].line)

    @cached_property
    def _readings(self) -> Mapping[str, _Reading]:
        return _read(self._sources, list(self._open))

    @cached_property
    def _confirmed(self) -> list[list[str]]:
        """The groups of real copies, but for those that lie inside other copies."""
        groups = defaultdict(list)
        for name, reading in self._readings.items():
            groups[reading.body].append(name)
        copied = {name for names in groups.values() if len(names) > 1 for name in names}

        def is_inside(name: str) -> bool:
            return any(outer in copied or outer in self.kept for outer in _around(name))

        return [names for names in groups.values() if len(names) > 1 and not all(map(is_inside, names))]

    def _oldest_first(self, names: Sequence[str], readings: Mapping[str, _Reading]) -> list[str]:
        old: Counter[str] = Counter(name for name in names if name in self.kept)
        if not old and (tip := self._at_tip({place_of(name)[0] for name in names})):
            for name in names:
                path, symbol = place_of(name)
                before = tip.facts(path)
                old[name] += any(d.symbol == symbol for d in before.definitions)
                old[name] += any(
                    pair[1] == symbol and pair in before.fingerprints for pair in self._sources.facts(path).fingerprints
                )
        return sorted(names, key=lambda name: (-old[name], place_of(name)[0], readings[name].line))


def _around(name: str) -> Iterator[str]:
    """The definitions that hold this one."""
    path, symbol = place_of(name)
    while symbol := symbol.rpartition(".")[0]:
        yield node(path, symbol)


def _are_variants(one: str, other: str) -> bool:
    return are_platform_variants(place_of(one), place_of(other))


def _read(sources: Sources, names: Sequence[str]) -> dict[str, _Reading]:
    """Return each function's reading. It is remembered by the function's text, so an edit beside it costs no parse."""
    texts = derived(sources, sorted({path for path, _ in map(place_of, names)}), _texts_in)
    keys, lines = {}, {}
    for name in names:
        path, symbol = place_of(name)
        if symbol in texts[path]:
            digest, lines[name] = texts[path][symbol]
            keys[name] = f"{name} {digest}"
    known = sources.cache.get_all(_SECTION, keys.values())
    missing = {name: key for name, key in keys.items() if key not in known}
    by_file = derived(sources, sorted({path for path, _ in map(place_of, missing)}), _read_file)
    fresh = {}
    for name, key in missing.items():
        path, symbol = place_of(name)
        digest, body, signature = by_file[path].get(symbol, ("", "", ""))
        # The file may have been saved again between the two passes.
        if key == f"{name} {digest}":
            fresh[key] = body, signature
    sources.cache.put_all(_SECTION, fresh)
    known |= fresh
    return {name: _Reading._make((*known[key], lines[name])) for name, key in keys.items() if key in known}


def _texts_in(_: Language, source: bytes, facts: Facts) -> dict[str, tuple[str, int]]:
    """Return a digest of the text of each function that has a print, and its line. Overloads count as one."""
    symbols = {symbol for _, symbol in facts.fingerprints}
    texts: dict[str, tuple[str, int]] = {}
    for definition in facts.definitions:
        if definition.symbol in symbols:
            earlier, _line = texts.get(definition.symbol, ("", 0))
            texts[definition.symbol] = key_of(earlier, source[definition.start : definition.end]), definition.line
    return texts


def _read_file(language: Language, source: bytes, facts: Facts) -> dict[str, tuple[str, str, str]]:
    """Return the digests of each function's text, of its body's tokens and of its signature's."""
    from governance.code.tokens import read_functions, renamed

    texts = _texts_in(language, source, facts)
    return {
        function.definition.symbol: (
            texts[function.definition.symbol][0],
            key_of(language.family, renamed(function.body), [token.depth for token in function.body]),
            key_of(renamed(function.signature)),
        )
        for function in read_functions(language, source, texts.keys())
    }
