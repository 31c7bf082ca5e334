"""Atomic writes. A reader sees a file's old content or its new content, never a part."""

import contextlib
import errno
import os
import sys
from collections.abc import Iterator, Mapping
from contextvars import ContextVar

from governance.errors import Refused, UsageError
from governance.repo import drafts
from governance.repo.repository import Repository
from governance.util.encoding import NotText, decode

_lock_held = ContextVar("has_turn", default=False)


def read_file(repository: Repository, path: str) -> bytes | None:
    """A file's content on disk, or None if there is no such file."""
    try:
        with open(_inside(repository, path), "rb") as file:
            return file.read()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refused(f"cannot read {path}: {error.strerror}") from error


def read_given(path: str, max_bytes: int) -> bytes:
    """A file that the user named, which may be a pipe. Past the limit it fails as any unreadable file does."""
    with open(path, "rb") as file:
        content = file.read(max_bytes + 1)
    if len(content) > max_bytes:
        raise OSError(errno.EFBIG, f"it is larger than {max_bytes >> 20} MiB", path)
    return content


def read_given_text(path: str, max_bytes: int, help: str) -> str:
    """The same for a text, however it was saved. `help` says what kind of file is wanted."""
    try:
        return decode(read_given(path, max_bytes)).clean
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}", help) from None
    except NotText:
        raise UsageError(f"{path} is not text", help) from None


def refuse_link_out(repository: Repository, typed: str) -> None:
    """Whoever names a file of the repository does not expect one from elsewhere."""
    full = os.path.abspath(os.path.join(repository.cwd, typed))
    real = os.path.realpath(full)
    if repository.holds(full) and not repository.holds(os.path.join(real, "")):
        raise Refused(f"`{typed}` leads outside the repository, through a symlink", f"if you mean {real}, name that")


# @story safe-writes
def write_files(repository: Repository, contents: Mapping[str, bytes | None]) -> None:
    """Write all of the files or none. None deletes a file.

    Everything is written to the disk before the first file is replaced, in the order given, so a full
    disk changes nothing. After a kill, the next writer does the rest. Put first the file that is harmless alone.
    """
    with write_lock(repository):
        _write_all(repository, contents)


def _write_all(repository: Repository, contents: Mapping[str, bytes | None]) -> None:
    before = {path: read_file(repository, path) for path in contents}
    targets = {path: _inside(repository, path) for path in contents}
    modes = {path: os.stat(targets[path]).st_mode for path, old in before.items() if old is not None}
    folder = _drafts_folder(repository)
    missing = drafts.missing_folders(targets.values())
    made: dict[str, str] = {}
    done: list[str] = []
    path = ""
    try:
        for path, content in contents.items():
            if content is not None:
                made[path] = drafts.draft(targets[path], content, folder)
        if folder and len(contents) > 1:
            drafts.open_journal(folder, {targets[p]: (made.get(p), before[p], contents[p]) for p in contents})
        for path in contents:
            done.append(path)
            drafts.install(made.get(path), targets[path])
    except BaseException as error:
        for changed in reversed(done):
            old, target = before[changed], targets[changed]
            with contextlib.suppress(OSError, Refused):
                if read_file(repository, changed) != old:
                    drafts.install(None if old is None else drafts.draft(target, old, folder), target)
                    if old is not None:
                        os.chmod(target, modes[changed])
        drafts.remove_empty(missing)
        if isinstance(error, OSError):
            raise Refused(f"cannot write {path}: {error.strerror}", "nothing was changed") from error
        raise
    finally:
        if folder:
            drafts.close_journal(folder)
        for draft in made.values():
            drafts.discard(draft)
        drafts.remove_empty([folder])


def write_output(repository: Repository, path: str, content: bytes) -> None:
    """Write one file that is no record, and may lie outside the repository."""
    target, draft = os.path.realpath(path), ""
    folder = _drafts_folder(repository) if repository.holds(target) else ""
    try:
        draft = drafts.draft(target, content, folder)
        drafts.install(draft, target)
    except OSError as error:
        raise Refused(f"cannot write {path}: {error.strerror}", "nothing was changed") from error
    finally:
        drafts.discard(draft)
        drafts.remove_empty([folder])


@contextlib.contextmanager
def write_lock(repository: Repository) -> Iterator[None]:
    """Make writers take turns from their first read to their last write. It dies with its process."""
    if sys.platform == "win32" or _lock_held.get():
        yield
        return
    import fcntl

    handle = os.open(repository.root, os.O_RDONLY)
    turn = _lock_held.set(True)
    try:
        # Some network file systems have no locks; the writes are still atomic there.
        with contextlib.suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_EX)
            if folder := _drafts_folder(repository):
                drafts.finish_journal(folder)
        yield
    finally:
        _lock_held.reset(turn)
        os.close(handle)


def finish_killed_write(repository: Repository) -> None:
    """For a command that looks at the records before it takes its turn."""
    with write_lock(repository):
        pass


@contextlib.contextmanager
def try_lock(path: str) -> Iterator[bool]:
    """Whether no other process holds this file. The hold dies with its process."""
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        handle = os.open(path, os.O_WRONLY | os.O_CREAT)
    except OSError as error:
        raise Refused(f"cannot write {path}: {error.strerror}") from error
    alone = True
    try:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                alone = not isinstance(error, BlockingIOError)
        yield alone
    finally:
        os.close(handle)


def _inside(repository: Repository, path: str) -> str:
    full = os.path.realpath(repository.absolute(path))
    if not repository.holds(full):
        raise Refused(f"{path} leads outside the repository", "replace the symlink with a real file or folder")
    return full


def _drafts_folder(repository: Repository) -> str:
    return repository.git_folder and os.path.join(repository.git_folder, "gov", "drafts")
