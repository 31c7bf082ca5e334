"""`gov --help`, grouped so that it fits a screen of 24 lines."""

from typing import Any

from typer.core import TyperGroup

_GROUPS = {
    "Keep a project's intent in git, and bring it to bear": {
        "trace": "Check the code against the records, as before a commit.",
        "decide": "Search the decisions, or record one.",
        "context": "Print the briefing for a piece of work.",
    },
    "Set up": {
        "init, baseline": "Adopt this repository; prune what that excused.",
        "install, uninstall": "Wire gov into an agent or git; take it out again.",
        "doctor": "Check that the wiring works.",
        "import": "Turn another tool's files into records.",
        "hook, mcp": "Answer an agent's event; serve MCP tools.",
    },
    "Work": {
        "spec": "Write stories, and tie code and tests to them.",
        "task, review": "Carry work through computed gates; sum up a branch.",
        "inventory, dupes": "Find what exists already; what exists twice.",
        "lesson": "Keep corrections, so that a mistake is made once.",
        "memory": "Keep what one conversation discovered for the next.",
    },
    "Look up": {
        "why, surfaces": "Say what some code is for; list the ways into the product.",
        "show, list, schema": "Print a record, a list of them, or their JSON Schema.",
        "check, curate": "Check the records alone; find those that went stale.",
        "report, stats": "Write one HTML page of everything; measure the process.",
    },
}


class Overview(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        lines = ["Usage: gov COMMAND [ARGS]...", ""]
        for title, rows in _GROUPS.items():
            lines += [f"{title}:", *(f"  {names:<20}{job}" for names, job in rows.items())]
        formatter.write(
            "\n".join([*lines, "`gov COMMAND --help` gives a command's flags; `gov --version` the version.\n"])
        )
