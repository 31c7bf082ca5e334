"""Finds where baselined definitions went when they were moved or renamed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping

from governance.code.facts import MODULE
from governance.code.languages import language_of
from governance.code.nodes import node, place_of
from governance.code.sources import Sources
from governance.repo import git
from governance.repo.snapshot import part_of_commit
from governance.trace.shapes import pair_by_shape, shapes

# Each look into history starts a few processes.
_MAX_LOOKUPS = 8
_MAX_MENTIONS = 4
# Paths go to git as arguments, and each file may have to be parsed.
_MAX_FOLLOWED = 200


def find_moves(
    gone: Mapping[str, str], candidates: Collection[str], shapes_of: Callable[[list[str]], dict[str, str]]
) -> dict[str, str]:
    """Pair candidates with the nodes that are gone, which come with their sketches."""
    moves: dict[str, str] = {}
    left = dict(gone)

    def settle(pairs: Mapping[str, str]) -> None:
        moves.update(pairs)
        for name in pairs.values():
            del left[name]

    # Unless the name alone is decisive, the body is asked first: many files have a `main` or a `GET`.
    for key, only_if_unique in (
        (_name_and_file, True),
        (_name, True),
        (None, False),
        (_name_and_file, False),
        (_name, False),
    ):
        waiting = sorted(name for name in candidates if name not in moves)
        if not left or not waiting:
            break
        settle(_pair_by(key, left, waiting, only_if_unique) if key else pair_by_shape(left, shapes_of(waiting)))
    return moves


def _name(name: str) -> Hashable:
    path, symbol = place_of(name)
    return symbol.rpartition(".")[2] or (path.rpartition("/")[2],)


def _name_and_file(name: str) -> Hashable:
    path, symbol = place_of(name)
    return path.rpartition("/")[2], symbol


def _pair_by(
    key: Callable[[str], Hashable], old: Collection[str], new: Collection[str], only_if_unique: bool
) -> dict[str, str]:
    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, names in enumerate((sorted(old), new)):
        for name in names:
            groups[key(name)][side].append(name)
    return {
        now: was
        for before, after in groups.values()
        if not only_if_unique or len(before) == len(after) == 1
        for was, now in zip(before, after, strict=False)
    }


def find_moves_in_history(
    sources: Sources, tip: str, gone: Collection[str], candidates: Collection[str]
) -> dict[str, str]:
    """Pair what was renamed, moved and rewritten in separate commits, by following it from one to the next."""
    history = _History(sources)
    paths = {place_of(name)[0] for name in candidates}

    def unlikely(name: str) -> tuple[bool, bool, str]:
        path = place_of(name)[0]
        return path not in paths, path in sources.snapshot.files, name

    #: Each node's latest known name, with the one that its entry has.
    trails = {name: name for name in sorted(gone, key=unlikely)[:_MAX_FOLLOWED]}
    moves: dict[str, str] = {}
    for lookups_left in range(_MAX_LOOKUPS, -1, -1):
        moves |= {name: trails.pop(name) for name in list(trails) if name in candidates and name not in moves}
        waiting = [name for name in candidates if name not in moves]
        at_tip = history.shapes(tip, trails) if waiting else {}
        uncommitted = {name: at_tip[name] for name in at_tip.keys() - shapes(sources, at_tip).keys()}
        for now, was in find_moves(uncommitted, waiting, lambda names: shapes(sources, names)).items():
            moves[now] = trails[was]
        trails = {name: entry for name, entry in trails.items() if name not in at_tip}
        if not trails or not lookups_left or len(moves) == len(candidates):
            break
        # A trail that is under way is finished before another is begun.
        first = min(trails, key=lambda name: (trails[name] == name, unlikely(name)))
        removed, steps = history.removal(tip, first, trails)
        followed = {now: trails[was] for now, was in steps.items()}
        trails = {name: entry for name, entry in trails.items() if name not in removed} | followed
    return moves


class _History:
    def __init__(self, sources: Sources) -> None:
        self._now = sources
        self._repository = sources.snapshot.repository

    def _sources(self, commit: str, paths: Collection[str]) -> Sources:
        return self._now.of(part_of_commit(self._repository, commit, paths))

    def shapes(self, commit: str, names: Collection[str]) -> dict[str, str]:
        return shapes(self._sources(commit, {place_of(name)[0] for name in names}), names)

    def removal(self, tip: str, name: str, names: Collection[str]) -> tuple[set[str], dict[str, str]]:
        """Which of `names` went in the commit that removed `name`, and what they became there."""
        path, symbol = place_of(name)
        word = re.sub(r"\W", ".", symbol.rpartition(".")[2])
        wanted = "--diff-filter=D" if symbol == MODULE else f"-G(^|[^[:alnum:]_]){word}([^[:alnum:]_]|$)"
        flags = (f"-{_MAX_MENTIONS}", "--format=%H %P", "--no-textconv", "--no-renames", "--no-show-signature", wanted)
        log = git.ask(self._repository.root, "log", *flags, "--no-follow", tip, "--", f":(literal){path}") or ""
        for commit, *parents in map(str.split, log.splitlines()):
            if parents and name in (before := self.shapes(parents[0], names)):
                removed = {old: before[old] for old in before.keys() - self.shapes(commit, before).keys()}
                return {name, *removed}, self._successors(removed, parents[0], commit)
        return {name}, {}

    def _successors(self, removed: Mapping[str, str], parent: str, commit: str) -> dict[str, str]:
        flags = ("-r", "-z", "--name-only", "--no-renames", "--diff-filter=d")
        changed = list(filter(language_of, git.entries(self._repository.root, "diff-tree", *flags, parent, commit)))
        # In a sweeping commit, the files that share a name with the old ones are the likeliest.
        homes = {place_of(name)[0].rpartition("/")[2] for name in removed}
        changed = sorted(changed, key=lambda path: path.rpartition("/")[2] not in homes)[:_MAX_FOLLOWED]
        before, after = self._sources(parent, changed), self._sources(commit, changed)
        return find_moves(removed, _nodes(after) - _nodes(before), lambda names: shapes(after, names))


def _nodes(sources: Sources) -> set[str]:
    paths = sources.snapshot.files.keys() - sources.snapshot.symlinks
    return {node(path, unit) for path in paths for unit in (MODULE, *(d.unit for d in sources.facts(path).definitions))}
