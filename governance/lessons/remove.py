"""`gov lesson promote` and `drop`: turn a lesson into a rule, or delete it."""

import re
from typing import Any

from governance.errors import Refused
from governance.lessons.add import FILE_START, lesson_named
from governance.records.create import free_id, new_file, record_path
from governance.records.kinds import schema_of
from governance.records.model import ROOT, Lesson, Rule
from governance.records.records import Records
from governance.repo.files import read_file, write_files, write_lock
from governance.session.state import Session
from governance.util.encoding import decode
from governance.util.words import normalised
from governance.yamlio.reading import YamlError, read


def promote(session: Session, id: str, workspace: str | None = None, rule_id: str | None = None) -> tuple[Lesson, Rule]:
    """Replace a lesson with a rule, and return both."""
    with write_lock(session.repository):
        state = session.work_tree()
        records = state.records
        lesson = lesson_named(records, id, session.workspace(records, workspace))
        _refuse_duplicate_rule(records, lesson)
        if rule_id is None:
            if records.find(Rule, lesson.id, lesson.workspace):
                raise Refused(f"a rule is named `{lesson.id}` already", "name the new rule with `--id`")
            rule_id = lesson.id
        rule_id = free_id(records, Rule, lesson.workspace, rule_id, lesson.text("text"))
        path = record_path("rule", rule_id, lesson.workspace, state.settings)
        data = _rule_fields(lesson)
        files = new_file(session.repository, "rule", path, data)
        write_files(session.repository, {**files, lesson.path: _file_without(session, lesson)})
    return lesson, Rule(rule_id, lesson.workspace, path, data, FILE_START)


def _refuse_duplicate_rule(records: Records, lesson: Lesson) -> None:
    """Refuse if a rule with the same text applies anywhere that the lesson does."""
    text = normalised(lesson.text("text"))
    for rule in records.rules:
        overlaps = lesson.workspace == ROOT or rule.workspace in (ROOT, lesson.workspace)
        if overlaps and normalised(rule.text("text")) == text:
            help = f"copy any dates to its `repeats`, and run `gov lesson drop {lesson.full_id}`"
            raise Refused(f"the rule `{rule.full_id}` in {rule.path} has the same text", help)


def _rule_fields(lesson: Lesson) -> dict[str, Any]:
    """Return a lesson's fields as a rule writes them: the text first, `mistake` as `why`, and no ID."""
    fields = {"text": lesson.data["text"]}
    for key, value in lesson.data.items():
        if key == "mistake":
            fields["why"] = value
        elif key != "id":
            fields[key] = value
    return fields


def drop(session: Session, id: str, workspace: str | None = None) -> Lesson:
    """Delete a lesson, and return it."""
    with write_lock(session.repository):
        records = session.work_tree().records
        lesson = lesson_named(records, id, session.workspace(records, workspace))
        write_files(session.repository, {lesson.path: _file_without(session, lesson)})
    return lesson


def _file_without(session: Session, lesson: Lesson) -> bytes | None:
    """Return the content of the lesson's file without the lesson, or None if nothing else is in it."""
    content = read_file(session.repository, lesson.path) or b""
    documents = _documents_in(content) or []
    if lesson.data in documents:
        documents.remove(lesson.data)
        if not documents:
            return None
        text = decode(content)
        parts = re.split(r"(?m)^(?=---\s)", text.raw)
        # Each part is left out in turn, until what remains reads as exactly the other documents.
        for number in range(len(parts)):
            rest = text.encode("".join(parts[:number] + parts[number + 1 :]))
            if _documents_in(rest) == documents:
                return rest
    raise Refused(f"cannot take `{lesson.full_id}` out of {lesson.path}", "give it a file of its own, and try again")


def _documents_in(content: bytes) -> list[Any] | None:
    """Return the data of each document in a file, or None if it is not valid YAML."""
    try:
        return [document.data for document in read(content, schema_of("lesson")) if document.data]
    except YamlError:
        return None
