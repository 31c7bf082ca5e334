"""Prints an earlier run's output in place of running a command. If the match is uncertain, the command runs."""

import contextlib
import hashlib
import io
import json
import os
import re
import shutil
import time
from collections.abc import Sequence
from typing import NamedTuple

from governance.memory.database import Database, Unavailable
from governance.memory.inputs import Inputs, NotReplayable, described, read_inputs
from governance.memory.location import memory_file
from governance.memory.running import Chunk, RunResult, Writer, has_input, run
from governance.memory.secrets import scrub
from governance.repo.repository import Repository, discover
from governance.util.dates import duration

_KEPT_SECONDS, _MAX_RUNS = 7 * 86400, 50
#: Variables that differ from one shell or conversation to the next, and that no build depends on.
_VOLATILE_VARIABLES = re.compile(
    r"_|SHLVL|OLDPWD|PWD|WINDOWID|STY|(SSH|TMUX|VSCODE|ITERM|KITTY)(_.*)?|.*_(SESSION|THREAD)(_ID)?|.*_PID"
)
_SECRET_NAME = re.compile(r"SECRET|TOKEN|PASSW|CREDENTIAL|_KEY$", re.IGNORECASE)
_MIN_SECRET_LENGTH = 8
_GIT = re.compile(r"(?<![\w.-])git(?![\w./-])")


class ReplayOutcome(NamedTuple):
    code: int
    #: Which of the two happened, and why.
    account: str


def replay(command: Sequence[str], patterns: Sequence[str], write: Writer) -> ReplayOutcome:
    repository = discover()
    with Database(memory_file(repository)) as database:
        try:
            key, before = _key(repository, command, patterns)
            age, chunks = _load(database, key, _named_files(command))
        except (NotReplayable, Unavailable) as reason:
            return ReplayOutcome(run(command, None).code, f"ran the command, because {reason}")
        if chunks is not None:
            for stream, content in chunks:
                write(stream, content)
            return ReplayOutcome(0, f"replayed the output of {duration(age)} ago: the inputs are the same")

        ran, account = run(command, write), "ran the command, because no earlier run matches"
        try:
            chunks = _output_to_keep(ran)
            if read_inputs(repository, patterns) != before:
                raise NotReplayable("an input changed meanwhile")
            _save(database, key, _named_files(command), chunks)
        except (NotReplayable, Unavailable) as reason:
            return ReplayOutcome(ran.code, f"{account}; its output is not kept, because {reason}")
        return ReplayOutcome(0, f"{account}; its output is kept")


def _key(repository: Repository, command: Sequence[str], patterns: Sequence[str]) -> tuple[str, Inputs]:
    """Return a digest of all that must be the same as in an earlier run, and the inputs."""
    if not repository.git_folder:
        raise NotReplayable("this is not a git repository")
    if has_input():
        raise NotReplayable("its standard input may hold something (`</dev/null` rules that out)")
    if any(map(_GIT.search, command)):
        raise NotReplayable("it may read git's state, which is not an input")
    inputs, program = read_inputs(repository, patterns), shutil.which(command[0])
    if program is None:
        raise NotReplayable(f"`{command[0]}` was not found")
    status = os.stat(program)
    variables = sorted(item for item in os.environ.items() if not _VOLATILE_VARIABLES.fullmatch(item[0]))
    environment = [os.path.realpath(program), status.st_size, status.st_mtime_ns, variables]
    return _digest(json.dumps([command, repository.cwd, patterns, inputs.content, environment]).encode()), inputs


def _output_to_keep(ran: RunResult) -> list[Chunk]:
    if ran.code:
        raise NotReplayable(f"it exited with {ran.code}")
    if ran.chunks is None:
        raise NotReplayable("it was too long, or was not read to its end")
    secrets = [value for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    for wanted in (1, 2):
        # Without its zero bytes, UTF-16 reads as text too.
        content = b"".join(content for stream, content in ran.chunks if stream == wanted).replace(b"\0", b"")
        text = re.sub(r"\x1b\[[0-9;]*m", "", content.decode(errors="replace"))
        if scrub(text) != text or any(len(secret) >= _MIN_SECRET_LENGTH and secret in text for secret in secrets):
            raise NotReplayable("it seems to hold a secret")
    return ran.chunks


def _named_files(command: Sequence[str]) -> str:
    """Return a digest of the files that the command line names, ignored or not.

    Some are outputs, so they must be as the run left them.
    """
    words = {*command[1:], *(word for argument in command[1:] for word in re.split(r"""[\s=<>;|&()'",]+""", argument))}
    return _digest(ascii([(word, described(word)) for word in sorted(words) if os.path.isfile(word)]).encode())


def _load(database: Database, key: str, named: str) -> tuple[float, list[Chunk] | None]:
    """Return a saved run's age and output. It has none if it has expired, is damaged, or left other named files."""
    for saved_at, output, checksum in database.rows("SELECT time, output, checksum FROM run WHERE key = ?", key):
        with contextlib.suppress(TypeError, ValueError):
            age, content = time.time() - saved_at, io.BytesIO(output)
            if 0 <= age < _KEPT_SECONDS and checksum == _digest(f"{key}{named}".encode() + output):
                return age, [(stream, content.read(size)) for stream, size in json.loads(content.readline())]
    return 0, None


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
