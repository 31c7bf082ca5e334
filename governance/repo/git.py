"""The only place that runs git."""

import os
import subprocess
from collections.abc import Generator, Iterator, Sequence

from governance.errors import UsageError

# A partial clone would otherwise fetch behind our back, and a monitor is a command named in the repository.
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
_OPTIONS = ("-c", "core.fsmonitor=false")

# Requests are written before any answer is read, so a batch must fit the smallest pipe buffer.
_BLOBS_PER_REQUEST = 60


class GitError(UsageError):
    """Git refused a command."""


class NotARepository(GitError):
    """Git found no repository at or above the folder."""


def _start(folder: str, arguments: Sequence[str]) -> "subprocess.Popen[bytes]":
    # The inherited environment matters: during `commit -a` and `commit PATH`, GIT_INDEX_FILE names the index.
    return subprocess.Popen(
        ["git", *_OPTIONS, *arguments],
        cwd=folder,
        env=os.environ | _ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def run(folder: str, *arguments: str, feed: str = "") -> str:
    """Run git and return what it printed."""
    with _start(folder, arguments) as process:
        output, stderr = process.communicate(os.fsencode(feed))
    if not process.returncode:
        return os.fsdecode(output)
    message = f"`git {arguments[0]}` failed: {stderr.decode(errors='replace').strip()}"
    # Git has no exit code for this. LC_ALL keeps its words in English.
    if b"not a git repository" in stderr:
        raise NotARepository(message)
    raise GitError(message)


def ask(folder: str, *arguments: str) -> str | None:
    """Run git for a one-line answer that may not exist."""
    try:
        return run(folder, *arguments).strip() or None
    except GitError:
        return None


def ignored(folder: str, paths: Sequence[str]) -> list[str]:
    """Return those of the untracked paths that git ignores. They need not exist."""
    try:
        return entries(folder, "check-ignore", "-z", "--stdin", feed="\0".join(paths))
    except GitError:
        return []


def entries(folder: str, *arguments: str, feed: str = "") -> list[str]:
    """Run git for NUL-terminated entries."""
    return run(folder, *arguments, feed=feed).split("\0")[:-1]


def blobs(folder: str, names: Sequence[str]) -> Generator[bytes | None, None, None]:
    """Yield the content of each named object, in order; None for one that this clone lacks."""
    done = 0
    while done < len(names):
        for content in _blobs_until_failure(folder, names[done:]):
            done += 1
            yield content


def _blobs_until_failure(folder: str, names: Sequence[str]) -> Iterator[bytes | None]:
    """Yield contents, and stop after one that ends git, as an object that a partial clone lacks can."""
    with _start(folder, ["cat-file", "--batch"]) as process:
        assert process.stdin and process.stdout
        for start in range(0, len(names), _BLOBS_PER_REQUEST):
            batch = names[start : start + _BLOBS_PER_REQUEST]
            try:
                os.write(process.stdin.fileno(), os.fsencode("".join(f"{name}\n" for name in batch)))
            except BrokenPipeError:
                raise GitError("`git cat-file` ended early", "`git fsck` shows whether the clone is damaged") from None
            for _ in batch:
                header = process.stdout.readline()
                size = header.rpartition(b" ")[2].strip()
                if size.isdigit():
                    yield process.stdout.read(int(size) + 1).removesuffix(b"\n")
                    continue
                yield None
                if not header:
                    return
