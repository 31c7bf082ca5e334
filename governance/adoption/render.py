"""The results of `gov spec draft` and `gov spec apply`, as text and JSON."""

import shlex
from collections.abc import Iterator
from typing import Any

from governance.adoption.model import Applied, Draft
from governance.adoption.specs import TAG
from governance.util.tokens import tokens_in
from governance.util.words import plural


def draft_json(draft: Draft) -> dict[str, Any]:
    counts = {"surfaces": draft.surfaces, "left": draft.left, "tokens": tokens_in(draft.text)}
    return {"path": draft.path, **counts, "notes": list(draft.notes), "goals": list(draft.goals)}


def draft_text(draft: Draft) -> Iterator[str]:
    """Yield what the worksheet holds, and what to do next."""
    if not draft.goals:
        yield "no surface is left without a story, so there is nothing to draft"
        return
    stories = plural(sum(len(goal["stories"]) for goal in draft.goals), "story", "stories")
    held = f"{plural(draft.surfaces, 'surface')} in {stories} under {plural(len(draft.goals), 'goal')}"
    size = f"about {tokens_in(draft.text):,} tokens"
    yield f"wrote {draft.path}: {held}, {size}" if draft.path else f"drafted {held}, {size}"
    if draft.left:
        yield f"later batches hold {plural(draft.left, 'more surface')}"
    if draft.path:
        yield f"next: fill it in, and run `gov spec apply {shlex.quote(draft.path)}`"
    else:
        yield "next: save it with `-o FILE`, fill it in, and run `gov spec apply FILE`"


def applied_json(applied: Applied) -> dict[str, Any]:
    return applied._asdict() | {"surfaces": applied.surfaces._asdict(), "definitions": applied.definitions._asdict()}


def applied_text(applied: Applied) -> Iterator[str]:
    wrote, pruned, have = (
        ("would write", "would prune", "would have") if applied.dry_run else ("wrote", "pruned", "have")
    )
    if applied.written:
        stories = plural(len(applied.stories), "story", "stories")
        records = f"{stories} tagged `{TAG}`, {plural(len(applied.scenarios), 'scenario')}"
        yield f"{wrote} {records} and {plural(applied.markers, 'marker')}, in {plural(len(applied.written), 'file')}"
    else:
        yield "the worksheet holds nothing new"
    if applied.dry_run:
        yield from (f"  {path}" for path in applied.written)
    if applied.pruned:
        yield f"{pruned} {plural(applied.pruned, 'entry', 'entries')} from the baseline"
    surfaces, counts = applied.surfaces, applied.definitions
    serving = f"{counts.direct + counts.inherited:,} of {plural(counts.definitions, 'definition')}"
    if surfaces.total:
        serving = f"{surfaces.with_story:,} of {plural(surfaces.total, 'surface')} and {serving}"
    yield f"{serving} {have} a story"
    if applied.dry_run:
        return
    if applied.left:
        yield f"next: `gov spec draft` proposes stories for the {applied.left:,} unclaimed that remain"
    else:
        yield "nothing is left to draft; next: run `gov trace`, and commit"
