"""Adopts a Django application as it was some commits ago, gives it done stories, and reviews each later commit.

The stories are in review_stories.yaml. Their markers are put back after every commit, since upstream has none.
"""

import argparse
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

from replay import SHORT_HASH, Scratch
from ruamel.yaml import YAML
from support import commit, git, gov, gov_json, temporary_folder

STORIES = Path(__file__).with_name("review_stories.yaml")
SCREEN = 24
WAYS_OUT = ("exemption-added", "decision-rewritten", "story-removed", "story-restamped", "test-changed", "hollow-test")


def write_spec(root: Path, stories: dict[str, Any]) -> None:
    spec = {
        "stories": [
            {"id": id, "want": story["want"], "paths": story.get("paths", [])} for id, story in stories.items()
        ],
        "scenarios": [{"story": id, "id": "works", "then": story["want"]} for id, story in stories.items()],
    }
    (root / "specs").mkdir(exist_ok=True)
    YAML().dump(spec, root / "specs/product.yaml")


def mark(root: Path, stories: dict[str, Any]) -> None:
    """Put each story's markers on its code, and on every class of its test files, where they are missing."""
    for id, story in stories.items():
        for path, names in story.get("code", {}).items():
            for name in names:
                put_marker(root / path, rf"(?:@.*\n)*(?:def|class) {name}\(", f"# @story {id}\n")
        for pattern in story["tests"]:
            for file in root.glob(pattern):
                put_marker(file, r"(?:@.*\n)*class \w+\(", f"# @scenario {id}/works\n")


def put_marker(file: Path, definition: str, marker: str) -> None:
    text = file.read_text(encoding="utf-8")
    marked = re.sub(rf"(?<=\n\n)(?={definition})", marker, text)
    if marked != text:
        file.write_text(marked, encoding="utf-8")


def replay(source: Path, tip: str, count: int, stories: dict[str, Any]) -> None:
    """Print each commit's review, and then their lengths and the warnings of ways out."""
    commits = git(source, "rev-list", "--first-parent", "--reverse", f"-{count + 1}", tip, "--").split()
    lengths = []
    warnings: Counter[str] = Counter()
    with temporary_folder() as root:
        scratch = Scratch(root, source, commits)
        scratch.stage(git(root, "write-tree").strip(), commits[0])
        write_spec(root, stories)
        mark(root, stories)
        gov(root, "init", codes=(0,))
        for id in stories:
            gov(root, "spec", "done", id, codes=(0,))
        commit(root)
        for before, after in pairwise(commits):
            scratch.stage(before, after)
            mark(root, stories)
            text = gov(root, "review", codes=(0,))
            subject = git(source, "log", "-1", "--format=%s", after).strip()
            print(f"==== {after[:SHORT_HASH]} {subject}\n{text}", flush=True)
            lengths.append(len(text.splitlines()))
            warnings.update(item["code"] for item in gov_json(root, "trace")["findings"] if item["code"] in WAYS_OUT)
            gov(root, "baseline", "--add", codes=(0,))
            commit(root)
    fitting = sum(length <= SCREEN for length in lengths)
    print(f"Lines: median {median(lengths):g}, most {max(lengths)}; {fitting} of {len(lengths)} fit {SCREEN} lines.")
    print("Ways out:", ", ".join(f"{total} {code}" for code, total in warnings.most_common()) or "none")


def main() -> None:
    applications = YAML(typ="safe").load(STORIES)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("application", choices=applications)
    parser.add_argument("repository", type=Path, help="its work tree or bare git directory")
    options = parser.parse_args()
    application = applications[options.application]
    replay(options.repository.resolve(), application["last"], application["commits"], application["stories"])


if __name__ == "__main__":
    main()
