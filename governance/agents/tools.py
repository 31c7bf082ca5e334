"""Reads what an agent's editing tool is about to do."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from governance.agents.hooks.events import Edit, Replacement
from governance.util.unchecked import text_at

_EDITORS = {
    *("write", "edit", "multiedit", "write_file", "replace", "create", "strreplace", "str_replace_editor"),
    *("create_file", "replace_string_in_file", "insert_edit_into_file"),
}
_PATCHERS = {"apply_patch", "applypatch"}
_FILE_START = re.compile(r"(?m)^\*\*\* (?=(?:Add|Update|Delete) File: .)")
_HUNK_HEADER = re.compile(r"(?m)^(?:@@|\*\*\* ).*\n?")
_MOVE = re.compile(r"\*\*\* Move to: (?P<target>.+)")


def edits_of(tool: str, arguments: Any) -> list[Edit]:
    """Return the edits in a tool call. There are none if the tool does not edit files."""
    tool = tool.lower()
    if isinstance(arguments, str) and arguments.lstrip().startswith("{"):
        arguments = json.loads(arguments)
    if not isinstance(arguments, dict):
        arguments = {"input": arguments}
    if tool == "multi_replace_string_in_file":
        return _edits_by_file(arguments.get("replacements"))
    path = text_at(arguments, "file_path", "path", "filePath", "target_file")
    if tool in _PATCHERS or (tool in _EDITORS and not path):
        return list(_patch_edits(_patch_text(arguments)))
    if tool == "delete" and path:
        return [Edit(path, deletes=True)]
    if tool not in _EDITORS or arguments.get("command") == "view":
        return []
    return [Edit(path, content=_content(arguments), replacements=_replacements(arguments))]


def _edits_by_file(parts: Any) -> list[Edit]:
    """Return one edit for each file that a list of replacements names."""
    replacements_by_path: dict[str, list[Replacement]] = {}
    if isinstance(parts, list):
        for part in parts:
            if isinstance(part, dict) and (path := text_at(part, "filePath")):
                replacements_by_path.setdefault(path, []).extend(_replacements(part))
    return [Edit(path, replacements=replacements) for path, replacements in replacements_by_path.items()]


def _content(arguments: Mapping[str, Any]) -> str | None:
    for key in ("content", "contents", "file_text"):
        content = arguments.get(key)
        if isinstance(content, str):
            return content
    return None


def _replacements(arguments: Mapping[str, Any]) -> list[Replacement]:
    parts = arguments.get("edits")
    if not isinstance(parts, list):
        parts = [arguments]
    replacements = []
    for part in parts:
        if not isinstance(part, dict):
            continue
        old = text_at(part, "old_string", "old_str", "oldString")
        new = text_at(part, "new_string", "new_str", "newString")
        flags = (part.get(key) for key in ("replace_all", "replaceAll", "allow_multiple"))
        everywhere = any(flags) or part.get("expected_replacements", 1) != 1
        if old or new:
            replacements.append(Replacement(old, new, everywhere=everywhere))
    return replacements


def _patch_text(arguments: Mapping[str, Any]) -> str:
    command = arguments.get("command")
    if isinstance(command, list) and command:
        patch = str(command[-1])
    else:
        patch = text_at(arguments, "command", "input", "patch", "patchText")
    return patch.replace("\r\n", "\n")


def _patch_edits(patch: str) -> Iterator[Edit]:
    """Yield an edit for each file in a patch in the `apply_patch` format."""
    _preamble, *sections = _FILE_START.split(patch)
    for section in sections:
        header, _, body = section.partition("\n")
        action, _, path = header.partition(" File: ")
        path = path.strip()
        hunks = [hunk.removesuffix("\n").split("\n") for hunk in _HUNK_HEADER.split(body) if hunk]
        if action == "Delete":
            yield Edit(path, deletes=True)
        elif action == "Add":
            yield Edit(path, content="".join(_side(hunk, "+") for hunk in hunks))
        else:
            replacements = [Replacement(old=_side(hunk, "-"), new=_side(hunk, "+")) for hunk in hunks]
            move = _MOVE.match(body)
            if move:
                yield Edit(move["target"].strip(), replacements=replacements, moved_from=path)
            else:
                yield Edit(path, replacements=replacements)


def _side(hunk: list[str], sign: str) -> str:
    """Return a hunk's text before the change (`-`) or after it (`+`), with its context lines."""
    return "".join(f"{line[1:]}\n" for line in hunk if line[:1] in (sign, " ", ""))
