"""Facts for any file, from the cache where it has them and otherwise by parsing, on every core."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from governance.code.facts import Facts, unpack
from governance.code.languages import language_of
from governance.code.surfaces.catalog import Catalog
from governance.code.surfaces.framework import Framework
from governance.repo.cache import Cache, key_of
from governance.repo.snapshot import Snapshot
from governance.util.forked import Forked
from governance.util.parallel import in_parallel
from governance.util.progress import Progress

# Below this many files, starting other processes costs more than it saves.
WORTH_A_POOL = 60
FILES_PER_BATCH = 24


class Wanted(NamedTuple):
    path: str
    digest: str
    markers_only: bool = False


class _Job(NamedTuple):
    """A batch of files, with all that another process needs to parse them."""

    snapshot: Snapshot
    files: list[Wanted]
    foreign: Sequence[str]
    #: By language family.
    frameworks: dict[str, list[Framework]]


class _Parsed(NamedTuple):
    wanted: Wanted
    packed: bytes
    #: False if the file was edited after it was listed, so that its facts do not belong to its digest.
    as_listed: bool


def batches_of(files: list[Wanted]) -> list[list[Wanted]]:
    return [files[start : start + FILES_PER_BATCH] for start in range(0, len(files), FILES_PER_BATCH)]


class FactStore:
    def __init__(
        self, snapshot: Snapshot, cache: Cache, foreign: Sequence[str], frameworks: Catalog, progress: Progress | None
    ) -> None:
        self._snapshot = snapshot
        self._cache = cache
        self._foreign = foreign
        self._progress = progress
        self._frameworks = frameworks
        self._suffix = frameworks.key
        if foreign:
            self._suffix = key_of(foreign) + frameworks.key
        self._packed: dict[str, bytes] = {}
        self._facts: dict[str, Facts] = {}
        #: Whether a file was edited between being listed and being parsed.
        self.unsettled = False
        #: Other work of the run, to be done while many files are parsed.
        self.on_idle: Callable[[], object] | None = None
        self._ahead: Forked | None = None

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
        """Return the facts of content that need not be in this snapshot, if the cache still has them."""
        key = self._key(wanted)
        packed = self._cache.get_packed("facts", [key]).get(key)
        return unpack(packed) if packed else None

    def prepare(self, files: Sequence[Wanted]) -> None:
        """Load many files at once, which is much quicker than one by one."""
        unparsed = self._load(files)
        if unparsed and self._ahead:
            self._collect(self._ahead)
            unparsed = self._load(unparsed)
        if not unparsed:
            return
        done = 0
        for batch in self._parse(unparsed):
            self._save(batch)
            done += len(batch)
            if self._progress and len(unparsed) >= WORTH_A_POOL:
                self._progress(done, len(unparsed))

    @contextlib.contextmanager
    def parsing_ahead(self, files: Sequence[Wanted]) -> Iterator[None]:
        """Parse a few files on another core, until they are asked for."""
        unparsed = self._load(files)
        if not unparsed:
            yield
            return

        def parse() -> list[tuple[tuple[str, str, bool], bytes, bool]]:
            results = chain.from_iterable(self._parse(unparsed))
            return [((*parsed.wanted,), parsed.packed, parsed.as_listed) for parsed in results]

        self._ahead = ahead = Forked(parse)
        try:
            yield
        finally:
            ahead.stop()

    def _collect(self, ahead: Forked) -> None:
        self._ahead = None
        if self.on_idle:
            self.on_idle()
        rows = ahead.result() or ()
        self._save([_Parsed(Wanted(*wanted), packed, as_listed) for wanted, packed, as_listed in rows])

    def _load(self, files: Sequence[Wanted]) -> list[Wanted]:
        """Load what the cache has, and return the files that it lacks."""
        by_key = {self._key(wanted): wanted for wanted in files}
        missing = {key: wanted for key, wanted in by_key.items() if key not in self._packed}
        if missing:
            self._packed |= self._cache.get_packed("facts", missing)
        return [wanted for key, wanted in missing.items() if key not in self._packed]

    def _save(self, batch: list[_Parsed]) -> None:
        cacheable = {}
        for parsed in batch:
            key = self._key(parsed.wanted)
            self._packed[key] = parsed.packed
            if parsed.as_listed:
                cacheable[key] = parsed.packed
            else:
                self.unsettled = True
        self._cache.put_packed("facts", cacheable)

    def _key(self, wanted: Wanted) -> str:
        language = language_of(wanted.path)
        language_name = language.name if language else None
        return f"{wanted.digest} {language_name} {wanted.markers_only:d}{self._suffix}"

    def _parse(self, files: list[Wanted]) -> Iterable[list[_Parsed]]:
        languages = [language_of(wanted.path) for wanted in files]
        families = {language.family for language in languages if language}
        frameworks = {family: self._frameworks.of_family(family) for family in families}
        jobs = []
        for batch in batches_of(files):
            snapshot = self._snapshot.only(wanted.path for wanted in batch)
            jobs.append(_Job(snapshot=snapshot, files=batch, foreign=self._foreign, frameworks=frameworks))
        if len(files) < WORTH_A_POOL:
            return map(_parse_batch, jobs)
        import governance.code.extract  # noqa: F401 (imported once here, and not again in each fork)

        return in_parallel(_parse_batch, jobs, self.on_idle)


def _parse_batch(job: _Job) -> list[_Parsed]:
    from governance.code.extract import extract

    contents = job.snapshot.read_all([wanted.path for wanted in job.files])
    results = []
    for wanted, content in zip(job.files, contents, strict=True):
        language = language_of(wanted.path)
        assert language
        frameworks = job.frameworks[language.family]
        facts = extract(language, content, job.foreign, markers_only=wanted.markers_only, frameworks=frameworks)
        as_listed = job.snapshot.is_as_listed(wanted.path, wanted.digest, content)
        results.append(_Parsed(wanted=wanted, packed=facts.pack(), as_listed=as_listed))
    return results
