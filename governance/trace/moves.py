"""Finds where baselined definitions went when they were moved or renamed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping
from posixpath import basename

from governance.code.facts import MODULE
from governance.code.languages import language_of
from governance.code.nodes import node, place_of
from governance.code.sources import Sources
from governance.repo import git
from governance.repo.listings import part_of_commit
from governance.trace.shapes import pair_by_shape, shapes

# Each look into history starts a few processes.
_MAX_LOOKUPS = 8
_MAX_MENTIONS = 4
# Paths go to git as arguments, and each file may have to be parsed.
_MAX_FOLLOWED = 200


def find_moves(
    gone: Mapping[str, str], candidates: Collection[str], shapes_of: Callable[[list[str]], dict[str, str]]
) -> dict[str, str]:
    """Map each candidate that moved to the node that it was. `gone` holds the old nodes, with their sketches."""
    moves: dict[str, str] = {}
    unmatched = dict(gone)
    # Unless the name alone is decisive, the body is compared first: many files have a `main` or a `GET`.
    strategies: tuple[Callable[[list[str]], dict[str, str]], ...] = (
        lambda names: _pair_by(_name_and_file, unmatched, names, only_if_unique=True),
        lambda names: _pair_by(_name, unmatched, names, only_if_unique=True),
        lambda names: pair_by_shape(unmatched, shapes_of(names)),
        lambda names: _pair_by(_name_and_file, unmatched, names, only_if_unique=False),
        lambda names: _pair_by(_name, unmatched, names, only_if_unique=False),
    )
    for strategy in strategies:
        waiting = sorted(name for name in candidates if name not in moves)
        if not unmatched or not waiting:
            break
        for new_name, old_name in strategy(waiting).items():
            moves[new_name] = old_name
            del unmatched[old_name]
    return moves


def _name(name: str) -> Hashable:
    """Return a definition's own name. A module has its file's name, in a tuple so that it equals no definition's."""
    path, symbol = place_of(name)
    return _last_part(symbol) or (basename(path),)


def _name_and_file(name: str) -> Hashable:
    path, symbol = place_of(name)
    return basename(path), symbol


def _last_part(symbol: str) -> str:
    _, _, name = symbol.rpartition(".")
    return name


def _path_of(name: str) -> str:
    path, _ = place_of(name)
    return path


def _pair_by(
    key: Callable[[str], Hashable], old: Collection[str], new: Collection[str], *, only_if_unique: bool
) -> dict[str, str]:
    """Map new nodes to old ones that have the same key, one to one and in order."""
    old_groups = defaultdict(list)
    for name in sorted(old):
        old_groups[key(name)].append(name)
    new_groups = defaultdict(list)
    for name in new:
        new_groups[key(name)].append(name)
    pairs: dict[str, str] = {}
    for group, old_names in old_groups.items():
        new_names = new_groups[group]
        is_unique = len(old_names) == len(new_names) == 1
        if is_unique or not only_if_unique:
            pairs.update(zip(new_names, old_names, strict=False))
    return pairs


def find_moves_in_history(
    sources: Sources, tip: str, gone: Collection[str], candidates: Collection[str]
) -> dict[str, str]:
    """Pair what was renamed, moved and rewritten in separate commits, by following it from one to the next."""
    history = _History(sources)
    candidate_paths = set(map(_path_of, candidates))

    def likeliest_first(name: str) -> tuple[bool, bool, str]:
        path = _path_of(name)
        return path not in candidate_paths, path in sources.snapshot.files, name

    followed = sorted(gone, key=likeliest_first)[:_MAX_FOLLOWED]
    #: Each node's latest known name, with the one that its entry has.
    trails = {name: name for name in followed}
    moves: dict[str, str] = {}
    for lookups_done in range(_MAX_LOOKUPS + 1):
        for name in list(trails):
            if name in candidates and name not in moves:
                moves[name] = trails.pop(name)

        # A trail that reaches the tip ends there, or in a change that is not committed yet.
        waiting = [name for name in candidates if name not in moves]
        if waiting:
            at_tip = history.shapes(tip, trails)
            still_there = shapes(sources, at_tip)
            uncommitted = {name: at_tip[name] for name in at_tip.keys() - still_there.keys()}
            for new_name, old_name in find_moves(uncommitted, waiting, lambda names: shapes(sources, names)).items():
                moves[new_name] = trails[old_name]
            trails = {name: entry for name, entry in trails.items() if name not in at_tip}
        if not trails or lookups_done == _MAX_LOOKUPS or len(moves) == len(candidates):
            break

        # A trail that is under way is finished before another is begun.
        under_way = [name for name, entry in trails.items() if name != entry]
        next_name = min(under_way or trails, key=likeliest_first)
        removed, successors = history.removal(tip, next_name, trails)
        advanced = {new_name: trails[old_name] for new_name, old_name in successors.items()}
        trails = {name: entry for name, entry in trails.items() if name not in removed}
        trails |= advanced
    return moves


class _History:
    def __init__(self, sources: Sources) -> None:
        self._now = sources
        self._repository = sources.snapshot.repository

    def _sources(self, commit: str, paths: Collection[str]) -> Sources:
        return self._now.of(part_of_commit(self._repository, commit, paths))

    def shapes(self, commit: str, names: Collection[str]) -> dict[str, str]:
        return shapes(self._sources(commit, set(map(_path_of, names))), names)

    def removal(self, tip: str, name: str, names: Collection[str]) -> tuple[set[str], dict[str, str]]:
        """Return which of `names` went in the commit that removed `name`, and what they became there."""
        for commit, *parents in self._commits_mentioning(tip, name):
            if not parents:
                continue
            before = self.shapes(parents[0], names)
            if name in before:
                after = self.shapes(commit, before)
                removed = {old: before[old] for old in before.keys() - after.keys()}
                return {name, *removed}, self._successors(removed, parents[0], commit)
        return {name}, {}

    def _commits_mentioning(self, tip: str, name: str) -> list[list[str]]:
        """Return the latest commits that may have removed a node, each followed by its parents."""
        path, symbol = place_of(name)
        if symbol == MODULE:
            selector = "--diff-filter=D"
        else:
            word = re.sub(r"\W", ".", _last_part(symbol))
            selector = f"-G(^|[^[:alnum:]_]){word}([^[:alnum:]_]|$)"
        flags = (f"-{_MAX_MENTIONS}", "--format=%H %P", "--no-textconv", "--no-renames", "--no-show-signature")
        log = git.ask(self._repository.root, "log", *flags, selector, "--no-follow", tip, "--", f":(literal){path}")
        if not log:
            return []
        return [line.split() for line in log.splitlines()]

    def _successors(self, removed: Mapping[str, str], parent: str, commit: str) -> dict[str, str]:
        """Map the nodes that a commit added to the removed ones that they replace."""
        flags = ("-r", "-z", "--name-only", "--no-renames", "--diff-filter=d")
        paths = git.entries(self._repository.root, "diff-tree", *flags, parent, commit)
        changed = [path for path in paths if language_of(path)]
        # In a sweeping commit, the files that share a name with the old ones are the likeliest.
        old_file_names = {basename(_path_of(name)) for name in removed}
        changed.sort(key=lambda path: basename(path) not in old_file_names)
        followed = changed[:_MAX_FOLLOWED]
        before = self._sources(parent, followed)
        after = self._sources(commit, followed)
        return find_moves(removed, _nodes(after) - _nodes(before), lambda names: shapes(after, names))


def _nodes(sources: Sources) -> set[str]:
    nodes = set()
    for path in sources.snapshot.files.keys() - sources.snapshot.symlinks:
        nodes.add(node(path, MODULE))
        nodes.update(node(path, definition.unit) for definition in sources.facts(path).definitions)
    return nodes
