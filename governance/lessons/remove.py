"""`gov lesson promote` and `drop`: the two ways in which a lesson ends."""

import re
from typing import Any

from governance.errors import Refused
from governance.lessons.add import lesson_named
from governance.records.create import free_id, new_file, record_path
from governance.records.kinds import schema_of
from governance.records.model import ROOT, Lesson, Rule
from governance.repo.files import read_file, write_files, write_lock
from governance.session.state import Session
from governance.util.encoding import decode
from governance.util.words import normalised
from governance.yamlio.reading import YamlError, read


def promote(session: Session, id: str, workspace: str | None = None, rule_id: str | None = None) -> tuple[Lesson, Rule]:
    with write_lock(session.repository):
        state = session.work_tree()
        records = state.records
        lesson = lesson_named(records, id, session.workspace(records, workspace))
        home, text = lesson.workspace, normalised(lesson.text("text"))
        for rule in records.rules:
            if (home == ROOT or rule.workspace in (ROOT, home)) and normalised(rule.text("text")) == text:
                help = f"copy any dates to its `repeats`, and run `gov lesson drop {lesson.full_id}`"
                raise Refused(f"the rule `{rule.full_id}` in {rule.path} has the same text", help)
        if rule_id is None and records.find(Rule, lesson.id, home):
            raise Refused(f"a rule is named `{lesson.id}` already", "name the new rule with `--id`")
        name = free_id(records, Rule, home, lesson.id if rule_id is None else rule_id, "")
        path = record_path("rule", name, home, state.settings)
        rest = {("why" if key == "mistake" else key): value for key, value in lesson.data.items() if key != "id"}
        data = {"text": lesson.data["text"], **rest}
        files = new_file(session.repository, "rule", path, data)
        write_files(session.repository, {**files, lesson.path: _without(session, lesson)})
    return lesson, Rule(name, home, path, data, {"": (1, 1)})


def drop(session: Session, id: str, workspace: str | None = None) -> Lesson:
    with write_lock(session.repository):
        records = session.work_tree().records
        lesson = lesson_named(records, id, session.workspace(records, workspace))
        write_files(session.repository, {lesson.path: _without(session, lesson)})
    return lesson


def _without(session: Session, lesson: Lesson) -> bytes | None:
    """The lesson's file with its other documents alone, or None if it has none."""

    def held(content: bytes) -> list[Any] | None:
        try:
            return [document.data for document in read(content, schema_of("lesson")) if document.data]
        except YamlError:
            return None

    content = read_file(session.repository, lesson.path) or b""
    documents = held(content) or []
    if lesson.data in documents:
        documents.remove(lesson.data)
        if not documents:
            return None
        text = decode(content)
        parts = re.split(r"(?m)^(?=---\s)", text.raw)
        for number in range(len(parts)):
            if held(rest := text.encode("".join(parts[:number] + parts[number + 1 :]))) == documents:
                return rest
    raise Refused(f"cannot take `{lesson.full_id}` out of {lesson.path}", "give it a file of its own, and try again")
