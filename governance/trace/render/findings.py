"""Findings as text and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from governance.finding_codes import ERROR
from governance.findings import Finding
from governance.util.words import plural

#: More findings of one code and severity than this are a flood.
_FLOOD = 20
_SHOWN_OF_FLOOD = 5
_FOLDERS_SHOWN = 12


def finding_json(finding: Finding) -> dict[str, Any]:
    return {key: value for key, value in finding._asdict().items() if key != "detail"}


def findings_text(findings: Sequence[Finding], *, everything: bool = False) -> list[str]:
    """Warnings, then errors, so that what blocks is nearest the prompt. Floods are grouped by folder."""
    groups: dict[tuple[bool, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[finding.severity == ERROR, finding.code].append(finding)
    lines = []
    for errors in (False, True):
        floods = [g for key, g in groups.items() if key[0] == errors and len(g) > _FLOOD and not everything]
        flooded = {group[0].code for group in floods}
        for finding in findings:
            if (finding.severity == ERROR) == errors and finding.code not in flooded:
                lines += _entry(finding)
        for group in floods:
            lines += _flood(group)
    return lines


def tally(findings: Sequence[Finding]) -> str:
    errors = sum(finding.severity == ERROR for finding in findings)
    if not findings:
        return "no findings"
    return f"{plural(errors, 'error')}, {plural(len(findings) - errors, 'warning')}"


def errors_first(findings: Sequence[Finding], limit: int | None) -> tuple[list[Finding], list[str]]:
    """As many findings as a host takes, and a line that counts the rest, if there are any."""
    shown = sorted(findings, key=lambda finding: finding.severity != ERROR)[:limit]
    rest = len(findings) - len(shown)
    return shown, [f"and {plural(rest, 'more finding')} (`--all` lists them)"] if rest else []


def place_text(finding: Finding) -> str:
    return ":".join(str(part) for part in (finding.path, finding.line, finding.column) if part)


def with_help(finding: Finding) -> str:
    return f"{finding.message}\nhelp: {finding.help}" if finding.help else finding.message


def _entry(finding: Finding) -> list[str]:
    lines = [f"{place_text(finding)}: {finding.severity}[{finding.code}]: {finding.message}".replace("\n", "\n  ")]
    if finding.help:
        lines.append(f"  help: {finding.help}".replace("\n", "\n        "))
    return lines


def _flood(group: list[Finding]) -> list[str]:
    lines = [line for finding in group[:_SHOWN_OF_FLOOD] for line in _entry(finding)]
    rest = group[_SHOWN_OF_FLOOD:]
    lines.append(f"{group[0].severity}[{group[0].code}]: {len(rest):,} more, by folder (`--all` lists them)")
    folders = [finding.path.split("/")[:-1] for finding in rest]
    for depth in range(max(1, *map(len, folders)), 0, -1):
        counts = Counter("/".join(folder[:depth]) or "." for folder in folders)
        if len(counts) <= _FOLDERS_SHOWN:
            break
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    lines += [f"  {count:>6,}  {folder}/" for folder, count in ranked[:_FOLDERS_SHOWN]]
    if others := sum(count for _, count in ranked[_FOLDERS_SHOWN:]):
        lines.append(f"  {others:>6,}  elsewhere")
    return lines
