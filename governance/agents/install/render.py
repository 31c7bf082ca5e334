"""What an install or an uninstall did."""

from typing import Any

from governance.agents.install.targets import InstallOutcome


def outcome_data(outcome: InstallOutcome) -> dict[str, Any]:
    changes = [{"path": path, "change": change} for path, change in outcome.changes.items()]
    return {"changes": changes, "diff": "\n".join(outcome.diff), "notes": outcome.notes}


def changes_text(outcome: InstallOutcome) -> list[str]:
    return [f"{change} {path}" for path, change in outcome.changes.items()]


def notes_text(outcome: InstallOutcome) -> list[str]:
    return [f"note: {note}" for note in outcome.notes]
