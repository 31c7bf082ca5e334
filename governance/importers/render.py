"""What an import did."""

from typing import Any

from governance.importers.result import Imported
from governance.util.words import plural


def imported_json(result: Imported) -> dict[str, Any]:
    names = ["created", "existing", "skipped", "unmapped"]
    if result.is_update:
        names += ["updated", "removed", "clashes"]
    lists = {name: [each._asdict() for each in getattr(result, name)] for name in names}
    summary: dict[str, Any] = {"files": result.files, **{name: len(found) for name, found in lists.items()}}
    more: dict[str, Any] = {}
    if result.kind == "lessons":
        summary |= {"entries": result.entries, "repeats": len(result.repeats)}
        more = {"repeats": [each._asdict() for each in result.repeats]}
    elif result.kind == "rules":
        summary |= {"entries": result.entries}
        more = {"moved_from" if result.moved else "still_in": result.holders}
    elif result.tally:
        summary |= {name: tally._asdict() for name, tally in result.tally.items()}
        more = {"added": [each._asdict() for each in result.added]}
    return {"kind": result.kind, "dry_run": result.dry_run, "summary": summary, **lists, **more}


def imported_text(result: Imported) -> list[str]:
    verb = "would create" if result.dry_run else "created"
    lines = [f"{verb} {made.path}" for made in result.created]
    add_verb = "would add" if result.dry_run else "added"
    lines += [f"{add_verb} {made.id} to {made.path}" for made in result.added]
    update_verb = "would update" if result.dry_run else "updated"
    lines += [f"{update_verb} {each.id} in {each.path}: {each.message}" for each in result.updated + result.removed]
    lines += [f"clash over {each.id} in {each.path}: {each.message}" for each in result.clashes]
    lines += [f"skipped {note.source}: {note.message}" for note in result.skipped]
    lines += [f"not mapped in {note.source}: {note.message}" for note in result.unmapped]
    counts = (
        f"{plural(result.files, 'file')}: {verb} {plural(len(result.created), 'record')}, "
        f"{len(result.existing):,} imported before, {len(result.skipped):,} skipped"
    )
    lines += [f"repeat of {each.id} on {each.date}" for each in result.repeats]
    lines += [
        f"{name}: {tally.read:,} read, {tally.created:,} new, "
        f"{tally.existing:,} imported before, {tally.left_out:,} left out"
        for name, tally in result.tally.items()
    ]
    if result.moved:
        move_verb = "would move" if result.dry_run else "moved"
        lines += [f"{move_verb} rules out of {name}" for name in result.holders]
    elif result.holders and not result.is_update:
        lines += [f"{name} still holds its rules" for name in result.holders]
        lines.append("One rule needs one home: run this again with --move to take them out.")
    if result.kind == "lessons":
        known = result.entries - len(result.created) - len(result.repeats)
        counts = (
            f"{plural(result.entries, 'entry', 'entries')} in {plural(result.files, 'file')}: "
            f"{verb} {plural(len(result.created), 'lesson')}, {plural(len(result.repeats), 'repeat')}, "
            f"{known:,} counted already"
        )
    elif result.kind == "rules":
        counts = f"{plural(result.entries, 'instruction')} in {counts}"
    if result.is_update:
        counts += f"; {len(result.updated):,} updated, {len(result.removed):,} withdrawn"
        counts += f", {plural(len(result.clashes), 'clash', 'clashes')}"
    if result.is_update and not result.files and not result.removed:
        lines.append("No source is followed. To follow one, name it: gov import KIND PATH --update")
    if result.clashes:
        lines.append("A clash leaves the record as it is. Edit either side, or add --prefer source or --prefer record.")
    if result.dry_run:
        counts += "; nothing was written"
    return [*lines, counts]
