"""Whether a record's `steps` and `paths` cover a piece of work."""

import re
from collections.abc import Collection, Sequence

from governance.records.model import Record, Workspace
from governance.repo.globs import Glob, globs

_NAMES_TESTS = re.compile(r"test|spec|e2e", re.IGNORECASE)


class WorkScope:
    """The step, workspaces and paths of a piece of work.

    `named` are the paths that the user gave, `implied` are the stories' paths, and `touched` are those that a task has
    planned or changed so far. Those last are never all of the work, so they rule nothing out. A folder ends in a slash.
    """

    def __init__(
        self,
        *,
        step: str | None,
        workspaces: Collection[Workspace],
        named: Sequence[str],
        implied: Sequence[str],
        files: Collection[str],
        touched: Sequence[str] = (),
        like: str | None = None,
    ) -> None:
        self.step = step
        self._like = like or step
        self.workspaces = workspaces
        self._has_named_paths = bool(named)
        self._knows_paths = bool(named or implied)
        self.paths = list(dict.fromkeys([*named, *implied, *touched]))
        self._folders = tuple(path for path in self.paths if path.endswith("/"))
        covered = set(self.paths)
        if self._folders:
            covered.update(file for file in files if file.startswith(self._folders))
        self._files = sorted(covered)
        self._reasons: dict[object, str | None] = {}

    def reason(self, record: Record) -> str | None:
        """Return why a scoped record applies. None if it does not, or has no scope.

        A record with both steps and paths applies when one of them matches and the other is not known.
        """
        # Thousands of records share a few scopes.
        scope = (record.workspace, record.texts("steps"), record.paths)
        if scope not in self._reasons:
            self._reasons[scope] = self._reason(record)
        return self._reasons[scope]

    def _reason(self, record: Record) -> str | None:
        if record.workspace not in self.workspaces:
            return None
        reasons = []
        steps = [step.casefold() for step in record.texts("steps")]
        if steps and self.step:
            if self.step not in steps and self._like not in steps:
                return None
            reasons.append(f"step {self.step}")
        if record.paths:
            path = self._matching_path(record)
            if path:
                reasons.append(f"path {path}")
            elif self._knows_paths and not self._awaits_tests(record):
                return None
        return ", ".join(reasons) or None

    def _awaits_tests(self, record: Record) -> bool:
        """Return whether the record is about tests that are yet to be written, and so are not among a story's files."""
        if self._like != "test" or self._has_named_paths:
            return False
        return any(_NAMES_TESTS.search(glob) for glob in record.paths)

    def _matching_path(self, record: Record) -> str | None:
        """Return the first file or folder of the work that the record's `paths` match."""
        matches = globs(record.paths, record.workspace.folder).select(self._files)
        if file := next(matches, None):
            return file
        if not self._folders:
            return None
        # A folder also stands for files that are yet to be made in it.
        base = f"{record.workspace.folder}/".lstrip("/")
        patterns = [Glob(text) for text in record.paths]
        prefixes = [base + glob.prefix for glob in patterns if glob.prefix and not glob.negated]
        for folder in self._folders:
            new_file = f"{folder}_"
            if record.applies_to(new_file) or any(prefix.startswith(folder) for prefix in prefixes):
                return folder
        return None


def is_scoped(record: Record) -> bool:
    return bool(record.data.get("steps") or record.data.get("paths"))
