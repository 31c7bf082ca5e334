"""Further values of source files, which only some commands need. Cached by content, and computed on every core."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from governance.code.facts import Facts, unpack
from governance.code.languages import Language, language_of
from governance.code.normalise import source_or_nothing
from governance.code.sources import Sources
from governance.code.store import WORTH_A_POOL, Wanted, batches_of
from governance.repo.snapshot import Snapshot
from governance.util.parallel import in_parallel
from governance.util.progress import Progress

T = TypeVar("T")
#: A module's own function, which gives plain values that `marshal` can store.
Work = Callable[[Language, bytes, Facts], T]


def derived(sources: Sources, paths: Iterable[str], work: Work[T], progress: Progress | None = None) -> dict[str, T]:
    """Return the value of `work` for each path."""
    section = f"{work.__module__}.{work.__name__}"
    digests = sources.digests(paths)
    keys = {path: f"{digest} {path.rpartition('.')[2]}" for path, digest in digests.items()}
    known = sources.cache.get_all(section, keys.values())
    # Files with the same content share a key, so one of them stands for all.
    path_of_key = {key: path for path, key in keys.items()}
    missing = [Wanted(path, digests[path]) for key, path in path_of_key.items() if key not in known]
    sources.store.prepare(missing)

    jobs = []
    for batch in batches_of(missing):
        snapshot = sources.snapshot.only(wanted.path for wanted in batch)
        files = [(wanted, sources.store.packed(wanted)) for wanted in batch]
        jobs.append((work, snapshot, files))
    many = len(missing) >= WORTH_A_POOL
    batch_results = in_parallel(_derive, jobs) if many else map(_derive, jobs)
    done = 0
    for results in batch_results:
        known.update((keys[path], value) for path, value, _ in results)
        sources.cache.put_all(section, {keys[path]: value for path, value, as_listed in results if as_listed})
        done += len(results)
        if progress and many:
            progress(done, len(missing))
    return {path: known[key] for path, key in keys.items()}


def _derive(job: tuple[Work[Any], Snapshot, list[tuple[Wanted, bytes]]]) -> list[tuple[str, Any, bool]]:
    work, snapshot, files = job
    results = []
    contents = snapshot.read_all([wanted.path for wanted, _ in files])
    for (wanted, facts), content in zip(files, contents, strict=True):
        language = language_of(wanted.path)
        assert language
        value = work(language, source_or_nothing(content), unpack(facts))
        results.append((wanted.path, value, snapshot.is_as_listed(wanted.path, wanted.digest, content)))
    return results
