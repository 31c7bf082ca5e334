"""The repositories of the upgrade tests: how gov 0.1 made them, and how they are restored from recorded/."""

import contextlib
import json
import sqlite3
from pathlib import Path
from xml.etree import ElementTree

import conversations
from scenario_results import REPORTS, sample
from shop import PLAN, PROJECT, TEST, task

RECORDED = Path(__file__).with_name("recorded")
MEMORY = ".git/gov/memory.sqlite"
GIT_HOOKS = ("pre-commit", "pre-merge-commit")
AGENTS = ("claude", "codex", "gemini", "cursor", "copilot")
LOCKED_FILE = "tests/test_money.py"

APP = """
from flask import Flask

from shop.money import price
from shop.views import show_cart

app = Flask(__name__)


@app.get("/prices")
def prices():
    return str(price(1))


@app.get("/legacy")
def legacy_page():
    return "old"


def create_app():
    app.add_url_rule("/cart", view_func=show_cart)
    return app
"""
LEGACY = """
def legacy_tax(lines, rate):
    total = 0
    for line in lines:
        if line.taxable and line.amount > 0:
            total += line.amount * rate
        elif line.refund:
            total -= line.amount * rate
    print("tax", total)
    return round(total, 2)
"""
SERVER = """
const express = require("express");
const server = express();

server.get("/health", (request, response) => response.send("ok"));
"""
#: Ways into a product that gov 0.1 did not know as such. Some are covered by a marker, and the others are baselined.
UNKNOWN_SURFACES = {
    "web/package.json": '{"dependencies": {"next": "15.0.0", "@trpc/server": "11.0.0"}}\n',
    "web/app/actions.ts": '"use server";\n\nexport async function subscribe() {\n  return "subscribed";\n}\n',
    "web/router.ts": """
        import { initTRPC } from "@trpc/server";

        const t = initTRPC.create();

        function listPrices() {
          return [1];
        }

        // @story prices
        export function createRouter() {
          return t.router({
            prices: t.procedure.query(listPrices),
          });
        }
        """,
    "office/urls.py": """
        from django.urls import include, path

        urlpatterns = [
            path("accounts/", include("allauth.urls")),
        ]
        """,
}
EXISTING = {
    ".gitignore": "__pycache__/\n.gov/schemas/\n",
    "gov.yaml": "search: {mode: lexical}\ntest_command: python -m pytest -q -p no:cacheprovider tests\n",
    "shop/app.py": APP,
    "shop/views.py": 'def show_cart():\n    return "cart"\n',
    "shop/legacy.py": LEGACY,
    "web/server.js": SERVER,
    "web/app/page.tsx": "export default function Home() {\n  return <p>Home</p>;\n}\n",
    "rules/no-print.yaml": 'text: Log, and never print.\ndetect: [{language: python, pattern: "print($$$)"}]\n',
    "docs/adr/0001-use-postgres.md": "# 1. Use Postgres\n\n## Status\n\nAccepted\n\n## Decision\n\nOrders go in it.\n",
    "tests/test_old.py": "def test_broken_for_ages():\n    assert 1 == 2\n",
    "tests/test_cart.py": "from shop.views import show_cart\n\n\n# @scenario cart/shown\ndef test_cart():\n    assert show_cart()\n",
    "specs/cart.yaml": "stories:\n  - {id: cart, want: see my cart}\nscenarios:\n  - {story: cart, id: shown, then: it is shown}\n",
    ".gov/workflows/signed.yaml": """
        steps:
          - {name: build, like: implement, gates: [trace]}
          - {name: sign, gates: [approval], loop: {to: build, max: 2}}
        """,
}
DETECTOR = 'detect: [{language: python, pattern: "float($$$)"}]\n'

#: The reports in tests/reports/ with which a task was locked.
RUNNERS = (
    "gotestsum",
    "jest-files",
    "jest-templates",
    "junit5-console",
    "junit5-gradle",
    "junit5-surefire",
    "phpunit",
    "playwright",
    "rspec",
    "vitest",
)


def succeed(repo, *arguments):
    result = repo.gov(*arguments)
    assert result.code == 0, result.out + result.err


def adopt_shop(repo):
    """Adopt the shop on `main`, and leave two tasks open: one on `approved`, and one with locked tests on `feature`."""
    repo.commit(PROJECT | conversations.FILES | EXISTING | UNKNOWN_SURFACES)
    succeed(repo, "spec", "link", "cart", "shop/app.py:create_app")
    succeed(repo, "import", "adr", "docs/adr")
    succeed(repo, "decide", "How is money held?", "--recommend", "As cents", "--wrong", "As a float", "--id", "cents")
    repo.write({"decisions/cents.yaml": repo.read("decisions/cents.yaml") + DETECTOR})
    succeed(repo, "lesson", "add", "Open an export before reporting success.", "--mistake", "Did not look.")
    succeed(repo, "init")
    succeed(repo, "spec", "done", "cart")
    succeed(repo, "install", "git", "agents-md", *AGENTS, "--memory")
    repo.commit()
    succeed(repo, "memory", "extract", conversations.write(repo, conversations.FIRST))

    repo.git("switch", "-qc", "approved")
    task(repo, "start", "Say hello", "--workflow", "signed")
    task(repo.write({"README.md": "Hello.\n"}), "next")
    task(repo, "approve")
    repo.commit()

    repo.git("switch", "-qc", "feature", "main")
    folder = task(repo, "start", "Basket totals", "--story", "totals")["folder"]
    task(repo.write({f"{folder}/plan.yaml": PLAN}), "next")
    task(repo.write({LOCKED_FILE: repo.read(LOCKED_FILE) + TEST}), "next")
    repo.commit()


def write_sample(repo, runner):
    """Write a runner's sample tests, without their markers, and the real report in which some of them fail."""
    files = sample(runner.partition("-")[0])
    del files["specs/cart.yaml"]
    unmarked = {path: text.replace("@scenario cart/", "") for path, text in files.items()}
    return repo.write(unmarked | {"report.txt": (REPORTS / f"{runner}.xml").read_bytes()})


def lock_with_runner(repo, runner):
    """Leave a task open on `feature` with a runner's sample locked. Only the task's own files are committed."""
    repo.commit({"gov.yaml": "search: {mode: lexical}\ntest_command: cp report.txt {results}\n"})
    repo.git("switch", "-qc", "feature")
    task(repo, "start", "Mend the cart", "--workflow", "fix")
    task(write_sample(repo, runner), "next", "--force", "--reason", "some of the sample's tests do not load")
    repo.git("add", ".gov/tasks")
    repo.git("commit", "-qm", "Lock the tests")


def mend_report(repo):
    """Make every test pass in the report that `write_sample` left."""
    report = ElementTree.parse(repo.root / "report.txt")
    for case in report.iter("testcase"):
        for outcome in [*case.findall("failure"), *case.findall("error"), *case.findall("skipped")]:
            case.remove(outcome)
    report.write(repo.root / "report.txt", encoding="utf-8")
    return repo


def missing(repo):
    """Run `gov task next`, and return what its `green` and `suite` gates refuse."""
    answer = repo.gov("task", "next", "--format", "json").json
    return [each["message"] for each in answer["missing"] if each["gate"] in ("green", "suite")]


def restore(repo, name):
    """Fill an empty repository with a recorded history, and check out its `feature` branch."""
    imported = repo.run("sh", "-c", 'git fast-import --quiet < "$0"', str(RECORDED / f"{name}.history"))
    assert imported.code == 0, imported.err
    repo.git("switch", "-qf", "feature")
    return repo


def restore_shop(repo):
    """Restore the shop with what its clone held: the git hooks and the memory store."""
    restore(repo, "shop")
    for name in GIT_HOOKS:
        repo.write({f".git/hooks/{name}": (RECORDED / name).read_bytes()})
        (repo.root / ".git/hooks" / name).chmod(0o755)
    (repo.root / MEMORY).parent.mkdir()
    with contextlib.closing(sqlite3.connect(repo.root / MEMORY)) as store:
        store.executescript((RECORDED / "memory.sql").read_text(encoding="utf-8"))
    return repo


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))
