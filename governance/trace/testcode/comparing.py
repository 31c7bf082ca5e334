"""Compares the tests that proved a promise in the base with those that prove it now."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from governance.code.facts import Marker
from governance.code.sources import Sources
from governance.trace.testcode.marked import MarkedTest, TestFile
from governance.trace.testcode.steps import is_kept

P = TypeVar("P")
#: Returns the names that a change took out of the code, and those that it brought in.
Renamed = Callable[[], tuple[set[str], set[str]]]

_ASSIGNMENTS = ("=", ":=")


class Loss(NamedTuple):
    test: MarkedTest
    #: What happened to it, such as "was changed".
    change: str


def tests_by_promise(
    sources: Sources, marks: Mapping[str, Sequence[tuple[Marker, P]]], wanted: Collection[P]
) -> dict[P, list[MarkedTest]]:
    """Return the tests of each wanted promise. `marks` has each file's markers, with what they name."""
    tests: dict[P, list[MarkedTest]] = defaultdict(list)
    paths = [path for path, found in marks.items() if any(promise in wanted for _, promise in found)]
    for path, source in sources.sources(paths):
        file = TestFile(path, source)
        for marker, promise in marks[path]:
            if promise in wanted:
                known = {test.place for test in tests[promise]}
                tests[promise] += [test for test in file.tests_of(marker) if test.place not in known]
    return tests


def losses(old_tests: Sequence[MarkedTest], new_tests: Sequence[MarkedTest], renamed: Renamed) -> Iterator[Loss]:
    """Yield each old test that no longer runs as it did, wherever it is and whatever it is called."""
    old_names = {old.name for old in old_tests}
    newcomers = [new for new in new_tests if new.name not in old_names]
    by_name: dict[str, list[MarkedTest]] = defaultdict(list)
    for new in new_tests:
        by_name[new.name].append(new)
    for old in old_tests:
        candidates = by_name.get(old.name) or newcomers
        successors = [new for new in candidates if is_kept(old.steps, new.steps)]
        if not successors:
            successors = [new for new in candidates if _differs_only_in_names(old, new, renamed)]
        if any(not _new_skip(old, new) for new in successors):
            continue
        if not candidates:
            yield Loss(old, "was deleted, or lost its marker")
            continue
        new = (successors or candidates)[0]
        skip = _new_skip(old, new)
        if skip:
            yield Loss(new, f"may no longer run, because of {skip}")
        else:
            yield Loss(new._replace(name=old.name), "was changed" if new.name == old.name else "was replaced")


def _new_skip(old: MarkedTest, new: MarkedTest) -> str | None:
    return next((skip.text for skip in new.skips if skip not in old.skips), None)


def _differs_only_in_names(old: MarkedTest, new: MarkedTest, renamed: Renamed) -> bool:
    """Return whether a test only follows the renaming of its own variables, or of what the code defines."""
    old_words = list(old.steps.all_words())
    new_words = list(new.steps.all_words())
    if len(old_words) != len(new_words):
        return False
    names = {before: after for before, after in zip(old_words, new_words, strict=True) if before != after}
    if not set(old_words).isdisjoint(names.values()) or not is_kept(old.steps.renamed(names), new.steps):
        return False
    for before, after in names.items():
        if not _is_local(before, old_words):
            removed, added = renamed()
            if before not in removed or after not in added:
                return False
    return True


def _is_local(name: str, words: list[str]) -> bool:
    """Return whether a name is first assigned and then used. A keyword argument is only assigned."""
    following = [words[position + 1] for position, word in enumerate(words[:-1]) if word == name]
    first = words.index(name)
    is_member = first > 0 and words[first - 1] in (".", "->")
    is_assigned = bool(following) and following[0] in _ASSIGNMENTS and not is_member
    return name.isidentifier() and is_assigned and any(word not in _ASSIGNMENTS for word in following)
