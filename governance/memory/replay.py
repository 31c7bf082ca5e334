"""Prints an earlier run's output in place of running a command. If the match is uncertain, the command runs."""

import contextlib
import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from governance.memory.database import Database, Unavailable
from governance.memory.inputs import NotReplayable, described, read_inputs
from governance.memory.running import Chunk, RunResult, Writer, has_input, run
from governance.repo.repository import Repository
from governance.util.dates import duration

_KEPT_SECONDS, _MAX_RUNS = 7 * 86400, 50
#: Variables that differ from one shell or conversation to the next, and that no build depends on.
_VOLATILE_VARIABLES = re.compile(
    r"_|SHLVL|OLDPWD|PWD|WINDOWID|STY|(SSH|TMUX|VSCODE|ITERM|KITTY)(_.*)?|.*_(SESSION|THREAD)(_ID)?|.*_PID"
)
_GIT = re.compile(r"(?<![\w.-])git(?![\w./-])")


class ReplayOutcome(NamedTuple):
    code: int
    #: Which of the two happened, and why.
    account: str


class _SavedRun(NamedTuple):
    time: float
    chunks: list[Chunk]


def replay(
    repository: Repository,
    database: Database,
    command: Sequence[str],
    patterns: Sequence[str],
    write: Writer,
    holds_secret: Callable[[str], bool],
) -> ReplayOutcome:
    try:
        if not repository.git_folder:
            raise NotReplayable("this is not a git repository")
        if has_input():
            raise NotReplayable("its standard input may hold something (`</dev/null` rules that out)")
        if any(map(_GIT.search, command)):
            raise NotReplayable("it may read git's state, which is not an input")
        before, named = read_inputs(repository, patterns), _named_files(command)
        key = _digest(json.dumps([command, repository.cwd, patterns, before.content, _environment(command)]).encode())
        earlier = _load(database, key, named)
    except (NotReplayable, Unavailable) as reason:
        return ReplayOutcome(run(command, None).code, f"ran the command, because {reason}")
    if earlier:
        for stream, content in earlier.chunks:
            write(stream, content)
        age = duration(time.time() - earlier.time)
        return ReplayOutcome(0, f"replayed the output of {age} ago: the inputs are the same")

    ran, account = run(command, write), "ran the command, because no earlier run matches"
    try:
        chunks = _output_to_keep(ran, holds_secret)
        if read_inputs(repository, patterns) != before:
            raise NotReplayable("an input changed meanwhile")
        _save(database, key, _named_files(command), chunks)
    except (NotReplayable, Unavailable) as reason:
        return ReplayOutcome(ran.code, f"{account}; its output is not kept, because {reason}")
    return ReplayOutcome(0, f"{account}; its output is kept")


def forget_runs(database: Database) -> None:
    with database.writing() as db:
        db.execute("DELETE FROM run")


def _output_to_keep(ran: RunResult, holds_secret: Callable[[str], bool]) -> list[Chunk]:
    if ran.code:
        raise NotReplayable(f"it exited with {ran.code}")
    if ran.chunks is None:
        raise NotReplayable("it was too long, or was not read to its end")
    for wanted in (1, 2):
        # Without its zero bytes, UTF-16 reads as text too.
        content = b"".join(content for stream, content in ran.chunks if stream == wanted).replace(b"\0", b"")
        if holds_secret(re.sub(r"\x1b\[[0-9;]*m", "", content.decode(errors="replace"))):
            raise NotReplayable("it seems to hold a secret")
    return ran.chunks


def _environment(command: Sequence[str]) -> object:
    program = shutil.which(command[0])
    if program is None:
        raise NotReplayable(f"`{command[0]}` was not found")
    status = os.stat(program)
    variables = sorted(item for item in os.environ.items() if not _VOLATILE_VARIABLES.fullmatch(item[0]))
    return [os.path.realpath(program), status.st_size, status.st_mtime_ns, variables]


def _named_files(command: Sequence[str]) -> str:
    """Return a digest of the files that the command line names, ignored or not.

    Some are outputs, so they must be as the run left them.
    """
    words = {*command[1:], *(word for argument in command[1:] for word in re.split(r"""[\s=<>;|&()'",]+""", argument))}
    try:
        return _digest(ascii([(word, described(word)) for word in sorted(words) if os.path.isfile(word)]).encode())
    except OSError as error:
        raise NotReplayable(f"{error.filename} cannot be read: {error.strerror}") from None


def _load(database: Database, key: str, named: str) -> _SavedRun | None:
    """Return the run saved under a key, unless it has expired, is damaged, or left the named files otherwise."""
    with database.reading() as db:
        row = db and db.execute("SELECT time, output, checksum FROM run WHERE key = ?", (key,)).fetchone()
    if not row:
        return None
    saved_at, output, checksum = row
    with contextlib.suppress(TypeError, ValueError):
        is_recent = 0 <= time.time() - saved_at < _KEPT_SECONDS
        if is_recent and checksum == _digest(f"{key}{named}".encode() + output):
            sizes, _, content = output.partition(b"\n")
            chunks = []
            start = 0
            for stream, size in json.loads(sizes):
                chunks.append((stream, content[start : start + size]))
                start += size
            return _SavedRun(saved_at, chunks)
    return None


def _save(database: Database, key: str, named: str, chunks: Sequence[Chunk]) -> None:
    sizes = json.dumps([(stream, len(content)) for stream, content in chunks]).encode()
    output, now = b"".join((sizes, b"\n", *(content for _, content in chunks))), time.time()
    checksum = _digest(f"{key}{named}".encode() + output)
    with database.writing(long_wait=False) as db:
        db.execute("INSERT OR REPLACE INTO run VALUES (?, ?, ?, ?)", (key, now, output, checksum))
        newest = "SELECT key FROM run WHERE time > ? ORDER BY time DESC LIMIT ?"
        db.execute(f"DELETE FROM run WHERE key NOT IN ({newest})", (now - _KEPT_SECONDS, _MAX_RUNS))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
