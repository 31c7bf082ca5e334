"""Does `gov curate` find a contradiction that is planted among real rules and decisions?

Usage: python benchmarks/curation.py FOLDER [auto | lexical]

FOLDER has a git work tree for each repository of curation_cases.yaml, named OWNER+NAME, in which `gov import` was run.
"""

import json
import shutil
import sys
from pathlib import Path

from ruamel.yaml import YAML
from support import gov_json

TARGET = 0.8


def holders(records: list[dict[str, object]], words: str) -> set[object]:
    """Return the IDs of the records that hold these words."""
    return {record["id"] for record in records if words in json.dumps(record, ensure_ascii=False)}


def measure(root: Path, cases: list[list[str]], mode: str) -> int:
    """Plant every case, and return how many are reported against the right record."""
    (root / "gov.yaml").write_text(f"search: {{mode: {mode}}}\n")
    records = [record for kind in ("rules", "decisions") for record in gov_json(root, "list", kind)["records"]]
    expected = [holders(records, words) for words, _ in cases]
    if not all(expected):
        sys.exit(f"{root} lacks the record for {cases[expected.index(set())]}")
    planted = root / "rules/planted"
    planted.mkdir(parents=True)
    try:
        for number, (_, text) in enumerate(cases):
            (planted / f"planted-{number}.yaml").write_text(json.dumps({"text": text}))
        items = gov_json(root, "curate")["items"]
    finally:
        shutil.rmtree(planted)
    pairs = [set(item["ids"]) for item in items if item["kind"] == "contradiction"]
    found = 0
    for number, (_, text) in enumerate(cases):
        if any(f"planted-{number}" in pair and pair & expected[number] for pair in pairs):
            found += 1
        else:
            print(f"    missed: {text}")
    unplanted = sum(not any(id.startswith("planted-") for id in pair) for pair in pairs)
    print(f"  {root.name}: {found} of {len(cases)}; {unplanted} other contradictions reported")
    return found


def main() -> int:
    folder = Path(sys.argv[1])
    shares = []
    for split, projects in YAML(typ="safe").load(Path(__file__).with_name("curation_cases.yaml")).items():
        for mode in sys.argv[2:] or ("auto", "lexical"):
            found = sum(measure(folder / name.replace("/", "+"), cases, mode) for name, cases in projects.items())
            total = sum(map(len, projects.values()))
            shares.append(found / total)
            print(f"{split}, search {mode}: {found} of {total} ({found / total:.0%}; target {TARGET:.0%})")
    return int(min(shares) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
