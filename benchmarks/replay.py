"""Adopts a repository as it was some commits ago, and puts each later commit through `gov trace --staged`.

Prints every block, for a reader to judge. The repository is only read: a scratch one borrows its objects.
With `--labels`, replays the repository's window in replay_labels.yaml, and sets the blocks against the labels.
"""

import argparse
import json
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from support import commit, git, gov, gov_json, run, temporary_folder

SUBMODULE = "160000"
LABELS = Path(__file__).with_name("replay_labels.yaml")
SHORT_HASH = 10


class Block(NamedTuple):
    """A commit that was refused."""

    number: int
    commit: str
    subject: str
    errors: list[dict[str, Any]]

    def show(self) -> None:
        print(f"{self.number}. {self.commit} {self.subject}")
        for item in self.errors:
            print(f"    {item['code']} {item['path']}:{item['line']} {item['subject']}", flush=True)


class Scratch:
    """A repository that goes through another's trees, and keeps gov's own files on top of them."""

    def __init__(self, root: Path, source: Path, commits: list[str]) -> None:
        self.root = root
        git(root, "init", "-q", "-b", "main", "--template=")
        git(root, "config", "gc.auto", "0")
        objects = git(source, "rev-parse", "--path-format=absolute", "--git-path", "objects")
        (root / ".git/objects/info/alternates").write_text(objects, encoding="utf-8")
        trees = [f"{name}^{{tree}}" for name in commits]
        listed = git(root, "rev-list", "--objects", "--quiet", "--missing=print", *trees)
        #: Blobs that a partial copy lacks. Their files are left out.
        self.missing = {line[1:] for line in listed.splitlines() if line.startswith("?")}

    def stage(self, before: str, after: str) -> None:
        """Make the same change to the index and the work tree as the one between two trees."""
        fields = git(self.root, "diff-tree", "-r", "-z", "--no-renames", before, after).split("\0")
        gone, written = [], []
        for change, path in zip(fields[::2], fields[1::2], strict=False):
            _, mode, _, blob, status = change.split()
            (gone if status == "D" or mode == SUBMODULE or blob in self.missing else written).append(path)
        self._on_paths(gone, "rm", "-q", "-f", "--ignore-unmatch")
        self._on_paths(written, "restore", "--staged", "--worktree", f"--source={after}")

    def _on_paths(self, paths: list[str], *command: str) -> None:
        if paths:
            listing = self.root / ".git/paths"
            listing.write_text("\0".join(paths), encoding="utf-8")
            git(self.root, "--literal-pathspecs", *command, f"--pathspec-from-file={listing}", "--pathspec-file-nul")


def replay(source: Path, tip: str, count: int, log: Path | None) -> list[Block]:
    """Print each block as it happens, and then the totals. Return the blocks."""
    commits = git(source, "rev-list", "--first-parent", "--reverse", f"-{count + 1}", tip, "--").split()
    blocks, warnings, lines = [], Counter(), []
    with temporary_folder() as root:
        scratch = Scratch(root, source, commits)
        scratch.stage(git(root, "write-tree").strip(), commits[0])
        commit(root)
        print(gov(root, "init", codes=(0,)), flush=True)
        commit(root)
        for number, (before, after) in enumerate(pairwise(commits), 1):
            scratch.stage(before, after)
            findings = gov_json(root, "trace", "--staged")["findings"]
            errors = [item for item in findings if item["severity"] == "error"]
            warnings.update(item["code"] for item in findings if item["severity"] != "error")
            subject = git(source, "log", "-1", "--format=%s", after).strip()
            if errors:
                block = Block(number, after[:SHORT_HASH], subject, errors)
                block.show()
                blocks.append(block)
            if log:
                lines.append(json.dumps({"commit": after, "subject": subject, "findings": findings}) + "\n")
                log.write_text("".join(lines), encoding="utf-8")
            gov(root, "baseline", "--add", codes=(0,))
            commit(root)
    print(f"\n{len(blocks)} of {len(commits) - 1} commits were blocked, from {commits[0][:10]} to {commits[-1][:10]}.")
    print("Warnings:", ", ".join(f"{total} {code}" for code, total in warnings.most_common()) or "none")
    return blocks


def has_commit(source: Path, name: str) -> bool:
    """Return whether the repository holds the commit."""
    found = run("git", "rev-parse", "--quiet", "--verify", f"{name}^{{commit}}", cwd=source, codes=(0, 1))
    return bool(found)


def labelled_window(source: Path) -> dict[str, Any]:
    """Return the labelled window whose commits the repository holds. Having none ends the benchmark."""
    windows = YAML(typ="safe").load(LABELS)["windows"]
    for window in windows:
        if has_commit(source, window["first"]) and has_commit(source, window["last"]):
            return window
    known = ", ".join(window["repository"] for window in windows)
    sys.exit(f"{source} holds no labelled window. {LABELS.name} has windows of {known}.")


def compare(blocks: list[Block], labels: list[dict[str, str]]) -> None:
    """Print the commits that add a surface and were let through, then the blocked ones that add none."""
    blocked = {block.commit for block in blocks}
    adding = {label["commit"] for label in labels}
    passed = [label for label in labels if label["commit"] not in blocked]
    others = [block for block in blocks if block.commit not in adding]
    print(f"\n{len(adding & blocked)} of {len(adding)} commits that add a surface (model-labelled) were refused.")
    for label in passed:
        print(f"    not refused: {label['commit']} {label['kind']} {label['name']}")
    print(f"\nBlocked commits that add no surface, to judge as right or wrong: {len(others)}")
    for block in others:
        block.show()


def replay_labelled(source: Path, log: Path | None) -> None:
    """Replay the repository's labelled window, and print how the blocks and the labels differ."""
    window = labelled_window(source)
    count = git(source, "rev-list", "--first-parent", "--count", f"{window['first']}..{window['last']}")
    blocks = replay(source, window["last"], int(count), log)
    compare(blocks, window["adds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a work tree or a bare git directory")
    parser.add_argument("--commits", type=int, default=100, help="how many first-parent commits to replay")
    parser.add_argument("--tip", default="HEAD", help="the last commit to replay")
    parser.add_argument("--log", type=Path, help="write each commit's findings here, as a line of JSON")
    parser.add_argument("--labels", action="store_true", help="replay the labelled window, not --tip and --commits")
    options = parser.parse_args()
    if not options.repository.is_dir():
        parser.error(f"{options.repository} is not a folder")
    if options.commits < 1:
        parser.error("--commits must be at least 1")
    source = options.repository.resolve()
    if options.labels:
        replay_labelled(source, options.log)
    else:
        replay(source, options.tip, options.commits, options.log)


if __name__ == "__main__":
    main()
