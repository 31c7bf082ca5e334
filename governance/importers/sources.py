"""Finds and reads the files to import, inside the repository or outside it."""

import errno
import os
from collections.abc import Callable, Iterator

from governance.errors import Refused, UsageError
from governance.importers.model import ImportNote, SourceText
from governance.repo.files import read_given, refuse_link_out
from governance.repo.repository import Repository
from governance.util.encoding import NotText, decode
from governance.yamlio.reading import MAX_BYTES

_NEVER_ENTERED = (".git", "node_modules", ".venv")


def read_sources(
    repository: Repository, typed: str, endings: tuple[str, ...], finds: Callable[[str], bool] | None = None
) -> tuple[list[SourceText], list[ImportNote]]:
    """Return the files at a path, in order, and a note for each one that was left out."""
    start = os.path.realpath(os.path.join(repository.cwd, typed))
    if not typed or not os.path.exists(start):
        raise UsageError(f"`{typed}` does not exist", "give a folder or a file")
    refuse_link_out(repository, typed)
    sources, skipped = [], []
    is_folder = os.path.isdir(start)
    paths = list(_walk(start)) if is_folder else [start]
    if finds and is_folder:
        paths = [path for path in paths if finds(path.replace(os.sep, "/"))]
        if not paths:
            raise Refused(f"`{typed}` holds no file of a known name", "name the file itself")
    for path in paths:
        name = _name(repository, path)
        inner = name
        if os.path.isabs(name):
            given_folder = start if is_folder else os.path.dirname(start)
            inner = os.path.relpath(path, given_folder)
        if os.path.islink(path):
            skipped.append(ImportNote(name, "a symlink: import its target instead"))
        elif not os.path.isfile(path) or not path.lower().endswith(endings):
            skipped.append(ImportNote(name, f"not a {' or '.join(endings)} file"))
        else:
            try:
                text = decode(read_given(path, MAX_BYTES)).clean
                sources.append(SourceText(name, text, inner.replace(os.sep, "/")))
            except NotText:
                skipped.append(ImportNote(name, "not text"))
            except OSError as error:
                raise _unreadable(error) from error
    if not sources:
        cause = f": {skipped[0].message}" if len(skipped) == 1 else ""
        help = f"give text files that end in {' or '.join(endings)}"
        raise Refused(f"`{typed}` holds nothing to import{cause}", help)
    return sources, skipped


def _walk(start: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise _unreadable(error)

    for folder, folders, files in os.walk(start, onerror=refuse):
        folders[:] = sorted(name for name in folders if name not in _NEVER_ENTERED)
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        yield from (os.path.join(folder, name) for name in sorted(files + links))


def _name(repository: Repository, path: str) -> str:
    name = path.removeprefix(os.path.join(repository.root, "")).replace(os.sep, "/")
    return os.fsencode(name).decode(errors="backslashreplace")


def _unreadable(error: OSError) -> Refused:
    remedy = "split it" if error.errno == errno.EFBIG else "make it readable"
    return Refused(f"cannot read {error.filename}: {error.strerror}", f"{remedy}; nothing was imported")
