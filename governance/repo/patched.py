"""A snapshot with some files replaced: an edit that is yet to be made, or a work tree as it once was."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from governance.repo.snapshot import Snapshot, digest_of


class Patched(Snapshot):
    """Another snapshot with some contents replaced. A content of None removes the file."""

    def __init__(self, under: Snapshot, contents: Mapping[str, bytes | None]) -> None:
        self._under = under
        self._contents = {path: content for path, content in contents.items() if content is not None}
        files = {path: digest for path, digest in under.files.items() if path not in contents}
        files |= {path: digest_of(content) for path, content in self._contents.items()}
        super().__init__(under.repository, files, under.symlinks - contents.keys())

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        paths = list(paths)
        others = self._under.digests(path for path in paths if path not in self._contents)
        return {path: others.get(path) or self.files[path] for path in paths}

    def read_all(self, paths: Sequence[str]) -> Iterator[bytes]:
        unpatched = [path for path in paths if path not in self._contents]
        others = iter(list(self._under.read_all(unpatched)))
        return (self._contents[path] if path in self._contents else next(others) for path in paths)

    def only(self, paths: Iterable[str]) -> Snapshot:
        wanted = set(paths)
        own = {path: content for path, content in self._contents.items() if path in wanted}
        return Patched(self._under.only(wanted - own.keys()), own)
