"""Scenarios' results, written tests and stamps, as text and as JSON."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from governance.util.words import plural

if TYPE_CHECKING:
    from governance.trace.results.proof import Proof

_SCENARIOS_SHOWN = 20
_STATES = ("passed", "failing", "untested")


def proofs_json(proofs: "list[Proof]") -> list[dict[str, Any]]:
    return [
        {
            "id": proof.scenario.full_id,
            "state": proof.state,
            "cases": [{"id": case.id, "state": case.state, "message": case.message} for case in proof.cases],
        }
        for proof in proofs
    ]


def proofs_text(proofs: "list[Proof]", everything: bool) -> list[str]:
    """Return a line for each scenario, and a total. In a long list, those that passed are only counted."""
    counts = Counter(proof.state for proof in proofs)
    by_state = ", ".join(f"{counts[state]:,} {state}" for state in _STATES)
    total = f"{plural(len(proofs), 'scenario')}: {by_state}"
    shown = proofs
    if not everything and len(proofs) > _SCENARIOS_SHOWN:
        not_passed = [proof for proof in proofs if proof.state != "passed"]
        shown = sorted(not_passed, key=lambda proof: proof.state)[:_SCENARIOS_SHOWN]
        total += " (`--all` lists them)"
    lines = [f"{proof.state:<8}  {proof.scenario.full_id}" for proof in shown]
    return [*lines, total]
