<testsuite name="JUnit Jupiter" tests="20" skipped="1" failures="7" errors="1" hostname="ci">
 <testcase name="rounds()" classname="shop.PriceTest">
</testcase>
 <testcase name="adds()" classname="shop.CartTest$Full">
</testcase>
 <testcase name="prices()[1]" classname="shop.PriceTest">
</testcase>
 <testcase name="prices()[2]" classname="shop.PriceTest">
  <failure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.PriceTest.lambda$prices$0(PriceTest.java:10)</failure>
 </testcase>
 <testcase name="addsTwice()" classname="shop.CartTest">
  <failure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.CartTest.addsTwice(CartTest.java:19)</failure>
 </testcase>
 <testcase name="doubles(int)[1]" classname="shop.CartTest">
</testcase>
 <testcase name="doubles(int)[2]" classname="shop.CartTest">
  <failure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	at shop.CartTest.doubles(CartTest.java:29)</failure>
 </testcase>
 <testcase name="adds()" classname="shop.old.CartTest">
  <failure message="the old one" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: the old one
	at shop.old.CartTest.adds(CartTest.java:9)</failure>
 </testcase>
 <testcase name="adds()" classname="shop.CartTest">
</testcase>
 <testcase name="adds()" classname="shop.CartRulesTest">
  <failure message="against the rules" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: against the rules
	at shop.CartRulesTest.adds(CartTest.java:66)</failure>
 </testcase>
 <testcase name="sorts()" classname="shop.old.CartTest">
  <failure message="unsorted" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: unsorted
	at shop.old.Listed.sorts(Listed.java:8)</failure>
 </testcase>
 <testcase name="keeps_its_items()" classname="shop.old.CartTest">
</testcase>
 <testcase name="repeats()[2]" classname="shop.CartTest">
</testcase>
 <testcase name="taxes(String)[1]" classname="shop.CartTest">
</testcase>
 <testcase name="keeps(TestInfo)" classname="shop.CartTest">
</testcase>
 <testcase name="taxes(String)[2]" classname="shop.CartTest">
</testcase>
 <testcase name="repeats()[1]" classname="shop.CartTest">
</testcase>
 <testcase name="refuses()" classname="shop.CartTest$Full$AndHeavy">
  <failure message="no room" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: no room
	at shop.CartTest$Full$AndHeavy.refuses(CartTest.java:58)</failure>
 </testcase>
 <testcase name="ships()" classname="shop.CartTest">
  <skipped>later</skipped>
 </testcase>
 <testcase name="counts()" classname="shop.StockTest">
  <error message="no database" type="java.lang.IllegalStateException">java.lang.IllegalStateException: no database
	at shop.StockTest.connect(StockTest.java:7)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)</error>
 </testcase>
</testsuite>
