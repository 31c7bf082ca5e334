"""Reads tool calls, their results and content blocks, under the names and shapes that agents give them."""

import json
import re
import shlex

from governance.memory.transcripts.events import Call, ToolResult, TranscriptRecord
from governance.util.unchecked import mapping_at, text_at

_SHELL = re.compile(r"bash|shell|terminal|command|^(?:container)?(?:sh|run|exec|execute|cmd)$")
_READ = re.compile(r"^(?:read|view|open|cat|get)(?:text)?(?:file)?(?:contents?)?$")
_SEARCH = re.compile(r"grep|glob|^(?:rg|ls|find|search|list)(?:files?|code|dir|directory)?$|(?:file|code|base)search")
_WRITE = re.compile(r"^(?:multi|notebook)?edit|^write|^create(?:file)?$|replace")
_PATCHED = re.compile(r"^\*\*\* (?:Add File|Update File|Delete File|Move to): (.*\S)", re.MULTILINE)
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
        return Call(id, folder=folder, edited=tuple(_PATCHED.findall(patch)))
    if _SHELL.search(name):
        return Call(id, "" if fields.get("run_in_background") else command, folder)
    if _READ.search(name) or (path and command == "view"):
        return Call(id, read=path or bare)
    if _SEARCH.search(name):
        return Call(id, searched=path)
    if path and _WRITE.search(name):
        return Call(id, edited=(path,))
    return Call(id)


def result(id: str, content: object, fields: TranscriptRecord) -> ToolResult:
    """Return a call's result. `fields` is the record around the content, which may say how the call ended."""
    text = "\n".join(texts_in(content))
    inner = content if isinstance(content, dict) else _object(text)
    code = _exit_code(inner, fields)
    if _exit_code(inner) is not None:
        text = "\n".join(filter(None, (text_at(inner, key) for key in ("output", "stdout", "stderr"))))
    header = _CODEX_HEADER.match(text)
    first_line = text[:200].partition("\n")[0]
    last_line = text[-200:].rstrip().rpartition("\n")[2]
    edges = header.group() if header else f"{first_line}\n{last_line}"
    if code is None and (status := _STATUS.search(edges)):
        code = int(status[1][:9])
    flag = fields.get("is_error", fields.get("isError"))
    failed = flag if isinstance(flag, bool) else None
    if code is not None and not failed:
        failed = code != 0
    return ToolResult(id, text[header.end() :] if header else text, failed, bool(_UNFINISHED.search(edges)))


def records_in(value: object) -> list[TranscriptRecord]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, dict)]


def texts_in(content: object) -> list[str]:
    """Return the texts of a message's content, which is a string, a block, or a list of either."""
    items = content if isinstance(content, list) else [content]
    texts = (item.get("text") if isinstance(item, dict) else item for item in items)
    return [text for text in texts if isinstance(text, str) and text]


def _exit_code(*records: TranscriptRecord) -> int | None:
    places = [place for record in records if record for place in (record, mapping_at(record, "metadata"))]
    codes = (place.get(key) for place in places for key in ("exit_code", "exitCode", "returncode"))
    return next((code for code in codes if isinstance(code, int)), None)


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
