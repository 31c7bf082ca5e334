"""What `gov lesson` prints."""

from typing import Any

from governance.lessons.model import Added
from governance.records.model import Record
from governance.util.words import one_line

_MATCH_NAMES = {
    "text": "the same text",
    "words": "nearly the same words",
    "meaning": "the same meaning",
    "named": "as named",
}


def record_json(record: Record) -> dict[str, Any]:
    return {"kind": record.kind, "id": record.full_id, "path": record.path, "text": record.text("text")}


def added_json(added: Added) -> dict[str, Any]:
    return {
        **record_json(added.record),
        "repeat": added.matched is not None,
        "matched": added.matched,
        "repeats": list(added.record.texts("repeats")),
        "widened": list(added.widened),
        "unreached": list(added.unreached),
        "similar": record_json(added.similar) if added.similar else None,
    }


def added_text(added: Added) -> list[str]:
    if added.matched is None:
        return _new_lesson_text(added.record, added.similar)
    return _repeat_text(added, added.matched)


def _new_lesson_text(lesson: Record, similar: Record | None) -> list[str]:
    lines = [f"recorded lesson `{lesson.full_id}` in {lesson.path}"]
    if similar:
        lines += [
            f"similar to {similar.kind} `{similar.full_id}`: {one_line(similar.text('text'))}",
            f"if that says the same: `gov lesson drop {lesson.full_id}`, "
            f"and add it again with `--repeat-of {similar.kind}/{similar.full_id}`",
        ]
    return lines


def _repeat_text(added: Added, matched: str) -> list[str]:
    record = added.record
    count = len(record.texts("repeats"))
    lines = [
        f"recorded repeat {count} of {record.kind} `{record.full_id}` in {record.path} ({_MATCH_NAMES[matched]}):",
        f"  {one_line(record.text('text'))}",
    ]
    if added.widened:
        lines.append(f"it now also applies to {', '.join(added.widened)}")
    if added.unreached:
        lines.append(f"the rule does not apply to {', '.join(added.unreached)}: widen it in {record.path}")
    if matched != "named":
        lines.append("if yours is another lesson, run this again with `--new`, and take the date out of `repeats`")
    if record.kind == "lesson" and count > 1:
        lines.append(f"`gov lesson promote {record.full_id}` makes it a binding rule")
    return lines


def promoted_text(lesson: Record, rule: Record) -> str:
    return f"lesson `{lesson.full_id}` is now rule `{rule.full_id}` in {rule.path}"


def dropped_text(lesson: Record) -> str:
    return f"dropped lesson `{lesson.full_id}` from {lesson.path}: {one_line(lesson.text('text'))}"
