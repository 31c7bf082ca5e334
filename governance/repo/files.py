"""Atomic writes. A reader sees a file's old content or its new content, never a part."""

import contextlib
import errno
import os
from collections.abc import Iterator, Mapping
from contextvars import ContextVar

from governance.errors import Refused, UsageError
from governance.repo import atomic, drafts, locks, sparse
from governance.repo.repository import Repository
from governance.util.encoding import NotText, decode

_lock_held = ContextVar("lock_held", default=False)


def read_file(repository: Repository, path: str) -> bytes | None:
    """Return a file's content, or None if there is no such file. One that a sparse checkout left out exists."""
    try:
        with open(_inside(repository, path), "rb") as file:
            return file.read()
    except FileNotFoundError:
        return sparse.read_left_out(repository, path)
    except OSError as error:
        raise Refused(f"cannot read {path}: {error.strerror}") from error


def read_given(path: str, max_bytes: int) -> bytes:
    """Read a file that the user named, which may be a pipe. Past the limit it fails as any unreadable file does."""
    with open(path, "rb") as file:
        content = file.read(max_bytes + 1)
    if len(content) > max_bytes:
        raise OSError(errno.EFBIG, f"it is larger than {max_bytes >> 20} MiB", path)
    return content


def read_given_text(path: str, max_bytes: int, help: str) -> str:
    """Read a text file that the user named, however it was saved. `help` says what kind of file is wanted."""
    try:
        return decode(read_given(path, max_bytes)).clean
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}", help) from None
    except NotText:
        raise UsageError(f"{path} is not text", help) from None


def refuse_link_out(repository: Repository, typed: str) -> None:
    """Refuse a path in the repository that a symlink leads out of, since the user would not expect that file."""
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
    old_contents = {path: read_file(repository, path) for path in contents}
    sparse.check_out(repository, contents)
    targets = {path: _inside(repository, path) for path in contents}
    modes = {path: os.stat(targets[path]).st_mode for path, old in old_contents.items() if old is not None}
    folder = _drafts_folder(repository)
    missing_folders = drafts.missing_folders(targets.values())
    draft_paths: dict[str, str] = {}
    started: list[str] = []

    def journal_row(path: str) -> drafts.JournalEntry:
        return drafts.JournalEntry(
            target=targets[path],
            draft=draft_paths.get(path),
            old_digest=drafts.digest(old_contents[path]),
            new_digest=drafts.digest(contents[path]),
        )

    def restore(path: str) -> None:
        old = old_contents[path]
        if read_file(repository, path) == old:
            return
        if old is None:
            atomic.install(None, targets[path])
        else:
            atomic.replace(targets[path], old, folder)
            os.chmod(targets[path], modes[path])

    path = ""
    try:
        for path, content in contents.items():
            if content is not None:
                draft_paths[path] = atomic.write_draft(targets[path], content, folder)
        if folder and len(contents) > 1:
            # Two paths may lead to one file, and then the later one counts.
            rows = {targets[each]: journal_row(each) for each in contents}
            drafts.open_journal(folder, list(rows.values()))
        for path in contents:
            started.append(path)
            atomic.install(draft_paths.get(path), targets[path])
    except BaseException as error:
        for changed in reversed(started):
            with contextlib.suppress(OSError, Refused):
                restore(changed)
        drafts.remove_empty(missing_folders)
        if isinstance(error, OSError):
            raise Refused(f"cannot write {path}: {error.strerror}", "nothing was changed") from error
        raise
    finally:
        if folder:
            drafts.close_journal(folder)
        for draft in draft_paths.values():
            atomic.discard(draft)
        drafts.remove_empty([folder])


def write_output(repository: Repository, path: str, content: bytes) -> None:
    """Write one file that is not a record, and may lie outside the repository."""
    target = os.path.realpath(path)
    if repository.holds(target) and sparse.is_left_out(repository, repository.relative(target)):
        raise sparse.outside_checkout(repository.relative(target))
    folder = _drafts_folder(repository) if repository.holds(target) else ""
    try:
        atomic.replace(target, content, folder)
    except OSError as error:
        raise Refused(f"cannot write {path}: {error.strerror}", "nothing was changed") from error
    finally:
        drafts.remove_empty([folder])


@contextlib.contextmanager
def write_lock(repository: Repository) -> Iterator[None]:
    """Keep other writers out, from a command's first read to its last write. It may be nested."""
    if _lock_held.get():
        yield
        return
    with contextlib.ExitStack() as stack:
        token = _lock_held.set(True)
        stack.callback(_lock_held.reset, token)
        # Where the root cannot be locked, the writes are still atomic.
        with contextlib.suppress(OSError):
            status = stack.enter_context(locks.lock(repository.root))
            folder = _drafts_folder(repository)
            if status == locks.HELD and folder:
                drafts.finish_journal(folder)
        yield


def finish_killed_write(repository: Repository) -> None:
    """Complete a write that was killed halfway, for a command that reads the records before it takes the lock."""
    with write_lock(repository):
        pass


@contextlib.contextmanager
def try_lock(path: str) -> Iterator[bool]:
    """Lock a file without waiting, and yield False if another process holds it."""
    with contextlib.ExitStack() as stack:
        try:
            status = stack.enter_context(locks.lock(path, blocking=False))
        except OSError as error:
            raise Refused(f"cannot write {path}: {error.strerror}") from error
        yield status != locks.BUSY


def _inside(repository: Repository, path: str) -> str:
    full = os.path.realpath(repository.absolute(path))
    if not repository.holds(full):
        raise Refused(f"{path} leads outside the repository", "replace the symlink with a real file or folder")
    return full


def _drafts_folder(repository: Repository) -> str:
    if not repository.git_folder:
        return ""
    return os.path.join(repository.git_folder, "gov", "drafts")
