"""`gov dupes` against jscpd on rewrites, on copies, and at ten times Django's size. Name parts to run only those."""

import ast
import json
import random
import shutil
import sys
from functools import partial
from pathlib import Path

import django_workload
from dupes_cases import LIBRARIES, REWRITES
from support import compile_bytecode, gov, gov_json, install, make_repository, run, seconds, temporary_folder

from governance.reuse.likeness import alike
from governance.reuse.profiles import profiles
from governance.session.state import Session
from governance.trace.analysis import Analysis

JSCPD, JSCPD_LEAST = "jscpd==5.4.2", 0.3
#: The first is the one that the target is about.
FALSE_PAIRS = (4, 0, 10)
COPIES, TIMES_JSCPD, MAX_GROWTH = 200, 3, 15
ORIGINALS = list(REWRITES)
PARTS = {"tuning": ORIGINALS[::2], "held out": ORIGINALS[1::2], "all": ORIGINALS}


def libraries(root: Path) -> Path:
    install(root, "--no-deps", *LIBRARIES)
    for path in root.rglob("*"):
        if path.is_file() and path.suffix != ".py":
            path.unlink()
    make_repository(root)
    return root


def plant(root: Path, sources: dict[str, str]) -> None:
    shutil.rmtree(root / "planted", ignore_errors=True)
    (root / "planted").mkdir()
    for name, source in sources.items():
        (root / f"planted/{name}.py").write_text(source + "\n", encoding="utf-8")


def our_pairs(root: Path, *flags: str) -> list:
    pairs = gov_json(root, "dupes", "--limit", "100000", *flags)["pairs"]
    return [(pair["score"], *((pair[side]["path"], pair[side]["line"]) for side in "ab")) for pair in pairs]


def jscpd_pairs(root: Path, tools: Path) -> list:
    flags = (f"--similarity={JSCPD_LEAST}", "--kind", "ast", "--min-lines", "1", "--min-tokens", "16", "-f", "python")
    run(tools / "bin/jscpd", *flags, "-s", "-r", "json", "-o", tools, ".", cwd=root, env={"PYTHONPATH": str(tools)})
    pairs = json.loads((tools / "jscpd-report.json").read_text(encoding="utf-8"))["duplicates"]
    sides = ("firstFile", "secondFile")
    return [(pair["similarity"], *((pair[side]["name"], pair[side]["start"]) for side in sides)) for pair in pairs]


def extent(root: Path, original: str) -> tuple[str, range]:
    module, _, name = original.rpartition(".")
    path = module.replace(".", "/") + ".py"
    *_, node = (n for n in ast.parse((root / path).read_bytes()).body if getattr(n, "name", "") == name)
    return path, range(min(n.lineno for n in [node, *node.decorator_list]), node.end_lineno + 1)


def found(pairs: list, truth: dict[str, tuple[str, range]], allowed: int, strict: bool = False) -> int:
    """The most rewrites at any threshold with so many false pairs. If strict, two library functions are one too."""
    hits, false = {}, []
    for score, *sides in pairs:
        planted = [path for path, _ in sides if path in truth]
        if right := [p for p in planted for path, line in sides if path == truth[p][0] and line in truth[p][1]]:
            hits[right[0]] = max(score, hits.get(right[0], 0))
        elif planted or (strict and not any(path.startswith("planted/") for path, _ in sides)):
            false.append(score)
    bar = sorted(false, reverse=True)[allowed] if len(false) > allowed else 0
    return sum(score > bar for score in hits.values())


def rewrites(folder: Path) -> bool:
    root = libraries(folder / "libraries")
    install(folder / "tools", JSCPD)
    plant(root, {f"r{n}": source for n, source in enumerate(REWRITES.values())})
    ours, theirs = our_pairs(root), jscpd_pairs(root, folder / "tools")
    met = True
    for part, originals in PARTS.items():
        truth = {f"planted/r{ORIGINALS.index(name)}.py": extent(root, name) for name in originals}
        counts = {n: (found(ours, truth, n), found(theirs, truth, n)) for n in FALSE_PAIRS}
        print(f"{part}, {len(truth)} rewrites; gov and jscpd by false pairs: {counts}")
        mine, other = counts[FALSE_PAIRS[0]]
        met &= mine >= TIMES_JSCPD * max(other, 1)
    strict = {n: (found(ours, truth, n, True), found(theirs, truth, n, True)) for n in (100, 1000, 5000)}
    print(f"all, with pairs of library functions counted as false: {strict}")
    return met


def renamed(function: ast.FunctionDef) -> ast.FunctionDef:
    nodes = list(ast.walk(function))
    own = {n.arg for n in nodes if isinstance(n, ast.arg)} | {function.name}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own -= {name for n in nodes if isinstance(n, (ast.Global, ast.Nonlocal)) for name in n.names}
    own -= {n.asname or n.name for n in nodes if isinstance(n, ast.alias)}
    own -= {n.name for n in nodes[1:] if isinstance(n, (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler))}
    names = {name: f"v{number}" for number, name in enumerate(sorted(own))}
    for node in nodes:
        field = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}.get(type(node))
        if field:
            setattr(node, field, names.get(getattr(node, field), getattr(node, field)))
    return function


def copies(folder: Path) -> bool:
    """Each function is planted three times, all printed alike: as it is, again, and renamed."""
    root = libraries(folder / "copies")
    files = (path for path in sorted(root.rglob("*.py")) if "test" not in path.relative_to(root).as_posix())
    functions = [node for path in files for node in ast.parse(path.read_bytes()).body if is_substantial(node)]
    sources = {}
    for n, function in enumerate(random.Random(1).sample(functions, COPIES)):
        sources[f"c{n}"] = sources[f"c{n}_exact"] = ast.unparse(function)
        sources[f"c{n}_renamed"] = ast.unparse(renamed(function))
    plant(root, sources)
    first = {b: a for score, a, b in our_pairs(root) if score == 1}
    homes = {}
    for name, source in sources.items():
        place = (f"planted/{name}.py", ast.parse(source).body[0].lineno)
        homes[name] = first.get(place, place)
    missed = [name for name in sources if homes[name] != homes[name.partition("_")[0]]]
    print(f"exact and renamed copies: {2 * COPIES - len(missed)} of {2 * COPIES}", *(sources[name] for name in missed))
    return not missed


def is_substantial(node: ast.stmt) -> bool:
    """Three statements or more, beside its docstring."""
    if not isinstance(node, ast.FunctionDef):
        return False
    return len(node.body) - (ast.get_docstring(node) is not None) >= 3


def search_time(root: Path) -> float:
    """The command searches once for all the copies of a function, which flatters ten Djangos. This does not."""
    with Session(root) as session:
        sources = Analysis(session.work_tree()).sources
        functions = profiles(sources, sources.by_extension["py"])
    return seconds(lambda: list(alike(functions, range(len(functions)))))


def growth(folder: Path) -> bool:
    source, times = django_workload.download(folder / "download"), []
    compile_bytecode()
    for size in (1, 10):
        root = django_workload.for_gov(source, folder / f"size{size}", size)
        times.append([seconds(partial(gov, root, "dupes")) for _ in range(2)] + [search_time(root)])
    for turn, one, ten in zip(("first run", "second run", "search alone"), *times, strict=True):
        print(f"{turn}: {one:.1f} s, and {ten:.1f} s at ten times the size: {ten / one:.1f} times")
    return all(ten <= MAX_GROWTH * one for one, ten in zip(*times, strict=True))


if __name__ == "__main__":
    with temporary_folder() as scratch:
        chosen = [part for part in (rewrites, copies, growth) if part.__name__ in sys.argv or len(sys.argv) == 1]
        if not chosen:
            sys.exit("the parts are rewrites, copies and growth")
        sys.exit(sum(not part(scratch) for part in chosen) > 0)
