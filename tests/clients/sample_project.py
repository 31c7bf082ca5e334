"""A project in which each record has a word of its own, so that a request shows which of them reached the model."""

import json

from wiring import succeeds

EVERYWHERE = "ALPHA"
AT_AN_EDIT = "BRAVO"
REJECTED = "CHARLIE"
PRIMER = "This project keeps its stories"

MONEY = "src/money.py"
FILES = {
    "gov.yaml": "search: {mode: lexical}\n",
    "rules/small-commits.yaml": f"text: Commit in small steps. {EVERYWHERE}\n",
    "rules/currency.yaml": f"text: Keep the currency beside each amount. {AT_AN_EDIT}\npaths: [src/**]\n",
    "decisions/no-redis.yaml": f"""
        question: Should sessions be cached in Redis?
        recommendation: Cache sessions in Redis
        status: rejected
        wrong_pattern: A second server to run. {REJECTED}
        """,
    "decisions/no-floats.yaml": """
        question: How is money held?
        recommendation: As whole numbers
        detect: [{language: python, pattern: "float($X)", bad: "float(1)"}]
        """,
    "specs/shop.yaml": "stories: [{id: prices, want: see prices}]\n",
    MONEY: "# @story prices\ndef price(amount):\n    return amount\n",
    "Makefile": (
        f"test:\n\t@grep -q round {MONEY} || {{ echo 'ImportError: cannot import name rounding'; exit 1; }}\n"
        "\t@echo 3 passed\n"
    ),
}
ORPHAN = "def orphan():\n    return 1\n"


def install(repo, *arguments):
    """Run `gov install`, and give each hook time enough for a busy machine."""
    succeeds(repo, "install", *arguments)
    for path in (".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json", ".github/hooks/gov.json"):
        if (repo.root / path).exists():
            settings = json.loads(repo.read(path), object_hook=_with_more_time)
            repo.write({path: json.dumps(settings, indent=2)})
    return repo.commit()


def _with_more_time(fields):
    if "timeoutSec" in fields:
        return fields | {"timeoutSec": 300}
    if "timeout" in fields:
        return fields | {"timeout": 300_000 if "gemini" in fields["command"] else 300}
    return fields


def doctor(repo, *checks):
    """The doctor's verdicts of these checks, each as "status check: message"."""
    verdicts = repo.gov("doctor", "--format", "json").json["checks"]
    return [f"{each['status']} {each['check']}: {each['message']}" for each in verdicts if each["check"] in checks]
