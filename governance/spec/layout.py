"""Where a story's tests belong."""

import re
from collections.abc import Iterator, Sequence
from posixpath import commonprefix

from governance.code.paths import name_of, nearest
from governance.code.sources import Sources
from governance.errors import Refused
from governance.records.model import Story
from governance.repo.globs import Glob
from governance.spec.frameworks import PROJECTS, Frameworks
from governance.spec.stubs import FRAMEWORKS
from governance.tasks.runners import Runner
from governance.trace.links import CODE, Link
from governance.util.words import slug

_PACKAGE = re.compile(r"^package\s+(\w+)", re.MULTILINE)
_SCRIPT_WORDS = ("test", "spec", "e2e")
#: The names of the files that runners collect.
_COLLECTED = re.compile(rf"^test_.*\.py$|\.feature$|\.(?P<word>{'|'.join(_SCRIPT_WORDS)})\.m?[jt]sx?$")


class Layout:
    def __init__(self, sources: Sources, story: Story, links: Sequence[Link]) -> None:
        self._sources, self._story, self._links = sources, story, links
        self.frameworks = Frameworks(sources, story.workspace)
        self._paths = self.frameworks.paths

    def path(self, framework: str) -> str:
        """Return the file that has the story's other scenarios, or else a new one where the runner looks."""
        for link in reversed(self._links):
            if link.scenario and self.frameworks.of_test(link.path) == framework:
                return link.path
        own_runners = self.frameworks.runners(framework)
        runners = own_runners or self.frameworks.unknown_runners()
        places = list(self._places(framework, runners))
        for place in places:
            is_taken = place in self._sources.snapshot.files and self.frameworks.of_test(place) != framework
            if not is_taken and (not runners or any(runner.runs(place) for runner in runners)):
                return place
        if own_runners:
            cause = f"no place for a new file was found in the `paths` of {own_runners[0].name}"
            raise Refused(cause, "name the file with `--output`")
        return places[0]

    def _places(self, framework: str, runners: Sequence[Runner]) -> Iterator[str]:
        """Yield paths for a new file, the best first: beside other tests, in the usual folder, in `paths`."""
        suffixes = (".go",) if framework == "go" else FRAMEWORKS[framework].endings
        code = next((link.path for link in self._links if link.kind == CODE and link.path.endswith(suffixes)), "")
        project = self._project_folder(framework, code)
        homes = self._homes(runners)
        homes.sort(key=lambda home: -_shared_depth(home, code))
        if framework == "go":
            folders = [_folder(code) if code else project, *homes]
        else:
            usual = self._usual_folder(framework, project)
            yield from self._beside_peer(framework, runners, code=code, project=project, usual=usual)
            folders = [*self._configured_folders(framework, code), usual]
            for home in homes:
                if any(f"{home}{name}" in self._sources.snapshot.files for name in PROJECTS[framework]):
                    folders.append(self._usual_folder(framework, home))
                folders.append(home)
        words = ("spec", "test", "e2e") if framework == "playwright" else _SCRIPT_WORDS
        for folder in folders:
            yield from (folder + self._file_name(framework, folder, word) for word in words)

    def _homes(self, runners: Sequence[Runner]) -> list[str]:
        """Return the folder that each of the runners' globs starts with."""
        homes = []
        for runner in runners:
            for pattern in runner.paths:
                glob = Glob(pattern)
                if not re.search(r"[*?\[!]", pattern) and pattern not in self._sources.snapshot.files:
                    homes.append(f"{pattern.removeprefix('./').strip('/')}/")
                elif not glob.negated:
                    homes.append(_folder(glob.prefix))
        return homes

    def _beside_peer(
        self, framework: str, runners: Sequence[Runner], *, code: str, project: str, usual: str
    ) -> Iterator[str]:
        """Yield a path beside the nearest test of the framework, and named like it, since its runner finds that one."""
        peers = [path for path in self._paths if _COLLECTED.search(name_of(path))]
        if runners:
            peers = [path for path in peers if any(runner.runs(path) for runner in runners)]
        # Tests through a browser often have a project of their own.
        if framework not in ("playwright", "gherkin"):
            peers = [path for path in peers if self._is_in_project(framework, path, project)]
        peers.sort(key=lambda path: (not path.startswith(usual), -_shared_depth(path, code), path.count("/")))
        for peer in peers:
            collected = _COLLECTED.search(name_of(peer))
            if collected and self.frameworks.of_test(peer) == framework:
                folder = usual if framework == "pytest" and peer.startswith(usual) else _folder(peer)
                yield folder + self._file_name(framework, folder, collected["word"], like=peer)
                return

    def _is_in_project(self, framework: str, path: str, project: str) -> bool:
        """Return whether a path is in a project, and in no other that is nested in it."""
        inner_folders = (path[: slash.end()] for slash in re.finditer("/", path) if slash.end() > len(project))
        files = self._sources.snapshot.files
        is_nested = any(f"{folder}{name}" in files for folder in inner_folders for name in PROJECTS[framework])
        return path.startswith(project) and not is_nested

    def _configured_folders(self, framework: str, code: str) -> Iterator[str]:
        if framework == "playwright":
            folders = self.frameworks.playwright_folders
            for settings in nearest(code, list(folders)):
                yield f"{folders[settings]}/" if folders[settings] else f"{_folder(settings)}e2e/"

    def _usual_folder(self, framework: str, project: str) -> str:
        names = {"gherkin": ("features/",), "playwright": ("e2e/",)}.get(framework, ("tests/", "test/"))
        existing = (name for name in names if any(path.startswith(project + name) for path in self._paths))
        return project + next(existing, names[0])

    def _file_name(self, framework: str, folder: str, word: str, like: str = "") -> str:
        name = slug(self._story.id) or "story"
        snake_name = name.replace("-", "_")
        if framework == "gherkin":
            return f"{name}.feature"
        if framework == "go":
            # The last word keeps a story such as `sync-linux` from being read as a build constraint.
            return f"{snake_name}_story_test.go"
        if framework == "pytest":
            return f"test_{snake_name}.py"
        if like:
            return f"{name}.{word}.{like.rpartition('.')[2]}"
        project = self._project_folder(framework, folder)
        inside = (path for path in self._paths if path.startswith(project))
        is_typescript = any(path.endswith((".ts", ".tsx", "tsconfig.json")) for path in inside)
        return f"{name}.{word}.{'ts' if is_typescript else 'js'}"

    def _project_folder(self, framework: str, code_path: str) -> str:
        """Return the innermost project around the code, or else the outermost project, or else the workspace."""
        projects = [_folder(path) for path in self._paths if name_of(path) in PROJECTS[framework]]
        enclosing = [project for project in projects if code_path.startswith(project)]
        if enclosing:
            return max(enclosing, key=len)
        workspace = f"{self._story.workspace.folder}/".lstrip("/")
        return min(projects, key=len, default=workspace)

    def go_files(self, path: str) -> list[str]:
        """Return the text of the Go files beside a path, the package's own first."""
        paths = [p for p in self._sources.by_extension.get("go", ()) if _folder(p) == _folder(path)]
        return [self.frameworks.text(p) for p in sorted(paths, key=lambda p: (p.endswith("_test.go"), p))]

    def go_package(self, path: str) -> str:
        for text in self.go_files(path):
            declared = _PACKAGE.search(text)
            if declared and not re.search(r"(?m)^//go:build ignore", text):
                return declared[1]
        folder_name = _folder(path).removesuffix("/").rpartition("/")[2]
        name = re.sub(r"[^a-z0-9]", "", folder_name.lower())
        return f"{name}_test" if name[:1].isalpha() else "main_test"


def _shared_depth(path: str, other: str) -> int:
    """Return how many folders two paths share."""
    return commonprefix([path, other]).count("/")


def _folder(path: str) -> str:
    """Return a path's folder with its final slash. The root is the empty string."""
    return path[: path.rfind("/") + 1]
