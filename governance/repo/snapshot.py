"""One state of the repository's files: the work tree, the index or a commit."""

import contextlib
import hashlib
import os
import stat
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from governance.errors import UsageError
from governance.repo import git, lfs, partial
from governance.repo.cache import Cache
from governance.repo.repository import Repository

YAML_ENDINGS = (".yaml", ".yml", ".YAML", ".YML")

_SUBMODULE, _SYMLINK, _ABSENT = "160000", "120000", "000000"

# Git's listings have fixed columns. Their loops run once for each file of the repository, so they slice and
# do not split.
#: In "TAG MODE BLOB STAGE", from `ls-files -t --stage`, and in "? PATH" for an untracked file.
_TAGGED_MODE = slice(len("H "), len("H 100644"))
_TAGGED_BLOB = slice(len("H 100644 "), -len(" 0"))
_UNTRACKED_PATH = slice(len("? "), None)
#: In "MODE blob BLOB", from `ls-tree`.
_TREE_MODE = slice(len("100644"))
_TREE_BLOB = slice(len("100644 blob "), None)

_NEVER_WALKED = {".git", ".hg", ".svn", "node_modules", "__pycache__", ".venv", "venv", ".tox"}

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
_UNFETCHED_DIGEST = f"unreadable: {UNFETCHED.cause}"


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
        if _UNFETCHED_DIGEST not in self.files.values():
            return set()
        return {path for path, digest in self.files.items() if digest == _UNFETCHED_DIGEST}

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        """Return the name that git gives to each file's content."""
        files = self.files
        return {path: files[path] for path in paths}

    def read_all(self, paths: Sequence[str]) -> Iterator[bytes]:
        """Yield each file's content, in order. A symlink is never followed: its content is its target's name."""
        names = [self.files[path] for path in paths]
        fetched = git.blobs(self.repository.root, [name for name in names if name != _UNFETCHED_DIGEST])
        with contextlib.closing(fetched):
            for name in names:
                yield UNFETCHED if name == _UNFETCHED_DIGEST else self._through_lfs(next(fetched))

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


def work_tree(repository: Repository, cache: Cache | None = None, pathspecs: Sequence[str] = ()) -> WorkTree:
    """List tracked files, and untracked ones that git does not ignore. `pathspecs` may narrow the listing."""
    if repository.git_folder:
        files, symlinks = _list_work_tree(repository, pathspecs)
        _mark_unfetched(repository, files, files)
    else:
        files, symlinks = _walk(repository)
    snapshot = WorkTree(repository, files, symlinks)
    snapshot.cache = cache
    return snapshot


def _mark_unfetched(repository: Repository, files: dict[str, str], paths: Iterable[str]) -> None:
    """Give a digest of its own to each of these files whose blob is missing, so that caches know what was read."""
    missing = partial.unfetched(repository, filter(None, map(files.get, paths)))
    if missing:
        files.update({path: _UNFETCHED_DIGEST for path, blob in files.items() if blob in missing})


def _list_work_tree(repository: Repository, pathspecs: Sequence[str]) -> tuple[dict[str, str], set[str]]:
    files: dict[str, str] = {}
    symlinks = set()
    flags = ("-z", "-t", "--stage", "--others", "--modified", "--exclude-standard")
    for entry in git.entries(repository.root, "ls-files", *flags, "--", *pathspecs):
        tag = entry[0]
        if tag == "?":
            path = entry[_UNTRACKED_PATH]
        else:
            header, path = entry.split("\t", 1)
        if tag in "?C":  # Untracked or changed, so only the disk knows what it is.
            try:
                mode = os.lstat(repository.absolute(path)).st_mode
            except OSError:
                mode = stat.S_IFDIR
            symlinks.discard(path)
            if stat.S_ISDIR(mode):
                files.pop(path, None)
                continue
            files[path] = ""
            if stat.S_ISLNK(mode):
                symlinks.add(path)
        elif header[_TAGGED_MODE] != _SUBMODULE:
            left_out = tag == "S" and not os.path.lexists(repository.absolute(path))
            files[path] = header[_TAGGED_BLOB] if left_out else ""
            if header[_TAGGED_MODE] == _SYMLINK:
                symlinks.add(path)
    return files, symlinks


def _walk(repository: Repository) -> tuple[dict[str, str], set[str]]:
    files, symlinks = {}, set()
    for folder, subfolders, names in os.walk(repository.root):
        subfolders[:] = [name for name in subfolders if name not in _NEVER_WALKED]
        prefix = folder.removeprefix(repository.root).replace(os.sep, "/").strip("/")
        for name in names:
            path = f"{prefix}/{name}" if prefix else name
            files[path] = ""
            if os.path.islink(os.path.join(folder, name)):
                symlinks.add(path)
    return files, symlinks


def index(repository: Repository) -> Snapshot:
    """Return every file that the index lists, even one that is only intended to be added."""
    if not repository.git_folder:
        raise UsageError("`--staged` needs a git repository", "run `git init`, or leave the flag out")
    listing = git.run(repository.root, "ls-files", "-z", "--stage")
    entries = listing.split("\0")[:-1]
    # Each entry is "MODE BLOB STAGE<tab>PATH". The length of a blob's name depends on the repository's hash.
    tab = listing.find("\t")
    blob_columns = slice(len("100644 "), tab - len(" 0"))
    stage_column = tab - 1
    path_columns = slice(tab + 1, None)
    files = {entry[path_columns]: entry[blob_columns] for entry in entries}
    # Nearly all are plain files, whose mode has 0 as its second digit, at stage 0. One quick pass finds the rest.
    unusual = [entry for entry in entries if entry[1] != "0" or entry[stage_column] != "0"]
    symlinks = set()
    for entry in unusual:
        path = entry[path_columns]
        if entry[stage_column] != "0":
            raise UsageError(f"{path} has an unresolved merge conflict", "resolve it, and `git add` the file")
        if entry.startswith(_SYMLINK):
            symlinks.add(path)
        else:
            del files[path]
    _mark_unfetched(repository, files, files)
    return Snapshot(repository, files, symlinks)


def index_and_head(repository: Repository, head: str | None) -> tuple[Snapshot, Snapshot | None]:
    """Return what the next commit will hold, and what the last one does."""
    staged = index(repository)
    last = commit(repository, head, staged) if head else None
    # `git add --intent-to-add` lists an empty file that the commit will not hold.
    empty = digest_of(b"")
    added = (last.unlike_index or ()) if last else staged.files
    suspects = [path for path in added if staged.files.get(path) == empty]
    if suspects:
        tree = head or git.run(repository.root, "hash-object", "-t", "tree", "--stdin").strip()
        for path in set(suspects).difference(staged_paths(repository, tree, "--diff-filter=d")):
            del staged.files[path]
            staged.symlinks.discard(path)
    return staged, last


def staged_paths(repository: Repository, tree: str, *flags: str) -> list[str]:
    """Return the paths at which the index differs from a tree, if only in a file's mode or a submodule's commit."""
    always = ("-z", "--cached", "--name-only", "--no-renames", "--ita-invisible-in-index", "--ignore-submodules=none")
    return git.entries(repository.root, "diff-index", *always, *flags, tree, "--")


def paths_changed_since(snapshot: Snapshot, name: str | None) -> set[str]:
    """Return what the work tree or the index has added, changed or removed since a commit, or ever."""
    repository = snapshot.repository
    if name is None:
        return set(snapshot.files)
    if not isinstance(snapshot, WorkTree):
        return set(staged_paths(repository, name))
    # `git diff` would say the same, but needs the old content, which a partial clone may lack.
    unstaged = set(git.entries(repository.root, "ls-files", "-z", "--modified", "--others", "--exclude-standard"))
    staged = {path: None if mode == _ABSENT else old for mode, old, path in _entries_unlike_index(repository, name)}
    changed_twice = unstaged.intersection(staged)
    digests = snapshot.digests(changed_twice & snapshot.files.keys())
    restored = {path for path in changed_twice if digests.get(path) == staged[path]}
    return unstaged.union(staged) - restored


def commit(repository: Repository, name: str, staged: Snapshot | None = None) -> Snapshot:
    """Return a commit's files. Given the index, only the difference is read."""
    if staged is None:
        return _patched(Snapshot(repository, {}, set()), _tree(repository, name))
    copy = Snapshot(repository, dict(staged.files), set(staged.symlinks))
    rows = list(_entries_unlike_index(repository, name))
    copy.unlike_index = [path for _mode, _digest, path in rows]
    return _patched(copy, rows)


def part_of_commit(repository: Repository, name: str, paths: Iterable[str]) -> Snapshot:
    empty = Snapshot(repository, {}, set())
    pathspecs = [f":(literal){path}" for path in paths]
    if not pathspecs:
        return empty
    return _patched(empty, _tree(repository, name, *pathspecs))


def _tree(repository: Repository, name: str, *pathspecs: str) -> Iterator[tuple[str, str, str]]:
    """Yield the mode, digest and path of each file of a commit."""
    for entry in git.entries(repository.root, "ls-tree", "-rz", name, "--", *pathspecs):
        header, path = entry.split("\t", 1)
        yield header[_TREE_MODE], header[_TREE_BLOB], path


def _entries_unlike_index(repository: Repository, name: str) -> Iterator[tuple[str, str, str]]:
    """Yield a commit's mode and digest, and the path, wherever the index differs from it."""
    flags = ("-z", "--cached", "--raw", "--no-renames", "--no-abbrev")
    listing = git.entries(repository.root, "diff-index", *flags, name, "--")
    headers, paths = listing[::2], listing[1::2]
    for header, path in zip(headers, paths, strict=True):
        old_mode, _new_mode, old_digest, _new_digest, _status = header.removeprefix(":").split()
        yield old_mode, old_digest, path


def _patched(snapshot: Snapshot, rows: Iterable[tuple[str, str, str]]) -> Snapshot:
    paths = []
    for mode, digest, path in rows:
        paths.append(path)
        if mode in (_SUBMODULE, _ABSENT):
            snapshot.files.pop(path, None)
        else:
            snapshot.files[path] = digest
        if mode == _SYMLINK:
            snapshot.symlinks.add(path)
        else:
            snapshot.symlinks.discard(path)
    _mark_unfetched(snapshot.repository, snapshot.files, paths)
    return snapshot
