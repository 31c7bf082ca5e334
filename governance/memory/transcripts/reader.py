"""One transcript file, read from its start each time that it is walked."""

import codecs
import io
import json
import os
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

from governance.errors import UsageError
from governance.memory.transcripts.events import Position, Prompt, Reply, TranscriptEvent, TranscriptRecord
from governance.memory.transcripts.formats import events_of, settings_in
from governance.memory.transcripts.gemini import gemini_events, is_gemini, project_of
from governance.util.unchecked import mapping_at, text_at

#: A record of more characters is passed over, which bounds the memory that a transcript can take.
MAX_LINE_LENGTH = 16_000_000
_REMEDY = "give a transcript of Claude Code, Codex, Gemini CLI or Copilot, or JSONL of {role, content, tool_calls}"
_DECODER = json.JSONDecoder(strict=False)


class Transcript:
    def __init__(self, path: str) -> None:
        self.path = path
        #: The `records` read, and how many of them were `unknown`, `malformed`, `oversized` or `cut_off`.
        self.counts: Counter[str] = Counter()
        #: The client's own name for it, so that a copy of the file is no new conversation.
        self.conversation = ""
        self.modified = 0.0

    def __iter__(self) -> Iterator[tuple[Position, TranscriptEvent]]:
        time, cwd, branch, delegated = 0.0, "", "", False
        last: TranscriptEvent | None = None
        gemini_ids: set[str] = set()
        for line, record in self._records():
            settings, named = settings_in(record)
            time = _time(record.get("timestamp")) or time
            cwd = project_of(self.path) if "projectHash" in record else text_at(settings, "cwd") or cwd
            branch = text_at(mapping_at(settings, "git") or settings, "gitBranch", "branch") or branch
            self.conversation = self.conversation or named[:100]
            # In the transcript of Codex's or Gemini's subagent, the user's turns are written by its parent.
            delegated = delegated or "subagent" in mapping_at(settings, "source") or settings.get("kind") == "subagent"
            events = list(gemini_events(record, gemini_ids)) if is_gemini(record) else events_of(record)
            self.counts["unknown"] += events is None
            for event in events or ():
                repeated = type(event) is type(last) and isinstance(event, Prompt | Reply) and event == last
                if not repeated and not (delegated and isinstance(event, Prompt)):
                    yield Position(line, time, cwd, branch), event
                last = event

    def _records(self) -> Iterator[tuple[int, TranscriptRecord]]:
        counts = self.counts = Counter()
        has_zero_bytes = False
        for number, line in enumerate(self._lines(), 1):
            text = line.strip().lstrip("\ufeff")
            if not text:
                continue
            counts["records"] += 1
            try:
                record = _DECODER.decode(text)
            except (ValueError, RecursionError):
                record = None
            if isinstance(record, dict):
                yield number, record
            elif len(line) == MAX_LINE_LENGTH:
                counts["oversized"] += 1
            elif text.startswith("{") and not line.endswith("\n"):
                counts["cut_off"] += 1
            else:
                counts["malformed"] += 1
                has_zero_bytes = has_zero_bytes or "\0" in text
        if counts["malformed"] and counts["malformed"] + counts["unknown"] + counts["cut_off"] == counts["records"]:
            if has_zero_bytes:
                raise UsageError(f"{self.path} is binary", f"unpack it if it is compressed, or {_REMEDY}")
            raise UsageError(f"{self.path}:1: no line of it is a transcript's record", _REMEDY)

    def _lines(self) -> Iterator[str]:
        """Yield each line, or the first `MAX_LINE_LENGTH` characters of a longer one."""
        try:
            self.modified = os.stat(self.path).st_mtime
            with open(self.path, "rb") as file:
                text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "gov-western")
                while line := text.readline(MAX_LINE_LENGTH):
                    yield line
                    while line and not line.endswith("\n"):
                        line = text.readline(MAX_LINE_LENGTH)
        except OSError as error:
            raise UsageError(f"cannot read {self.path}: {error.strerror}", _REMEDY) from None


def _decode_as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("gov-western", _decode_as_cp1252)


def _time(value: object) -> float:
    """Return a timestamp in seconds since 1970, or 0 if it is none. It may be ISO text, seconds or milliseconds."""
    try:
        if isinstance(value, int | float):
            seconds = value / 1000 if value > 1e11 else value
        else:
            moment = datetime.fromisoformat(str(value))
            seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return 0
    return seconds if 0 < seconds < 1e11 else 0
