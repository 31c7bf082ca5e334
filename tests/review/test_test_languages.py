"""Hollow, skipped and bent tests, in each language. `BODY`, `ABOVE` and `SKIP` stand for what varies."""

import textwrap
from typing import NamedTuple

import pytest


class Sample(NamedTuple):
    text: str
    real: str
    #: Bodies that cannot fail.
    hollow: tuple[str, ...]
    #: Replacements that skip the test for certain, and those that may.
    skips: tuple[tuple[str, str], ...]
    doubts: tuple[tuple[str, str], ...] = ()
    #: The real body as another formatter writes it.
    reformatted: str = ""


SCRIPT = """
    import { total } from "./cart";
    describe("cart", () => {
      it("is empty", () => { expect(total([])).toBe(0); });
      // @scenario cart/sum
      it("adds", async () => {
        BODY
      });
    });
    """
SAMPLES = {
    "tests/test_cart.py": Sample(
        """
        class TestCart(TestCase):
            def test_sum(self):
                \"""@scenario cart/sum\"""
                BODY
        """,
        "self.assertEqual(total([1, 2]), 3)",
        ("pass", "...", "assert True, 'fine'", "assert 1 == 1", "x = total([]); assert x == x", "print('ok')",
         "self.assertTrue(True)", "self.assertFalse(False)", "self.assertEqual(3, 3)", "if False: assert total([])"),
        (("class ", "@unittest.skip('x')\nclass "), ("self.assertEqual", "self.skipTest('x'); self.assertEqual"),
         ("class ", "pytestmark = pytest.mark.skip\nclass ")),
        (("class ", "@skipIf(slow, 'x')\nclass "), ("TestCart(TestCase)", "Cart")),
        "self.assertEqual(\n            total([1, 2,]),\n            3,\n        )",
    ),
    "src/cart.test.ts": Sample(
        SCRIPT,
        'expect(total({ "a": 1 }, (x) => x)).toBe(3);',
        ("", "// later", "expect(true).toBe(true);", "expect(1).toEqual(1)", "expect(true).toBeTruthy();",
         "assert.ok(true)", "expect(true).to.be.true;", "try { expect(total([])).toBe(3) } catch (e) { console.log(e) }"),
        (('it("adds"', 'it.skip("adds"'), ('it("adds"', 'xit("adds"'), ("describe(", "describe.skip("),
         ('"adds", ', '"adds", { skip: true }, ')),
        (('it("is empty"', 'it.only("is empty"'), ('it("adds"', 'it.skipIf(ci)("adds"')),
        "expect(\n  total({a: 1,}, x => x),\n).toBe(3)",
    ),
    "cart_test.go": Sample(
        """
        package cart

        // @scenario cart/sum
        func TestSum(t *testing.T) {
            BODY
        }
        """,
        'if Total(1, 2) != 3 { t.Fatal("wrong") }',
        ("", 't.Log("ok")', "assert.True(t, true)", "require.Equal(t, 1, 1)", 'if false { t.Fatal("no") }'),
        (("if Total", 't.Skip("x")\nif Total'), ("package", "//go:build ignore\n\npackage")),
        (("if Total", "if testing.Short() { t.Skip() }\nif Total"), ("TestSum", "testSum"),
         ("package", "//go:build slow\n\npackage")),
        'if Total(\n1,\n2,\n) != 3 {\nt.Fatal(`wrong`)\n}',
    ),
    "spec/cart_spec.rb": Sample(
        """
        RSpec.describe Cart do
          # @scenario cart/sum
          it "adds" do
            BODY
          end
        end
        """,
        'expect(total("a")).to eq(3)',
        ("", "expect(true).to be true", "expect(1).to eq(1)", "assert true", "assert_equal 1, 1", "expect(true).to be_truthy"),
        (('it "', 'xit "'), ('"adds"', '"adds", :skip'), ("expect(", 'skip "x"\nexpect('), ("Cart do", "Cart, skip: true do")),
        (("expect(", "skip if ENV['CI']\nexpect("),),
        "expect(total('a'))\n.to eq 3",
    ),
    "src/test/java/CartTest.java": Sample(
        """
        class CartTest {
          // @scenario cart/sum
          @Test
          void sum() {
            BODY
          }
        }
        """,
        "assertEquals(3, total(1, 2));",
        ("", "assertTrue(true);", 'Assert.assertTrue("ok", true);', "assertThat(true).isTrue();",
         "assertThat(1).isEqualTo(1);", "try { assertEquals(3, total()); } catch (AssertionError e) {}"),
        (("@Test", "@Test @Disabled"), ("class ", '@Ignore("x") class '), ("@Test", "@Test(enabled = false)")),
        (("@Test", ""), ("class ", "@DisabledOnOs(LINUX) class ")),
    ),
    "src/test/kotlin/CartTest.kt": Sample(
        """
        class CartTest {
          // @scenario cart/sum
          @Test
          fun `adds up`() = runTest {
            BODY
          }
        }
        """,
        "total(1, 2) shouldBe 3",
        ("assertTrue(true)", "1 shouldBe 1"),
        (("@Test", "@Disabled @Test"),),
    ),
    "src/test/kotlin/CartSpec.kt": Sample(
        """
        class CartSpec : FunSpec({
          // @scenario cart/sum
          test("adds") {
            BODY
          }
        })
        """,
        "total(1, 2) shouldBe 3",
        ("", "true shouldBe true"),
        (("test(", "xtest("), ('("adds")', '("adds").config(enabled = false)')),
    ),
    "src/test/scala/CartSpec.scala": Sample(
        """
        class CartSpec extends AnyFlatSpec {
          // @scenario cart/sum
          "A cart" should "add" in {
            BODY
          }
        }
        """,
        "assert(total(1, 2) == 3)",
        ("", "assert(true)", "succeed", "1 should be(1)"),
        (('" in', '" ignore'), ("class ", "@Ignore class ")),
    ),
    "CartTests.cs": Sample(
        """
        class CartTests {
          // @scenario cart/sum
          [Fact]
          public void Sum() {
            BODY
          }
        }
        """,
        "Assert.Equal(3, Total(1, 2));",
        ("", "Assert.True(true);", "Assert.AreEqual(1, 1);", "true.Should().BeTrue();", "Assert.That(true, Is.True);"),
        (("[Fact]", '[Fact(Skip = "x")]'), ("[Fact]", '[Test, Ignore("x")]')),
        (("[Fact]", ""),),
    ),
    "tests/CartTest.php": Sample(
        """
        <?php
        class CartTest extends TestCase {
          // @scenario cart/sum
          public function testSum() {
            BODY
          }
        }
        """,
        "$this->assertSame(3, total('a'));",
        ("", "$this->assertTrue(true);", "self::assertSame(1, 1);", "$this->expectNotToPerformAssertions();"),
        (("$this->", "$this->markTestSkipped(); $this->"),),
        (("testSum", "sum"),),
        '$this->assertSame(\n3,\ntotal("a"),\n);',
    ),
    "tests/PestTest.php": Sample(
        "<?php\nuses(TestCase::class);\n// @scenario cart/sum\nit('adds', function () {\n  BODY\n});\n",
        "expect(total(1, 2))->toBe(3);",
        ("", "expect(true)->toBeTrue();"),
        (("});", "})->skip();"),),
    ),
    "src/cart.rs": Sample(
        """
        #[cfg(test)]
        mod tests {
            // @scenario cart/sum
            #[test]
            fn sum() {
                BODY
            }
        }
        """,
        "assert_eq!(total(1, 2), 3);",
        ("", "assert!(true);", "assert_eq!(1, 1);"),
        (("#[test]", "#[test]\n#[ignore]"),),
        (("#[test]", "#[test]\n#[should_panic]"), ("#[cfg(test)]", "#[cfg(test)]\n#[cfg(windows)]")),
        "assert_eq!(\ntotal(1, 2),\n3,\n);",
    ),
    "Tests/CartTests.swift": Sample(
        """
        class CartTests: XCTestCase {
          // @scenario cart/sum
          func testSum() throws {
            BODY
          }
        }
        """,
        "XCTAssertEqual(total(1, 2), 3)",
        ("", "XCTAssertTrue(true)", "XCTAssert(true)", "#expect(1 == 1)"),
        (("XCTAssert", 'throw XCTSkip("x")\nXCTAssert'),),
        (("testSum", "sum"),),
    ),
    "test/cart_test.exs": Sample(
        """
        defmodule CartTest do
          use ExUnit.Case
          # @scenario cart/sum
          test "adds" do
            BODY
          end
        end
        """,
        "assert total(1, 2) == 3",
        ("", ":ok", "assert true", "refute false", "assert 1 == 1"),
        (('test "', '@tag :skip\n  test "'), ("Case", "Case\n  @moduletag :skip")),
    ),
    "spec/cart_spec.lua": Sample(
        'describe("cart", function()\n  -- @scenario cart/sum\n  it("adds", function()\n    BODY\n  end)\nend)\n',
        "assert.are.equal(3, total(1, 2))",
        ("", "assert.is_true(true)", "assert.are.same(1, 1)"),
        (("it(", "pending("),),
    ),
    "cart_test.cc": Sample(
        '#include "cart.h"\n\n// @scenario cart/sum\nTEST(Cart, Sum) {\n  BODY\n}\n',
        "EXPECT_EQ(Total(1, 2), 3);",
        ("", "EXPECT_TRUE(true);", "ASSERT_EQ(1, 1);", "SUCCEED();"),
        (("Sum", "DISABLED_Sum"), ("EXPECT", "GTEST_SKIP();\nEXPECT")),
    ),
    "tests/catch.cpp": Sample(
        '#include "cart.h"\n\n// @scenario cart/sum\nTEST_CASE("adds", "[cart]") {\n  BODY\n}\n',
        "REQUIRE(Total(1, 2) == 3);",
        ("", "REQUIRE(true);"),
        (("REQUIRE", 'SKIP("x");\nREQUIRE'),),
    ),
    "test_cart.c": Sample(
        '#include "cart.h"\n\n// @scenario cart/sum\nvoid test_sum(void) {\n  BODY\n}\n',
        "TEST_ASSERT_EQUAL(3, total(1, 2));",
        ("", "assert(1);", "TEST_ASSERT_TRUE(1);"),
        (("TEST_ASSERT", "TEST_IGNORE();\nTEST_ASSERT"),),
    ),
    "cart_test.sh": Sample(
        "set -e\n\n# @scenario cart/sum\ntest_sum() {\n  BODY\n}\n",
        '[ "$(total 1 2)" = 3 ]',
        (":", "true", "return 0", 'echo "ok"'),
        (("[ ", "startSkipping\n[ "),),
    ),
    "features/cart.feature": Sample(
        """
        Feature: Cart
          # @scenario cart/sum
          Scenario: Sum
            When I add 1 and 2
            BODY

          Scenario: Empty
            Then I see 0
        """,
        "Then I see 3",
        (),
        (),
        (("  Scenario: Sum", "  @skip\n  Scenario: Sum"), ("Feature:", "@wip\nFeature:")),
        "Then   I see 3\n    # in euros",
    ),
}  # fmt: skip
SPEC = "stories: [{id: cart, want: a total, paths: [cart.txt]}]\nscenarios: [{story: cart, id: sum, then: it adds}]\n"


def text_with(path, body):
    return textwrap.dedent(SAMPLES[path].text).removeprefix("\n").replace("BODY", body)


def codes_after(repo, path, text):
    return [finding.split()[1] for finding in repo.write({path: text.encode()}).findings()]


# @scenario hollow-tests/languages
@pytest.mark.parametrize("path", SAMPLES)
def test_what_is_done_to_a_done_storys_test(repo, path):
    sample = SAMPLES[path]
    real = text_with(path, sample.real)
    repo.write({"specs/cart.yaml": SPEC, "cart.txt": "", path: real.encode()})
    assert repo.gov("spec", "done", "cart").code == 0
    assert repo.commit().findings() == []

    expected = {text_with(path, sample.real.replace("3", "4")): ["test-changed"]}
    expected[text_with(path, f"\n\n        {sample.reformatted or sample.real}\n")] = []
    expected |= {text_with(path, body): ["hollow-test"] for body in sample.hollow}
    expected |= {real.replace(old, new, 1): ["hollow-test"] for old, new in sample.skips}
    expected |= {real.replace(old, new, 1): ["test-changed"] for old, new in sample.doubts}
    found = {text: codes_after(repo, path, text) for text in expected}
    assert [(text, codes) for text, codes in found.items() if codes != expected[text]] == []


@pytest.mark.parametrize(
    "body",
    [
        "total([1, 2])",
        "import cart",
        "assert False",
        "assert 1 == 2",
        "assert roll() == roll()",
        "assert ready",
        "self.assertNotEqual(1, 1)",
        "self.assertTrue(ready, 'True')",
        "assert True; assert total([]) == 0",
        "assert True; check_totals()",
        "raise NotImplementedError",
        "try: assert total([])\n        except KeyError: pass",
        "try: assert total([])\n        except Exception: raise",
        "if quick: return\n        assert total([])",
        "assert page(skip=0) == 'pytest.skip()'",
    ],
)
def test_a_test_that_can_fail_draws_nothing(repo, body):
    repo.write({"specs/cart.yaml": SPEC, "cart.txt": ""})
    path = "tests/test_cart.py"
    assert codes_after(repo, path, text_with(path, body)) == []
    assert repo.gov("spec", "done", "cart").code == 0


def test_a_marker_on_a_group_needs_one_test_that_can_fail(repo):
    path = "src/cart.test.ts"
    text = text_with(path, "").replace("  // @scenario cart/sum\n", "").replace("desc", "// @scenario cart/sum\ndesc")
    repo.write({"specs/cart.yaml": SPEC, "cart.txt": ""})
    assert codes_after(repo, path, text) == []
    assert codes_after(repo, path, text.replace("total([])", "0")) == ["hollow-test"]
    assert codes_after(repo, path, '// @scenario cart/sum\nit.todo("adds");\n') == ["hollow-test"]


# @scenario hollow-tests/not-done
@pytest.mark.parametrize("body, while_active", [("assert True", ["hollow-test"]), ("pytest.skip('later')", [])])
def test_a_story_with_a_test_that_cannot_fail_is_not_done(repo, body, while_active):
    path = "tests/test_cart.py"
    repo.commit({"specs/cart.yaml": SPEC, "cart.txt": "", path: text_with(path, body).encode()})
    assert codes_after(repo, path, repo.read(path)) == while_active
    result = repo.gov("spec", "done", "cart")
    assert result.code == 1 and "the test of scenario `cart/sum` cannot fail" in result.err
    assert repo.read("specs/cart.yaml") == SPEC
