"""How long `gov trace` takes, beside two peers and a bare parse, in one run.

Usage: python benchmarks/speed.py
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import django_workload as workload
from support import compile_bytecode, git, gov, run, seconds, temporary_folder

PEERS = ("reqcov==0.3.1", "strictdoc==0.33.0")
WARM_TURNS, COLD_TURNS = 15, 3
BARE_PARSE = """
import pathlib, tree_sitter, tree_sitter_python
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
for path in pathlib.Path("django").rglob("*.py"):
    parser.parse(path.read_bytes())
"""

Timed = Callable[[int], float]


def one_file_commit(root: Path) -> Timed:
    """Each turn stages content that gov has never seen, in a large module that much of the code imports."""
    file = min(root.glob("django*/db/models/query.py"))
    original = file.read_text(encoding="utf-8")

    def turn(number: int) -> float:
        file.write_text(original.replace("MAX_GET_RESULTS = 21", f"MAX_GET_RESULTS = {number + 100}"), encoding="utf-8")
        git(root, "add", str(file))
        return seconds(lambda: gov(root, "trace", "--staged", codes=(0,)))

    return turn


def cold(root: Path, cache: str, *command: str | Path) -> Timed:
    def turn(_: int) -> float:
        shutil.rmtree(root / cache, ignore_errors=True)
        return seconds(lambda: run(*command, cwd=root))

    return turn


def in_turn(turns: int, **timed: Timed) -> dict[str, float]:
    """Medians. The commands alternate, so that a busy moment falls on all of them."""
    rounds = [{name: action(number) for name, action in timed.items()} for number in range(turns)]
    medians = {name: median(times[name] for times in rounds) for name in timed}
    print("  " + ", ".join(f"{name} {value:.3f} s" for name, value in medians.items()))
    return medians


def peak_megabytes(root: Path) -> float:
    """The most that a cold run and its workers hold at once, with shared pages counted once. Linux only."""
    shutil.rmtree(root / ".git/gov")
    process = subprocess.Popen([sys.executable, "-m", "governance", "trace"], cwd=root, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        try:
            family = [process.pid, *Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]
            usage = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in family).splitlines()
            peak = max(peak, sum(int(line.split()[1]) for line in usage if line.startswith("Pss:")))
        except OSError:
            pass
        time.sleep(0.05)
    return peak / 1024


def main() -> int:
    compile_bytecode()
    with temporary_folder() as folder:
        source = workload.download(folder / "download")
        run(sys.executable, "-m", "venv", "peers", cwd=folder)
        peers = folder / "peers/bin"
        run(peers / "pip", "install", "-q", *PEERS, cwd=folder)
        single, tenfold = workload.for_gov(source, folder / "one"), workload.for_gov(source, folder / "ten", 10)
        detecting = workload.for_gov(source, folder / "detectors")
        workload.add_detectors(detecting)
        reqcov = workload.for_reqcov(source, folder / "reqcov")
        strictdoc = workload.for_strictdoc(source, folder / "strictdoc")

        warm = in_turn(
            WARM_TURNS,
            commit=one_file_commit(single),
            detectors=one_file_commit(detecting),
            tenfold=one_file_commit(tenfold),
            reqcov=lambda _: seconds(lambda: run(peers / "reqcov", "check", "--no-report", cwd=reqcov)),
        )
        trace = (sys.executable, "-m", "governance", "trace")
        fresh = in_turn(
            COLD_TURNS,
            gov=cold(single, ".git/gov", *trace),
            tenfold=cold(tenfold, ".git/gov", *trace),
            parse=lambda _: seconds(lambda: run(sys.executable, "-c", BARE_PARSE, cwd=single)),
            strictdoc=cold(strictdoc, "output", peers / "strictdoc", "export", ".", "--formats=json"),
        )
        figures = [
            ("one-file commit / reqcov", warm["commit"] / warm["reqcov"], 0.25),
            ("with 100 detectors / without", warm["detectors"] / warm["commit"], 1.3),
            ("cold / bare parse", fresh["gov"] / fresh["parse"], 2.5),
            ("cold / StrictDoc", fresh["gov"] / fresh["strictdoc"], 0.5),
            ("tenfold cold / cold", fresh["tenfold"] / fresh["gov"], 11),
            ("tenfold cold, MB", peak_megabytes(tenfold), 600),
            ("tenfold one-file commit / reqcov", warm["tenfold"] / warm["reqcov"], 0.7),
        ]
    for name, value, limit in figures:
        print(f"{name:<34} {value:7.2f}   at most {limit}{'' if value <= limit else '   MISSED'}")
    return int(any(value > limit for _, value, limit in figures))


if __name__ == "__main__":
    sys.exit(main())
