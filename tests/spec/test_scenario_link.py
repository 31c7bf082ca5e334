import pytest

SPEC = """
    stories:
      - {id: basket, want: to fill a basket, paths: [basket.py]}
    scenarios:
      - {story: basket, id: empty, then: it costs nothing}
"""
PYTHON = """
    import pytest


    class TestFull:
        def test_total(self): check()


    class TestEmpty:
        @pytest.mark.slow
        def test_total(self): check()


    def helper(): ...
"""
SCRIPT = """
    import { it } from "vitest";

    describe("full", () => {
      it("has a total", () => check());
    });
    describe("empty", () => {
      it("has a total", () => check());
      it("costs: nothing", () => check());
      it.each([1])("takes %s", () => check());
    });
    describe("short", () => { it("shares", () => check()); it("shares a line", () => check()); });
"""
FILES = {
    "tests/test_basket.py": PYTHON,
    "tests/test_first.py": "def test_first(): check()\n\n\ndef test_second(): check()\n",
    "basket.test.ts": SCRIPT,
    "test/basket_test.rb": 'class BasketTest < ActiveSupport::TestCase\n  test "costs nothing" do\n    check\n  end\nend\n',
    "basket_test.go": 'package basket\n\nfunc TestTotal(t *testing.T) {\n\tt.Run("when empty", func(t *testing.T) { check() })\n}\n',
    "src/test/BasketTest.java": "class BasketTest {\n  @Test\n  void costsNothing() { check(); }\n}\n",
    "tests/BasketTest.php": "<?php\nclass BasketTest {\n    public function testEmpty() { check(); }\n}\n",
    "tests/basket.rs": "use basket::*;\n\n#[tokio::test]\nasync fn costs_nothing() { check(); }\n",
}


@pytest.fixture
def project(repo):
    return repo.commit({"specs/basket.yaml": SPEC, "basket.py": "def total(): ...\n", **FILES})


# @scenario link-scenario/by-title
@pytest.mark.parametrize(
    ("target", "line"),
    [
        ("tests/test_basket.py:TestEmpty.test_total", 9),
        ("tests/test_basket.py::TestEmpty::test_total", 9),
        ("tests/test_basket.py:TestEmpty", 8),
        ("tests/test_basket.py:5", 5),
        ("tests/test_first.py:test_first", 1),
        ("basket.test.ts:costs: nothing", 8),
        ("basket.test.ts:empty > has a total", 7),
        ("basket.test.ts:takes %s", 9),
        ("basket.test.ts:empty", 6),
        ("test/basket_test.rb:costs nothing", 2),
        ("basket_test.go:TestTotal", 3),
        ("basket_test.go:when empty", 4),
        ("src/test/BasketTest.java:costsNothing", 2),
        ("tests/BasketTest.php:testEmpty", 3),
        ("tests/basket.rs:costs_nothing", 3),
    ],
)
def test_the_marker_goes_on_the_named_test_once(project, target, line):
    path = target.partition(":")[0]
    result = project.gov("spec", "link", "basket/empty", target, "--format", "json")
    assert result.code == 0, result.err
    [link] = result.json["links"]
    again = project.gov("spec", "link", "basket/empty", f"{path}:{link['symbol']}")
    assert "already proves `basket/empty`" in again.out
    lines = project.read(path).splitlines()
    assert [number for number, text in enumerate(lines, 1) if "@scenario basket/empty" in text] == [line]
    assert project.findings() == []


@pytest.mark.parametrize(
    ("scenario", "target", "message"),
    [
        ("basket/emty", "tests/test_first.py:test_second", "did you mean `basket/empty`"),
        ("basket/of-a-visitor-without-items", "tests/test_first.py:test_second", "its story has `basket/empty`"),
        ("basket/empty", "tests/test_basket.py:test_total", "names several tests"),
        ("basket/empty", "tests/test_basket.py:helper", "has no test named `helper`"),
        ("basket/empty", "basket.py:total", "has no test named `total`"),
        ("basket/empty", "basket.test.ts:shares a line", "would cover something else"),
        ("basket/empty", "basket.test.ts", "names no test"),
        ("basket/empty", "tests/gone.py:test_a", "has no file"),
    ],
)
def test_one_bad_target_writes_nothing(project, scenario, target, message):
    before = project.contents()
    result = project.gov("spec", "link", scenario, "basket_test.go:TestTotal", target)
    assert result.code in (1, 2) and message in result.err
    assert project.contents() == before


def test_a_path_is_from_the_current_folder(project):
    assert project.gov("spec", "link", "basket/empty", "test_first.py:test_second", cwd="tests").code == 0
    assert "# @scenario basket/empty\ndef test_second" in project.read("tests/test_first.py")


def test_a_story_on_a_test_says_which_scenarios_it_leaves_unproved(project):
    project.write({"specs/basket.yaml": SPEC.replace("id: empty, ", "")})
    assert project.gov("spec", "link", "basket", "tests/test_first.py:test_second").out.splitlines() == [
        "marked `test_second` in tests/test_first.py for `basket`",
        "`basket/#1` still has no test: name one with `gov spec link 'basket/#1' PATH:TEST`",
    ]
    assert project.gov("spec", "link", "basket/#1", "tests/test_first.py:test_second").code == 0
    assert "no test" not in project.gov("spec", "link", "basket", "tests/test_first.py:test_first").out
