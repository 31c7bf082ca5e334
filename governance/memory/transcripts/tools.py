"""Reads tool calls and their results, under the names and shapes that agents give them."""

import json
import re
import shlex
from collections.abc import Iterator

from governance.memory.transcripts.events import Call, FileEdit, ToolResult, TranscriptRecord, records_in, texts_in
from governance.util.unchecked import mapping_at, text_at

_SHELL = re.compile(r"bash|shell|terminal|command|^(?:container)?(?:sh|run|exec|execute|cmd)$")
_READ = re.compile(r"^(?:read|view|open|cat|get)(?:text)?(?:file)?(?:contents?)?$")
_SEARCH = re.compile(r"grep|glob|^(?:rg|ls|find|search|list)(?:files?|code|dir|directory)?$|(?:file|code|base)search")
_WRITE = re.compile(r"^(?:multi|notebook)?edit|^write|^create(?:file)?$|replace")
_PATCHED = re.compile(r"^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$", re.MULTILINE)
_STATUS = re.compile(
    r"^\W{0,3}(?:Error: )?(?:(?:Process |Command )?exited with|exit|return)[ _]?(?:code|status)?:? (-?\d+)\W*$",
    re.I | re.M,
)
_CODEX_HEADER = re.compile(r"\A(?:(?:Chunk ID|Wall time|Exit code|Process|Original token|Total output).*\n)+Output:\n?")
_UNFINISHED = re.compile(r"^(?:Process running with|Command running in background|Command timed out)", re.I | re.M)


def call(id: str, name: str, arguments: object) -> Call:
    name = re.sub(r"[^a-z]", "", name.rpartition("__")[2].lower())
    fields = _object(arguments)
    bare = arguments if isinstance(arguments, str) and not fields else ""
    path = text_at(fields, "file_path", "path", "filePath", "file", "filename", "target_file", "notebook_path")
    folder = text_at(fields, "workdir", "cwd", "directory", "dir_path").removeprefix("file://")
    command = _command(fields.get("command") or fields.get("cmd")) or bare
    patch = text_at(fields, "input", "patch") or command
    if "await tools." in bare:  # Codex records by itself what a script does.
        return Call(id)
    if "*** Begin Patch" in patch:
        return Call(id, folder=folder, edits=tuple(_patch_edits(patch)))
    if _SHELL.search(name):
        return Call(id, "" if fields.get("run_in_background") else command, folder)
    if _READ.search(name) or (path and command == "view"):
        return Call(id, read=path or bare, partial=len(fields) > 1)
    if _SEARCH.search(name):
        return Call(id, search=True, read=path)
    if path and _WRITE.search(name):
        return Call(id, edits=tuple(_edit(path, part) for part in records_in(fields.get("edits")) or [fields]))
    return Call(id)


def result(id: str, content: object, fields: TranscriptRecord) -> ToolResult:
    """Return a call's result. `fields` is the record around the content, which may say how the call ended."""
    text = "\n".join(texts_in(content))
    inner = content if isinstance(content, dict) else _object(text)
    code = _exit_code(inner)
    if code is None:
        code = _exit_code(fields)
    else:
        text = "\n".join(filter(None, (text_at(inner, key) for key in ("output", "stdout", "stderr"))))
    header = _CODEX_HEADER.match(text)
    if header:
        edges = header.group()
    else:
        first_line = text[:200].partition("\n")[0]
        last_line = text[-200:].rstrip().rpartition("\n")[2]
        edges = f"{first_line}\n{last_line}"
    if code is None and (status := _STATUS.search(edges)):
        code = int(status[1][:9])
    flag = fields.get("is_error", fields.get("isError"))
    failed = flag if isinstance(flag, bool) else None
    if code is not None and not failed:
        failed = code != 0
    return ToolResult(id, text[header.end() :] if header else text, failed, bool(_UNFINISHED.search(edges)))


def changed_files(changes: TranscriptRecord) -> tuple[FileEdit, ...]:
    """Return the edits in Codex's report of a patch, which has a change for each path."""
    edits = []
    for path in changes:
        change = mapping_at(changes, path)
        if change.get("type") == "add":
            edits.append(FileEdit(path, None, text_at(change, "content")))
        else:
            diff = text_at(change, "unified_diff")
            edits.append(FileEdit(text_at(change, "move_path") or path, _signed(diff, "-"), _signed(diff, "+")))
    return tuple(edits)


def _signed(diff: str, sign: str) -> str:
    return "\n".join(line[1:] for line in diff.split("\n") if line[:1] == sign)


def _exit_code(fields: TranscriptRecord) -> int | None:
    if not fields:
        return None
    for place in (fields, mapping_at(fields, "metadata")):
        for key in ("exit_code", "exitCode", "returncode"):
            code = place.get(key)
            if isinstance(code, int):
                return code
    return None


def _object(value: object) -> TranscriptRecord:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        try:
            value = json.loads(value, strict=False)
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}


def _command(value: object) -> str:
    if not isinstance(value, list):
        return value if isinstance(value, str) else ""
    words = [str(word) for word in value]
    return words[-1] if len(words) > 2 and words[-2].lower() in ("-c", "-lc", "-command") else shlex.join(words)


def _edit(path: str, fields: TranscriptRecord) -> FileEdit:
    if whole := text_at(fields, "content", "contents", "file_text"):
        return FileEdit(path, None, whole)
    old, new = (text_at(fields, f"{age}_string", f"{age}_str", f"{age}_text", age) for age in ("old", "new"))
    return FileEdit(path, old, new)


def _patch_edits(patch: str) -> Iterator[FileEdit]:
    parts = _PATCHED.split(patch)
    for action, path, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        yield FileEdit(path.strip(), None if action == "Add File" else _signed(body, "-"), _signed(body, "+"))
