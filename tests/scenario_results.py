"""Runs pytest in a repository, and reads what `gov trace --results` makes of its report."""

import sys


def run_pytest(repo, report, *flags, cwd=""):
    plain = ("-p", "no:cacheprovider", "--disable-plugin-autoload", "--continue-on-collection-errors")
    repo.run(sys.executable, "-B", "-m", "pytest", *plain, f"--junitxml={report}", *flags, cwd=cwd)


def states(repo, *reports):
    found = {}
    result = repo.gov("trace", "--format=json", *(f"--results={report}" for report in reports))
    for scenario in result.json["scenarios"]:
        found.setdefault(scenario["state"], set()).add(scenario["id"].removeprefix("cart/"))
    return {state: " ".join(sorted(ids)) for state, ids in found.items()}
