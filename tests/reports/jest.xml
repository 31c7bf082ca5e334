<testsuites name="jest tests" tests="18" failures="7" errors="0">
 <testsuite name="undefined" errors="0" failures="5" skipped="1" tests="15">
  <testcase classname=" starts empty" name=" starts empty">
    </testcase>
  <testcase classname="cart adds" name="cart adds">
    </testcase>
  <testcase classname="cart adds twice" name="cart adds twice">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: 2
Received: 1
    at Object.toBe (/ci/shop/packages/web/src/cart.test.js:11:38)</failure>
  </testcase>
  <testcase classname="cart doubles 1" name="cart doubles 1">
    </testcase>
  <testcase classname="cart doubles 2" name="cart doubles 2">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: 1
Received: 2
    at toBe (/ci/shop/packages/web/src/cart.test.js:14:54)</failure>
  </testcase>
  <testcase classname="cart taxes 1 to 2" name="cart taxes 1 to 2">
    </testcase>
  <testcase classname="cart when it is full adds" name="cart when it is full adds">
    </testcase>
  <testcase classname="cart when it is full refuses &gt; 9 &quot;things&quot;" name="cart when it is full refuses &gt; 9 &quot;things&quot;">
   <failure>Error: no room
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/cart.test.js:26:48)</failure>
  </testcase>
  <testcase classname="cart ships" name="cart ships">
   <skipped />
  </testcase>
  <testcase classname="cart rounds" name="cart rounds">
    </testcase>
  <testcase classname="cart empties" name="cart empties">
    </testcase>
  <testcase classname="cart empties" name="cart empties">
   <failure>Error: the second
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/cart.test.js:38:31)</failure>
  </testcase>
  <testcase classname="Basket is made of wicker" name="Basket is made of wicker">
    </testcase>
  <testcase classname="in euro shows the euro sign" name="in euro shows the euro sign">
    </testcase>
  <testcase classname="in pound shows the pound sign" name="in pound shows the pound sign">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: "euro"
Received: "pound"
    at Object.toBe (/ci/shop/packages/web/src/cart.test.js:48:61)</failure>
  </testcase>
 </testsuite>
 <testsuite name="cart" errors="0" failures="1" skipped="0" tests="2">
  <testcase classname="cart adds" name="cart adds">
   <failure>Error: the old one
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/old/cart.test.js:3:28)</failure>
  </testcase>
  <testcase classname="cart keeps coupons" name="cart keeps coupons">
    </testcase>
 </testsuite>
 <testsuite name="stock" errors="0" failures="1" skipped="0" tests="1">
  <testcase classname="stock is counted" name="stock is counted">
   <failure>Error: no database
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/hooked.test.js:2:27)</failure>
  </testcase>
 </testsuite>
</testsuites>
