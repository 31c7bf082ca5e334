"""`gov trace --results` on what more runners wrote, trimmed, for the sources beside the reports.

The first word of a scenario's ID says what happened to its test: `ok`, `bad`, `load` (its file did not load) or `unrun`.
"""

import re

import pytest
from scenario_results import REPORTS, report, sample, spec, states

STATES = {"ok": "passed", "bad": "failing", "load": "failing", "unrun": "untested"}


def expected(files, **exceptions):
    found = {}
    for id in sorted(set(re.findall(r"@scenario cart/([\w-]+)", "".join(files.values())))):
        found.setdefault((STATES | exceptions)[id.partition("-")[0]], []).append(id)
    return {state: " ".join(ids) for state, ids in found.items()}


def unplaced(repo, path="r.xml"):
    return [found for found in repo.findings("--results", path) if "unplaced" in found]


# @scenario test-results/any-runner
@pytest.mark.parametrize(
    ("name", "folder", "exceptions"),
    [
        # Unless it is asked to, jest-junit leaves out a file that did not load.
        ("jest", "", {"load": "untested"}),
        ("jest-templates", "", {"load": "untested"}),
        ("jest-files", "", {}),
        ("playwright", "", {}),
        ("rspec", "", {}),
        ("phpunit", "", {}),
        ("nextest", "target/", {}),
        ("junit5-console", "api/out/", {}),
        ("junit5-gradle", "api/build/test-results/", {}),
        ("junit5-surefire", "api/target/surefire-reports/", {}),
    ],
)
def test_each_result_counts_for_its_own_test(repo, name, folder, exceptions):
    files = sample(name.partition("-")[0])
    repo.write(files).write({f"{folder}r.xml": (REPORTS / f"{name}.xml").read_bytes()})
    assert states(repo, f"{folder}r.xml") == expected(files, **exceptions)
    assert unplaced(repo, f"{folder}r.xml") == []


def test_a_report_from_a_container_that_holds_one_folder(repo):
    files = sample("phpunit")
    del files["tests/Unit/CartTest.php"]
    repo.write(files).write({"r.xml": (REPORTS / "phpunit.xml").read_text().replace("/ci/shop/api", "/var/www")})
    assert states(repo, "r.xml") == expected(files) | {"untested": "unrun-root"}


TWO = 'describe("{}", () => {{\n  // @scenario cart/a\n  it("adds", () => {{ expect(add()).toBe(1); }});\n}});\n'


@pytest.mark.parametrize("group", ["cart.js", "prices.total"])
def test_a_group_is_not_taken_for_the_file_or_the_module_of_its_name(repo, group):
    row = f'<testcase classname="{group} adds" name="{group} adds"><failure/></testcase>'
    repo.write(spec({"a.test.js": TWO.format(group), "cart.js": "", "prices.py": ""}))
    repo.write({"r.xml": f'<testsuite name="{group}">{row}</testsuite>'})
    assert states(repo, "r.xml") == {"failing": "a"}


# @scenario test-results/unplaced
@pytest.mark.parametrize(
    ("case", "place_and_subject", "blocks_done"),
    [
        (("a.test.js", "cart > made by a helper"), "a.test.js a.test.js::cart > made by a helper", True),
        (("tests.test_b", "test_gone"), "tests/test_b.py tests/test_b.py::test_gone", False),
        (("shop.CartTest", "adds"), "r.xml shop.CartTest::adds", False),
        (("Shop.Tests", "Elsewhere"), "r.xml Shop.Tests::Elsewhere", False),
        (("unit.test_c", "test_c"), "r.xml unit.test_c::test_c", False),
    ],
)
def test_a_failure_that_cannot_be_placed_is_reported(repo, case, place_and_subject, blocks_done):
    twins = dict.fromkeys(("x/unit/test_c.py", "y/unit/test_c.py"), "def test_c(): pass\n")
    repo.write(spec({"a.test.js": TWO.format("cart"), "tests/test_b.py": "", **twins}))
    repo.write({"r.xml": report(("a.test.js", "cart > adds", ""), (*case, ""))})
    assert repo.findings("--results", "r.xml") == []
    repo.write({"r.xml": report(("a.test.js", "cart > adds", ""), (*case, "<failure/>"))})
    assert repo.findings("--results", "r.xml") == [f"warning unplaced-failure {place_and_subject}"]
    assert repo.gov("spec", "done", "cart", "--results", "r.xml").code == blocks_done


def test_a_test_that_is_inherited_in_its_file_is_placed(repo):
    repo.write({"test_a.py": "class Base:\n    def test_a(self): pass\nclass TestHeir(Base): pass\n"})
    assert unplaced(repo.write({"r.xml": report(("test_a.TestHeir", "test_a", "<failure/>"))})) == []


def test_a_suite_that_failed_outside_its_tests(repo):
    repo.write(spec({"a.test.js": TWO.format("cart")}))
    repo.write({"r.xml": '<testsuite name="a.test.js"><error message="out of memory"/></testsuite>'})
    assert states(repo, "r.xml") == {"failing": "a"}


def test_a_rust_module_whose_file_has_another_name(repo):
    files = {
        "Cargo.toml": '[package]\nname = "shop"\n',
        "src/lib.rs": 'mod outer {\n    mod inner;\n}\n#[path = "unix.rs"]\nmod system;\n',
        "src/outer/inner.rs": "// @scenario cart/inner\n#[test]\nfn adds() {}\n",
        "src/unix.rs": "// @scenario cart/unix\n#[test]\nfn adds() {}\n",
    }
    rows = report(("shop", "system::adds", "<failure/>"), ("shop", "outer::inner::adds", ""))
    assert states(repo.write(spec(files)).write({"r.xml": rows}), "r.xml") == {"failing": "unix", "passed": "inner"}


def test_minitest(repo):
    passed = ("test_adds", "test_keeps_a_coupon", "test_0001_rings")
    failed = ("test_adds_twice", "test_keeps_a_coupon's_code", "test_0002_jams")
    rows = report(*(("", name, "") for name in passed), *(("", name, "<failure/>") for name in failed))
    files = sample("minitest")
    repo.write(files).write({"r.xml": rows.replace("<testsuite", '<testsuite filepath="test/models/cart_test.rb"')})
    assert states(repo, "r.xml") == expected(files)


def test_kotlin_names_and_classes_reported_by_their_display_name(repo):
    source = """
        package shop

        class CartTest {
            // @scenario cart/outer
            @Test
            fun `adds (once)`() {
            }

            @Nested
            @DisplayName("when full")
            inner class Full {
                // @scenario cart/inner
                @Test
                fun `adds (once)`() {
                }
            }
        }
    """
    rows = report(("shop.CartTest", "adds (once)()", ""), ("CartTest when full", "adds (once)()", "<failure/>"))
    repo.write(spec({"src/test/kotlin/CartTest.kt": source}))
    repo.write({"r.xml": rows.replace("<testsuite", '<testsuite name="shop.CartTest"')})
    assert states(repo, "r.xml") == {"passed": "outer", "failing": "inner"}
