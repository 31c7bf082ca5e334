"""What hooks say to an agent, other than briefings. It is worded as fact, never as a system's command."""

import re
from collections.abc import Sequence

from governance.findings import Finding
from governance.trace.render.findings import findings_text
from governance.util.terminal import escape_controls
from governance.util.words import plural

PLAN_KEPT = "gov has kept this plan. If the work becomes a task, `gov task start` or `gov task next` adopts it."
#: Every conversation pays for this, so it stays within 150 tokens.
PRIMER = """\
This project keeps its stories, decisions and rules in git, with `gov`.
- New code must serve a story. `gov list stories` shows them, `gov spec new` writes one, and the comment `@story ID` \
marks its entry point.
- `gov decide "QUESTION"` shows whether a design was settled or refused.
- `gov inventory "NEED"` finds code that exists already.
- `gov lesson add "TEXT"` keeps a correction from the user.
- `gov trace` checks the work, as a commit will.
The `gov-*` skills give the steps."""

_SEND_BACK = re.compile(r"\s*`gov trace` finds \S+ errors? that the project did not have")
_MAX_FINDINGS = 8
_MAX_WARNINGS = 2
_MAX_ADVICE_CHARACTERS = 2000


def denial_text(findings: Sequence[Finding]) -> str:
    return _listed("This edit was not made, because the project's commit check would refuse it:", findings)


def advice_text(findings: Sequence[Finding]) -> str:
    if not findings:
        return ""
    text = _listed("The project's records warn about this edit:", findings[:_MAX_WARNINGS])
    return text[:_MAX_ADVICE_CHARACTERS]


def send_back_text(findings: Sequence[Finding]) -> str:
    count = plural(len(findings), "error")
    return _listed(f"`gov trace` finds {count} that the project did not have when this conversation began:", findings)


def is_send_back(text: str) -> bool:
    return bool(_SEND_BACK.match(text))


def _listed(heading: str, findings: Sequence[Finding]) -> str:
    lines = [heading, *findings_text(findings[:_MAX_FINDINGS], everything=True)]
    if len(findings) > _MAX_FINDINGS:
        lines.append(f"and {len(findings) - _MAX_FINDINGS} more")
    return escape_controls("\n".join(lines).strip())
