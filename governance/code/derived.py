"""Further values of source files, which only some commands need. Cached by content, and computed on every core."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from governance.code.facts import Facts, unpack
from governance.code.languages import Language, language_of
from governance.code.normalise import source_or_nothing
from governance.code.sources import Sources
from governance.code.store import FILES_PER_BATCH, WORTH_A_POOL, Wanted
from governance.repo.snapshot import Snapshot
from governance.util.parallel import in_parallel
from governance.util.progress import Progress

T = TypeVar("T")
#: A module's own function, which gives plain values that `marshal` can store.
Work = Callable[[Language, bytes, Facts], T]


def derived(sources: Sources, paths: Iterable[str], work: Work[T], progress: Progress | None = None) -> dict[str, T]:
    section, digests = f"{work.__module__}.{work.__name__}", sources.digests(paths)
    keys = {path: f"{digest} {path.rpartition('.')[2]}" for path, digest in digests.items()}
    known = sources.cache.get_all(section, keys.values())
    missing = [Wanted(path, digests[path]) for key, path in {k: p for p, k in keys.items()}.items() if key not in known]
    sources.store.prepare(missing)
    batches = [missing[start : start + FILES_PER_BATCH] for start in range(0, len(missing), FILES_PER_BATCH)]
    jobs = [
        (work, sources.snapshot.only(w.path for w in batch), [(w, sources.store.packed(w)) for w in batch])
        for batch in batches
    ]
    many, done = len(missing) >= WORTH_A_POOL, 0
    for results in in_parallel(_derive, jobs) if many else map(_derive, jobs):
        known.update((keys[path], value) for path, value, _ in results)
        sources.cache.put_all(section, {keys[path]: value for path, value, as_listed in results if as_listed})
        done += len(results)
        if progress and many:
            progress(done, len(missing))
    return {path: known[key] for path, key in keys.items()}


def _derive(job: tuple[Work[Any], Snapshot, list[tuple[Wanted, bytes]]]) -> list[tuple[str, Any, bool]]:
    work, snapshot, files = job
    results = []
    for (wanted, facts), content in zip(files, snapshot.read_all([w.path for w, _ in files]), strict=True):
        language = language_of(wanted.path)
        assert language
        value = work(language, source_or_nothing(content), unpack(facts))
        results.append((wanted.path, value, snapshot.is_as_listed(wanted.path, wanted.digest, content)))
    return results
