<testsuites name="jest tests" tests="18" failures="7" errors="0">
 <testsuite name="src/cart.test.js" errors="0" failures="5" skipped="1" tests="15">
  <testcase classname="" name="starts empty">
    </testcase>
  <testcase classname="cart" name="adds">
    </testcase>
  <testcase classname="cart" name="adds twice">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: 2
Received: 1
    at Object.toBe (/ci/shop/packages/web/src/cart.test.js:11:38)</failure>
  </testcase>
  <testcase classname="cart" name="doubles 1">
    </testcase>
  <testcase classname="cart" name="doubles 2">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: 1
Received: 2
    at toBe (/ci/shop/packages/web/src/cart.test.js:14:54)</failure>
  </testcase>
  <testcase classname="cart" name="taxes 1 to 2">
    </testcase>
  <testcase classname="cart › when it is full" name="adds">
    </testcase>
  <testcase classname="cart › when it is full" name="refuses &gt; 9 &quot;things&quot;">
   <failure>Error: no room
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/cart.test.js:26:48)</failure>
  </testcase>
  <testcase classname="cart" name="ships">
   <skipped />
  </testcase>
  <testcase classname="cart" name="rounds">
    </testcase>
  <testcase classname="cart" name="empties">
    </testcase>
  <testcase classname="cart" name="empties">
   <failure>Error: the second
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/cart.test.js:38:31)</failure>
  </testcase>
  <testcase classname="Basket" name="is made of wicker">
    </testcase>
  <testcase classname="in euro" name="shows the euro sign">
    </testcase>
  <testcase classname="in pound" name="shows the pound sign">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: "euro"
Received: "pound"
    at Object.toBe (/ci/shop/packages/web/src/cart.test.js:48:61)</failure>
  </testcase>
 </testsuite>
 <testsuite name="src/old/cart.test.js" errors="0" failures="1" skipped="0" tests="2">
  <testcase classname="cart" name="adds">
   <failure>Error: the old one
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/old/cart.test.js:3:28)</failure>
  </testcase>
  <testcase classname="cart" name="keeps coupons">
    </testcase>
 </testsuite>
 <testsuite name="src/hooked.test.js" errors="0" failures="1" skipped="0" tests="1">
  <testcase classname="stock" name="is counted">
   <failure>Error: no database
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/hooked.test.js:2:27)</failure>
  </testcase>
 </testsuite>
</testsuites>
