"""Facts for any file, from the cache where it has them and otherwise by parsing, on every core."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from governance.code.facts import Facts, unpack
from governance.code.languages import language_of
from governance.code.surfaces.catalog import Catalog
from governance.code.surfaces.framework import Framework
from governance.repo.cache import Cache, key_of
from governance.repo.snapshot import Snapshot
from governance.util.parallel import in_parallel
from governance.util.progress import Progress

# Below this many files, starting other processes costs more than it saves.
WORTH_A_POOL = 60
FILES_PER_BATCH = 24


class Wanted(NamedTuple):
    path: str
    digest: str
    markers_only: bool = False


class FactStore:
    def __init__(
        self, snapshot: Snapshot, cache: Cache, foreign: Sequence[str], frameworks: Catalog, progress: Progress | None
    ) -> None:
        self._snapshot = snapshot
        self._cache = cache
        self._foreign = foreign
        self._progress = progress
        self._frameworks = frameworks
        self._suffix = (key_of(foreign) if foreign else "") + frameworks.key
        self._packed: dict[str, bytes] = {}
        self._facts: dict[str, Facts] = {}
        #: Whether a file was edited between being listed and being parsed.
        self.unsettled = False
        #: Other work of the run, to be done while many files are parsed.
        self.on_idle: Callable[[], object] | None = None

    def get(self, wanted: Wanted) -> Facts:
        key = self._key(wanted)
        if key not in self._facts:
            self._facts[key] = unpack(self.packed(wanted))
        return self._facts[key]

    def packed(self, wanted: Wanted) -> bytes:
        self.prepare([wanted])
        return self._packed[self._key(wanted)]

    def repack(self) -> None:
        """Keep the facts only in their small form."""
        self._facts.clear()

    def remembered(self, wanted: Wanted) -> Facts | None:
        """The facts of content that need not be in this snapshot, if the cache still has them."""
        key = self._key(wanted)
        packed = self._cache.get_packed("facts", [key]).get(key)
        return unpack(packed) if packed else None

    def prepare(self, files: Sequence[Wanted]) -> None:
        """Load many files at once, which is much quicker than one by one."""
        missing = {self._key(wanted): wanted for wanted in files}
        missing = {k: w for k, w in missing.items() if k not in self._packed}
        if not missing:
            return
        self._packed |= self._cache.get_packed("facts", missing)
        work = [wanted for key, wanted in missing.items() if key not in self._packed]
        done = 0
        for batch, results in self._parse(work):
            sound = {}
            for wanted, (packed, as_listed) in zip(batch, results, strict=True):
                self._packed[self._key(wanted)] = packed
                if as_listed:
                    sound[self._key(wanted)] = packed
                else:
                    self.unsettled = True
            self._cache.put_packed("facts", sound)
            done += len(batch)
            if self._progress and len(work) >= WORTH_A_POOL:
                self._progress(done, len(work))

    def _key(self, wanted: Wanted) -> str:
        language = language_of(wanted.path)
        return f"{wanted.digest} {language and language.name} {wanted.markers_only:d}{self._suffix}"

    def _parse(self, work: list[Wanted]) -> Iterator[tuple[list[Wanted], list[tuple[bytes, bool]]]]:
        batches = [work[start : start + FILES_PER_BATCH] for start in range(0, len(work), FILES_PER_BATCH)]
        families = {language.family for wanted in work if (language := language_of(wanted.path))}
        frameworks = {family: self._frameworks.of_family(family) for family in families}
        jobs = [(self._snapshot.only(w.path for w in batch), batch, self._foreign, frameworks) for batch in batches]
        if len(work) < WORTH_A_POOL:
            return zip(batches, map(_parse_batch, jobs), strict=True)
        import governance.code.extract  # noqa: F401 (imported once here, and not again in each fork)

        return zip(batches, in_parallel(_parse_batch, jobs, self.on_idle), strict=True)


_Job = tuple[Snapshot, list[Wanted], Sequence[str], dict[str, list[Framework]]]


def _parse_batch(job: _Job) -> list[tuple[bytes, bool]]:
    from governance.code.extract import extract

    snapshot, batch, foreign, frameworks = job
    results = []
    for wanted, content in zip(batch, snapshot.read_all([w.path for w in batch]), strict=True):
        language = language_of(wanted.path)
        assert language
        facts = extract(language, content, foreign, wanted.markers_only, frameworks[language.family])
        results.append((facts.pack(), snapshot.is_as_listed(wanted.path, wanted.digest, content)))
    return results
