"""Whether a record's `steps` and `paths` take in a piece of work."""

import re
from collections.abc import Collection, Sequence

from governance.records.model import Record, Workspace
from governance.repo.globs import Glob, globs

_NAMES_TESTS = re.compile(r"test|spec|e2e", re.IGNORECASE)


class WorkScope:
    """`named` are the paths that the user gave, and `implied` the stories'. A folder ends in a slash."""

    def __init__(
        self,
        step: str | None,
        workspaces: Collection[Workspace],
        named: Sequence[str],
        implied: Sequence[str],
        files: Collection[str],
        like: str | None = None,
    ) -> None:
        self.step = step
        self._like = like or step
        self.workspaces = workspaces
        self._named = bool(named)
        self.paths = list(dict.fromkeys([*named, *implied]))
        self._folders = tuple(path for path in self.paths if path.endswith("/"))
        inside = (file for file in files if file.startswith(self._folders)) if self._folders else ()
        self._files = sorted({*self.paths, *inside})

    def reason(self, record: Record) -> str | None:
        """Why a scoped record applies. None if it does not, or has no scope.

        A record with both steps and paths applies when one of them matches and the other is not known.
        """
        steps = [step.casefold() for step in record.texts("steps")]
        if record.workspace not in self.workspaces or (
            steps and self.step and self.step not in steps and self._like not in steps
        ):
            return None
        reasons = [f"step {self.step}"] if steps and self.step else []
        if record.paths and (path := self._matched(record)):
            reasons.append(f"path {path}")
        elif record.paths and self.paths and not self._awaits_tests(record):
            return None
        return ", ".join(reasons) or None

    def _awaits_tests(self, record: Record) -> bool:
        """A story's files do not yet include the tests that are about to be written."""
        return self._like == "test" and not self._named and any(map(_NAMES_TESTS.search, record.paths))

    def _matched(self, record: Record) -> str | None:
        if file := next(globs(record.paths, record.workspace.folder).select(self._files), None):
            return file
        # A folder also stands for files that are yet to be made in it.
        base = f"{record.workspace.folder}/".lstrip("/")
        for folder in self._folders:
            inside = (base + glob.prefix for glob in map(Glob, record.paths) if glob.prefix and not glob.negated)
            if record.applies_to(f"{folder}_") or any(prefix.startswith(folder) for prefix in inside):
                return folder
        return None


def is_scoped(record: Record) -> bool:
    return bool(record.data.get("steps") or record.data.get("paths"))
