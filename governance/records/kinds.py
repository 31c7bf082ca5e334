"""The kinds of record file: where each lives, and its schema."""

import os
import re

from governance.code.surfaces.framework import framework_schema
from governance.records.model import Workspace
from governance.repo.snapshot import YAML_ENDINGS
from governance.settings import STATE_FOLDER, Settings, settings_schema
from governance.util.words import MARKS, composed
from governance.yamlio.schema import Schema, load_schema

#: Each kind of file, and the name of its folder.
FOLDERS = {"spec": "specs", "decision": "decisions", "rule": "rules", "lesson": "lessons"}
SCHEMA_KINDS = (
    *FOLDERS,
    "settings",
    "plan",
    "workflow",
    "task",
    "lock",
    "verdict",
    "framework",
    "worksheet",
    "dismissal",
)
ENDINGS = YAML_ENDINGS

ID_HELP = "an ID holds letters, digits, `.`, `_` and `-`; it cannot start with `.` or `-`, or end with `.`"
_ID = re.compile(r"\w[\w.-]{0,199}(?<!\.)")


def is_id(text: str) -> bool:
    if not text.isascii():
        # A combining mark counts as part of the letter before it.
        text = re.sub(f"(?<=.)[{MARKS}]", "_", text)
    return _ID.fullmatch(text) is not None


def schema_of(kind: str) -> Schema:
    if kind == "settings":
        return settings_schema()
    if kind == "framework":
        return framework_schema()
    return load_schema(os.path.join(os.path.dirname(__file__), "schemas", f"{kind}.json"))


def file_kind(record_kind: str) -> str:
    """Return the kind of file that holds a kind of record."""
    return record_kind if record_kind in FOLDERS else "spec"


def folder_of(kind: str, workspace: Workspace, settings: Settings) -> str:
    """Return the folder where a workspace keeps its files of a kind."""
    parts = (workspace.folder, STATE_FOLDER if kind == "lesson" else settings.records, FOLDERS[kind])
    return "/".join(part for part in parts if part)


def stem_of(path: str) -> str:
    """Return a file's name without its ending, which is the ID of a record that gives none."""
    return composed(path[path.rfind("/") + 1 : path.rfind(".")])
