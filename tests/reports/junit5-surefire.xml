<testsuites>
 <testsuite name="shop.CartRulesTest" tests="1" errors="0" skipped="0" failures="1">
  <testcase name="adds" classname="shop.CartRulesTest">
   <failure message="against the rules" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: against the rules
	at shop.CartRulesTest.adds(CartTest.java:66)</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop.CartTest" tests="12" errors="0" skipped="1" failures="3">
  <testcase name="adds" classname="shop.CartTest" />
  <testcase name="adds" classname="shop.CartTest$Full" />
  <testcase name="keeps{TestInfo}" classname="shop.CartTest" />
  <testcase name="ships" classname="shop.CartTest">
   <skipped message="later" />
  </testcase>
  <testcase name="taxes{String}[1]" classname="shop.CartTest" />
  <testcase name="taxes{String}[2]" classname="shop.CartTest" />
  <testcase name="addsTwice" classname="shop.CartTest">
   <failure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.CartTest.addsTwice(CartTest.java:19)</failure>
  </testcase>
  <testcase name="repeats[1]" classname="shop.CartTest" />
  <testcase name="repeats[2]" classname="shop.CartTest" />
  <testcase name="doubles{int}[1]" classname="shop.CartTest" />
  <testcase name="doubles{int}[2]" classname="shop.CartTest">
   <failure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.CartTest.doubles(CartTest.java:29)</failure>
  </testcase>
  <testcase name="refuses" classname="shop.CartTest$Full$AndHeavy">
   <failure message="no room" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: no room
	at shop.CartTest$Full$AndHeavy.refuses(CartTest.java:58)</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop.PriceTest" tests="3" errors="0" skipped="0" failures="1">
  <testcase name="prices[1]" classname="shop.PriceTest" />
  <testcase name="prices[2]" classname="shop.PriceTest">
   <failure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.PriceTest.lambda$prices$0(PriceTest.java:10)</failure>
  </testcase>
  <testcase name="rounds" classname="shop.PriceTest" />
 </testsuite>
 <testsuite name="shop.StockTest" tests="1" errors="1" skipped="0" failures="0">
  <testcase name="shop.StockTest" classname="shop.StockTest">
   <error message="no database" type="java.lang.IllegalStateException">java.lang.IllegalStateException: no database
	at shop.StockTest.connect(StockTest.java:7)</error>
  </testcase>
 </testsuite>
 <testsuite name="shop.old.CartTest" tests="3" errors="0" skipped="0" failures="2">
  <testcase name="sorts" classname="shop.old.CartTest">
   <failure message="unsorted" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: unsorted</failure>
  </testcase>
  <testcase name="keeps_its_items" classname="shop.old.CartTest" />
  <testcase name="adds" classname="shop.old.CartTest">
   <failure message="the old one" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: the old one
	at shop.old.CartTest.adds(CartTest.java:9)</failure>
  </testcase>
 </testsuite>
</testsuites>
