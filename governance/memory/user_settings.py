"""Reads the model and the shared store from the user's own settings. No file of a repository is read here."""

import os
import re
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple

from governance.errors import UsageError
from governance.memory.location import settings_path
from governance.repo import git
from governance.repo.repository import Repository

if TYPE_CHECKING:
    from governance.yamlio.reading import YamlDocument

_ADDRESS = re.compile(r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::[1-9]\d{0,4})?(?:[/?#].*)?", re.IGNORECASE)
_REMOTE = re.compile(
    r"(?!file:)(?P<scheme>[\w+]+://)?(?:[^/]*@)?(?P<host>[\w.-]{2,})(?(scheme)(?::\d+)?/|:/?)(?P<path>.+?)(?:\.git)?/?"
)


class Endpoint(NamedTuple):
    endpoint: str
    model: str
    api_key_env: str = ""
    timeout: int = 20
    query: bool = True


class SharedStore(NamedTuple):
    url: str
    project: str


def load_endpoint() -> Endpoint | None:
    document = _read_settings()
    if document is None or not (fields := document.data.get("memory")):
        return None
    if not _ADDRESS.fullmatch(fields["endpoint"]):
        line, column = document.place("memory/endpoint")
        message = f"{settings_path()}:{line}:{column}: `endpoint` is not a plain http or https address"
        raise UsageError(message, "write one such as http://127.0.0.1:11434/v1; a key goes in `api_key_env`")
    return Endpoint(**{key: fields[key] for key in Endpoint._fields if key in fields})


def load_shared_store(repository: Repository) -> SharedStore | None:
    """Return the shared store and this project's name in it, or None if this project's memory is not shared."""
    document = _read_settings()
    fields = (document.data.get("shared_memory") if document else None) or {}
    url = os.environ.get("GOV_MEMORY_URL") or fields.get("url")
    if not url:
        return None
    project = os.environ.get("GOV_MEMORY_PROJECT") or _origin(repository)
    if not any(fnmatchcase(project.lower(), glob.lower()) for glob in fields.get("projects", ["*"])):
        return None
    if not project:
        raise UsageError("memory is not shared, since this clone has no `origin` on a server", "set GOV_MEMORY_PROJECT")
    return SharedStore(url, project)


def _origin(repository: Repository) -> str:
    """Return the host and path of the remote `origin`, which are the same by HTTPS and by SSH."""
    remote = _REMOTE.fullmatch(git.ask(repository.root, "remote", "get-url", "origin") or "")
    return f"{remote['host']}/{remote['path']}".lower() if remote else ""


def _read_settings() -> "YamlDocument | None":
    path = settings_path()
    try:
        with open(path, "rb") as file:
            content = file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}", "fix or remove it") from None
    from governance.yamlio.reading import YamlError, read
    from governance.yamlio.schema import load_schema

    try:
        documents = read(content, load_schema(os.path.join(os.path.dirname(__file__), "user_settings.schema.json")))
    except YamlError as error:
        raise UsageError(error.located(path), error.help) from None
    if problem := next((problem for document in documents for problem in document.problems), None):
        raise UsageError(f"{path}:{problem.line}:{problem.column}: {problem.message}", problem.help)
    return next((document for document in documents if document.data), None)
