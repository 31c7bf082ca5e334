"""Changes to files, gathered first and then made together or not at all."""

import contextlib
import difflib
import os
import posixpath
from collections.abc import Iterator

from governance.agents.install.record import RECORD_FILE, InstallRecord
from governance.errors import Refused
from governance.repo.files import read_file, write_files
from governance.repo.repository import Repository
from governance.util.encoding import NotText, Text, decode


class InstallPlan:
    """The pending changes. Paths are relative to the root, so those of git's own hooks may start with `..`."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.record = InstallRecord(repository)
        #: What the user should know, or still has to do.
        self.notes: list[str] = []
        self.moves: dict[str, str] = {}
        self.executables: set[str] = set()
        self._contents: dict[str, bytes | None] = {}
        self._emptied: set[str] = set()
        # A linked worktree's hooks lie outside it, so files are named from a folder that holds both.
        top = os.path.commonpath([repository.root, repository.common_folder or repository.root])
        self._top = repository._replace(root=top)

    def exists(self, path: str) -> bool:
        return os.path.lexists(self.repository.absolute(path))

    def reaches(self, path: str) -> bool:
        """Return whether a path, with its links followed, is in the work tree or the git folder."""
        real = os.path.join(os.path.realpath(self.repository.absolute(path)), "")
        return real.startswith(os.path.join(self.repository.root, "")) or self._is_in_git_folder(path)

    def text(self, path: str) -> Text | None:
        content = self._contents[path] if path in self._contents else self._on_disk(path)
        if content is None:
            return None
        try:
            return decode(content)
        except NotText:
            raise Refused(f"{path} is not a text file", "move it away; nothing was changed") from None

    def write(self, path: str, source: str) -> None:
        """Give a file new text, saved the way it was."""
        old = self.text(path)
        if old is None and not self._is_in_git_folder(path):
            self._note_made(path)
        if old is None or old.raw != source:
            self._contents[path] = (old or Text("")).encode(source)

    def restore(self, path: str, source: str, *, is_empty: bool) -> None:
        """Write a file without gov's part. If gov made the file and what is left `is_empty`, delete it."""
        if is_empty and path in self.record.made:
            self.delete(path)
        else:
            self.write(path, source)
        self.record.made.discard(path)
        self.record.forget(path)

    def replace(self, path: str, content: bytes) -> None:
        if not self.exists(path) and not self._is_in_git_folder(path):
            self._note_made(path)
        self._contents[path] = content

    def delete(self, path: str) -> None:
        """Delete a file, and the folders that gov made for it once they are empty."""
        self._contents[path] = None
        folders = self.record.made.intersection(_folders_of(path))
        self._emptied |= folders
        self.record.made.discard(path)
        others = self.record.made - folders
        for folder in folders:
            if not any(other.startswith(f"{folder}/") for other in others):
                self.record.made.discard(folder)

    def close(self) -> None:
        """Bring the record up to date."""
        if not self.record.targets and self.exists(RECORD_FILE):
            self.delete(RECORD_FILE)
        elif self.record.changed:
            if not self.exists(RECORD_FILE):
                self._note_made(RECORD_FILE)
            self._contents[RECORD_FILE] = self.record.content()

    def changes(self) -> dict[str, str]:
        """Return what happens to each file."""
        changes = dict.fromkeys(sorted(self.executables), "made executable")
        for path, content in self._contents.items():
            changes[path] = "removed" if content is None else self._effect_of_writing(path)
        for target in self.moves.values():
            changes[target] = self._effect_of_writing(target)
        return changes

    def diff(self) -> Iterator[str]:
        for source, target in self.moves.items():
            yield f"rename from {source}"
            yield f"rename to {target}"
        for path, new in self._contents.items():
            old = None if path in self.moves else self._on_disk(path)
            yield from difflib.unified_diff(
                decode(old or b"").clean.splitlines(),
                decode(new or b"").clean.splitlines(),
                fromfile="/dev/null" if old is None else f"a/{path}",
                tofile="/dev/null" if new is None else f"b/{path}",
                lineterm="",
            )
        for path in sorted(self.executables):
            yield f"chmod +x {path}"

    def apply(self) -> None:
        absolute = self.repository.absolute
        try:
            with contextlib.ExitStack() as undo:
                for source, target in self.moves.items():
                    if self.exists(target):
                        undo.callback(os.chmod, absolute(target), os.stat(absolute(target)).st_mode)
                        undo.callback(write_files, self._top, {self._from_top(target): self._on_disk(target)})
                    os.replace(absolute(source), absolute(target))
                    undo.callback(os.replace, absolute(target), absolute(source))
                write_files(self._top, {self._from_top(path): content for path, content in self._contents.items()})
                undo.pop_all()
            for path in self.executables:
                mode = os.stat(absolute(path)).st_mode
                execute_bits = (mode & 0o444) >> 2  # Whoever may read it may run it.
                os.chmod(absolute(path), mode | execute_bits)
        except OSError as error:
            raise Refused(f"cannot change {error.filename}: {error.strerror}", "check its permissions") from None
        for folder in sorted(self._emptied, reverse=True):
            with contextlib.suppress(OSError):
                os.rmdir(absolute(folder))

    def _effect_of_writing(self, path: str) -> str:
        return "changed" if self.exists(path) else "created"

    def _note_made(self, path: str) -> None:
        self.record.made.add(path)
        self.record.made.update(folder for folder in _folders_of(path) if not self.exists(folder))

    def _is_in_git_folder(self, path: str) -> bool:
        common = self.repository.common_folder
        return bool(common) and os.path.realpath(self.repository.absolute(path)).startswith(os.path.join(common, ""))

    def _on_disk(self, path: str) -> bytes | None:
        if self._is_in_git_folder(path):
            return read_file(self._top, self._from_top(path))
        return read_file(self.repository, path)

    def _from_top(self, path: str) -> str:
        return os.path.relpath(self.repository.absolute(path), self._top.root).replace(os.sep, "/")


def _folders_of(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path
