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
    """In a long list, those that passed are only counted."""
    whole = everything or len(proofs) <= _SCENARIOS_SHOWN
    shown = proofs if whole else sorted((p for p in proofs if p.state != _STATES[0]), key=lambda p: p.state)
    shown = shown if whole else shown[:_SCENARIOS_SHOWN]
    counts = Counter(proof.state for proof in proofs)
    total = f"{plural(len(proofs), 'scenario')}: {', '.join(f'{counts[state]:,} {state}' for state in _STATES)}"
    lines = [f"{proof.state:<8}  {proof.scenario.full_id}" for proof in shown]
    return [*lines, total + ("" if whole else " (`--all` lists them)")]
