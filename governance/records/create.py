"""New record files, and the schema files that let an editor check them offline."""

import json
import posixpath
import re
import shlex
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote

from governance.errors import Refused, UsageError
from governance.records.kinds import ID_HELP, SCHEMA_KINDS, folder_of, is_id, schema_of
from governance.records.model import Record, Workspace
from governance.records.records import Records
from governance.repo import git
from governance.repo.files import read_file
from governance.repo.repository import Repository
from governance.settings import STATE_FOLDER, Settings
from governance.util.words import slug, truncate
from governance.yamlio import emit
from governance.yamlio.reading import YamlError, read

#: File systems allow 255 bytes in a name.
_MAX_NAME_BYTES = 240
_FILLER = re.compile(r"\b(?:a|an|the|is|are|do|does|should|shall|we|our|be)\b", re.IGNORECASE)


def schema_path(kind: str) -> str:
    return f"{STATE_FOLDER}/schemas/{kind}.json"


def schema_line(kind: str, path: str) -> str:
    """Return the comment that opens a file at `path`, and points editors to its schema."""
    relative = posixpath.relpath(f"/{schema_path(kind)}", posixpath.dirname(f"/{path}"))
    return f"# yaml-language-server: $schema={quote(relative)}\n"


def schema_text(kind: str) -> str:
    return json.dumps(schema_of(kind), indent=2) + "\n"


def schema_files(repository: Repository, kinds: Iterable[str] = SCHEMA_KINDS) -> dict[str, bytes]:
    """Return the schema files that are missing or out of date, with their content."""
    wanted = {schema_path(kind): schema_text(kind).encode() for kind in kinds}
    return {
        path: content
        for path, content in wanted.items()
        if (read_file(repository, path) or b"").replace(b"\r\n", b"\n") != content
    }


def record_path(kind: str, id: str, workspace: Workspace, settings: Settings) -> str:
    """Return the path for a new record. A valid ID has no slash and is not `..`, so it stays in its folder."""
    if not is_id(id):
        raise UsageError(f"`{truncate(id)}` is not a valid ID", ID_HELP)
    if len(id.encode()) > _MAX_NAME_BYTES:
        raise UsageError(f"`{truncate(id)}` is too long for a file's name", "choose a shorter ID")
    return f"{folder_of(kind, workspace, settings)}/{id}.yaml"


def render(kind: str, path: str, data: Mapping[str, Any]) -> bytes:
    """A file's content, from data in canonical form. Refused unless it is valid and reads back the same."""
    content = (schema_line(kind, path) + emit.dump(data)).encode()
    try:
        documents = read(content, schema_of(kind))
    except YamlError as error:
        raise Refused(f"cannot write {path}: {error.message}", error.help) from None
    for document in documents:
        if document.problems:
            problem = document.problems[0]
            raise Refused(f"cannot write {path}: {problem.message}", problem.help)
    if [document.data for document in documents] != [data]:
        raise Refused(f"cannot write {path}: it would not read back the same", f"see `gov schema {kind}`")
    return content


def new_file(repository: Repository, kind: str, path: str, data: Mapping[str, Any]) -> dict[str, bytes]:
    """Return the files to write for a new record, under `write_lock`. It never replaces a record."""
    if read_file(repository, path) is not None:
        raise Refused(f"{path} exists already", "choose another ID, or edit that file")
    if git.ignored(repository.root, [path]):
        help = f"change the pattern that `git check-ignore -v {shlex.quote(path)}` shows"
        raise Refused(f"git ignores {path}, so gov would never read it", help)
    return {**schema_files(repository, [kind]), path: render(kind, path, data)}


def free_id(records: Records, kind: type[Record], workspace: Workspace, chosen: str | None, text: str) -> str:
    """Return the chosen ID if no record has it. If none was chosen, return an unused slug of the text."""

    def is_taken(id: str) -> bool:
        return records.find(kind, id, workspace) is not None or records.maybe_broken(kind, id, workspace)

    if chosen is not None:
        if is_taken(chosen):
            raise Refused(f"a {kind.kind} is named `{chosen}` already", "choose another ID")
        return chosen
    stem = slug(_FILLER.sub(" ", text), 48) or slug(text, 48) or kind.kind
    id, number = stem, 1
    while is_taken(id):
        number += 1
        id = f"{stem}-{number}"
    return id
