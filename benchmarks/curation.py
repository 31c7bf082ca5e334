"""Does `gov curate` find a contradiction that is planted among real rules and decisions, and pass over a near miss?

Usage: python benchmarks/curation.py FOLDER [SPLIT ...]

FOLDER has a git work tree for each repository of curation_cases.yaml, named OWNER+NAME, in which `gov import` was run.
"""

import json
import shutil
import sys
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from support import gov_json

TARGET = 0.8
FOLDERS = ("rules/planted", "decisions/planted")


class Case(NamedTuple):
    #: Words of the record that the case is about.
    words: str
    #: A rule's text, or a record's fields.
    planted: str | dict[str, Any]
    label: str = "contradiction"


def holders(records: list[dict[str, object]], words: str) -> set[object]:
    """Return the IDs of the records that hold these words."""
    return {record["id"] for record in records if words in json.dumps(record, ensure_ascii=False)}


def plant(root: Path, cases: list[Case]) -> None:
    for number, case in enumerate(cases):
        fields = {"text": case.planted} if isinstance(case.planted, str) else case.planted
        folder = "rules"
        if "question" in fields:
            folder = "decisions"
            fields = fields | {"searched": []}
        (root / folder / "planted").mkdir(parents=True, exist_ok=True)
        (root / folder / f"planted/planted-{number}.yaml").write_text(json.dumps(fields))


def reported_pairs(root: Path, cases: list[Case]) -> list[set[str]]:
    """Return the IDs of each contradiction that is reported while the cases are planted."""
    try:
        plant(root, cases)
        items = gov_json(root, "curate")["items"]
    finally:
        for folder in FOLDERS:
            shutil.rmtree(root / folder, ignore_errors=True)
    return [set(item["ids"]) for item in items if item["kind"] == "contradiction"]


def measure(root: Path, cases: list[Case], mode: str) -> Counter[str]:
    """Return how many cases of each label there are, and how many of them are reported."""
    (root / "gov.yaml").write_text(f"search: {{mode: {mode}}}\n")
    records = [record for kind in ("rules", "decisions") for record in gov_json(root, "list", kind)["records"]]
    real = {record["id"] for record in records}
    pairs = reported_pairs(root, cases)
    counts: Counter[str] = Counter()
    for number, case in enumerate(cases):
        expected = holders(records, case.words)
        if not expected:
            print(f"  left out, since {root.name} has no record with: {case.words}")
            continue
        against = {id for pair in pairs if f"planted-{number}" in pair for id in pair}
        is_reported = bool(against & (real if case.label == "compatible" else expected))
        counts[case.label] += 1
        counts[f"{case.label} reported"] += is_reported
        if is_reported == (case.label == "compatible"):
            print(f"  {'wrongly reported' if is_reported else 'missed'}: {case.planted}")
    return counts


def main() -> int:
    folder = Path(sys.argv[1])
    splits = YAML(typ="safe").load(Path(__file__).with_name("curation_cases.yaml"))
    shares = []
    for split in sys.argv[2:] or splits:
        for mode in ("auto", "lexical"):
            counts: Counter[str] = Counter()
            for name, cases in splits[split].items():
                counts += measure(folder / name.replace("/", "+"), [Case(*case) for case in cases], mode)
            found, total = counts["contradiction reported"], counts["contradiction"]
            shares.append(found / total)
            print(
                f"{split}, search {mode}: found {found} of {total} ({found / total:.0%}; target {TARGET:.0%}); "
                f"reported {counts['compatible reported']} of {counts['compatible']} near misses"
            )
    return int(min(shares) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
