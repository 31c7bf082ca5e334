"""`gov dupes`: the functions that exist twice."""

from collections import Counter
from collections.abc import Sequence

from governance.code.sources import Sources
from governance.errors import UsageError
from governance.repo import listings
from governance.reuse.differences import bodies, differences
from governance.reuse.dupes import SIMILAR, Dupes, ranked_pairs
from governance.reuse.profiles import Profile, profiles
from governance.session.state import Session
from governance.trace.analysis import Analysis
from governance.util.progress import Progress


def dupes(session: Session, limit: int, since: str | None, paths: Sequence[str], progress: Progress | None) -> Dupes:
    repository = session.repository
    analysis = Analysis(session.work_tree(), progress=progress)
    places = [repository.relative(path) for path in paths]
    for place in places:
        if not any(_is_within(path, place) for path in analysis.state.snapshot.files):
            raise UsageError(
                f"the repository has nothing at `{place}`", "give a file or folder that git does not ignore"
            )
    base = None if since is None else repository.merge_base(since)
    return find_dupes(analysis, limit, base=base, places=places, progress=progress)


def find_dupes(
    analysis: Analysis,
    limit: int,
    *,
    base: str | None = None,
    places: Sequence[str] = (),
    progress: Progress | None = None,
) -> Dupes:
    """Return the best pairs.

    With `base`, one of each pair is newer than that commit. With `places`, paths from the root, one lies in them.
    """
    sources = analysis.sources
    functions = profiles(sources, sources.own_code(), progress)
    wanted = set(functions)
    if base:
        wanted = set(_written_since(base, sources, functions))
    if places:
        wanted = {function for function in wanted if any(_is_within(function.path, place) for place in places)}
    pairs = ranked_pairs(functions, wanted.__contains__)
    shown = pairs[:limit]
    similar = [pair for pair in shown if pair.kind == SIMILAR]
    tokens = bodies(sources, [function for pair in similar for function in (pair.a, pair.b)])
    for position, pair in enumerate(shown):
        if pair.kind == SIMILAR and pair.a in tokens and pair.b in tokens:
            shown[position] = pair._replace(differences=differences(tokens[pair.a], tokens[pair.b]))
    return Dupes(shown, len(pairs), len(functions))


def _written_since(commit: str, sources: Sources, functions: Sequence[Profile]) -> list[Profile]:
    """Return the functions that are new since a commit. One that only moved, or had its locals renamed, is not."""
    base = sources.of(listings.commit(sources.snapshot.repository, commit))
    digests = sources.digests(sources.own_code())
    old_digests = base.digests(base.own_code())
    old = profiles(base, (path for path, digest in old_digests.items() if digests.get(path) != digest))
    changed = [function for function in functions if old_digests.get(function.path) != digests[function.path]]
    unchanged = set(map(_identity, old)) & set(map(_identity, changed))
    removed = Counter((function.name, function.fingerprint) for function in old if _identity(function) not in unchanged)
    new = []
    for function in changed:
        if _identity(function) in unchanged:
            continue
        key = (function.name, function.fingerprint)
        if removed[key]:
            removed[key] -= 1  # It moved here from another place.
        else:
            new.append(function)
    return new


def _identity(function: Profile) -> tuple[str, str, str]:
    return function.path, function.symbol, function.fingerprint


def _is_within(path: str, place: str) -> bool:
    return not place or f"{path}/".startswith(f"{place}/")
