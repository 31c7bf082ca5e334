"""The report with 5,000 stories: how long it takes to make, and to use, against a small one in the same run.

Usage: python benchmarks/report.py
"""

import json
import random
import shutil
import sys
from functools import partial
from pathlib import Path
from statistics import median

from large_project import sentence
from playwright.sync_api import Browser, sync_playwright
from support import compile_bytecode, gov, make_repository, seconds, temporary_folder

SMALL, LARGE, TURNS = 100, 5000, 7
#: Fifty times the stories may cost this many times the time.
MOST = 10

_APP = "from flask import Flask\napp = Flask(__name__)\n"
_ROUTE = "# @story {id}\n@app.get('/{id}')\ndef {id}(): pass\n"

#: Each is timed in the page, up to the end of layout.
_GO = "location.hash = '%s'; await new Promise((done) => addEventListener('hashchange', done, {once: true}))"
_TYPE = "const box = document.querySelector('%s'); box.value = 'in'; box.dispatchEvent(new Event('input'))"
ACTIONS = {
    "list the stories": _GO % "#/stories",
    "filter them": _TYPE % ".filters input",
    "open one": _GO % "#/story/s7",
    "list the problems": _GO % "#/problems",
    "list the ways in": _GO % "#/surfaces",
    "search everything": _TYPE % "#search input",
}


def write_project(root: Path, count: int) -> None:
    """Ten stories a goal and two scenarios a story. Nine stories in ten have a route, and half the scenarios a test."""
    chance = random.Random(1)
    for first in range(0, count, 10):
        ids = [f"s{n}" for n in range(first, first + 10)]
        spec = {
            "goal": sentence(chance),
            "stories": [{"id": id, "want": sentence(chance), "so_that": sentence(chance)} for id in ids],
            "scenarios": [
                {"story": id, "id": name, "when": sentence(chance), "then": sentence(chance)}
                for id in ids
                for name in "ab"
            ],
        }
        files = {
            f"specs/goal{first}.yaml": json.dumps(spec, indent=1),
            f"src/area{first // 200}/m{first}.py": _APP + "".join(_ROUTE.format(id=id) for id in ids[1:]),
            f"tests/test_{first}.py": "".join(f"# @scenario {id}/a\ndef test_{id}(): assert {id}()\n" for id in ids),
        }
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text, encoding="utf-8")
    make_repository(root)


def use(browser: Browser, file: Path) -> dict[str, float]:
    page = browser.new_page()
    page.goto(file.as_uri())
    times = {"open the page": page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")}
    for name, action in ACTIONS.items():
        timed = f"const start = performance.now(); {action}; document.body.offsetHeight"
        times[name] = page.evaluate(f"async () => {{ {timed}; return performance.now() - start }}")
        if not page.locator(".row").count():
            sys.exit(f"`{name}` showed nothing, so its time means nothing")
    page.close()
    return times


def main() -> int:
    chromium = shutil.which("chromium") or sys.exit("this needs chromium on the PATH")
    compile_bytecode()
    with temporary_folder() as folder, sync_playwright() as driver:
        files = [folder / f"{count}.html" for count in (SMALL, LARGE)]
        for count, file in zip((SMALL, LARGE), files, strict=True):
            write_project(root := folder / str(count), count)
            gov(root, "report", "-o", str(file), codes=(0,))
        commands = (("report",), ("trace", "--format", "json"))
        made = [[seconds(partial(gov, root, *command)) for command in commands] for _ in range(3)]
        report, trace = map(median, zip(*made, strict=True))
        print(f"gov report: {report:.2f} s, {report / trace:.1f} times gov trace; {file.stat().st_size / 1e6:.1f} MB")
        browser = driver.chromium.launch(executable_path=chromium)
        turns = [[use(browser, file) for file in files] for _ in range(TURNS)]
    ratios = []
    for name in turns[0][0]:
        small, large = (median(turn[side][name] for turn in turns) for side in (0, 1))
        ratios.append(large / small)
        print(f"{name}: {small:.0f} ms with {SMALL} stories, {large:.0f} ms with {LARGE:,}: {large / small:.1f} times")
    return int(max(ratios) > MOST)


if __name__ == "__main__":
    sys.exit(main())
