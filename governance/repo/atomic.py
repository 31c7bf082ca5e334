"""Writes a file's next content as a draft, which then takes the file's place in one step."""

import contextlib
import errno
import os


def write_draft(target: str, content: bytes, folder: str = "", *, sync: bool = True) -> str:
    """Write a draft with the target's mode, and return its path. `sync` waits until it is on the disk.

    It goes in `folder`, where git never sees what a killed command leaves, or failing that beside the target.
    """
    if folder:
        with contextlib.suppress(OSError):
            return _write_in(folder, target, content, sync=sync)
    return _write_in(os.path.dirname(target), target, content, sync=sync)


def install(draft: str | None, target: str) -> None:
    """Put a draft in the target's place. With none, delete the target."""
    if not draft:
        if os.path.lexists(target):
            os.unlink(target)
        return
    os.makedirs(os.path.dirname(target), exist_ok=True)
    try:
        os.replace(draft, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _install_from_another_disk(draft, target)


def replace(target: str, content: bytes, folder: str = "", *, sync: bool = True) -> None:
    """Write one file through a draft. Raises OSError, and leaves no draft behind."""
    draft = write_draft(target, content, folder, sync=sync)
    try:
        install(draft, target)
    except BaseException:
        discard(draft)
        raise


def discard(path: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(path)


def _install_from_another_disk(draft: str, target: str) -> None:
    with open(draft, "rb") as file:
        copy = write_draft(target, file.read())
    try:
        os.replace(copy, target)
    finally:
        discard(copy)
    discard(draft)


def _write_in(folder: str, target: str, content: bytes, *, sync: bool) -> str:
    os.makedirs(folder, exist_ok=True)
    path = os.path.join(folder, f".gov-{os.urandom(6).hex()}.tmp")
    try:
        with open(path, "xb") as file:
            file.write(content)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            os.chmod(path, os.stat(target).st_mode)
    except BaseException:
        discard(path)
        raise
    return path
