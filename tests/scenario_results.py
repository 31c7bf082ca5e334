"""Makes specs and reports, and reads what `gov trace --results` makes of them."""

import re
import sys
from pathlib import Path

from samples import files_in

REPORTS = Path(__file__).parent / "reports"


def spec(files, status="active"):
    """A story with a scenario for each marker in the files."""
    ids = dict.fromkeys(re.findall(r"@scenario cart/([\w-]+)", "".join(files.values())))
    head = f"stories:\n  - {{id: cart, want: a cart, status: {status}, paths: [cart.html]}}\nscenarios:\n"
    return {
        **files,
        "cart.html": "<p>",
        "specs/cart.yaml": head + "".join(f"  - {{story: cart, id: {id}, then: x}}\n" for id in ids),
    }


def sample(name):
    return spec(files_in(REPORTS / f"{name}.txt"))


def report(*cases):
    rows = (f'<testcase classname="{home}" name="{name}">{outcome}</testcase>' for home, name, outcome in cases)
    return f"<testsuite>{''.join(rows)}</testsuite>"


def run_pytest(repo, report, *flags, cwd=""):
    plain = ("-p", "no:cacheprovider", "--disable-plugin-autoload", "--continue-on-collection-errors")
    repo.run(sys.executable, "-B", "-m", "pytest", *plain, f"--junitxml={report}", *flags, cwd=cwd)


def states(repo, *reports):
    found = {}
    result = repo.gov("trace", "--format=json", *(f"--results={report}" for report in reports))
    for scenario in result.json["scenarios"]:
        found.setdefault(scenario["state"], set()).add(scenario["id"].removeprefix("cart/"))
    return {state: " ".join(sorted(ids)) for state, ids in found.items()}
