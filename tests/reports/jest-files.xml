<testsuites name="jest tests" tests="18" failures="7" errors="1">
 <testsuite name="undefined" errors="0" failures="5" skipped="1" tests="15">
  <testcase classname=" starts empty" name=" starts empty" file="src/cart.test.js">
    </testcase>
  <testcase classname="cart adds" name="cart adds" file="src/cart.test.js">
    </testcase>
  <testcase classname="cart adds twice" name="cart adds twice" file="src/cart.test.js">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: 2
Received: 1
    at Object.toBe (/ci/shop/packages/web/src/cart.test.js:11:38)</failure>
  </testcase>
  <testcase classname="cart doubles 1" name="cart doubles 1" file="src/cart.test.js">
    </testcase>
  <testcase classname="cart doubles 2" name="cart doubles 2" file="src/cart.test.js">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: 1
Received: 2
    at toBe (/ci/shop/packages/web/src/cart.test.js:14:54)</failure>
  </testcase>
  <testcase classname="cart taxes 1 to 2" name="cart taxes 1 to 2" file="src/cart.test.js">
    </testcase>
  <testcase classname="cart when it is full adds" name="cart when it is full adds" file="src/cart.test.js">
    </testcase>
  <testcase classname="cart when it is full refuses &gt; 9 &quot;things&quot;" name="cart when it is full refuses &gt; 9 &quot;things&quot;" file="src/cart.test.js">
   <failure>Error: no room
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/cart.test.js:26:48)</failure>
  </testcase>
  <testcase classname="cart ships" name="cart ships" file="src/cart.test.js">
   <skipped />
  </testcase>
  <testcase classname="cart rounds" name="cart rounds" file="src/cart.test.js">
    </testcase>
  <testcase classname="cart empties" name="cart empties" file="src/cart.test.js">
    </testcase>
  <testcase classname="cart empties" name="cart empties" file="src/cart.test.js">
   <failure>Error: the second
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/cart.test.js:38:31)</failure>
  </testcase>
  <testcase classname="Basket is made of wicker" name="Basket is made of wicker" file="src/cart.test.js">
    </testcase>
  <testcase classname="in euro shows the euro sign" name="in euro shows the euro sign" file="src/cart.test.js">
    </testcase>
  <testcase classname="in pound shows the pound sign" name="in pound shows the pound sign" file="src/cart.test.js">
   <failure>Error: expect(received).toBe(expected) // Object.is equality
Expected: "euro"
Received: "pound"
    at Object.toBe (/ci/shop/packages/web/src/cart.test.js:48:61)</failure>
  </testcase>
 </testsuite>
 <testsuite name="stock" errors="0" failures="1" skipped="0" tests="1">
  <testcase classname="stock is counted" name="stock is counted" file="src/hooked.test.js">
   <failure>Error: no database
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/hooked.test.js:2:27)</failure>
  </testcase>
 </testsuite>
 <testsuite name="cart" errors="0" failures="1" skipped="0" tests="2">
  <testcase classname="cart adds" name="cart adds" file="src/old/cart.test.js">
   <failure>Error: the old one
    at Object.&lt;anonymous&gt; (/ci/shop/packages/web/src/old/cart.test.js:3:28)</failure>
  </testcase>
  <testcase classname="cart keeps coupons" name="cart keeps coupons" file="src/old/cart.test.js">
    </testcase>
 </testsuite>
 <testsuite name="src/broken.test.js" errors="1" failures="0" skipped="0" tests="0">
  <testcase classname="Test suite failed to run" name="src/broken.test.js" file="src/broken.test.js">
   <error>● Test suite failed to run
    Cannot find module './absent' from 'src/broken.test.js'
    &gt; 1 | const { x } = require("./absent");
      at Object.require (src/broken.test.js:1:15)</error>
  </testcase>
  <testcase classname="Test suite failed to run" name="src/broken.test.js" file="src/broken.test.js">
   <failure />
  </testcase>
 </testsuite>
</testsuites>
