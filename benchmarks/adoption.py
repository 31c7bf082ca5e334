"""Can a real repository be taken through `gov spec draft` and `gov spec apply` to the end?

python benchmarks/adoption.py REPOSITORY...

Each is cloned. The wording is mechanical, so this measures the structure and the markers, and not the stories.
"""

import argparse
import itertools
import re
import sys
import time
from pathlib import Path

from support import commit, git, gov, gov_json, temporary_folder

MIN_SHARE = 0.9


def filled_in(worksheet: str, numbers: itertools.count) -> str:
    return re.sub(r"(?m): TODO$", lambda _: f": wording {next(numbers)}", worksheet)


def adopt(root: Path, worksheet: Path) -> bool:
    gov(root, "init")
    commit(root)
    numbers = itertools.count(1)
    batches = tokens = stories = scenarios = 0
    applied = None
    start = time.perf_counter()
    while (drafted := gov_json(root, "spec", "draft", "-o", str(worksheet)))["goals"]:
        worksheet.write_text(filled_in(worksheet.read_text(encoding="utf-8"), numbers), encoding="utf-8")
        gov(root, "spec", "apply", str(worksheet), "--dry-run", codes=(0,))
        applied = gov_json(root, "spec", "apply", str(worksheet))
        batches += 1
        tokens += drafted["tokens"]
        stories += len(applied["stories"])
        scenarios += len(applied["scenarios"])
    if applied is None:
        print("  nothing to draft")
        return False

    surfaces, counts = applied["surfaces"], applied["definitions"]
    serving = (counts["direct"] + counts["inherited"]) / counts["definitions"]
    git(root, "add", "-A")
    findings = gov_json(root, "trace", "--staged")["findings"]
    print(f"  {batches} batches, {tokens:,} tokens, {time.perf_counter() - start:.0f} s")
    print(f"  {stories} stories, {scenarios} scenarios")
    print(f"  {surfaces['with_story']} of {surfaces['total']} surfaces and {serving:.0%} of definitions have a story")
    for item in findings:
        print(f"  {item['path']}:{item['line']}: {item['severity']}[{item['code']}]: {item['message']}")
    return not findings and surfaces["with_story"] >= MIN_SHARE * surfaces["total"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    passed = []
    for repository in parser.parse_args().repositories:
        print(repository, flush=True)
        with temporary_folder() as folder:
            git(folder, "clone", "-q", str(repository.resolve()), "clone")
            passed.append(adopt(folder / "clone", folder / "worksheet.yaml"))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
