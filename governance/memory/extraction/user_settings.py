"""Reads the model's endpoint from the user's own settings. No file of a repository is read here."""

import os
from typing import NamedTuple

from governance.errors import UsageError


class Endpoint(NamedTuple):
    endpoint: str
    model: str
    api_key_env: str = ""
    timeout: int = 20
    query: bool = True


def settings_path() -> str:
    # A relative folder would lead into whichever repository is the current one.
    folder = os.environ.get("XDG_CONFIG_HOME", "")
    return os.path.join(folder if os.path.isabs(folder) else os.path.expanduser("~/.config"), "gov", "config.yaml")


def load_endpoint() -> Endpoint | None:
    path = settings_path()
    try:
        with open(path, "rb") as file:
            content = file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}", "fix or remove it") from None
    return _read(path, content)


def _read(path: str, content: bytes) -> Endpoint | None:
    from governance.yamlio.reading import YamlError, read
    from governance.yamlio.schema import load_schema

    try:
        documents = read(content, load_schema(os.path.join(os.path.dirname(__file__), "user_settings.schema.json")))
    except YamlError as error:
        raise UsageError(error.located(path), error.help) from None
    for document in documents:
        if document.problems:
            problem = document.problems[0]
            raise UsageError(f"{path}:{problem.line}:{problem.column}: {problem.message}", problem.help)
        fields = document.data.get("memory")
        if fields:
            if not _is_address(fields["endpoint"]):
                line, column = document.place("memory/endpoint")
                message = f"{path}:{line}:{column}: `endpoint` is not a plain http or https address"
                raise UsageError(message, "write one such as http://127.0.0.1:11434/v1; a key goes in `api_key_env`")
            return Endpoint(**{key: fields[key] for key in Endpoint._fields if key in fields})
    return None


def _is_address(text: str) -> bool:
    from urllib.parse import urlsplit

    try:
        url = urlsplit(text)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0 and "@" not in url.netloc
    except ValueError:
        return False
