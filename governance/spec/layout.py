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
        """The first evidence that names any framework decides, and must name only one."""
        used = [name for name in FRAMEWORKS if self._is_used(name)]
        code = [link.path.replace(".go", "_test.go") for link in self._links if link.kind == CODE]
        command = str(self._sources.settings.test_command or "")
        for found in (
            frameworks_of([output or ""]),
            frameworks_of([link.path for link in self._links if link.scenario]),
            [name for name in frameworks_of(code) if name in used],
            [name for name, pattern in _COMMANDS.items() if re.search(rf"\b(?:{pattern})\b", command)],
            used,
        ):
            if len(found) == 1:
                return found[0]
            if found:
                break
        cause = (
            f"the tests could be for {' or '.join(found)}" if found else "nothing shows which test framework is used"
        )
        raise UsageError(cause, f"choose with `--framework {' | '.join(found or FRAMEWORKS)}`")

    def path(self, framework: str) -> str:
        """The file that has the story's other scenarios, or else a new one in the project that holds its code."""
        endings = FRAMEWORKS[framework].endings
        if beside := [link.path for link in self._links if link.scenario and link.path.endswith(endings)]:
            return beside[-1]
        suffixes = (".go",) if framework == "go" else endings
        code = next((link.path for link in self._links if link.kind == CODE and link.path.endswith(suffixes)), "")
        homes = [_folder(path) for path in self._paths if path.rpartition("/")[2] in _PROJECTS[framework]]
        around = [home for home in homes if code.startswith(home)]
        workspace = f"{self._story.workspace.folder}/".lstrip("/")
        home = max(around, key=len) if around else min(homes, key=len, default=workspace)
        name = slug(self._story.id) or "story"
        if framework == "gherkin":
            return (
                next((_folder(p) for p in self._paths if p.endswith(endings)), f"{home}features/") + f"{name}.feature"
            )
        if framework == "go":
            # The last word keeps a story such as `sync-linux` from being read as a build constraint.
            return f"{_folder(code) if code else home}{name.replace('-', '_')}_story_test.go"
        inside = [path[len(home) :] for path in self._paths if path.startswith(home)]
        folder = next((f for f in ("tests/", "test/") if any(path.startswith(f) for path in inside)), "tests/")
        if framework == "pytest":
            return f"{home}{folder}test_{name.replace('-', '_')}.py"
        typed = any(path.endswith((".ts", ".tsx", "tsconfig.json")) for path in inside)
        return f"{home}{folder}{name}.test.{'ts' if typed else 'js'}"

    def go_files(self, path: str) -> list[str]:
        """The text of the Go files beside a path, the package's own first."""
        paths = [p for p in self._sources.by_extension.get("go", ()) if _folder(p) == _folder(path)]
        return [self._text(p) for p in sorted(paths, key=lambda p: (p.endswith("_test.go"), p))]

    def go_package(self, path: str) -> str:
        built = (text for text in self.go_files(path) if not re.search(r"(?m)^//go:build ignore", text))
        if declared := next(filter(None, map(_PACKAGE.search, built)), None):
            return declared[1]
        name = re.sub(r"[^a-z0-9]", "", _folder(path)[:-1].rpartition("/")[2].lower())
        return f"{name if name[:1].isalpha() else 'main'}_test"

    def _is_used(self, framework: str) -> bool:
        if framework == "vitest":
            return any('"vitest"' in self._text(path) for path in self._paths if f"/{path}".endswith("/package.json"))
        ending = ".go" if framework == "go" else FRAMEWORKS[framework].endings
        return any(path.endswith(ending) or path.rpartition("/")[2] in _PROJECTS[framework] for path in self._paths)

    def _text(self, path: str) -> str:
        return source_or_nothing(self._sources.snapshot.read(path)).decode()


def frameworks_of(paths: Sequence[str]) -> list[str]:
    return [name for name, framework in FRAMEWORKS.items() if any(path.endswith(framework.endings) for path in paths)]


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]
