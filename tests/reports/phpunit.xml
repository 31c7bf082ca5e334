<testsuites>
 <testsuite name="/ci/shop/api/tests" tests="11" assertions="7" errors="3" warnings="0" failures="3" skipped="1">
  <testsuite name="Tests\Feature\CartTest" file="/ci/shop/api/tests/Feature/CartTest.php" tests="3" assertions="2" errors="1" warnings="0" failures="1" skipped="0">
   <testcase name="testAdd" class="Tests\Feature\CartTest" classname="Tests.Feature.CartTest" file="/ci/shop/api/tests/Feature/CartTest.php" line="11" assertions="0">
    <error type="Exception">Tests\Feature\CartTest::testAdd
Exception: not allowed
/ci/shop/api/tests/Feature/CartTest.php:11</error>
   </testcase>
   <testcase name="testShow" class="Tests\Feature\CartTest" classname="Tests.Feature.CartTest" file="/ci/shop/api/tests/Feature/CartTest.php" line="14" assertions="1" />
   <testcase name="testSorted" class="Tests\Feature\CartTest" classname="Tests.Feature.CartTest" file="/ci/shop/api/tests/Feature/CartTest.php" line="7" assertions="1">
    <failure type="PHPUnit\Framework\AssertionFailedError">Tests\Feature\CartTest::testSorted
unsorted
/ci/shop/api/tests/Feature/Listed.php:7</failure>
   </testcase>
  </testsuite>
  <testsuite name="Tests\Feature\StockTest" file="/ci/shop/api/tests/Feature/StockTest.php" tests="1" assertions="0" errors="1" warnings="0" failures="0" skipped="0">
   <testcase name="testCounted" class="Tests\Feature\StockTest" classname="Tests.Feature.StockTest" file="/ci/shop/api/tests/Feature/StockTest.php" line="10" assertions="0">
    <error type="Exception">Tests\Feature\StockTest::testCounted
Exception: no database
/ci/shop/api/tests/Feature/StockTest.php:7</error>
   </testcase>
  </testsuite>
  <testsuite name="Tests\Unit\CartTest" file="/ci/shop/api/tests/Unit/CartTest.php" tests="7" assertions="5" errors="1" warnings="0" failures="2" skipped="1">
   <testcase name="testAdd" class="Tests\Unit\CartTest" classname="Tests.Unit.CartTest" file="/ci/shop/api/tests/Unit/CartTest.php" line="9" assertions="1" />
   <testcase name="testAddTwice" class="Tests\Unit\CartTest" classname="Tests.Unit.CartTest" file="/ci/shop/api/tests/Unit/CartTest.php" line="12" assertions="1">
    <failure type="PHPUnit\Framework\ExpectationFailedException">Tests\Unit\CartTest::testAddTwice
Failed asserting that 2 is identical to 1.
/ci/shop/api/tests/Unit/CartTest.php:12</failure>
   </testcase>
   <testsuite name="Tests\Unit\CartTest::testDoubles" tests="2" assertions="2" errors="0" warnings="0" failures="1" skipped="0">
    <testcase name="testDoubles with data set #0" class="Tests\Unit\CartTest" classname="Tests.Unit.CartTest" file="/ci/shop/api/tests/Unit/CartTest.php" line="18" assertions="1" />
    <testcase name="testDoubles with data set &quot;a.b (two)&quot;" class="Tests\Unit\CartTest" classname="Tests.Unit.CartTest" file="/ci/shop/api/tests/Unit/CartTest.php" line="18" assertions="1">
     <failure type="PHPUnit\Framework\ExpectationFailedException">Tests\Unit\CartTest::testDoubles with data set "a.b (two)" (2)
Failed asserting that 2 is identical to 1.
/ci/shop/api/tests/Unit/CartTest.php:18</failure>
    </testcase>
   </testsuite>
   <testcase name="it_keeps_coupons" class="Tests\Unit\CartTest" classname="Tests.Unit.CartTest" file="/ci/shop/api/tests/Unit/CartTest.php" line="27" assertions="1" />
   <testcase name="testShips" class="Tests\Unit\CartTest" classname="Tests.Unit.CartTest" file="/ci/shop/api/tests/Unit/CartTest.php" line="30" assertions="0">
    <skipped />
   </testcase>
   <testsuite name="Tests\Unit\CartTest::testProvided" tests="1" assertions="0" errors="1" warnings="0" failures="0" skipped="0">
    <testcase name="Error" assertions="0">
     <error type="PHPUnit\Framework\Error">Error
The data provider specified for Tests\Unit\CartTest::testProvided is invalid.
Exception: no data
/ci/shop/api/tests/Unit/CartTest.php:38</error>
    </testcase>
   </testsuite>
  </testsuite>
 </testsuite>
</testsuites>
