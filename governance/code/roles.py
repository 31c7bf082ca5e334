"""What part a source file plays, judged by its path."""

from governance.code.languages import TEST_FOLDERS, Language
from governance.code.paths import folder_of
from governance.repo.globs import Globs, globs
from governance.repo.snapshot import Snapshot
from governance.settings import STATE_FOLDER, Settings
from governance.util.encoding import NotText, decode

SOURCE = "source"
#: Only its markers count.
TEST = "test"
#: It is never drift, but what it uses counts as used: generated code, a page, or a route in a folder named for tests.
GENERATED = "generated"
#: It has no grammar, so only its markers count. They cover it as code.
COMMENTS = "comments"
#: It is not read at all: excluded, or somebody else's code.
SKIPPED = "skipped"

LINKED = (SOURCE, GENERATED)

_VENDORED = (
    "node_modules/",
    "bower_components/",
    "vendor/",
    "third_party/",
    "site-packages/",
    ".yarn/",
    "Pods/",
    "*.min.js",
    "*.min.mjs",
    "*.min.css",
    "**/wwwroot/lib/",
)
_GENERATED = ("*.d.ts", "*.pb.go", "*_pb2.py", "*_pb2_grpc.py", "__generated__/", "*.generated.*", "*.gen.ts")
#: Next.js serves `app/api/test/route.ts` like any other route. An application that lies in a test folder is a fixture.
_SERVED_FROM_TEST_FOLDER = (
    *(
        f"**/app/**/{folder}/**/{name}"
        for folder in ("test", "tests")
        for name in ("route.[jt]s", "page.[jt]s", "page.[jt]sx")
    ),
    *(f"!**/{folder}**/app/**" for folder in TEST_FOLDERS),
)


def is_served_from_test_folder(path: str) -> bool:
    """Return whether a file is a page or a route, although a folder above it is named as for tests."""
    return "/test" in path and globs(_SERVED_FROM_TEST_FOLDER).matches(path)


class Roles:
    def __init__(self, snapshot: Snapshot, settings: Settings, attribute_files: list[str]) -> None:
        self._tests = settings.tests
        self._excluded = globs(settings.exclude)
        #: Each `linguist-` line of the .gitattributes files, the one that takes precedence first.
        self._attributes: list[tuple[str, Globs, bool]] = []
        files = sorted(attribute_files, key=lambda path: path.count("/"))
        for path, content in zip(files, snapshot.read_all(files), strict=True):
            self._read_attributes(folder_of(path), content)

    def of(self, path: str, language: Language) -> str:
        if self.is_skipped(path):
            return SKIPPED
        if self.is_test(path, language):
            is_served = self._tests is None and is_served_from_test_folder(path)
            return GENERATED if is_served else TEST
        if not language.grammar:
            if f"/{STATE_FOLDER}/" in f"/{path}":
                return SKIPPED
            return GENERATED if language.is_page else COMMENTS
        if self._has_attribute(path, "linguist-generated", defaults=_GENERATED):
            return GENERATED
        return SOURCE

    def is_skipped(self, path: str) -> bool:
        return self._excluded.matches(path) or self._has_attribute(path, "linguist-vendored", defaults=_VENDORED)

    def is_test(self, path: str, language: Language | None) -> bool:
        if self._tests is not None:
            patterns = self._tests
        elif language:
            patterns = TEST_FOLDERS + language.tests
        else:
            patterns = TEST_FOLDERS
        return globs(patterns).matches(path)

    def _has_attribute(self, path: str, attribute: str, defaults: tuple[str, ...]) -> bool:
        """Return whether .gitattributes sets an attribute on a path. Where it says nothing, the defaults decide."""
        for name, pattern, value in self._attributes:
            if name == attribute and pattern.matches(path):
                return value
        return globs(defaults).matches(path)

    def _read_attributes(self, folder: str, content: bytes) -> None:
        try:
            lines = decode(content).clean.splitlines()
        except NotText:
            return
        for line in lines:
            if "linguist-" not in line:
                continue
            pattern, *words = line.split()
            if pattern.startswith("#"):
                continue
            for word in words:
                name, _, value = word.lstrip("-!").partition("=")
                is_set = not word.startswith(("-", "!")) and value != "false"
                self._attributes.insert(0, (name, globs((pattern,), folder), is_set))
