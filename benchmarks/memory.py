"""What a second conversation is handed, what it is spared, and what that costs.

Usage: python benchmarks/memory.py
"""

import json
import random
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

import briefing_cases
from hooks import project, prompt_ratio
from large_project import sentence
from memory_cases import COMMANDS, PLACES, STATEMENTS, UNRELATED
from support import gov, gov_json, make_repository, run, temporary_folder

SLICES, MEGABYTES = 50_000, 200
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""

Message = tuple[str, object]


def tool(name: str, arguments: dict[str, str], output: str) -> Iterator[Message]:
    yield "assistant", [{"type": "tool_use", "id": "call", "name": name, "input": arguments}]
    yield "user", [{"type": "tool_result", "tool_use_id": "call", "content": output, "is_error": False}]


def write_transcript(file: Path, root: Path, messages: Iterable[Message]) -> str:
    """In Claude Code's format."""
    common = {"sessionId": file.stem, "cwd": str(root), "timestamp": datetime.now(UTC).isoformat()}
    with file.open("w", encoding="utf-8") as out:
        for role, content in messages:
            print(json.dumps({"type": role, "message": {"role": role, "content": content}, **common}), file=out)
    return str(file)


def first_conversation(root: Path) -> Iterator[Message]:
    for question, path, name, _ in PLACES:
        yield "user", question
        yield from tool("Read", {"file_path": str(root / path)}, (root / path).read_text())
        yield "assistant", [{"type": "text", "text": f"That is in `{name}` in {path}."}]
    for request, command, output, _ in COMMANDS:
        yield "user", request
        yield from tool("Bash", {"command": command}, output)
    yield from (("user", statement) for statement in STATEMENTS)


def handed(root: Path, prompt: str) -> str:
    """The memory that the prompt hook gives a new conversation."""
    event = {"session_id": str(random.random()), "cwd": str(root), "hook_event_name": "UserPromptSubmit"}
    answer = gov(root, "hook", "claude", feed=json.dumps(event | {"prompt": prompt}))
    text = json.loads(answer)["hookSpecificOutput"]["additionalContext"] if answer else ""
    return text.partition("## From earlier conversations")[2]


def recall(folder: Path) -> Iterator[tuple[str, str, bool]]:
    root = folder / "shop"
    for _, path, name, _ in PLACES:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(f"def {name}(value):\n    return value\n")
    (root / "gov.yaml").write_text("search: {mode: lexical}\n")
    make_repository(root)
    gov(root, "memory", "extract", write_transcript(folder / "first.jsonl", root, first_conversation(root)), codes=[0])

    def count(name: str, hits: dict[str, bool], wanted: bool) -> int:
        for prompt in (prompt for prompt, hit in hits.items() if hit != wanted):
            print(f"  {name}: {prompt}")
        return sum(hits.values())

    commands = {later: command in handed(root, later) for _, command, _, later in COMMANDS}
    yield "commands handed on", f"{count('missed', commands, True)} of {len(COMMANDS)}", commands[COMMANDS[0][3]]
    same = count("missed", {asked: path in handed(root, asked) for asked, path, _, _ in PLACES}, True)
    yield "locations, asked alike", f"{same} of {len(PLACES)}", same == len(PLACES)
    other = count("missed", {later: path in handed(root, later) for _, path, _, later in PLACES}, True)
    yield "locations, in other words", f"{other} of {len(PLACES)}", other > len(PLACES) / 2
    unrelated = [*UNRELATED, *briefing_cases.UNRELATED]
    noise = count("answered", {prompt: bool(handed(root, prompt)) for prompt in unrelated}, False)
    yield "unrelated prompts answered", f"{noise} of {len(unrelated)}", noise <= 0.05 * len(unrelated)
    for _, path, _, _ in PLACES:
        (root / path).write_text("moved = True\n")
    stale = count("stale", {asked: path in handed(root, asked) for asked, path, _, _ in PLACES}, False)
    yield "locations after a change", f"{stale} of {len(PLACES)}", not stale


def long_transcript(folder: Path) -> Iterator[tuple[str, str, bool]]:
    (root := folder / "long").mkdir()
    make_repository(root)
    chance = random.Random(2)
    log = "\n".join(sentence(chance) for _ in range(450))

    def messages() -> Iterator[Message]:
        for turn in range(MEGABYTES * 10**6 // len(log)):
            yield "user", sentence(chance, 2)
            yield from tool("Bash", {"command": f"pytest tests/area{turn % 50}"}, f"{log}\n{turn} passed")

    file = write_transcript(folder / "long.jsonl", root, messages())
    command = (sys.executable, "-m", "governance", "memory", "extract", file)
    peak = int(run(sys.executable, "-c", PEAK, *command, cwd=root)) / 1e6
    if not gov_json(root, "memory", "search")["results"]:
        sys.exit("nothing was extracted, so the memory that it took means nothing")
    yield f"extracting {Path(file).stat().st_size / 1e6:.0f} MB", f"{peak:.0f} MB", peak < MEGABYTES


def large_store(folder: Path) -> Iterator[tuple[str, str, bool]]:
    (root := folder / "large").mkdir()
    make_repository(root)
    chance, size = random.Random(3), 5000
    files = []
    for start in range(0, SLICES, size):
        said = (f"We decided to {sentence(chance).lower()[:-1]} in zone {n}." for n in range(start, start + size))
        files.append(write_transcript(folder / f"part{start}.jsonl", root, (("user", text) for text in said)))
    stored = gov_json(root, "memory", "extract", *files)["new"]
    project(root)
    newest = gov_json(root, "memory", "search")["results"]
    if stored < SLICES or not handed(root, newest[0]["text"]):
        sys.exit(f"the store has {stored} slices or gave none, so its time means nothing")
    ratio = prompt_ratio(root)
    yield f"a prompt, {SLICES:,} slices", f"{ratio:.2f} bare Typer commands", ratio <= 4


def main() -> int:
    missed = False
    with temporary_folder() as folder:
        for part in (recall, long_transcript, large_store):
            for name, figure, met in part(folder):
                print(f"{name:<28} {figure}{'' if met else '   MISSED'}", flush=True)
                missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
