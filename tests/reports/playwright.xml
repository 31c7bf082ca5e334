<testsuites id="" name="" tests="24" failures="3" skipped="3" errors="4">
 <testsuite name="admin/cart.spec.ts" hostname="wide" tests="2" failures="0" skipped="0" errors="1">
  <testcase name="cart › adds" classname="admin/cart.spec.ts">
   <error message="not allowed" type="Error">[wide] › admin/cart.spec.ts:5:3 › cart › adds ────────────────────────────────────────────────────
    Error: not allowed
      3 | adminTest.describe("cart", () =&gt; {
        at /ci/shop/web/e2e/admin/cart.spec.ts:5:41</error>
  </testcase>
  <testcase name="cart › is listed" classname="admin/cart.spec.ts">
</testcase>
 </testsuite>
 <testsuite name="cart.spec.ts" hostname="wide" tests="10" failures="1" skipped="1" errors="1">
  <testcase name="starts empty" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › adds" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › adds twice" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › drags" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › doubles 1" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › doubles 2" classname="cart.spec.ts">
   <failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">[wide] › cart.spec.ts:24:5 › cart › doubles 2 ────────────────────────────────────────────────────
    Error: expect(received).toBe(expected) // Object.is equality
    Expected: 1
        at /ci/shop/web/e2e/cart.spec.ts:24:50</failure>
  </testcase>
  <testcase name="cart › when it is full › adds" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › when it is full › refuses" classname="cart.spec.ts">
   <error message="no room" type="Error">[wide] › cart.spec.ts:31:5 › cart › when it is full › refuses ────────────────────────────────────
    Error: no room
      29 |     // @scenario cart/ok-inner
        at /ci/shop/web/e2e/cart.spec.ts:31:41</error>
  </testcase>
  <testcase name="cart › ships" classname="cart.spec.ts">
   <skipped>
</skipped>
  </testcase>
  <testcase name="cart › prints" classname="cart.spec.ts">
</testcase>
 </testsuite>
 <testsuite name="admin/cart.spec.ts" hostname="narrow" tests="2" failures="0" skipped="0" errors="1">
  <testcase name="cart › adds" classname="admin/cart.spec.ts">
   <error message="not allowed" type="Error">[narrow] › admin/cart.spec.ts:5:3 › cart › adds ──────────────────────────────────────────────────
    Error: not allowed
      3 | adminTest.describe("cart", () =&gt; {
        at /ci/shop/web/e2e/admin/cart.spec.ts:5:41</error>
  </testcase>
  <testcase name="cart › is listed" classname="admin/cart.spec.ts">
</testcase>
 </testsuite>
 <testsuite name="cart.spec.ts" hostname="narrow" tests="10" failures="2" skipped="2" errors="1">
  <testcase name="starts empty" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › adds" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › adds twice" classname="cart.spec.ts">
   <failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">[narrow] › cart.spec.ts:17:3 › cart › adds twice ─────────────────────────────────────────────────
    Error: expect(received).toBe(expected) // Object.is equality
    Expected: "wide"
        at /ci/shop/web/e2e/cart.spec.ts:17:70</failure>
  </testcase>
  <testcase name="cart › drags" classname="cart.spec.ts">
   <skipped>
</skipped>
  </testcase>
  <testcase name="cart › doubles 1" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › doubles 2" classname="cart.spec.ts">
   <failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">[narrow] › cart.spec.ts:24:5 › cart › doubles 2 ──────────────────────────────────────────────────
    Error: expect(received).toBe(expected) // Object.is equality
    Expected: 1
        at /ci/shop/web/e2e/cart.spec.ts:24:50</failure>
  </testcase>
  <testcase name="cart › when it is full › adds" classname="cart.spec.ts">
</testcase>
  <testcase name="cart › when it is full › refuses" classname="cart.spec.ts">
   <error message="no room" type="Error">[narrow] › cart.spec.ts:31:5 › cart › when it is full › refuses ──────────────────────────────────
    Error: no room
      29 |     // @scenario cart/ok-inner
        at /ci/shop/web/e2e/cart.spec.ts:31:41</error>
  </testcase>
  <testcase name="cart › ships" classname="cart.spec.ts">
   <skipped>
</skipped>
  </testcase>
  <testcase name="cart › prints" classname="cart.spec.ts">
</testcase>
 </testsuite>
</testsuites>
