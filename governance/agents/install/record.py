"""What was installed. It is committed, so that wiring that has gone can be noticed."""

from governance.errors import Refused
from governance.repo.files import read_file
from governance.repo.repository import Repository
from governance.settings import STATE_FOLDER
from governance.yamlio import emit
from governance.yamlio.reading import YamlError, parse

RECORD_FILE = f"{STATE_FOLDER}/installed.yaml"
_VERSION = 1
_HEADER = "# Written by `gov install`, for `gov doctor` and `gov uninstall`.\n"


class InstallRecord:
    def __init__(self, repository: Repository) -> None:
        self.targets: set[str] = set()
        #: Files, folders and `FILE#KEY`s that were not there before.
        self.made: set[str] = set()
        #: Each `FILE#KEY` that was there but empty, with the text that it held.
        self.empty: dict[str, str] = {}
        #: The agents for which the MCP server is registered.
        self.mcp: set[str] = set()
        #: A hash of each file that gov wrote whole, by which an edit is told from an older version.
        self.digests: dict[str, str] = {}
        content = read_file(repository, RECORD_FILE)
        if content is not None:
            self._read(content)
        self._as_read = self.content()

    @property
    def changed(self) -> bool:
        return self.content() != self._as_read

    def content(self) -> bytes | None:
        """Return the file's content, or None if nothing is installed."""
        if not self.targets:
            return None
        data: dict[str, object] = {"version": _VERSION, "targets": sorted(self.targets)}
        if self.mcp:
            data["mcp"] = sorted(self.mcp)
        if self.made:
            data["made"] = sorted(self.made)
        if self.empty:
            data["empty"] = dict(sorted(self.empty.items()))
        if self.digests:
            data["digests"] = dict(sorted(self.digests.items()))
        return (_HEADER + emit.dump(data)).encode()

    def forget(self, path: str) -> None:
        """Drop what is known about the inside of a file."""
        self.made = {key for key in self.made if not key.startswith(f"{path}#")}
        self.empty = {key: text for key, text in self.empty.items() if not key.startswith(f"{path}#")}

    def _read(self, content: bytes) -> None:
        help = "restore it from git, or delete it and run `gov install` again"
        try:
            data = next(iter(parse(content)), None)
        except YamlError as error:
            raise Refused(error.located(RECORD_FILE), help) from None
        data = data if isinstance(data, dict) else {}
        version = str(data.get("version"))
        if version.isdecimal() and version != str(_VERSION):
            raise Refused(f"{RECORD_FILE} has version {version}, and this gov reads {_VERSION}", "upgrade gov")
        targets = data.get("targets")
        made = data.get("made") or []
        empty = data.get("empty") or {}
        mcp = data.get("mcp") or []
        digests = data.get("digests") or {}
        if not (
            version == str(_VERSION)
            and isinstance(targets, list)
            and all(isinstance(each, list) for each in (made, mcp))
            and all(isinstance(each, dict) for each in (empty, digests))
            and all(isinstance(text, str) for text in (*targets, *made, *mcp, *empty.values(), *digests.values()))
            # These go back into settings files, so they may hold nothing that means anything.
            and not any(text.strip(" \t\r\n[]{}") for text in empty.values())
        ):
            raise Refused(f"{RECORD_FILE} is not as `gov install` writes it", help)
        self.targets = set(targets)
        self.made = set(made)
        self.empty = empty
        self.mcp = set(mcp)
        self.digests = digests
