"""`gov spec tests` and `gov spec done`."""

import json

import pytest
from scenario_results import run_pytest, states

from governance.code.extract import extract
from governance.code.languages import language_of
from governance.spec.stubs import UNFILLED

SPEC = """\
stories:
  - id: cart
    want: to keep items for later  # a remark
    status: planned
scenarios:
  - story: cart
    given: [a cart, an item]
    then: it has > 0 items
  - story: cart
    id: empties
    then: it is empty
"""
CODE = {"cart.py": "# @story cart\ndef add(): pass\n"}
TESTS = "tests/test_cart.py"


def fill_in(repo):
    repo.write({TESTS: repo.read(TESTS).replace(f'raise NotImplementedError("{UNFILLED}")', "assert True")})


# @scenario acceptance-tests/fail-until-filled
def test_tests_fail_until_filled_in(repo):
    assert repo.write({"specs/a.yaml": SPEC, **CODE}).gov("spec", "tests", "cart").code == 0
    assert repo.read("specs/a.yaml") == SPEC.replace("0 items\n", "0 items\n    id: it-has-0-items\n")
    assert "    # Given a cart\n    # And an item\n    # Then it has > 0 items\n" in repo.read(TESTS)
    run_pytest(repo, "r.xml")
    assert states(repo, "r.xml") == {"failing": "empties it-has-0-items"}
    assert repo.gov("spec", "done", "cart").err.count("is not filled in") == 2
    fill_in(repo)
    assert "is failing" in repo.gov("spec", "done", "cart", "--results", "r.xml").err
    run_pytest(repo, "r.xml")
    assert repo.gov("spec", "done", "cart", "--results", "r.xml").code == 0
    assert repo.findings("--results", "r.xml") == []


# @scenario acceptance-tests/only-new
def test_a_second_run_adds_only_new_tests(repo):
    old = b"\xef\xbb\xbf# @scenario cart/#1\r\ndef test_cart_empties(): pass\r\n"
    repo.write({"specs/a.yaml": SPEC, "tests/test_old.py": old})
    assert repo.gov("spec", "tests", "cart", "--format=json").json["added"] == ["empties"]
    new = (repo.root / "tests/test_old.py").read_bytes()
    assert new.startswith(
        old.replace(b"#1", b"it-has-0-items") + b"\r\n\r\n# @scenario cart/empties\r\ndef test_cart_empties_2("
    )
    assert repo.gov("spec", "tests", "cart").out == "every scenario of `cart` has a test already\n"
    assert (repo.root / "tests/test_old.py").read_bytes() == new
    assert repo.findings() == []


# @scenario acceptance-tests/any-text
@pytest.mark.parametrize("framework", ["pytest", "vitest", "jest", "playwright", "go", "gherkin"])
def test_any_text_makes_valid_code(repo, framework):
    texts = ['"""\n*/ `${x}` \\', "@story absent\n@scenario no/such", "a\u2028b\ufeff\rc", "Scenario: x\n| y |", "???"]
    scenarios = [{"story": "2.fa", "given": texts, "then": text} for text in (*texts, "???", "日本語 ½")]
    stories = [{"id": "2.fa", "want": texts[1], "paths": ["a.html"]}]
    repo.write({"specs/a.yaml": json.dumps({"stories": stories, "scenarios": scenarios}), "a.html": "<p>"})
    path = repo.gov("spec", "tests", "2.fa", "--framework", framework, "--format=json").json["path"]
    facts = extract(language_of(path), repo.read(path).encode(), (), markers_only=False)
    assert (facts.problem, len(facts.markers), repo.read(path).count(UNFILLED)) == (None, 7, 7)
    assert repo.findings() == []
    if framework == "pytest":
        compile(repo.read(path), path, "exec")


@pytest.mark.parametrize(
    ("files", "path", "start"),
    [
        (
            {"go.mod": "module a", "x/a.go": "// @story cart\npackage shop\n", "a.py": ""},
            "x/cart_story_test.go",
            "package shop\n",
        ),
        (
            {"web/package.json": '{"devDependencies": {"vitest": "4"}}', "web/a.ts": ""},
            "web/tests/cart.test.ts",
            "import { test }",
        ),
        ({"pyproject.toml": "", "test/a.py": ""}, "test/test_cart.py", "# @scenario"),
        (
            {"a.py": "", "go.mod": "module a", "gov.yaml": "test_command: behave"},
            "features/cart.feature",
            "Feature: cart\n",
        ),
    ],
)
def test_the_framework_and_the_place_are_guessed(repo, files, path, start):
    assert repo.write({"specs/a.yaml": SPEC, **files}).gov("spec", "tests", "cart").code == 0
    assert repo.read(path).startswith(start)


@pytest.mark.parametrize(
    ("path", "old", "start"),
    [
        ("a_test.go", "package a\n", 'package a\n\nimport "testing"\n'),
        (
            "a.test.ts",
            'import { it } from "vitest";\n',
            'import { it } from "vitest";\nimport { test } from "vitest";\n',
        ),
        ("a.test.ts", 'import { it, test } from "vitest";\n', 'import { it, test } from "vitest";\n\n// @scenario'),
    ],
)
def test_a_file_that_exists_gets_the_import(repo, path, old, start):
    repo.write({"specs/a.yaml": SPEC, path: old}).gov("spec", "tests", "cart", "--output", path)
    assert repo.read(path).startswith(start)


@pytest.mark.parametrize(
    ("flags", "code", "expected"),
    [
        (["cart"], 2, "could be for pytest or go"),
        (["cart", "--framework", "pytset"], 2, "did you mean `pytest`"),
        (["cart", "--framework", "go", "--output", "a.go"], 2, "ends in _test.go"),
        (["cart", "--output", "../a.py"], 2, "outside the repository"),
        (["cart", "--output", "vendor/a.py"], 1, "excluded"),
        (["carts"], 1, "did you mean `cart`"),
    ],
)
def test_a_refusal_writes_nothing(repo, flags, code, expected):
    result = repo.commit({"specs/a.yaml": SPEC, "a.py": "", "go.mod": "module a"}).gov("spec", "tests", *flags)
    assert (result.code, repo.git("status", "--porcelain")) == (code, "")
    assert expected in result.err


# @scenario done/refuses
def test_done_lists_all_that_is_missing(repo):
    test = f"# @scenario cart/empties\ndef test_a():\n    raise NotImplementedError({UNFILLED!r})\n"
    result = repo.write({"specs/a.yaml": SPEC, TESTS: test}).gov("spec", "done", "cart")
    assert (result.code, repo.read("specs/a.yaml")) == (1, SPEC)
    for cause in ("it has no code", "`cart/#1` has no test", f"{TESTS}:1 is not filled in"):
        assert cause in result.err


FIRST = "  - story: cart\n    given: [a cart, an item]\n    then: it has > 0 items\n"
LAST = "  - story: cart\n    id: empties\n    then: it is empty\n"


# @scenario done/stale
@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        (
            "want: to keep items for later  # a remark",
            "tags: [a]\n    want: |\n      to keep\n      items  for later",
            False,
        ),
        ("then: it is empty", "then: ['it is empty']", False),
        ("\n", "\r\n", False),
        (FIRST + LAST, LAST + FIRST + "    id: named\n", False),
        ("> 0", "< 0", True),
        ("keep", "lose", True),
        ("given:", "when:", True),
        (LAST, "", True),
    ],
)
def test_only_a_change_of_meaning_is_stale(repo, old, new, stale):
    repo.write({"specs/a.yaml": SPEC, **CODE, TESTS: "# @scenario cart/#1, cart/empties\ndef test_a(): pass\n"})
    assert repo.gov("spec", "done", "cart").code == 0
    stamped = repo.read("specs/a.yaml")
    assert old in stamped
    repo.write({"specs/a.yaml": stamped.replace(old, new).encode()})
    assert repo.findings(command="check") == ["error stale specs/a.yaml cart"] * stale
    if stale:
        assert repo.gov("spec", "done", "cart").code == 0
        assert repo.findings(command="check") == []


def test_the_stamp_of_a_story_never_changes_between_releases(repo):
    repo.write({"specs/a.yaml": "stories:\n  - {id: cart, want: a cart, status: done}\n", **CODE})
    assert "1 done story has no stamp" in repo.gov("trace").out
    assert repo.gov("spec", "done", "cart", "--format=json").json["stamp"] == "v1-ed88d4146f682a2f"
