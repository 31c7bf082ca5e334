"""New record files, and edits to those that exist."""

import json
import random

import jsonschema
import pytest
from ruamel.yaml import YAML

from governance.errors import Refused, UsageError
from governance.records.create import new_file, record_path, render, schema_files
from governance.records.edit import RecordEditor
from governance.records.kinds import SCHEMA_KINDS, schema_of
from governance.records.model import ROOT
from governance.repo.files import write_files
from governance.session.state import Session
from governance.settings import Settings
from governance.yamlio import emitter
from governance.yamlio.edit import YamlEditor

PIECES = [
    *" \n\n\t\r:#-'\"\\,[]{}*&!|>%@`?~=é😀\xa0\x85\u2028\ufeff\x00\x1b",
    *("word", "no", "null", "1.10", "2026-05-04", ": ", " #", "- ", "---", "\n<<<<<<< HEAD", "\n  ", "<<"),
]
LAYOUTS = [
    "# top\nquestion: q  # why\nrecommendation: |\n  r\n\n# middle\nwrong_pattern:\n- a  # first\n# end\n",
    "question: >-  # why\n  q\n  more\nrecommendation: 'r'\ncontext:\n    # deep\nwrong_pattern: [a]",
    "{question: q, recommendation: r}  # flow\n",
    "  Question: q\r\n  Recommendation: r  # crlf\r\n  wrong pattern: a\r\n",
]


def random_text(chance):
    pieces = chance.choice([PIECES, ["word", "two words", "\n", ": ", " #"]])
    text = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
    return text if text.strip() else f"{text}x"


def standard_reading(content, version):
    reader = YAML(typ="safe", pure=True)
    reader.version = version
    return reader.load(content.decode())


def edited(text, change, kind="spec"):
    editor = YamlEditor("a.yaml", text.encode(), schema_of(kind))
    change(editor)
    return editor.content().decode()


def test_any_text_survives_a_new_file():
    chance = random.Random(1)
    for _ in range(200):
        first, second, third, fourth = (random_text(chance) for _ in range(4))
        data = {"question": first, "recommendation": second, "wrong_pattern": [third, {"approach": fourth}]}
        content = render("decision", "decisions/a.yaml", data)
        assert standard_reading(content, (1, 1)) == standard_reading(content, (1, 2)) == data


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_text_survives_edits_and_so_do_comments(layout):
    chance = random.Random(2)
    for _ in range(25):
        editor = YamlEditor("a.yaml", layout.encode(), schema_of("decision"))
        expected = dict(editor.data)
        for key in chance.choices(["question", "recommendation", "context", "reason", "wrong_pattern"], k=4):
            text = random_text(chance)
            if key == "wrong_pattern":
                old = expected.get(key, [])
                expected[key] = [*([old] if isinstance(old, str) else old), text]
                editor.append(key, text)
            elif key == "reason" and key in expected:
                del expected[key]
                editor.remove(key)
            else:
                expected[key] = text
                editor.set(key, text)
        content = editor.content()
        reading = standard_reading(content, (1, 2)).items()
        assert {key.lower().replace(" ", "_"): value for key, value in reading if value} == expected
        assert all(f"# {part.split()[0]}".encode() in content for part in layout.split("# ")[1:])
        assert content.count(b"\r\n") == (content.count(b"\n") if "\r" in layout else 0)


def test_only_the_invisible_characters_of_a_text_are_escaped():
    assert emitter.render({"text": "Café\xa0: 日本語 👩\u200d💻"}) == 'text: "Café\\xa0: 日本語 👩\\u200d💻"\n'


def test_a_new_file_is_tidy_and_points_to_its_schema(repo):
    data = {"text": "One.\n\nTwo.\n", "paths": ["src/**", "*.py"], "detect": [{"regex": r"\d"}]}
    with Session(repo.root) as session:
        write_files(session.repository, new_file(session.repository, "rule", "rules/a.yaml", data))
        assert schema_files(session.repository, ["rule"]) == {}
        with pytest.raises(Refused, match="exists already"):
            new_file(session.repository, "rule", "rules/a.yaml", data)
    assert repo.read("rules/a.yaml") == (
        "# yaml-language-server: $schema=../.gov/schemas/rule.json\n"
        "text: |\n  One.\n\n  Two.\npaths:\n  - src/**\n  - \"*.py\"\ndetect:\n  - regex: '\\d'\n"
    )
    jsonschema.validate(data, json.loads(repo.read(".gov/schemas/rule.json")))


@pytest.mark.parametrize("kind", SCHEMA_KINDS)
def test_schemas_are_valid_and_stand_alone(repo, kind):
    result = repo.gov("schema", kind)
    jsonschema.Draft202012Validator.check_schema(result.json)
    assert "$ref" not in result.out


@pytest.mark.parametrize("id", ["../a", "a/b", "a\\b", "..", "", "a\n", "語" * 100])
def test_an_id_stays_in_its_folder(id):
    with pytest.raises(UsageError):
        record_path("rule", id, ROOT, Settings())


def test_an_edit_touches_only_its_lines(repo):
    before = "goal: é\r\n---\nstories:\r\n  - id: a\r\n    Status: active  # now\r\n    want: w\r\n\r\n  # b\r\n"
    repo.write({"specs/a.yaml": (before + "  - {id: b, want: w}\r\n").encode("utf-16")})
    with Session(repo.root) as session:
        editor = RecordEditor(session.repository, session.work_tree().records.stories[0])
        editor.set("status", "done")
        editor.set("stamp", "12ab")
        write_files(session.repository, editor.files())
    after = before.replace("active", "done").replace("want: w\r\n", 'want: w\r\n    stamp: "12ab"\r\n')
    assert (repo.root / "specs/a.yaml").read_bytes() == (after + "  - {id: b, want: w}\r\n").encode("utf-16")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("stories:\n- as: x\n  id: a\n  want: w\n", "stories:\n- id: a\n  want: w\n"),
        ("stories:\n- as: x\n  # c\n  id: a\n  want: w\n", "stories:\n-\n  # c\n  id: a\n  want: w\n"),
        ("stories:\n- {id: a, as: x, want: w}\n", "stories:\n- {id: a, want: w}\n"),
        ("stories:\n- {id: a, want: w, as: x}\n", "stories:\n- {id: a, want: w}\n"),
    ],
)
def test_removing_a_key(before, after):
    assert edited(before, lambda editor: editor.remove("stories/0/as")) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("stories: []  # c\n", "stories:  # c\n  - id: b\n    want: w\n"),
        (
            "stories:\n  id: a  # c\n  want: w\n",
            "stories:\n  - id: a  # c\n    want: w\n  - id: b\n    want: w\n",
        ),
        ("stories:\n\t- {id: a, want: w}\n", "stories:\n  - {id: a, want: w}\n  - id: b\n    want: w\n"),
    ],
)
def test_appending_to_a_list_however_it_was_typed(before, after):
    assert edited(before, lambda editor: editor.append("stories", {"id": "b", "want": "w"})) == after


def test_an_edit_that_would_change_more_or_break_the_record_is_refused():
    shared = "stories:\n- &a {id: a, want: w}\n- {<<: *a, id: b}\n"
    with pytest.raises(Refused, match="without changing something else"):
        edited(shared, lambda editor: editor.set("stories/0/want", "other"))
    with pytest.raises(Refused, match="needs `superseded_by`"):
        edited("question: q\nrecommendation: r\n", lambda editor: editor.set("status", "deprecated"), "decision")
