"""`gov dupes`: the functions that exist twice."""

from collections import Counter
from collections.abc import Sequence

from governance.code.sources import Sources
from governance.errors import UsageError
from governance.repo import snapshot as snapshots
from governance.reuse.differences import bodies, differences
from governance.reuse.dupes import SIMILAR, Dupes, ranked_pairs
from governance.reuse.profiles import Profile, profiles
from governance.session.state import Session
from governance.trace.analysis import Analysis
from governance.util.progress import Progress


def dupes(session: Session, limit: int, since: str | None, paths: Sequence[str], progress: Progress | None) -> Dupes:
    repository = session.repository
    now = Analysis(session.work_tree(), progress=progress)
    places = [repository.relative(path) for path in paths]
    for place in places:
        if not any(_is_within(path, place) for path in now.state.snapshot.files):
            raise UsageError(
                f"the repository has nothing at `{place}`", "give a file or folder that git does not ignore"
            )
    base = None if since is None else repository.merge_base(since)
    return find_dupes(now, limit, base=base, places=places, progress=progress)


def find_dupes(
    now: Analysis, limit: int, *, base: str | None = None, places: Sequence[str] = (), progress: Progress | None = None
) -> Dupes:
    """The best pairs. Given a commit or paths from the root, one of each pair is newer than it, or lies in them."""
    sources = now.sources
    functions = profiles(sources, sources.own_code(), progress)
    wanted = set(_written_since(base, sources, functions) if base else functions)
    if places:
        wanted = {function for function in wanted if any(_is_within(function.path, place) for place in places)}
    pairs = ranked_pairs(functions, wanted.__contains__)
    shown = pairs[:limit]
    tokens = bodies(sources, [function for pair in shown if pair.kind == SIMILAR for function in (pair.a, pair.b)])
    for position, pair in enumerate(shown):
        if pair.kind == SIMILAR and pair.a in tokens and pair.b in tokens:
            shown[position] = pair._replace(differences=differences(tokens[pair.a], tokens[pair.b]))
    return Dupes(shown, len(pairs), len(functions))


def _written_since(commit: str, now: Sources, functions: Sequence[Profile]) -> list[Profile]:
    """A function that only moved to another file, or had its locals renamed, is not new."""
    base = now.of(snapshots.commit(now.snapshot.repository, commit))
    digests = now.digests(now.own_code())
    before = base.digests(base.own_code())
    old = profiles(base, (path for path, digest in before.items() if digests.get(path) != digest))
    changed = [function for function in functions if before.get(function.path) != digests[function.path]]
    stayed = {(f.path, f.symbol, f.mark) for f in old} & {(f.path, f.symbol, f.mark) for f in changed}
    left = Counter((f.name, f.mark) for f in old if (f.path, f.symbol, f.mark) not in stayed)
    new = []
    for function in changed:
        if (function.path, function.symbol, function.mark) not in stayed:
            left[function.name, function.mark] -= 1
            if left[function.name, function.mark] < 0:
                new.append(function)
    return new


def _is_within(path: str, place: str) -> bool:
    return not place or f"{path}/".startswith(f"{place}/")
