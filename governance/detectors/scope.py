"""The files that no detector looks at."""

from functools import cached_property

from governance.code.languages import LANGUAGES
from governance.code.roles import SOURCE, Roles
from governance.code.sources import Sources
from governance.records.kinds import ENDINGS, FOLDERS, folder_of
from governance.records.model import ROOT
from governance.records.records import Records
from governance.settings import STATE_FOLDER

_LOCK_FILES = (".lock", "-lock.json", "-lock.yaml", "npm-shrinkwrap.json", "go.sum", ".js.map", ".css.map")
#: Known by name, so that large ones in the work tree are not read only to find that out.
BINARY = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".pdf", ".mp3", ".mp4", ".mov", ".woff", ".woff2", ".ttf"),
    *(".zip", ".gz", ".tar", ".xz", ".jar", ".whl", ".so", ".dll", ".exe", ".mo", ".parquet", ".onnx", ".sqlite"),
)


class ScanScope:
    def __init__(self, records: Records, sources: Sources) -> None:
        self._sources = sources
        folders = []
        for workspace in (ROOT, *records.workspaces):
            folders += [f"{folder_of(kind, workspace, sources.settings)}/" for kind in FOLDERS]
        self._record_folders = tuple(folders)

    def is_record(self, path: str) -> bool:
        return path == "gov.yaml" or (path.endswith(ENDINGS) and path.startswith(self._record_folders))

    def is_checked(self, path: str) -> bool:
        """Return whether people here write the file. It depends only on the path, `exclude` and .gitattributes."""
        if f"/{STATE_FOLDER}/" in f"/{path}" or path.endswith((*_LOCK_FILES, *BINARY)):
            return False
        return self._roles.of(path, LANGUAGES[0]) == SOURCE

    @cached_property
    def _roles(self) -> Roles:
        """The roles with nothing counted as a test, so that language is irrelevant and generated tests are skipped."""
        sources = self._sources
        return Roles(sources.snapshot, sources.settings._replace(tests=()), sources.attribute_files)
