"""The result of `gov memory verify`."""

import re
from collections.abc import Iterator
from typing import Any

from governance.memory.render.extract import passed_over
from governance.memory.results import Verified, VerifiedRow
from governance.util.words import plural

_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"}


def _summary(verified: Verified) -> dict[str, int]:
    handed = [row for row in verified.rows if row.slice]
    return {
        "transcripts": verified.transcripts,
        "prompts": len({row[:2] for row in verified.rows}),
        "answered": len({row[:2] for row in handed}),
        "slices": len(handed),
        "tokens": sum(row.tokens for row in handed),
        "usable": sum(row.used is not None for row in handed),
        "used": sum(bool(row.used) for row in handed),
        "labelled": sum(row.relevant is not None for row in handed),
        "relevant": sum(bool(row.relevant) for row in handed),
    }


def verified_json(verified: Verified) -> dict[str, Any]:
    return {"summary": _summary(verified), "rows": [row._asdict() for row in verified.rows], "notes": verified.notes}


def verified_summary(verified: Verified) -> Iterator[str]:
    n = _summary(verified)
    yield (
        f"{n['answered']:,} of {plural(n['prompts'], 'prompt')} in {plural(n['transcripts'], 'transcript')} would get "
        f"{plural(n['slices'], 'slice')}, about {plural(n['tokens'], 'token')}. "
        f"Used afterwards: {n['used']:,} of the {n['usable']:,} that name a file or command."
    )
    if n["labelled"]:
        yield f"Relevant: {n['relevant']:,} of {n['labelled']:,} labelled."
    yield from passed_over(verified.counts)


def verified_tsv(verified: Verified) -> str:
    return "\n".join("\t".join(map(cell, row)) for row in (VerifiedRow._fields, *verified.rows))


def cell(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "", True: "yes", False: "no"}[value]
    special = r"[\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"
    text = re.sub(special, lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), str(value))
    # A spreadsheet would take these for a formula, or for the start of a quoted cell.
    return f"'{text}" if text.startswith(("=", "+", "-", "@", '"', "'")) else text
