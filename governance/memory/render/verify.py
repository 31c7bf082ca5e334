"""The result of `gov memory verify`."""

from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any

from governance.memory.commands.verify import Verified, VerifiedRow
from governance.memory.labels import cell
from governance.memory.render.extract import passed_over
from governance.util.words import plural


def _summary(verified: Verified) -> dict[str, int]:
    injected = [row for row in verified.rows if row.slice]
    tokens: Counter[str] = Counter()
    for row in injected:
        tokens[row.transcript] += row.tokens
    handed_nothing = [0] * (verified.transcripts - len(tokens))
    return {
        "transcripts": verified.transcripts,
        "prompts": len({(row.transcript, row.line) for row in verified.rows if row.query}),
        "answered": len({(row.transcript, row.line) for row in injected if row.query}),
        "slices": len(injected),
        "tokens": sum(row.tokens for row in injected),
        "usable": sum(row.used is not None for row in injected),
        "used": sum(bool(row.used) for row in injected),
        "helped": len({row.transcript for row in injected if row.used}),
        "median_tokens": round(median([*tokens.values(), *handed_nothing] or [0])),
        "labelled": sum(row.relevant is not None for row in injected),
        "relevant": sum(bool(row.relevant) for row in injected),
    }


def verified_json(verified: Verified) -> dict[str, Any]:
    return {"summary": _summary(verified), "rows": [row._asdict() for row in verified.rows], "notes": verified.notes}


def verified_summary(verified: Verified) -> Iterator[str]:
    totals = _summary(verified)
    yield (
        f"{totals['answered']:,} of {plural(totals['prompts'], 'prompt')} "
        f"in {plural(totals['transcripts'], 'transcript')} would get "
        f"{plural(totals['slices'], 'slice')}, about {plural(totals['tokens'], 'token')}. "
        f"Used afterwards: {totals['used']:,} of the {totals['usable']:,} that name a file or command."
    )
    yield (
        f"{plural(totals['helped'], 'transcript')} would get one that was used, "
        f"and the median one about {plural(totals['median_tokens'], 'token')}."
    )
    if totals["labelled"]:
        yield f"Relevant: {totals['relevant']:,} of {totals['labelled']:,} labelled."
    yield from passed_over(verified.counts)


def verified_tsv(verified: Verified) -> str:
    return "\n".join("\t".join(map(cell, row)) for row in (VerifiedRow._fields, *verified.rows))
