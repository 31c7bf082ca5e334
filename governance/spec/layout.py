"""Which test framework a repository uses, and where a story's tests belong."""

import re
from collections.abc import Sequence

from governance.code.normalise import source_or_nothing
from governance.code.sources import Sources
from governance.errors import UsageError
from governance.records.model import Story
from governance.spec.stubs import FRAMEWORKS
from governance.trace.links import CODE, Link
from governance.util.words import slug

_COMMANDS = {"pytest": r"pytest", "vitest": r"vitest", "go": r"gotestsum|go test", "gherkin": r"cucumber|behave"}
_PROJECTS = {
    "pytest": ("pyproject.toml", "pytest.ini", "setup.cfg", "setup.py"),
    "vitest": ("package.json",),
    "go": ("go.mod",),
    "gherkin": (),
}
_PACKAGE = re.compile(r"^package\s+(\w+)", re.MULTILINE)


class Layout:
    def __init__(self, sources: Sources, story: Story, links: Sequence[Link]) -> None:
        self._sources, self._story, self._links = sources, story, links
        paths = sources.snapshot.sorted_paths
        self._paths = [path for path in paths if story.workspace.holds(path) and not sources.roles.is_skipped(path)]

    def framework(self, output: str | None) -> str:
        """Return the test framework. The first evidence that names any decides, and it must name only one."""
        used = [name for name in FRAMEWORKS if self._is_used(name)]
        code = [link.path.replace(".go", "_test.go") for link in self._links if link.kind == CODE]
        command = str(self._sources.settings.test_command or "")
        by_output = frameworks_of([output or ""])
        by_tests = frameworks_of([link.path for link in self._links if link.scenario])
        by_code = [name for name in frameworks_of(code) if name in used]
        by_command = [name for name, pattern in _COMMANDS.items() if re.search(rf"\b(?:{pattern})\b", command)]
        candidates = by_output or by_tests or by_code or by_command or used
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            cause = f"the tests could be for {' or '.join(candidates)}"
        else:
            cause = "nothing shows which test framework is used"
        raise UsageError(cause, f"choose with `--framework {' | '.join(candidates or FRAMEWORKS)}`")

    def path(self, framework: str) -> str:
        """Return the file that has the story's other scenarios, or else a new one in the project that has its code."""
        endings = FRAMEWORKS[framework].endings
        test_files = [link.path for link in self._links if link.scenario and link.path.endswith(endings)]
        if test_files:
            return test_files[-1]
        suffixes = (".go",) if framework == "go" else endings
        code = next((link.path for link in self._links if link.kind == CODE and link.path.endswith(suffixes)), "")
        project = self._project_folder(framework, code)
        name = slug(self._story.id) or "story"
        snake_name = name.replace("-", "_")
        if framework == "gherkin":
            feature_folders = (_folder(path) for path in self._paths if path.endswith(endings))
            folder = next(feature_folders, f"{project}features/")
            return f"{folder}{name}.feature"
        if framework == "go":
            folder = _folder(code) if code else project
            # The last word keeps a story such as `sync-linux` from being read as a build constraint.
            return f"{folder}{snake_name}_story_test.go"
        inside = [path.removeprefix(project) for path in self._paths if path.startswith(project)]
        folder = project + _test_folder(inside)
        if framework == "pytest":
            return f"{folder}test_{snake_name}.py"
        is_typescript = any(path.endswith((".ts", ".tsx", "tsconfig.json")) for path in inside)
        extension = "ts" if is_typescript else "js"
        return f"{folder}{name}.test.{extension}"

    def _project_folder(self, framework: str, code_path: str) -> str:
        """Return the innermost project around the code, or else the outermost project, or else the workspace."""
        projects = [_folder(path) for path in self._paths if path.rpartition("/")[2] in _PROJECTS[framework]]
        enclosing = [project for project in projects if code_path.startswith(project)]
        if enclosing:
            return max(enclosing, key=len)
        workspace = f"{self._story.workspace.folder}/".lstrip("/")
        return min(projects, key=len, default=workspace)

    def go_files(self, path: str) -> list[str]:
        """Return the text of the Go files beside a path, the package's own first."""
        paths = [p for p in self._sources.by_extension.get("go", ()) if _folder(p) == _folder(path)]
        return [self._text(p) for p in sorted(paths, key=lambda p: (p.endswith("_test.go"), p))]

    def go_package(self, path: str) -> str:
        for text in self.go_files(path):
            declared = _PACKAGE.search(text)
            if declared and not re.search(r"(?m)^//go:build ignore", text):
                return declared[1]
        folder_name = _folder(path).removesuffix("/").rpartition("/")[2]
        name = re.sub(r"[^a-z0-9]", "", folder_name.lower())
        return f"{name}_test" if name[:1].isalpha() else "main_test"

    def _is_used(self, framework: str) -> bool:
        if framework == "vitest":
            return any('"vitest"' in self._text(path) for path in self._paths if f"/{path}".endswith("/package.json"))
        ending = ".go" if framework == "go" else FRAMEWORKS[framework].endings
        return any(path.endswith(ending) or path.rpartition("/")[2] in _PROJECTS[framework] for path in self._paths)

    def _text(self, path: str) -> str:
        return source_or_nothing(self._sources.snapshot.read(path)).decode()


def frameworks_of(paths: Sequence[str]) -> list[str]:
    return [name for name, framework in FRAMEWORKS.items() if any(path.endswith(framework.endings) for path in paths)]


def _test_folder(paths: Sequence[str]) -> str:
    for folder in ("tests/", "test/"):
        if any(path.startswith(folder) for path in paths):
            return folder
    return "tests/"


def _folder(path: str) -> str:
    """Return a path's folder with its final slash. The root is the empty string."""
    return path[: path.rfind("/") + 1]
