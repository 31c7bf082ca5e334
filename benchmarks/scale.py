"""How the cost of one sweeping commit grows with its size: ten times the input may cost twelve times as much.

Usage: python benchmarks/scale.py [NAME...]
"""

import os
import random
import re
import sys
from collections.abc import Callable
from pathlib import Path

from support import commit, compile_bytecode, git, gov, make_repository, temporary_folder

SMALL, LARGE, TARGET = 200, 2000, 12
FUNCTIONS_PER_FILE = 4


def write_legacy(root: Path, count: int) -> None:
    """Write files of functions that share many of their words, each with a route that breaks a rule."""
    pick = random.Random(2).randrange
    (root / "lib").mkdir(parents=True)
    for file in range(count):
        lines = ["from flask import Blueprint", "", f"pages = Blueprint('m{file}', __name__)"]
        for function in range(FUNCTIONS_PER_FILE):
            lines += ["", ""]
            if not function:
                lines.append(f"@pages.get('/old/{file}')")
            lines.append(f"def old{file}_{function}(a, b):")
            lines += [f"    v{pick(999)} = a.n{pick(999)}(b) + {pick(999)}" for _ in range(pick(2, 7))]
            lines.append("    return b" if function else "    return sleep(b)")
        (root / f"lib/m{file}.py").write_text("\n".join(lines) + "\n")
    (root / "rules").mkdir()
    (root / "rules/sleep.yaml").write_text("text: Never sleep.\ndetect: [{regex: 'sleep\\(', bad: 'sleep(1)'}]\n")


def replace_everywhere(root: Path, pattern: str, replacement: str) -> None:
    for file in root.glob("*/m*.py"):
        file.write_text(re.sub(pattern, replacement, file.read_text()))


def rename(root: Path, _: int) -> None:
    replace_everywhere(root, "def old", "def new")


def move(root: Path, _: int) -> None:
    (root / "lib").rename(root / "src")


def move_rename_and_edit(root: Path, _: int) -> None:
    move(root, 0)
    replace_everywhere(root, "old", "new")
    replace_everywhere(root, r"\(a, b\):", "(a, b):\n    log(a)")


def add_stories(root: Path, count: int) -> None:
    for file in range(count):
        (root / f"specs/s{file}.yaml").write_text(f"stories: [{{id: s{file}, want: to do thing {file}}}]\n")
    replace_everywhere(root, r"def old(\d+)_1", r"# @story s\1\n\g<0>")


def add_drift(root: Path, _: int) -> None:
    replace_everywhere(root, r"\Z", "\n\n@pages.get('/more')\ndef more(x):\n    return [x]\n")


def delete(root: Path, _: int) -> None:
    for file in root.glob("lib/*.py"):
        file.unlink()


#: Each change, and the exit code that it should get.
CHANGES: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "rename": (rename, 0),
    "move": (move, 0),
    "move-rename-edit": (move_rename_and_edit, 0),
    "stories": (add_stories, 0),
    "drift": (add_drift, 1),
    "delete": (delete, 0),
}


def processor_seconds(action: Callable[[], object]) -> float:
    before = os.times()
    action()
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def costs(root: Path, count: int, names: list[str]) -> dict[str, float]:
    """Return what checking each change costs in an adopted repository of `count` files."""
    write_legacy(root, count)
    make_repository(root)
    gov(root, "init", codes=(0,))
    commit(root)
    found = {}
    for name in names:
        change, code = CHANGES[name]
        gov(root, "trace", "--staged", codes=(0,))
        change(root, count)
        git(root, "add", "-A")
        found[name] = processor_seconds(lambda code=code: gov(root, "trace", "--staged", codes=(code,)))
        git(root, "reset", "-q", "--hard")
    return found


def main() -> int:
    names = sys.argv[1:] or list(CHANGES)
    compile_bytecode()
    with temporary_folder() as folder:
        small, large = (costs(folder / str(count), count, names) for count in (SMALL, LARGE))
    ratios = {name: large[name] / small[name] for name in names}
    for name, ratio in ratios.items():
        verdict = "" if ratio <= TARGET else "   MISSED"
        print(f"{name:<18} {small[name]:6.2f} s {large[name]:6.2f} s  {ratio:5.1f}   at most {TARGET}{verdict}")
    return int(max(ratios.values()) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
