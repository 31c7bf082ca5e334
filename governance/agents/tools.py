"""Reads what an agent's editing tool is about to do."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from governance.agents.hooks.events import Edit, Replacement
from governance.util.unchecked import text_at

_EDITORS = {"write", "edit", "multiedit", "write_file", "replace", "create", "strreplace", "str_replace_editor"}
_PATCHERS = {"apply_patch", "applypatch"}
_FILE_HEADER = re.compile(r"(?m)^\*\*\* (Add|Update|Delete) File: (.+)\n?")


def edits_of(tool: str, arguments: Any) -> list[Edit]:
    tool = tool.lower()
    if isinstance(arguments, str) and arguments.lstrip().startswith("{"):
        arguments = json.loads(arguments)
    given: Mapping[str, Any] = arguments if isinstance(arguments, dict) else {"input": arguments}
    path = text_at(given, "file_path", "path", "filePath", "target_file")
    if tool in _PATCHERS or (tool in _EDITORS and not path):
        command = given.get("command")
        patch = command[-1] if isinstance(command, list) and command else text_at(given, "command", "input", "patch")
        return list(_patch(str(patch).replace("\r\n", "\n")))
    if tool == "delete" and path:
        return [Edit(path, deletes=True)]
    if tool not in _EDITORS or given.get("command") == "view":
        return []
    content = next((given[k] for k in ("content", "contents", "file_text") if isinstance(given.get(k), str)), None)
    parts = given["edits"] if isinstance(given.get("edits"), list) else [given]
    replacements = [_replacement(part) for part in parts if isinstance(part, dict)]
    return [Edit(path, content, [each for each in replacements if each.old or each.new])]


def _replacement(part: Mapping[str, Any]) -> Replacement:
    many = part.get("replace_all") or part.get("allow_multiple") or part.get("expected_replacements", 1) != 1
    return Replacement(text_at(part, "old_string", "old_str"), text_at(part, "new_string", "new_str"), bool(many))


def _patch(text: str) -> Iterator[Edit]:
    _, *pieces = _FILE_HEADER.split(text)
    for action, path, body in zip(pieces[::3], map(str.strip, pieces[1::3]), pieces[2::3], strict=True):
        moved = re.match(r"\*\*\* Move to: (.+)\n?", body)
        hunks = [hunk.removesuffix("\n").split("\n") for hunk in re.split(r"(?m)^(?:@@|\*\*\* ).*\n?", body) if hunk]
        if action == "Delete":
            yield Edit(path, deletes=True)
        elif action == "Add":
            yield Edit(path, "".join(_side(hunk, "+") for hunk in hunks))
        else:
            replacements = [Replacement(_side(hunk, "-"), _side(hunk, "+")) for hunk in hunks]
            yield Edit(moved[1].strip() if moved else path, None, replacements, moved_from=path if moved else "")


def _side(hunk: list[str], sign: str) -> str:
    return "".join(f"{line[1:]}\n" for line in hunk if line[:1] in (sign, " ", ""))
