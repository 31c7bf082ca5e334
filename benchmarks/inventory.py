"""Can a docstring's first sentence find its function, once every docstring in Django is removed?

python benchmarks/inventory.py [--source DJANGO_PACKAGE] [--half tuning] [--queries N]
"""

import argparse
import ast
import random
import re
import sys
import zlib
from pathlib import Path

from django_workload import download
from support import make_repository, temporary_folder

from governance.records.model import ROOT
from governance.reuse.catalogue import Catalogue
from governance.reuse.matches import matches
from governance.search.engine import Engine
from governance.session.search_engine import open_engine
from governance.session.state import Session
from governance.trace.analysis import Analysis

TARGETS = {"lexical": 0.53, "hybrid": 0.65}
# Model-labelled: Django has no code for any of these.
UNRELATED = (
    "Steer the drone back to its landing pad",
    "Thanks, that looks good to me",
    "Book a table for dinner on Friday",
    "Train the speech recogniser on the new recordings",
    "Work out the payroll tax for each employee",
    "Shuffle the deck and deal five cards to each player",
    "Dim the lights when the battery runs low",
    "Why is the sky blue?",
    "Recommend songs from the listening history",
    "Retry the card payment when the bank declines it",
)


def without_docstrings(source: Path, target: Path) -> list[tuple[str, str]]:
    """Write the stripped package. Give each function's ID with its first sentence, if that has four words."""
    queries = []
    for file in sorted(source.rglob("*.py")):
        path, text = f"django/{file.relative_to(source).as_posix()}", file.read_text(encoding="utf-8")
        lines, pending = text.split("\n"), [(ast.parse(text), "")]
        for node, prefix in pending:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                prefix += f".{node.name}"
                if doc := ast.get_docstring(node):
                    first = node.body[0]
                    blank = [" " * first.col_offset + "...", *[""] * (first.end_lineno - first.lineno)]
                    lines[first.lineno - 1 : first.end_lineno] = blank
                    sentence = re.split(r"(?<=[.!?])\s", " ".join(doc.split("\n\n")[0].split()))[0]
                    if not isinstance(node, ast.ClassDef) and len(sentence.split()) >= 4:
                        queries.append((f"{path}:{prefix[1:]}", sentence))
            pending += [(child, prefix) for child in ast.iter_child_nodes(node)]
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        (target / path).write_text("\n".join(lines), encoding="utf-8")
    # By default `test/` is test code, but Django's is a part of the product.
    (target / "gov.yaml").write_text("version: 1\ntests: [tests/]\n")
    make_repository(target)
    return queries


def measure(engine: Engine, catalogue: Catalogue, queries: list[tuple[str, str]]) -> bool:
    answers = [(id, matches(engine, catalogue, text, 5)) for id, text in queries]
    mode = answers[0][1].mode
    first, five = (sum(id in [m.symbol.id for m in a.results[:n]] for id, a in answers) / len(answers) for n in (1, 5))
    close = [id in [m.symbol.id for m in a.results if m.close] for id, a in answers if any(m.close for m in a.results)]
    relevant = sum(any(m.relevant and m.symbol.id == id for m in a.results) for id, a in answers)
    noise = sum(any(m.relevant for m in matches(engine, catalogue, text, 5).results) for text in UNRELATED)
    print(f"{mode}: top 5 {five:.1%} (target {TARGETS[mode]:.0%}), first {first:.1%}, of {len(answers)} queries")
    print(f"  {len(close)} have a close match, and for {sum(close)} the function is one; it is relevant for {relevant}")
    print(f"  unrelated texts with a relevant symbol: {noise} of {len(UNRELATED)}", flush=True)
    return five >= TARGETS[mode]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, help="Django's package folder, instead of downloading it")
    parser.add_argument("--half", choices=("held-out", "tuning"), default="held-out")
    parser.add_argument("--queries", type=int, default=300)
    options = parser.parse_args()
    with temporary_folder() as folder:
        queries = without_docstrings(options.source or download(folder / "download"), folder / "repository")
        # Halved by file, so that no function's neighbours were tuned on.
        half = [q for q in queries if zlib.crc32(q[0].partition(":")[0].encode()) % 2 == (options.half == "tuning")]
        sample = random.Random(1).sample(half, min(options.queries, len(half)))
        with Session(folder / "repository") as session:
            state = session.work_tree()
            catalogue = Catalogue(Analysis(state).sources, state.records.workspace_of, [ROOT])
            met = measure(Engine(state.cache), catalogue, sample)
            engine = open_engine(state, announce=print)
            if engine.note:
                print(f"hybrid: not measured, since {engine.note}")
                return 1
            return int(not (measure(engine, catalogue, sample) and met))


if __name__ == "__main__":
    sys.exit(main())
