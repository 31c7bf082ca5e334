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
    """Return the lines for the findings. Errors come last, so that what blocks is nearest the prompt."""
    warnings = [finding for finding in findings if finding.severity != ERROR]
    errors = [finding for finding in findings if finding.severity == ERROR]
    return _section(warnings, everything=everything) + _section(errors, everything=everything)


def _section(findings: Sequence[Finding], *, everything: bool) -> list[str]:
    """Return the lines for findings of one severity. Floods come last, grouped by folder."""
    by_code: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_code[finding.code].append(finding)
    floods = {}
    if not everything:
        floods = {code: group for code, group in by_code.items() if len(group) > _FLOOD}
    lines = []
    for finding in findings:
        if finding.code not in floods:
            lines += _entry(finding)
    for group in floods.values():
        lines += _flood(group)
    return lines


def tally(findings: Sequence[Finding]) -> str:
    errors = sum(finding.severity == ERROR for finding in findings)
    if not findings:
        return "no findings"
    return f"{plural(errors, 'error')}, {plural(len(findings) - errors, 'warning')}"


def errors_first(findings: Sequence[Finding], limit: int | None) -> tuple[list[Finding], list[str]]:
    """Return as many findings as a host takes, and a line that counts the rest, if there are any."""
    shown = sorted(findings, key=lambda finding: finding.severity != ERROR)[:limit]
    rest = len(findings) - len(shown)
    if not rest:
        return shown, []
    return shown, [f"and {plural(rest, 'more finding')} (`--all` lists them)"]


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
    """Return the lines for the first few findings of a flood, and a count of the rest by folder."""
    lines = []
    for finding in group[:_SHOWN_OF_FLOOD]:
        lines += _entry(finding)
    first = group[0]
    rest = group[_SHOWN_OF_FLOOD:]
    lines.append(f"{first.severity}[{first.code}]: {len(rest):,} more, by folder (`--all` lists them)")
    ranked = sorted(_count_by_folder(rest).items(), key=lambda item: (-item[1], item[0]))
    lines += [f"  {count:>6,}  {folder}/" for folder, count in ranked[:_FOLDERS_SHOWN]]
    elsewhere = sum(count for _, count in ranked[_FOLDERS_SHOWN:])
    if elsewhere:
        lines.append(f"  {elsewhere:>6,}  elsewhere")
    return lines


def _count_by_folder(findings: Sequence[Finding]) -> Counter[str]:
    """Count findings by folder, at the greatest depth that leaves few enough folders to show."""
    folders = [finding.path.split("/")[:-1] for finding in findings]
    max_depth = max(1, *map(len, folders))
    for depth in range(max_depth, 0, -1):
        counts = Counter("/".join(folder[:depth]) or "." for folder in folders)
        if len(counts) <= _FOLDERS_SHOWN:
            break
    return counts
