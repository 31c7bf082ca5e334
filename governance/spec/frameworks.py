"""Which test framework a repository, a runner or a file uses."""

import re
from collections.abc import Sequence
from functools import cached_property

from governance.code.normalise import source_or_nothing
from governance.code.paths import ancestors, folder_of, join, name_of
from governance.code.sources import Sources
from governance.errors import UsageError
from governance.records.model import Workspace
from governance.spec.stubs import FRAMEWORKS, SCRIPT_ENDINGS
from governance.tasks.invocation import invocation_of
from governance.tasks.runners import Runner, runners_of
from governance.trace.links import CODE, Link

#: The frameworks of JavaScript, which share their endings, and the package of each.
_PACKAGES = {"vitest": "vitest", "jest": "jest", "playwright": "@playwright/test"}
#: The files that mark a project's folder.
PROJECTS = {
    "pytest": ("pyproject.toml", "pytest.ini", "setup.cfg", "setup.py"),
    **dict.fromkeys(_PACKAGES, ("package.json",)),
    "go": ("go.mod",),
    "gherkin": (),
}

_COMMANDS = {
    "pytest": r"pytest",
    "vitest": r"vitest",
    "jest": r"jest|react-scripts test",
    "playwright": r"playwright +test",
    "go": r"gotestsum|go test",
    "gherkin": r"cucumber|behave",
}
_IMPORTS = {"vitest": "vitest", "@jest/globals": "jest", "@playwright/test": "playwright"}
_IMPORT = re.compile(rf"""(?:from\s*|require\()["']({"|".join(_IMPORTS)})["']""")
_TEST_DIR = re.compile(r"""\btestDir\s*:\s*(?:[\w.]+\([\w.]+,\s*)?["'`]([^"'`$]+)["'`]""")


class Frameworks:
    def __init__(self, sources: Sources, workspace: Workspace) -> None:
        self._snapshot = sources.snapshot
        paths = sources.snapshot.sorted_paths
        #: The workspace's files that are read.
        self.paths = [path for path in paths if workspace.holds(path) and not sources.roles.is_skipped(path)]
        self._commands = {
            runner: invocation_of(sources.snapshot, runner.text).text for runner in runners_of(sources.settings)
        }

    def choose(self, links: Sequence[Link], output: str | None) -> str:
        """Return the framework for a story. The first evidence that names any decides, and it must name only one."""
        used = [name for name in FRAMEWORKS if self._is_used(name)]
        if "playwright" in used and len(used) > 1 and not self.runners("playwright"):
            used.remove("playwright")
        by_output = {self.of_test(output or "")}
        by_tests = {self.of_test(link.path) for link in links if link.scenario}
        by_code = {self._of_code(link.path) for link in links if link.kind == CODE}.intersection(used)
        by_command = set(filter(self.runners, FRAMEWORKS))
        for evidence in (by_output, by_tests, by_code, by_command, set(used)):
            candidates = [name for name in FRAMEWORKS if name in evidence]
            if len(candidates) == 1:
                return candidates[0]
            if candidates:
                cause = f"the tests could be for {' or '.join(candidates)}"
                raise UsageError(cause, f"choose with `--framework {' | '.join(candidates)}`")
        cause = "nothing shows which test framework is used"
        raise UsageError(cause, f"choose with `--framework {' | '.join(FRAMEWORKS)}`")

    def runners(self, framework: str) -> list[Runner]:
        """Return the runners whose command, or whose package script, names a framework."""
        word = re.compile(rf"\b(?:{_COMMANDS[framework]})\b")
        return [runner for runner, text in self._commands.items() if word.search(text)]

    def unknown_runners(self) -> list[Runner]:
        """Return the runners that may start any framework, as `make test` may."""
        known = {runner for framework in FRAMEWORKS for runner in self.runners(framework)}
        return [runner for runner in self._commands if runner not in known]

    def of_test(self, path: str) -> str:
        """Return the framework of a test file, which need not exist yet, or an empty string."""
        if not path.endswith(SCRIPT_ENDINGS):
            return next((name for name, framework in FRAMEWORKS.items() if path.endswith(framework.endings)), "")
        if imported := _IMPORT.search(self.text(path)):
            return _IMPORTS[imported[1]]
        naming = [name for name in _PACKAGES if any(runner.names(path) for runner in self.runners(name))]
        if len(naming) == 1:
            return naming[0]
        if any(folder and path.startswith(f"{folder}/") for folder in self.playwright_folders.values()):
            return "playwright"
        return next(iter(naming or self._installed_for(path)), "vitest")

    @cached_property
    def playwright_folders(self) -> dict[str, str]:
        """For each file of Playwright's settings, its `testDir` from the root, or an empty string."""
        folders = {}
        for path in self.paths:
            if name_of(path).startswith("playwright.config."):
                setting = _TEST_DIR.search(self.text(path))
                folders[path] = join(folder_of(path), setting[1]) if setting else ""
        return folders

    def text(self, path: str) -> str:
        return source_or_nothing(self._snapshot.read(path)).decode() if path in self._snapshot.files else ""

    def _of_code(self, path: str) -> str:
        if not path.endswith(SCRIPT_ENDINGS):
            return self.of_test(path.replace(".go", "_test.go"))
        return next(iter(self._installed_for(path)), "vitest")

    def _installed_for(self, path: str) -> list[str]:
        """Return the frameworks of the nearest package.json that has any, those that a command runs first."""
        for folder in ancestors(folder_of(path)):
            manifest = self.text(join(folder, "package.json"))
            if names := [name for name, package in _PACKAGES.items() if f'"{package}"' in manifest]:
                return sorted(names, key=lambda name: not self.runners(name))
        return []

    def _is_used(self, framework: str) -> bool:
        projects = [path for path in self.paths if name_of(path) in PROJECTS[framework]]
        if framework in _PACKAGES:
            return any(f'"{_PACKAGES[framework]}"' in self.text(path) for path in projects)
        ending = ".go" if framework == "go" else FRAMEWORKS[framework].endings
        return bool(projects) or any(path.endswith(ending) for path in self.paths)
