"""How much of what memory would have injected real conversations went on to use.

Usage: python benchmarks/transcripts.py CLONE CHECKPOINTS CODE [--lexical]

CLONE is a clone of a project that keeps its agents' transcripts with Entire, CHECKPOINTS a commit of its branch
`entire/checkpoints/v1`, and CODE a commit of its code. The transcripts hold people's names and paths, so they are
unpacked only into a temporary folder, and only counts are printed.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import median

from support import gov_json, run, temporary_folder

SESSION = re.compile(rb'"sessionId":\s*"([^"]+)"|"session_meta","payload":\{"id":"([^"]+)"')
TIME = re.compile(rb'"timestamp":\s*"([^"]+)"')


def unpack(clone: str, checkpoints: str, folder: Path) -> list[str]:
    """Write the longest transcript of each conversation, and return the files' names in order of time."""
    starts = {}
    for path in run("git", "ls-tree", "-r", "--name-only", checkpoints, cwd=Path(clone)).splitlines():
        if not re.fullmatch(r"[^/]+/[^/]+/[^/]+/full\.jsonl", path):
            continue
        content = subprocess.run(["git", "-C", clone, "show", f"{checkpoints}:{path}"], capture_output=True).stdout
        session, time = SESSION.search(content), TIME.search(content)
        # Some agents write one indented JSON document under the same name.
        if not session or not time or content.startswith(b"{\n"):
            continue
        file = folder / f"{(session[1] or session[2]).hex()}.jsonl"
        if not file.exists() or file.stat().st_size < len(content):
            file.write_bytes(content)
            starts[file.name] = time[1]
    return sorted(starts, key=starts.__getitem__)


def report(title: str, names: list[str], rows: list[dict]) -> None:
    injected = [row for row in rows if row["slice"] and row["transcript"] in names]
    checkable = [row for row in injected if row["used"] is not None]
    used = [row for row in checkable if row["used"]]
    tokens = Counter(dict.fromkeys(names, 0))
    for row in injected:
        tokens[row["transcript"]] += row["tokens"]
    print(
        f"{title}: {len(used)} of {len(checkable)} used; "
        f"{len({row['transcript'] for row in used})} of {len(names)} conversations get one that is; "
        f"median {median(tokens.values()):.0f} tokens"
    )


def main(clone: str, checkpoints: str, code: str, *flags: str) -> None:
    with temporary_folder() as folder:
        transcripts, root = folder / "transcripts", folder / "code"
        transcripts.mkdir()
        names = unpack(clone, checkpoints, transcripts)
        run("git", "clone", "-q", "--shared", "--no-checkout", str(Path(clone).resolve()), str(root), cwd=folder)
        run("git", "checkout", "-q", code, cwd=root)
        (root / "gov.yaml").write_text("search: {mode: lexical}\n" if "--lexical" in flags else "version: 1\n")
        rows = gov_json(root, "memory", "verify", "--no-model", str(transcripts))["rows"]
    half = len(names) // 2
    for title, part in (("all", names), ("first half", names[:half]), ("second half", names[half:])):
        report(title, part, rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
