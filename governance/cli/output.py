"""The only place that prints."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from governance.util.terminal import escape_controls, escape_json
from governance.version import JSON_VERSION


def say(lines: str | Iterable[str]) -> None:
    print(escape_controls(lines if isinstance(lines, str) else "\n".join(lines)))


def note(text: str) -> None:
    """Tell the user something that is no part of the result. If nobody can be told, the work goes on."""
    with contextlib.suppress(OSError):
        print(escape_controls(text), file=sys.stderr)


def progress(doing: str) -> Callable[[int, int], None] | None:
    """A counter that rewrites its line, and clears it at the end. Nothing unless someone is watching."""

    def show(done: int, total: int) -> None:
        print(
            "\r\x1b[K" + (f"{doing}: {done:,} of {total:,}" if done < total else ""),
            end="",
            file=sys.stderr,
            flush=True,
        )

    return show if sys.stderr.isatty() else None


def say_verbatim(text: str) -> None:
    """Print a format that does its own escaping."""
    print(text)


def pass_on(stream: int, content: bytes) -> None:
    """Print another program's bytes as they are, on stream 1 or 2."""
    while content:
        content = content[os.write(stream, content) :]


def say_json(result: Mapping[str, Any]) -> None:
    import json

    print(escape_json(json.dumps({"version": JSON_VERSION, **result}, indent=2 if sys.stdout.isatty() else None)))


def say_as(format: str, data: Mapping[str, Any], lines: str | Iterable[str]) -> None:
    """Print a result in the form that `--format` asks for."""
    if format == "json":
        say_json(data)
    else:
        say(lines)


def say_notes(notes: Iterable[str]) -> None:
    for text in notes:
        note(f"note: {text}")
