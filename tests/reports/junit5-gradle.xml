<testsuites>
 <testsuite name="shop.CartRulesTest" tests="1" skipped="0" failures="1" errors="0" hostname="ci">
  <testcase name="adds()" classname="shop.CartRulesTest">
   <failure message="org.opentest4j.AssertionFailedError: against the rules" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: against the rules
	at shop.CartRulesTest.adds(CartTest.java:66)</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop.CartTest$Full$AndHeavy" tests="1" skipped="0" failures="1" errors="0" hostname="ci">
  <testcase name="refuses more" classname="shop.CartTest$Full$AndHeavy">
   <failure message="org.opentest4j.AssertionFailedError: no room" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: no room
	at shop.CartTest$Full$AndHeavy.refuses(CartTest.java:58)</failure>
  </testcase>
 </testsuite>
 <testsuite name="when it is full" tests="1" skipped="0" failures="0" errors="0" hostname="ci">
  <testcase name="adds()" classname="shop.CartTest$Full" />
 </testsuite>
 <testsuite name="A cart" tests="10" skipped="1" failures="2" errors="0" hostname="ci">
  <testcase name="adds()" classname="shop.CartTest" />
  <testcase name="keeps &quot;coupons&quot;" classname="shop.CartTest" />
  <testcase name="ships()" classname="shop.CartTest">
   <skipped />
  </testcase>
  <testcase name="taxes tea" classname="shop.CartTest" />
  <testcase name="taxes jam" classname="shop.CartTest" />
  <testcase name="adds twice (v1.2)" classname="shop.CartTest">
   <failure message="org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.CartTest.addsTwice(CartTest.java:19)</failure>
  </testcase>
  <testcase name="repetition 1 of 2" classname="shop.CartTest" />
  <testcase name="repetition 2 of 2" classname="shop.CartTest" />
  <testcase name="[1] 1" classname="shop.CartTest" />
  <testcase name="[2] 2" classname="shop.CartTest">
   <failure message="org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.CartTest.doubles(CartTest.java:29)</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop.PriceTest" tests="3" skipped="0" failures="1" errors="0" hostname="ci">
  <testcase name="costs 1" classname="shop.PriceTest" />
  <testcase name="costs 2" classname="shop.PriceTest">
   <failure message="org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.PriceTest.lambda$prices$0(PriceTest.java:10)</failure>
  </testcase>
  <testcase name="rounds()" classname="shop.PriceTest" />
 </testsuite>
 <testsuite name="shop.StockTest" tests="1" skipped="0" failures="1" errors="0" hostname="ci">
  <testcase name="initializationError" classname="shop.StockTest">
   <failure message="java.lang.IllegalStateException: no database" type="java.lang.IllegalStateException">java.lang.IllegalStateException: no database
	at shop.StockTest.connect(StockTest.java:7)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop.old.CartTest" tests="3" skipped="0" failures="2" errors="0" hostname="ci">
  <testcase name="sorts" classname="shop.old.CartTest">
   <failure message="org.opentest4j.AssertionFailedError: unsorted" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: unsorted
	at shop.old.Listed.sorts(Listed.java:8)</failure>
  </testcase>
  <testcase name="keeps its items" classname="shop.old.CartTest" />
  <testcase name="adds" classname="shop.old.CartTest">
   <failure message="org.opentest4j.AssertionFailedError: the old one" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: the old one
	at shop.old.CartTest.adds(CartTest.java:9)</failure>
  </testcase>
 </testsuite>
</testsuites>
