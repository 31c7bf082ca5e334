"""Fingerprints what a command may have read: files, with their content and modes."""

import hashlib
import os
import stat
from collections.abc import Sequence
from typing import NamedTuple

from governance.repo import git
from governance.repo.globs import Globs
from governance.repo.repository import Repository
from governance.repo.snapshot import is_bytecode

_MAX_FILES = 500_000


class NotReplayable(Exception):
    """An earlier run cannot stand for this one. The message says why."""


class Inputs(NamedTuple):
    content: str
    #: Differs after any write, even one that was undone.
    history: str


def read_inputs(repository: Repository, patterns: Sequence[str]) -> Inputs:
    """Fingerprint every file that git does not ignore, or else every file that the patterns match."""
    content, history = hashlib.sha256(), hashlib.sha256()
    try:
        paths = _matching(repository, patterns) if patterns else _listed(repository.root, ignored=False)
        for path in paths:
            full = os.path.join(repository.root, path)
            if os.path.lexists(full):
                content.update(ascii((path, described(full))).encode())
            # A folder's own times change with every ignored file that is made in it.
            if os.path.isfile(full):
                stamps = [(each.st_ino, each.st_mtime_ns, each.st_ctime_ns) for each in (os.lstat(full), os.stat(full))]
                history.update(ascii((path, stamps)).encode())
    except OSError as error:
        raise NotReplayable(f"{error.filename} cannot be read: {error.strerror}") from None
    except git.GitError as error:
        raise NotReplayable(error.message) from None
    return Inputs(content.hexdigest(), history.hexdigest())


def described(path: str) -> str:
    """Return all that a command could see of one path. A link counts, and so does what it leads to."""
    link = os.readlink(path) if os.path.islink(path) else ""
    if not os.path.exists(path):
        return f"{link} missing"
    mode = os.stat(path).st_mode
    if stat.S_ISDIR(mode):
        return f"{link} folder"
    if not stat.S_ISREG(mode):
        raise NotReplayable(f"{path} is not an ordinary file")
    if not os.access(path, os.R_OK):
        raise NotReplayable(f"{path} cannot be read")
    with open(path, "rb") as file:
        return f"{link} {mode:o} {hashlib.file_digest(file, 'sha256').hexdigest()}"


def _matching(repository: Repository, patterns: Sequence[str]) -> list[str]:
    """Return the files that the patterns match, ignored or not.

    A pattern is read from the current folder, then from the root. A plain path may lie anywhere.
    """
    root, here = repository.root, repository.relative(".")
    # Python's bytecode follows from sources, and appears beside them on a first run.
    files = [path for path in _listed(root, ignored=True) if not is_bytecode(path)]
    chosen: set[str] = set()
    for pattern in patterns:
        glob = pattern.removeprefix("!")
        full = os.path.normpath(os.path.join(repository.cwd, glob))
        rooted = os.path.relpath(full, root).replace(os.sep, "/")
        if not rooted.startswith("../") and rooted != "..":
            readings = (Globs([glob], here), Globs([f"/{rooted}"]), Globs([glob]))
            found = next(filter(None, (list(reading.select(files)) for reading in readings)), [])
        else:
            found = [rooted, *(f"{rooted}/{path}" for path in _listed(full, ignored=True, above=(root,)))]
        if pattern != glob:
            chosen.difference_update(found)
        elif any(os.path.lexists(os.path.join(root, path)) for path in found):
            chosen.update(found)
        else:
            raise NotReplayable(f"`--input {pattern}` matches no file")
    if not chosen:
        raise NotReplayable("`--input` leaves no file")
    return sorted(chosen)


def _listed(folder: str, *, ignored: bool, above: tuple[str, ...] = ()) -> list[str]:
    """Return the paths below a folder, also in submodules, nested repositories and linked folders.

    `above` has the folders that led here, so that a link back to one of them ends.
    """
    if not os.path.isdir(folder) or os.path.realpath(folder) in above:
        return []
    if above and not os.path.lexists(os.path.join(folder, ".git")):
        names = os.listdir(folder)
    else:
        names = git.entries(folder, "ls-files", "-z", "-co", *([] if ignored else ["--exclude-standard"]))
    paths, above = [], (*above, os.path.realpath(folder))
    for name in {name.rstrip("/") for name in names}:
        inside = _listed(os.path.join(folder, name), ignored=ignored, above=above)
        paths += [name, *(f"{name}/{path}" for path in inside)]
        if len(paths) > _MAX_FILES:
            raise NotReplayable(f"there are over {_MAX_FILES:,} files")
    return sorted(paths)
