"""Are real ADRs' statuses read rightly, and what does watching their files cost?

Usage: python benchmarks/imports.py FOLDER

FOLDER has a checkout of each repository in import_labels.yaml, in a subfolder named OWNER+NAME.
"""

import json
import resource
import shutil
import sys
from pathlib import Path

from ruamel.yaml import YAML
from support import commit, compile_bytecode, git, gov, make_repository, temporary_folder

LABELS = Path(__file__).with_name("import_labels.yaml")
WATCHED_FILES = 300
TURNS = 15


def statuses(folder: Path) -> None:
    pairs = []
    missing = 0
    for project, labels in YAML(typ="safe").load(LABELS).items():
        imported = imported_statuses([folder / project / adrs for adrs in labels.pop("folders")])
        expected = labels.pop("records", len(imported))
        if len(imported) != expected:
            print(f"{project}: {len(imported)} records, and {expected} decisions")
        missing += max(expected - len(imported), 0)
        for name, status in imported:
            label = next((label for label, names in labels.items() if name.startswith(tuple(names))), "active")
            if label != status:
                print(f"{project}: {name} is {label}, and was imported as {status}")
            pairs.append((label, status))
    right = sum(label == status for label, status in pairs)
    undecided = [status for label, status in pairs if label not in ("active", "template")]
    print(f"status right: {right} of {len(pairs)}")
    print(f"not in force, yet active: {undecided.count('active')} of {len(undecided)}")
    print(f"not imported: {missing}")


def imported_statuses(paths: list[Path]) -> list[tuple[str, str]]:
    """Import the paths into a new repository, and return the name of each record's source with its status."""
    yaml = YAML(typ="safe")
    found = []
    with temporary_folder() as root:
        make_repository(root)
        for path in paths:
            answer = gov(root, "import", "adr", str(path), "--format", "json")
            if not answer:
                continue  # It was refused.
            for made in json.loads(answer)["created"]:
                found.append((Path(made["source"]).name, yaml.load(root / made["path"])["status"]))
    return found


def cost_of_watching() -> None:
    """Time a one-file `gov trace --staged` in the same repository with and without receipts, in turn."""
    compile_bytecode()
    with temporary_folder() as folder:
        watched, unwatched = folder / "watched", folder / "unwatched"
        (watched / "adr").mkdir(parents=True)
        for number in range(WATCHED_FILES):
            (watched / f"adr/{number}.md").write_text(f"# Question {number}\n\n## Decision\n\nAnswer {number}.\n")
        make_repository(watched)
        gov(watched, "import", "adr", "adr", codes=(0,))
        shutil.copytree(watched, unwatched, ignore=shutil.ignore_patterns("imports"))
        times: dict[Path, list[float]] = {watched: [], unwatched: []}
        for root in times:
            commit(root)
            (root / "notes.txt").write_text("A note.\n")
            git(root, "add", "notes.txt")
        for _ in range(TURNS):
            for root, taken in times.items():
                before = children_cpu_time()
                gov(root, "trace", "--staged", codes=(0,))
                taken.append(children_cpu_time() - before)
        ratio = min(times[watched]) / min(times[unwatched])
        print(f"{WATCHED_FILES} watched files: {ratio:.2f} times the CPU time of {min(times[unwatched]) * 1000:.0f} ms")


def children_cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    statuses(Path(sys.argv[1]).resolve())
    cost_of_watching()
