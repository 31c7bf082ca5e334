"""YAML as people type it: read as meant where there is one reading, or else refused with its cause."""

import pytest

from governance.records.kinds import schema_of
from governance.util.dates import iso_date
from governance.yamlio.reading import YamlError, parse, read


def data_of(text, kind="spec"):
    (document,) = read(text.encode() if isinstance(text, str) else text, schema_of(kind))
    assert document.problems == []
    return document.data


def problems_of(text, kind="spec"):
    try:
        found = [problem for document in read(text.encode(), schema_of(kind)) for problem in document.problems]
    except YamlError as error:
        found = [error]
    assert all(problem.help for problem in found)
    return [f"{problem.line}:{problem.column} {problem.message}" for problem in found]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("id: 101", {"id": "101"}),
        ("id: 1.10", {"id": "1.10"}),
        ("id: 007", {"id": "007"}),
        ("as: no", {"as": "no"}),
        ("Status: Active", {"status": "active"}),
        ("status: done.", {"status": "done"}),
        ("status:done", {"status": "done"}),
        ("so that: x", {"so_that": "x"}),
        ("so-that: x", {"so_that": "x"}),
        ("soThat: x", {"so_that": "x"}),
        ("so_that:", {}),
        ("so_that: ~", {}),
        ("so_that: Note: it's late  # why", {"so_that": "Note: it's late"}),
        ("so_that: `gov` runs", {"so_that": "`gov` runs"}),
        ("paths: src/**", {"paths": ["src/**"]}),
        ("paths: src/**, lib/**", {"paths": ["src/**", "lib/**"]}),
        ("paths: **/*.py", {"paths": ["**/*.py"]}),
        ("paths: [*.py, !gen/**, 'a, *b']", {"paths": ["*.py", "!gen/**", "a, *b"]}),
        ("paths:\n    - *.py\n    - !gen/**\n    -", {"paths": ["*.py", "!gen/**"]}),
        ("tags: [https://example.com/a, b]", {"tags": ["https://example.com/a", "b"]}),
        ("date: 4 May 2026", {"date": "2026-05-04"}),
        ("as: a\n    as: a", {"as": "a"}),
        ("x-owner: {team: 7}", {"x-owner": {"team": "7"}}),
    ],
)
def test_a_story_is_read_as_meant(typed, meant):
    id = "" if "id" in meant else "    id: a\n"
    assert data_of(f"stories:\n  - want: w\n    {typed}\n{id}") == {"stories": [{"id": "a", "want": "w", **meant}]}


def test_a_sentence_with_a_colon_in_a_list_is_text():
    scenario = data_of("scenarios:\n  story: a\n  then:\n    - Note: it works\n    - no\n")["scenarios"][0]
    assert scenario == {"story": "a", "then": ["Note: it works", "no"]}
    text = "question: q\nrecommendation: r\nwrong_pattern:\n- Polling: too slow\n- approach: Sleeping\n"
    assert data_of(text, "decision")["wrong_pattern"] == ["Polling: too slow", {"approach": "Sleeping"}]


@pytest.mark.parametrize(
    "text",
    [
        "stories:\n\t- id: a\n\t  want: é\n",
        "stories:\n\t- id: a\n\t\twant: é\n",
        "stories:\n  - id: a\n\twant: é\n",
        "stories:\n\xa0\xa0- id: a\n\xa0\xa0\xa0\xa0want: é\n",
        "---\nstories: [{id: a, want: é}]\n...\n---\n# nothing more\n",
        "stories:\r\n- id: a\r\n  want: é".encode("utf-8-sig"),
        "stories:\r- id: a\r  want: é\r".encode("latin-1"),
        "stories:\n- id: a\n  want: é\n".encode("utf-16"),
    ],
)
def test_layout_and_encoding_do_not_matter(text):
    assert data_of(text) == {"stories": [{"id": "a", "want": "é"}]}


def test_anchors_and_merge_keys():
    text = "x-base: &base {as: admin, want: w}\nstories:\n- {<<: *base, id: a, want: own}\n"
    assert data_of(text)["stories"] == [{"id": "a", "want": "own", "as": "admin"}]


@pytest.mark.parametrize(
    ("text", "problems"),
    [
        ("stories:\n- id: a\n  wnat: w\n", ["3:3 unknown key `wnat`"]),
        ("stories:\n- id: a\n- want: w\n", ["2:3 `want` is missing", "3:3 `id` is missing"]),
        ("stories:\n- id: a\n  want:\n", ["3:3 `want` is empty"]),
        ("stories:\n- id: a b\n  want: ''\n", ["2:7 `a b` is not a valid ID", "3:9 `want` is empty"]),
        ("stories:\n- {id: a, want: w, status: actve}\n", ["2:28 `status` cannot be `actve`"]),
        ("stories:\n\t- id: a\n\t  want: w\n\t  status: x\n", ["4:12 `status` cannot be `x`"]),
        ("stories:\n- {id: a, want: [x, y]}\n", ["2:17 `want` must be a string, not a list"]),
        ("stories: soon\n", ["1:10 `stories` must be a list, not `soon`"]),
        ("stories:\n  a: {want: w}\n", ["2:3 `stories` must be a list, not a mapping"]),
        ("goal: a\nGoal: b\n", ["2:1 duplicate key `goal`, with a different value"]),
        ("date: 04/05/2026\n", ["1:7 `date` is not a date, or could be two: `04/05/2026`"]),
        ("- a\n- b\n", ["1:1 the document must be a mapping, not a list"]),
        ("goal: a\n<<<<<<< HEAD\n=======\n>>>>>>> b\n", ["2:1 the file holds an unresolved merge conflict"]),
        ("```yaml\ngoal: a\n```\n", ["1:1 the file holds a Markdown code fence"]),
        ("goal: 'a\n", ["1:7 this quote is never closed"]),
        ('goal: "a" b\n', ["1:11 text goes on after a closing quote or bracket"]),
        ('goal: "\\d"\n', ["1:8 a backslash in double quotes starts an escape"]),
        ("goal: *a\n", ["1:7 a value that starts with `*` is an alias, and no anchor has this name"]),
        ("goal: a\n  source: b\n", ["2:9 a key is indented too far, or a text holds `: `"]),
        ("goal: a\x1b\n", ["1:8 the file holds the control character U+001B"]),
        ("tags: [a\n", ["1:7 this list or mapping in brackets is not closed, or an item needs quotes"]),
        (
            "x-a:\n  b:\n\tc: d\n",
            ["3:1 this line is indented with a tab, which leaves its depth unclear"],
        ),
    ],
)
def test_each_cause_is_named_once(text, problems):
    assert problems_of(text) == problems


@pytest.mark.parametrize(
    ("detector", "problem"),
    [
        ("{bad: x}", "a detector needs exactly one of `pattern` and `regex`"),
        ("{pattern: x}", "a detector with a `pattern` needs a `language`"),
        ("{regx: x}", "unknown key `regx`"),
        (
            "{regex: '('}",
            "`regex` is not a regular expression: missing ), unterminated subpattern at position 0",
        ),
    ],
)
def test_a_detector_has_one_of_two_forms(detector, problem):
    found = problems_of(f"text: t\ndetect:\n- {detector}\n", "rule")
    assert [each.partition(" ")[2] for each in found] == [problem]


_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 38))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (_BOMB, "aliases expand"),
        ("a: " + "[" * 100_000, "nested more than 40 deep"),
        ("a: &a [*a]\n", "no anchor has this name"),
        ("goal: " + "x" * (3 << 20), "larger than 2 MiB"),
    ],
    ids=["aliases", "nesting", "cycle", "size"],
)
def test_limits_refuse_and_name_the_cause(text, cause):
    (problem,) = problems_of(text)
    assert cause in problem


def test_plain_parse_keeps_scalars_as_text():
    assert parse(b"a: [1.10, no]\nb:\n---\n- c\n") == [{"a": ["1.10", "no"], "b": None}, ["c"]]
    assert parse(b"# nothing\n") == []
    with pytest.raises(YamlError) as caught:
        parse(b"a: 1\na: 2\n")
    assert (caught.value.line, caught.value.column) == (2, 1)


@pytest.mark.parametrize(
    "text", ["2026-5-24", "2026/05/24", "2026-05-24T10:00:00Z", "24.05.2026", "5/24/2026", "May 24th, 2026"]
)
def test_dates_with_one_reading(text):
    assert iso_date(text) == "2026-05-24"


@pytest.mark.parametrize("text", ["04/05/2026", "2026-02-30", "24/05/26", "soon"])
def test_dates_with_none_or_two(text):
    assert iso_date(text) is None
