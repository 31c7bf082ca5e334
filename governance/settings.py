"""The repository's settings, from gov.yaml."""

import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from governance.errors import UsageError
from governance.finding_codes import CODES, ERROR, OFF, WARNING
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot, digest_of
from governance.repo.symlinks import DEAD_END, follow
from governance.util.words import truncate
from governance.version import __version__
from governance.yamlio.schema import Schema, load_schema, regex_fault

if TYPE_CHECKING:
    from governance.yamlio.reading import YamlDocument

SETTINGS_FILE = "gov.yaml"
STATE_FOLDER = ".gov"
FORMAT_VERSION = 1


class _Fault(NamedTuple):
    line: int
    column: int
    message: str
    help: str


class Settings(NamedTuple):
    #: The folder that holds specs/, decisions/ and rules/, without a trailing slash. Empty for the root.
    records: str = ""
    exclude: tuple[str, ...] = ()
    #: None leaves it to each language's conventions.
    tests: tuple[str, ...] | None = None
    workspaces: tuple[str, ...] = ()
    inherit: bool = True
    markers: tuple[str, ...] = ()
    severity: Mapping[str, str] = MappingProxyType({})
    #: A command, or one mapping of `paths` and `command` for each runner.
    test_command: str | tuple[Any, ...] = ""
    search: Mapping[str, Any] = MappingProxyType({})
    test_timeout: int = 1800
    memory: Mapping[str, Any] = MappingProxyType({})
    #: A command, or a mapping that holds one.
    agent: Any = ""
    pull_request_command: str | tuple[str, ...] = ""
    merge_command: str | tuple[str, ...] = ""
    #: The line of each top-level key.
    lines: Mapping[str, int] = MappingProxyType({})


def settings_schema() -> Schema:
    """Return the schema of gov.yaml, with a `severity` key for each finding code."""
    schema = load_schema(os.path.join(os.path.dirname(__file__), "settings.schema.json"))
    grade = {"type": "string", "enum": [ERROR, WARNING, OFF]}
    codes = {name: {**grade, "description": code.meaning} for name, code in CODES.items()}
    severity = {**schema["properties"]["severity"], "properties": codes}
    return {**schema, "properties": {**schema["properties"], "severity": severity}}


def load_settings(snapshot: Snapshot, cache: Cache) -> Settings:
    """Read the snapshot's gov.yaml. Raises UsageError, naming every problem, if it is not valid."""
    if SETTINGS_FILE not in snapshot.files:
        return Settings()
    path = follow(snapshot, SETTINGS_FILE)
    if path is None:
        raise _refusal([_Fault(1, 1, DEAD_END, "replace it with a real file")])
    fields = cache.get("settings", snapshot.digests([path])[path])
    if fields is None:
        content = snapshot.read(path)
        fields = _read(content)
        cache.put("settings", digest_of(content), fields)
    return Settings(**fields)


def _read(content: bytes) -> dict[str, Any]:
    from governance.yamlio.reading import YamlError, read

    try:
        documents = read(content, settings_schema())
    except YamlError as error:
        raise _refusal([_Fault(error.line, error.column, error.message, error.help)]) from None
    if not documents:
        return {}
    document = documents[0]
    faults = _all_faults(documents)
    if faults:
        raise _refusal(sorted(faults))
    fields: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in document.data.items()
    }
    fields["records"] = _folder(fields.get("records", ""))
    fields["severity"] = {code: grade for code, grade in fields.get("severity", {}).items() if code in CODES}
    fields["lines"] = {key: document.key_line(key) for key in document.data}
    return {key: value for key, value in fields.items() if key in Settings._fields}


def _all_faults(documents: "list[YamlDocument]") -> list[_Fault]:
    document, *extras = documents
    faults = [_Fault(problem.line, problem.column, problem.message, problem.help) for problem in document.problems]
    for extra in extras:
        faults.append(_Fault(*extra.place(""), "the settings hold a second document", "remove the `---` above it"))
    if not isinstance(document.data, dict):
        return faults
    faulty_keys = {problem.pointer.partition("/")[0] for problem in document.problems}
    valid = {key: value for key, value in document.data.items() if key not in faulty_keys}
    too_new = _too_new(valid, document)
    if too_new:
        # Settings for a later gov may hold anything, so that is the only thing to say about them.
        return [too_new]
    return [*faults, *_faults(valid, document)]


def _too_new(data: Mapping[str, Any], document: "YamlDocument") -> _Fault | None:
    if _release(data.get("requires", "0")) > _release(__version__):
        wanted = data["requires"].lstrip(">= v")
        message = f"this repository requires gov {wanted} or later, and this is gov {__version__}"
        return _Fault(*document.place("requires"), message, "upgrade gov")
    if data.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        message = f"gov {__version__} reads format version {FORMAT_VERSION}, not {data['version']}"
        return _Fault(*document.place("version"), message, f"upgrade gov, or write `version: {FORMAT_VERSION}`")
    return None


def _release(version: str) -> tuple[int, int, int]:
    numbers = [int(number) for number in re.findall(r"[0-9]+", version)]
    major, minor, patch, *_ = [*numbers, 0, 0, 0]
    return major, minor, patch


def _faults(data: Mapping[str, Any], document: "YamlDocument") -> Iterator[_Fault]:
    folder = _folder(data.get("records", ""))
    if re.match(r"/|~|[A-Za-z]:|\.\.(/|$)", folder) or ".git" in folder.lower().split("/"):
        message = f"`records` must be a folder inside the repository, not `{truncate(data['records'])}`"
        yield _Fault(*document.place("records"), message, "give a path from the root, such as `docs/gov`")
    if len({isinstance(item, dict) for item in data.get("test_command", ())}) > 1:
        message = "`test_command` mixes the words of one command with `{paths, command}`"
        yield _Fault(*document.place("test_command"), message, "give every item `paths:` and `command:`")
    for number, pattern in enumerate(data.get("markers", ())):
        place = document.place(f"markers/{number}")
        fault = regex_fault(pattern)
        if fault:
            help = "use Python's syntax, in which the group is written (?P<id>...)"
            yield _Fault(*place, f"an item of `markers` is not a regular expression: {fault}", help)
        elif "(?P<id>" not in pattern or "id" not in re.compile(pattern).groupindex:
            help = "put the story's ID in a named group, such as 'REQ: (?P<id>[\\w.-]+)'"
            yield _Fault(*place, "an item of `markers` has no group named `id`", help)


def _folder(typed: str) -> str:
    folder = posixpath.normpath(typed.strip().replace("\\", "/"))
    return "" if folder == "." else folder


def _refusal(faults: list[_Fault]) -> UsageError:
    """Return one error for all of the faults, each followed by its own remedy."""
    *earlier, last = faults
    message = ""
    for fault in earlier:
        message += f"{_located(fault)}\n  help: {fault.help}\nerror: "
    return UsageError(message + _located(last), last.help)


def _located(fault: _Fault) -> str:
    return f"{SETTINGS_FILE}:{fault.line}:{fault.column}: {fault.message}"
