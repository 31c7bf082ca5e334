"""Do ten times the records, or ten times the new decisions, cost in proportion? Ratios within one run.

Usage: python benchmarks/many_records.py

Each decision and rule is a file, and a file holds ten stories with a scenario each. Times are CPU time, and the least
of several turns, which alternate between the two sizes.
"""

import json
import random
import resource
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

from large_project import AREAS, STEPS, sentence
from support import compile_bytecode, git, gov, gov_json, make_repository, temporary_folder

DECISIONS, RULES, STORIES = 3500, 2300, 5000
STORIES_PER_FILE = 10
TURNS = 9
MAX_GROWTH, MAX_NEW_GROWTH = 2.0, 12.0


def write(root: Path, path: str, record: object) -> None:
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(json.dumps(record, indent=1), encoding="utf-8")


def scope(chance: random.Random, steps: float, paths: float) -> dict[str, list[str]]:
    chosen = {"steps": [chance.choice(STEPS)]} if chance.random() < steps else {}
    return chosen | ({"paths": [f"{chance.choice(AREAS)}/**"]} if chance.random() < paths else {})


def decision(chance: random.Random) -> dict[str, object]:
    wrong = [{"approach": sentence(chance), "why_wrong": sentence(chance, 2)}]
    fields = {"question": sentence(chance), "recommendation": sentence(chance, 2), "wrong_pattern": wrong}
    return fields | {"searched": []} | scope(chance, 0, 0.4)


def project(root: Path, divisor: int) -> Path:
    chance = random.Random(1)
    for n in range(DECISIONS // divisor):
        write(root, f"decisions/how-to-handle-case-{n}.yaml", decision(chance))
    for n in range(RULES // divisor):
        kind = chance.choice(["rule", "rule", "guideline", "smell"])
        rule = {"kind": kind, "text": sentence(chance, 2), "why": sentence(chance)}
        write(root, f"rules/keep-to-convention-{n}.yaml", rule | scope(chance, 0.5, 0.6))
    for n in range(STORIES // STORIES_PER_FILE // divisor):
        ids = [f"story-{n}-{each}" for each in range(STORIES_PER_FILE)]
        stories = [{"id": id, "status": "planned", "want": sentence(chance)} for id in ids]
        scenarios = [{"story": id, "when": sentence(chance), "then": sentence(chance)} for id in ids]
        write(root, f"specs/goal-{n}.yaml", {"goal": sentence(chance), "stories": stories, "scenarios": scenarios})
    for area in AREAS:
        (root / area).mkdir(parents=True)
        (root / area / "module.py").write_text("LIMIT = 1\n")
    make_repository(root)
    return root


def cpu_seconds(action: Callable[[], object]) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    action()
    return used() - before


def briefing(root: Path, turn: int) -> str:
    task = sentence(random.Random(turn))
    return gov(root, "context", "--step", "implement", "--path", f"{AREAS[0]}/module.py", "--task", task, codes=(0,))


def prompt_hook(root: Path, turn: int) -> str:
    event = {"session_id": f"{time.time()}", "cwd": str(root), "hook_event_name": "UserPromptSubmit"}
    return gov(root, "hook", "claude", feed=json.dumps(event | {"prompt": sentence(random.Random(turn + 100), 2)}))


def growth(name: str, action: Callable[[Path, int], str], small: Path, large: Path) -> float:
    """Return how many times as long a warm command takes in the large project."""
    for root in (small, large):
        if "how-to-handle" not in action(root, -1):
            sys.exit(f"{name} named no decision, so its time means nothing")
    times: dict[Path, list[float]] = {small: [], large: []}
    for turn in range(TURNS):
        for root, taken in times.items():
            taken.append(cpu_seconds(lambda root=root, turn=turn: action(root, turn)))
    few, many = min(times[small]), min(times[large])
    print(f"{name:<24}{few * 1000:5.0f} ms, and {many * 1000:5.0f} ms with ten times the records: {many / few:.2f}")
    return many / few


def new_decisions(root: Path, count: int, turn: int) -> float:
    """Return the time of the commit's check for decisions that no earlier run has seen."""
    chance = random.Random(f"{count} {turn}")
    for n in range(count):
        write(root, f"decisions/new/case-{n}.yaml", decision(chance))
    git(root, "add", "-A")
    taken = cpu_seconds(lambda: gov(root, "trace", "--staged"))
    shutil.rmtree(root / "decisions/new")
    git(root, "add", "-A")
    return taken


def main() -> int:
    compile_bytecode()
    met = True
    with temporary_folder() as folder:
        small, large = project(folder / "small", 10), project(folder / "large", 1)
        for mode, setting in (("lexical", "lexical"), ("hybrid", "auto")):
            for root in (small, large):
                (root / "gov.yaml").write_text(f"search: {{mode: {setting}}}\n")
                if gov_json(root, "decide", "warm up")["mode"] != mode:
                    sys.exit("install the `semantic` extra, and let `gov decide` download its model")
                gov(root, "context", "--step", "plan", "--task", "warm the indexes")
            met &= growth(f"{mode} briefing", briefing, small, large) <= MAX_GROWTH
            met &= growth(f"{mode} prompt hook", prompt_hook, small, large) <= MAX_GROWTH
        one, ten, hundred = (min(new_decisions(large, count, turn) for turn in range(3)) for count in (1, 10, 100))
    print(f"1, 10 and 100 new decisions: {one * 1000:.0f}, {ten * 1000:.0f} and {hundred * 1000:.0f} ms")
    print(f"100 take {hundred / ten:.2f} times as long as 10, and {hundred / one:.2f} times as long as one")
    return int(not met or hundred / ten > MAX_NEW_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
