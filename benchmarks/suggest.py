"""Does `gov trace --suggest` name the files that people linked to each requirement?

python benchmarks/suggest.py DATASETS [--set NAME]...

DATASETS is the `datasets` folder of github.com/tobhey/finegrained-traceability, or one set's folder in it.
"""

import argparse
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from support import gov_json, make_repository, temporary_folder

from governance.util.encoding import decode
from governance.yamlio import emit


class Layout(NamedTuple):
    code: str
    requirements: str
    links: str


#: SMOS is read in the translation that comes with it, whose files keep their Italian names.
SETS = {
    "eTour": Layout("code", "req", "etour_solution_links_english.txt"),
    "iTrust": Layout("code", "req", "itrust_solution_links.txt"),
    "smos": Layout("trans_code", "trans_req", "smos_solution_links_italian.txt"),
    "LibEST": Layout("code", "req", "req_to_code_ground.txt"),
}
TARGETS = {("eTour", "hybrid"): 0.45, ("eTour", "lexical"): 0.35}

Link = tuple[str, str]


def labelled_links(file: Path) -> set[Link]:
    """Return each story's ID with each of its files. A line names a requirement, and then one file or several."""
    links = set()
    for line in decode(file.read_bytes()).clean.splitlines():
        requirement, _, files = line.partition(":")
        links |= {(story_id(Path(requirement)), name) for name in files.split()}
    return links


def story_id(requirement: Path) -> str:
    return requirement.stem.lower()


def build(root: Path, dataset: Path, layout: Layout, linked: set[str]) -> None:
    """Make a repository with the set's code, and a story without code for each requirement that has links."""
    shutil.copytree(dataset / layout.code, root / "src")
    stories = []
    for file in sorted((dataset / layout.requirements).iterdir()):
        if story_id(file) in linked:
            want = re.sub(r"\s+", " ", decode(file.read_bytes()).clean).strip()
            stories.append({"id": story_id(file), "want": want, "status": "planned"})
    (root / "specs").mkdir()
    (root / "specs/requirements.yaml").write_text(emit.dump({"stories": stories}), encoding="utf-8")
    make_repository(root)


def measure(root: Path, mode: str, labelled: set[Link]) -> float:
    settings = "version: 1\n" + ("search: {mode: lexical}\n" if mode == "lexical" else "")
    (root / "gov.yaml").write_text(settings, encoding="utf-8")
    result = gov_json(root, "trace", "--suggest")
    if result["suggestion_mode"] != mode:
        sys.exit("the search model is missing: `gov decide QUESTION` downloads it")
    suggested, first, silent = set(), [], 0
    for item in result["suggestions"]:
        links = [(item["story"], Path(candidate["path"]).name) for candidate in item["candidates"]]
        suggested.update(links)
        first += links[:1]
        silent += not links
    right = len(suggested & labelled)
    f1 = 2 * right / (len(suggested) + len(labelled))
    scores = f"F1 {f1:.3f}, precision {right / max(1, len(suggested)):.2f}, recall {right / len(labelled):.2f}"
    stories = len(result["suggestions"])
    print(f"  {mode}: {scores}; first right for {len(labelled.intersection(first))} of {stories}, silent on {silent}")
    return f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--set", action="append", choices=SETS, dest="sets")
    options = parser.parse_args()
    folder, names = options.datasets.resolve(), options.sets or list(SETS)
    if folder.name in SETS:
        folder, names = folder.parent, [folder.name]
    missed = False
    for name in names:
        labelled = labelled_links(folder / name / SETS[name].links)
        print(f"{name}: {len(labelled)} links", flush=True)
        with temporary_folder() as root:
            build(root, folder / name, SETS[name], {story for story, _ in labelled})
            for mode in ("lexical", "hybrid"):
                missed |= measure(root, mode, labelled) < TARGETS.get((name, mode), 0)
    sys.exit(missed)


if __name__ == "__main__":
    main()
