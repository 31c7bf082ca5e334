"""Lists the files of the work tree, the index or a commit, and which of them differ."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence

from governance.errors import UsageError
from governance.repo import git, partial
from governance.repo.cache import Cache
from governance.repo.repository import Repository
from governance.repo.snapshot import UNFETCHED_DIGEST, Snapshot, WorkTree, digest_of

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


class CommitUnfetched(UsageError):
    """A treeless clone has not fetched the list of a commit's files."""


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
        files.update({path: UNFETCHED_DIGEST for path, blob in files.items() if blob in missing})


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
    for entry in _entries_of_commit(repository, name, "ls-tree", "-rz", name, "--", *pathspecs):
        header, path = entry.split("\t", 1)
        yield header[_TREE_MODE], header[_TREE_BLOB], path


def _entries_unlike_index(repository: Repository, name: str) -> Iterator[tuple[str, str, str]]:
    """Yield a commit's mode and digest, and the path, wherever the index differs from it."""
    flags = ("-z", "--cached", "--raw", "--no-renames", "--no-abbrev")
    listing = _entries_of_commit(repository, name, "diff-index", *flags, name, "--")
    headers, paths = listing[::2], listing[1::2]
    for header, path in zip(headers, paths, strict=True):
        old_mode, _new_mode, old_digest, _new_digest, _status = header.removeprefix(":").split()
        yield old_mode, old_digest, path


def _entries_of_commit(repository: Repository, name: str, *arguments: str) -> list[str]:
    try:
        return git.entries(repository.root, *arguments)
    except git.GitError:
        if not partial.is_partial(repository):
            raise
        help = f"`git diff --shortstat {name}` fetches what is needed; then run gov again"
        raise CommitUnfetched(f"this partial clone has not fetched the files of commit {name}", help) from None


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
