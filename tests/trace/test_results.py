"""`gov trace --results`. pytest really runs. The other reports are trimmed from runs of the sources beside them."""

import pytest
from scenario_results import REPORTS, report, run_pytest, sample, spec, states

PYTHON = {
    "api/tests/test_cart.py": """
        import pytest

        # @scenario cart/plain
        def test_add(): pass

        # @scenario cart/each
        @pytest.mark.parametrize("n", ["a.b::c[1]", "é/x"])
        def test_add_each(n): assert n.isascii()

        # @scenario cart/group
        class TestGroup:
            class TestDeep:
                # @scenario cart/inner
                def test_add(self): pass
            # @scenario cart/xfail
            @pytest.mark.xfail
            def test_known(self): assert False

        class Base:
            # @scenario cart/inherited
            def test_shared(self): pass
        class TestHeir(Base): pass

        # @scenario cart/subtests
        def test_parts(subtests):
            for n in (0, 1):
                with subtests.test(n=n): assert n

        @pytest.fixture
        def leaky():
            yield
            raise OSError

        # @scenario cart/teardown
        def test_leak(leaky): pass

        # @scenario cart/deselected
        def test_left_out(): pass
    """,
    "api/tests/test_whole.py": "# @scenario cart/file\n\nimport os\ndef test_add(): assert os\n",
    "api/tests/test_absent.py": "import absent\n# @scenario cart/absent\ndef test_add(): pass\n",
    "api/tests/test_off.py": "import pytest\npytest.importorskip('absent')\n# @scenario cart/off\ndef test_add(): pass\n",
    "api/tests/db/conftest.py": "import absent\n",
    "api/tests/db/test_db.py": "# @scenario cart/conftest\ndef test_add(): pass\n",
}


# @scenario test-results/skipped-is-not-passed
@pytest.mark.parametrize("family", ["xunit2", "xunit1"])
def test_pytest(repo, family):
    run_pytest(repo.write(spec(PYTHON)), "../r.xml", "-k", "not left_out", "-o", f"junit_family={family}", cwd="api")
    assert states(repo, "r.xml") == {
        "passed": "file inherited inner plain",
        "failing": "absent conftest each group off subtests teardown xfail",
        "untested": "deselected",
    }


def test_vitest(repo):
    assert states(repo.write(sample("vitest")), REPORTS / "vitest.xml") == {
        "passed": "currency fails inner inside plain",
        "failing": "absent each group hooked longer todo",
    }


def test_gotestsum(repo):
    assert states(repo.write(sample("gotestsum")), REPORTS / "gotestsum.xml") == {
        "passed": "inner outside plain",
        "failing": "absent group import longer todo",
        "untested": "unreached",
    }


def test_titles_that_look_alike(repo):
    source = """
        // @scenario cart/first
        it("adds", () => {});
        // @scenario cart/second
        it("adds", () => {});
        // @scenario cart/pattern
        it.each([1])("adds %i", () => {});
        it("adds two", () => {}); // @scenario cart/literal
    """
    outcomes = [("adds", ""), ("adds", "<failure/>"), ("adds 1", ""), ("adds two", "<skipped/>")]
    repo.write(spec({"a.test.js": source})).write({"r.xml": report(*(("a.test.js", *case) for case in outcomes))})
    assert states(repo, "r.xml") == {"passed": "first pattern", "failing": "literal second"}


@pytest.mark.parametrize(("home", "example"), [("Cart", "adds many - #1.1"), ("cart.Cart", "adds many -- @1.1 ")])
def test_gherkin(repo, home, example):
    source = """
        Feature: Cart
          # @scenario cart/plain
          @smoke
          Scenario: adds
            Given a note
              ```
              # @scenario quoted/text
              ```
          # @scenario cart/outline
          Scenario Outline: adds many
    """
    repo.write(spec({"features/cart.feature": source}))
    repo.write({"r.xml": report((home, "adds", ""), (home, example, "<failure/>"))})
    assert repo.findings() == []
    assert states(repo, "r.xml") == {"passed": "plain", "failing": "outline"}


# @scenario test-results/same-name
def test_two_projects_with_the_same_test(repo):
    test = "# @scenario cart/{}\ndef test_add(): assert {}\n"
    repo.write(spec({"api/tests/test_a.py": test.format("api", 1), "web/tests/test_a.py": test.format("web", 0)}))
    run_pytest(repo, "junit.xml", cwd="api")
    run_pytest(repo, "../out/web.xml", cwd="web")
    repo.write(
        {"out/coverage.xml": '<!DOCTYPE coverage SYSTEM "c.dtd"><coverage/>', "r.xml": repo.read("api/junit.xml")}
    )
    assert states(repo, "api/junit.xml", "out") == {"passed": "api", "failing": "web"}
    assert states(repo, "r.xml") == {"untested": "api web"}
    assert "fits api/tests/test_a.py and web/tests/test_a.py" in repo.gov("trace", "--results", "r.xml").out


TWO = {"tests/test_a.py": "# @scenario cart/a\ndef test_a(): pass\n# @scenario cart/b\ndef test_b(): pass\n"}
SKIP = report(("tests.test_a", "test_a", '<skipped message="later"/>'))


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("planned", []),
        ("active", ["error failing tests/test_a.py cart/a", "warning untested specs/cart.yaml cart/b"]),
        ("done", ["error failing tests/test_a.py cart/a", "error untested specs/cart.yaml cart/b"]),
    ],
)
def test_findings_follow_the_status(repo, status, expected):
    repo.write(spec(TWO, status)).write({"r.xml": SKIP})
    assert repo.findings("--results", "r.xml") == repo.findings("--results", "r.xml", "--story", "cart") == expected
    text = repo.gov("trace", "--results", "r.xml").out
    assert "failing   cart/a\nuntested  cart/b\n2 scenarios: 0 passed, 1 failing, 1 untested\n" in text


OWN = {
    "tests/test_a.py": "# @story cart\ndef test_a(): pass\ndef test_b(): pass\n",
    "tests/test_b.py": "# @story cart\n\nimport os\n# @scenario cart/b\ndef test_b(): pass\ndef test_c(): pass\n",
}


# @scenario test-results/story-test
@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (("tests.test_a", "test_a", "<failure/>"), ["error failing tests/test_a.py cart"]),
        (("", "tests.test_a", "<error/>"), ["error failing tests/test_a.py cart"]),
        (("tests.test_b", "test_c", "<failure/>"), ["error failing tests/test_b.py cart"]),
        (("tests.test_b", "test_b", "<failure/>"), ["error failing tests/test_b.py cart/b"]),
        (("tests.test_a", "test_a", "<skipped/>"), []),
        (("tests.test_a", "test_b", "<failure/>"), []),
    ],
)
def test_a_test_that_names_only_the_story(repo, case, expected):
    repo.write(spec(OWN)).write({"r.xml": report(("tests.test_b", "test_b", ""), case)})
    assert repo.findings("--results", "r.xml") == repo.findings("--results", "r.xml", "--story", "cart") == expected
    done = repo.gov("spec", "done", "cart", "--results", "r.xml")
    assert (done.code, "is failing" in done.err) == (len(expected), bool(expected))


def test_a_planned_storys_own_test_may_fail(repo):
    repo.write(spec(OWN, "planned")).write({"r.xml": report(("tests.test_a", "test_a", "<failure/>"))})
    assert [found for found in repo.findings("--results", "r.xml") if "failing" in found] == []


def test_a_pass_outweighs_a_skip_and_not_a_failure(repo):
    passed = report(("tests.test_a", "test_a", ""), ("tests.test_a", "test_b", ""))
    repo.write(spec(TWO)).write(
        {"1.xml": SKIP, "2.xml": passed, "3.xml": report(("tests.test_a", "test_b", "<error/>"))}
    )
    assert states(repo, "1.xml", "2.xml", "3.xml") == {"passed": "a", "failing": "b"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_report_is_read_however_it_was_saved(repo, encoding):
    text = '\r\n<?xml version="1.0" encoding="utf-8"?>\r\n' + SKIP.replace("later", "é\x1b[0m")
    repo.write(spec(TWO)).write({"r.xml": text.encode(encoding)})
    assert states(repo, "r.xml") == {"failing": "a", "untested": "b"}


# @scenario test-results/bad-report
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<testsuite>\n<testcase", "r.xml:2: the report is not well-formed XML"),
        ('<!DOCTYPE testsuite [<!ENTITY a "b">]><testsuite/>', "r.xml:1: a report may hold no DTD"),
        ("<coverage/>", "r.xml:1: this is no JUnit report"),
        ("", "r.xml:1: the report is empty"),
        (None, "cannot read r.xml"),
    ],
)
def test_a_bad_report(repo, content, expected):
    result = repo.write({} if content is None else {"r.xml": content}).gov("trace", "--results", "r.xml")
    assert (result.code, result.out) == (2, "")
    assert expected in result.err and "help:" in result.err
