"""One state of the repository's files: the work tree, the index or a commit."""

import contextlib
import hashlib
import os
import stat
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from governance.repo import git, lfs
from governance.repo.cache import Cache
from governance.repo.repository import Repository

YAML_ENDINGS = (".yaml", ".yml", ".YAML", ".YML")

# A file changed this recently could change again within one tick of a coarse file system clock.
_SETTLED_NS = 3_000_000_000
_MANY_DIGESTS = 200


class Unreadable(bytes):
    """Stands in for content that could not be read. It is empty, and carries the cause."""

    cause: str

    def __new__(cls, cause: str) -> "Unreadable":
        content = super().__new__(cls)
        content.cause = cause
        return content


#: The content of a file that a partial clone, or Git LFS, has not fetched.
UNFETCHED = Unreadable("this clone has not fetched its content")
UNFETCHED_DIGEST = f"unreadable: {UNFETCHED.cause}"


class Snapshot:
    """Files as git stores them. Paths are relative to the root, with forward slashes."""

    def __init__(self, repository: Repository, files: dict[str, str], symlinks: set[str]) -> None:
        self.repository = repository
        #: Every path, with its digest unless only the disk holds the content.
        self.files = files
        self.symlinks = symlinks
        #: For a commit that was listed by its difference from the index, the paths at which they differ.
        self.unlike_index: list[str] | None = None

    @cached_property
    def sorted_paths(self) -> list[str]:
        return sorted(self.files)

    @cached_property
    def state_files(self) -> list[str]:
        """The files in the root's .gov folder, except for symlinks."""
        # The first character rules out most paths, faster than `startswith` does.
        paths = {path for path in self.files if path[0] == "." and path.startswith(".gov/")}
        return sorted(paths - self.symlinks)

    @cached_property
    def yaml_files(self) -> list[str]:
        # The last letter rules out most paths, in half the time that `endswith` takes.
        return sorted(path for path in self.files if path[-1] in "lL" and path.endswith(YAML_ENDINGS))

    @cached_property
    def unfetched(self) -> set[str]:
        """The files whose blobs a partial clone lacks."""
        if UNFETCHED_DIGEST not in self.files.values():
            return set()
        return {path for path, digest in self.files.items() if digest == UNFETCHED_DIGEST}

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        """Return the name that git gives to each file's content."""
        files = self.files
        return {path: files[path] for path in paths}

    def read_all(self, paths: Sequence[str]) -> Iterator[bytes]:
        """Yield each file's content, in order. A symlink is never followed: its content is its target's name."""
        names = [self.files[path] for path in paths]
        fetched = git.blobs(self.repository.root, [name for name in names if name != UNFETCHED_DIGEST])
        with contextlib.closing(fetched):
            for name in names:
                yield UNFETCHED if name == UNFETCHED_DIGEST else self._through_lfs(next(fetched))

    def _through_lfs(self, content: bytes | None) -> bytes:
        """Return the content as a checkout has it."""
        if content is not None and content.startswith(lfs.POINTER_START):
            content = lfs.content_behind(self.repository, content)
        return UNFETCHED if content is None else content

    def read(self, path: str) -> bytes:
        (content,) = self.read_all([path])
        return content

    def is_as_listed(self, path: str, digest: str, content: bytes) -> bool:
        """Return False for a file that was edited after its digest was taken, and must not be cached under it."""
        came_from_git = self.files[path] and not isinstance(content, Unreadable)
        if came_from_git:
            return True
        return digest_of(content) == digest

    def only(self, paths: Iterable[str]) -> "Snapshot":
        """Return a part of this snapshot, small enough to send to another process."""
        files = {path: self.files[path] for path in paths}
        return type(self)(self.repository, files, self.symlinks & files.keys())


class WorkTree(Snapshot):
    """Files as they are on disk. Those that a sparse checkout left out are read from git."""

    cache: Cache | None = None

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        paths = list(paths)
        if len(paths) < _MANY_DIGESTS:
            return self._digests_by_stamp(paths)
        # The records and the code both ask for every YAML file.
        taken = self._taken_in_bulk
        taken |= self._digests_by_stamp([path for path in paths if path not in taken])
        return {path: taken[path] for path in paths}

    @cached_property
    def _taken_in_bulk(self) -> dict[str, str]:
        return {}

    def _digests_by_stamp(self, paths: list[str]) -> dict[str, str]:
        # Unlike size and mtime, the inode's change time cannot be set back by an editor or a build tool.
        stamps = {path: self._stamp(path) for path in paths if not self.files[path]}
        known = self._known_digests(stamps)
        settled = time.time_ns() - _SETTLED_NS
        digests, learned = {}, {}
        for path in paths:
            digest = self.files[path] or known.get(stamps[path])
            if not digest:
                content = self.read(path)
                digest = digest_of(content)
                changed_at = int(stamps[path].partition(" ")[0])
                if not isinstance(content, Unreadable) and 0 < changed_at < settled:
                    learned[stamps[path]] = digest
            digests[path] = digest
        # On Windows that time is the file's creation, so it proves nothing.
        if self.cache and os.name != "nt":
            self.cache.put_all("stat", learned)
        return digests

    def _known_digests(self, stamps: dict[str, str]) -> dict[str, str]:
        """Return the cached digest for each stamp that has one. Many are also kept in one row, which is quicker."""
        if not self.cache:
            return {}
        if len(stamps) < _MANY_DIGESTS:
            return self.cache.get_all("stat", stamps.values())
        slot = f"{self.repository.root}/{next(iter(stamps))}"
        known: dict[str, str] = self.cache.get("stats", slot) or {}
        found = self.cache.get_all("stat", [stamp for stamp in stamps.values() if stamp not in known])
        known |= found
        if len(found) >= _MANY_DIGESTS:
            self.cache.put("stats", slot, {stamp: known[stamp] for stamp in stamps.values() if stamp in known})
        return known

    def _stamp(self, path: str) -> str:
        try:
            status = os.lstat(f"{self.repository.root}/{path}")
        except OSError:
            return "0"
        return f"{status.st_ctime_ns} {status.st_mtime_ns} {status.st_size} {status.st_dev} {status.st_ino}"

    def read_all(self, paths: Sequence[str]) -> Iterator[bytes]:
        left_out = super().read_all([path for path in paths if self.files[path]])
        for path in paths:
            yield next(left_out) if self.files[path] else self._through_lfs(self._from_disk(path))

    def _from_disk(self, path: str) -> bytes:
        full = f"{self.repository.root}/{path}"
        try:
            mode = os.lstat(full).st_mode
            if self._leads_out(path.rpartition("/")[0]):
                return Unreadable("its folder is a symlink that leads outside the repository")
            if stat.S_ISLNK(mode):
                return os.fsencode(os.readlink(full))
            if not stat.S_ISREG(mode):
                return Unreadable("it is not an ordinary file")
            with open(full, "rb") as file:
                return file.read()
        except OSError as error:
            return Unreadable((error.strerror or "it cannot be opened").lower())

    @cached_property
    def _folders_outside(self) -> dict[str, bool]:
        return {"": False}

    def _leads_out(self, folder: str) -> bool:
        """Return whether a symlink takes a folder out of the repository. Git still lists the files of such a one."""
        known = self._folders_outside
        if folder not in known:
            parent = folder.rpartition("/")[0]
            known[folder] = self._leads_out(parent) or self._is_link_out(folder)
        return known[folder]

    def _is_link_out(self, folder: str) -> bool:
        full = f"{self.repository.root}/{folder}"
        return os.path.islink(full) and not self.repository.holds(os.path.realpath(full))


def is_bytecode(path: str) -> bool:
    """Return whether running Python left this file behind. Git may not be told to ignore it."""
    return "__pycache__/" in path


def digest_of(content: bytes) -> str:
    if isinstance(content, Unreadable):
        return f"unreadable: {content.cause}"
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()
