"""One transcript file, read from its start each time that it is walked."""

import json
import os
from collections.abc import Iterator
from datetime import UTC, datetime

from governance.errors import UsageError
from governance.memory.transcripts.events import FileRange, Prompt, ReadCounts, Reply, TranscriptEvent, TranscriptRecord
from governance.memory.transcripts.formats import events_of
from governance.memory.transcripts.gemini import GeminiChat, is_gemini, project_of
from governance.memory.transcripts.lines import lines
from governance.util.encoding import NotText
from governance.util.unchecked import mapping_at, text_at

_REMEDY = "give a transcript of Claude Code, Codex, Gemini CLI or Copilot, or JSONL of {role, content, tool_calls}"
_DECODER = json.JSONDecoder(strict=False)


class Transcript:
    def __init__(self, path: str) -> None:
        self.path = path
        self.counts = ReadCounts()
        #: The client's own name for it, so that a copy of the file is no new conversation.
        self.conversation = ""
        try:
            self.modified = os.stat(path).st_mtime
        except OSError as error:
            raise UsageError(f"cannot read {path}: {error.strerror}", _REMEDY) from None

    def started(self) -> float:
        """Return the time of the first event, or failing that the file's."""
        return next((place.time for place, _ in self), 0) or self.modified

    def __iter__(self) -> Iterator[tuple[FileRange, TranscriptEvent]]:
        time, cwd, delegated = 0.0, "", False
        last: TranscriptEvent | None = None
        gemini = GeminiChat()
        for line, record in self._records():
            settings, named = _settings_in(record)
            time, cwd = _time(record.get("timestamp")) or time, text_at(settings, "cwd") or cwd
            if "projectHash" in record:
                cwd = project_of(self.path)
            self.conversation = self.conversation or named[:100]
            # In the transcript of Codex's or Gemini's subagent, the user's turns are written by its parent.
            delegated = delegated or "subagent" in mapping_at(settings, "source") or settings.get("kind") == "subagent"
            events = list(gemini.events_of(record)) if is_gemini(record) else events_of(record)
            self.counts.unknown += events is None
            for event in events or ():
                repeated = type(event) is type(last) and isinstance(event, Prompt | Reply) and event == last
                if not repeated and not (delegated and isinstance(event, Prompt)):
                    yield FileRange(line, time, cwd), event
                last = event

    def _records(self) -> Iterator[tuple[int, TranscriptRecord]]:
        counts = self.counts = ReadCounts()
        understood = 0
        try:
            with open(self.path, "rb") as file:
                for number, line in enumerate(lines(file), 1):
                    if line is not None and not line.strip():
                        continue
                    counts.records += 1
                    record = _parsed(line, counts)
                    if record is not None:
                        understood += 1
                        yield number, record
        except OSError as error:
            raise UsageError(f"cannot read {self.path}: {error.strerror}", _REMEDY) from None
        except NotText:
            raise UsageError(f"{self.path} is binary", f"unpack it if it is compressed, or {_REMEDY}") from None
        if counts.malformed and understood == counts.unknown:
            raise UsageError(f"{self.path}:1: no line of it is a transcript's record", _REMEDY)


def _settings_in(record: TranscriptRecord) -> tuple[TranscriptRecord, str]:
    """Return the part of a record that may name the working folder, and the conversation's name if it gives one."""
    if record.get("type") in ("session_meta", "turn_context"):
        payload = mapping_at(record, "payload")
        return payload, text_at(payload, "id")
    if record.get("type") == "session.start":
        data = mapping_at(record, "data")
        return mapping_at(data, "context"), text_at(data, "sessionId")
    return record, text_at(record, "sessionId")


def _parsed(line: str | None, counts: ReadCounts) -> TranscriptRecord | None:
    if line is None:
        counts.oversized += 1
        return None
    try:
        record = _DECODER.decode(line.strip())
    except (ValueError, RecursionError):
        cut_off = not line.endswith("\n") and line.lstrip().startswith("{")
        counts.cut_off += cut_off
        counts.malformed += not cut_off
        return None
    counts.malformed += not isinstance(record, dict)
    return record if isinstance(record, dict) else None


def _time(value: object) -> float:
    if value is None:
        return 0
    try:
        if isinstance(value, int | float):
            moment = datetime.fromtimestamp(value / 1000 if value > 1e11 else value, UTC)
        else:
            moment = datetime.fromisoformat(str(value))
        seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0
    return seconds if 0 < seconds < 1e11 else 0
