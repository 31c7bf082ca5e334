"""What a gate reports when it does not pass."""

from collections.abc import Iterable
from typing import NamedTuple

from governance.findings import Finding


class Problem(NamedTuple):
    cause: str
    remedy: str = ""
    #: Shown between the cause and the remedy, such as a reviewer's remarks.
    notes: str = ""
    #: The last lines that a command printed.
    output: tuple[str, ...] = ()

    @property
    def message(self) -> str:
        """The cause, with everything else on the lines below it."""
        parts = [part for part in (self.cause, self.notes, self.remedy) if part]
        return "\n".join([*parts, *quoted(self.output)])


def problem_of(finding: Finding) -> Problem:
    return Problem(f"{finding.path}:{finding.line}: [{finding.code}] {finding.message}", finding.help)


def quoted(output: Iterable[str]) -> list[str]:
    """Mark each line as a command's output."""
    return [f"| {line}" for line in output]
