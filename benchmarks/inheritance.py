"""Inheritance against ground truth: is code that really executes reported as drift, and is unused code?

docs/benchmarks.md gives the method. The exit code is 1 if a target is missed.
"""

import argparse
import ast
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from inheritance_workloads import LIBRARIES
from support import gov_json, install, make_repository, run, temporary_folder

MAX_FALSE_DRIFT = 0.02
PLANTED_NAMES = ("get", "run", "parse", "export_report")
SPEC = "goal: The library is useful\nstories:\n  - {id: workload, want: to run the workload, status: active}\n"

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
#: A path, and the name of a top-level definition there.
Place = tuple[str, str]


class Outcome(NamedTuple):
    marked: set[Place]
    executed: set[Place]
    idle: set[Place]
    planted: set[Place]
    drift: set[Place]


def outermost(node: ast.AST) -> Iterator[Definition]:
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, Definition) else outermost(child)


def first_line(definition: Definition) -> int:
    return min(node.lineno for node in (definition, *definition.decorator_list))


def around(node: ast.AST, line: int) -> list[Definition]:
    """The definitions that hold a line, outermost first."""
    for definition in outermost(node):
        if first_line(definition) <= line <= (definition.end_lineno or 0):
            return [definition, *around(definition, line)]
    return []


def free_names(tree: ast.Module) -> list[str]:
    """The names that can be planted: those that the module neither defines, imports nor has as a bare name."""
    taken = {definition.name for definition in outermost(tree)}
    taken |= {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    taken |= {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    return [name for name in PLANTED_NAMES if name not in taken]


def rewrite(file: Path, entries: Iterable[Definition], planted: Iterable[str]) -> None:
    lines = file.read_text(encoding="utf-8").split("\n")
    for entry in sorted(entries, key=first_line, reverse=True):
        lines.insert(first_line(entry) - 1, f"{' ' * entry.col_offset}# @story workload")
    lines += [f"\ndef {name}(value):\n    return [value]\n" for name in planted]
    file.write_text("\n".join(lines), encoding="utf-8")


def measure(package: str, site: Path, root: Path) -> Outcome:
    recorder = Path(__file__).resolve().with_name("inheritance_record.py")
    seen = json.loads(run(sys.executable, "-B", recorder, package, site, cwd=site))
    shutil.copytree(site / package, root / package)
    outcome = Outcome(set(), set(), set(), set(), set())
    for file in sorted(root.rglob("*.py")):
        path, tree = file.relative_to(root).as_posix(), ast.parse(file.read_bytes())
        executed, entries = (
            [nest for where, line in seen[kind] if where == path and (nest := around(tree, line))]
            for kind in ("executed", "entries")
        )
        planted = free_names(tree)
        rewrite(file, {nest[-1] for nest in entries}, planted)
        outcome.marked.update((path, nest[0].name) for nest in entries)
        outcome.executed.update((path, nest[0].name) for nest in executed)
        outcome.idle.update({(path, definition.name) for definition in outermost(tree)} - outcome.executed)
        outcome.planted.update((path, name) for name in planted)
    (root / "specs").mkdir()
    (root / "specs/library.yaml").write_text(SPEC, encoding="utf-8")
    # An installed library ships without its tests, so a module such as jinja2/tests.py is product code.
    (root / "gov.yaml").write_text("tests: []\n", encoding="utf-8")
    make_repository(root)
    for finding in gov_json(root, "trace")["findings"]:
        if (finding["code"], finding["severity"]) == ("drift", "error"):
            outcome.drift.add((finding["path"], finding["subject"].partition(".")[0]))
        else:
            print(f"{finding['code']}: {finding['path']}: {finding['message']}", file=sys.stderr)
    return outcome


def row(label: str, outcome: Outcome) -> str:
    marked, executed, idle, planted, drift = outcome
    false = len(executed & drift)
    return (
        f"| {label} | {len(executed)} | {len(marked)} | {false} ({false / len(executed):.1%}) "
        f"| {len(planted & drift)} of {len(planted)} | {len(idle & drift)} of {len(idle)} |"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="keep the libraries in this folder, and reuse them if it exists")
    kept = parser.parse_args().site
    with temporary_folder() as folder:
        site = kept.resolve() if kept else folder / "site"
        if not site.exists():
            install(site, *(library.requirement for library in LIBRARIES.values()))
        outcomes = {package: measure(package, site, folder / package) for package in LIBRARIES}

    counted = {package: outcome for package, outcome in outcomes.items() if LIBRARIES[package].pooled}
    pooled = Outcome(*(set().union(*places) for places in zip(*counted.values(), strict=True)))
    print("| Library | Executed | Marked | Executed, yet drift | Planted and reported | Not executed, and drift |")
    print("|---|--:|--:|--:|--:|--:|")
    for package, outcome in outcomes.items():
        print(row(LIBRARIES[package].requirement + ("" if package in counted else " (not pooled)"), outcome))
    print(row("**Pooled**", pooled), end="\n\n")
    false = set().union(*(outcome.executed & outcome.drift for outcome in outcomes.values()))
    hidden = set().union(*(outcome.planted - outcome.drift for outcome in outcomes.values()))
    for label, places in (("executed, yet drift", false), ("planted, not reported", hidden)):
        for path, name in sorted(places):
            print(f"{label}: {path}:{name}")
    few_false = len(pooled.executed & pooled.drift) <= MAX_FALSE_DRIFT * len(pooled.executed)
    return 0 if few_false and pooled.planted <= pooled.drift else 1


if __name__ == "__main__":
    sys.exit(main())
