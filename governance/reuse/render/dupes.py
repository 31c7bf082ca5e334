"""The answer to `gov dupes`, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from governance.reuse.differences import Passage
from governance.reuse.dupes import Dupes, DuplicatePair
from governance.reuse.profiles import Profile
from governance.util.words import clipped, plural

_DIFFERENCES_SHOWN, _WIDTH = 4, 44


def dupes_json(dupes: Dupes) -> dict[str, Any]:
    return {"pairs": list(map(_pair_json, dupes.pairs)), "total": dupes.total, "compared": dupes.compared}


def dupes_text(dupes: Dupes) -> Iterator[str]:
    for pair in dupes.pairs:
        yield f"{pair.kind} {pair.score:.2f}"
        yield from (f"  {function.path}:{function.line}  {function.symbol}" for function in (pair.a, pair.b))
        for difference in pair.differences[:_DIFFERENCES_SHOWN]:
            yield f"    {_passage_text(difference.a)}  ->  {_passage_text(difference.b)}"
        more = len(pair.differences) - _DIFFERENCES_SHOWN
        if more > 0:
            yield f"    and {plural(more, 'more difference')}"
        yield ""
    rest = f"; the first {len(dupes.pairs):,} shown, --limit gives more" if dupes.total > len(dupes.pairs) else ""
    yield f"{plural(dupes.total, 'pair')} among {plural(dupes.compared, 'function')}{rest}"


def _pair_json(pair: DuplicatePair) -> dict[str, Any]:
    return {
        "a": _place_json(pair.a),
        "b": _place_json(pair.b),
        "kind": pair.kind,
        "score": pair.score,
        "differences": [{"a": a._asdict(), "b": b._asdict()} for a, b in pair.differences],
    }


def _place_json(function: Profile) -> dict[str, Any]:
    return {"path": function.path, "line": function.line, "symbol": function.symbol}


def _passage_text(passage: Passage) -> str:
    return f"line {passage.line}: " + (f"`{clipped(passage.text, _WIDTH)}`" if passage.text else "nothing")
