<testsuites name="nextest-run" tests="12" failures="7" errors="0">
 <testsuite name="admin" tests="1" disabled="0" errors="0" failures="1">
  <testcase name="tests::adds" classname="admin">
   <failure message="thread 'tests::adds' (5856) panicked at crates/admin/src/lib.rs:5:17" type="test failure with exit code 101">thread 'tests::adds' (5856) panicked at crates/admin/src/lib.rs:5:17:
not allowed
stack backtrace:</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop-cart" tests="6" disabled="0" errors="0" failures="3">
  <testcase name="stock::tests::adds" classname="shop-cart">
        </testcase>
  <testcase name="tests::adds" classname="shop-cart">
        </testcase>
  <testcase name="price::tests::adds" classname="shop-cart">
   <failure message="thread 'price::tests::adds' (5857) panicked at crates/cart/src/price.rs:5:17" type="test failure with exit code 101">thread 'price::tests::adds' (5857) panicked at crates/cart/src/price.rs:5:17:
the price
stack backtrace:</failure>
  </testcase>
  <testcase name="tests::adds_twice" classname="shop-cart">
   <failure message="thread 'tests::adds_twice' (5863) panicked at crates/cart/src/lib.rs:12:23" type="test failure with exit code 101">thread 'tests::adds_twice' (5863) panicked at crates/cart/src/lib.rs:12:23:
assertion `left == right` failed
  left: 1</failure>
  </testcase>
  <testcase name="tests::full::refuses" classname="shop-cart">
        </testcase>
  <testcase name="tests::full::adds" classname="shop-cart">
   <failure message="thread 'tests::full::adds' (5865) panicked at crates/cart/src/lib.rs:18:21" type="test failure with exit code 101">thread 'tests::full::adds' (5865) panicked at crates/cart/src/lib.rs:18:21:
no room
stack backtrace:</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop-cart::api" tests="1" disabled="0" errors="0" failures="0">
  <testcase name="orders::adds" classname="shop-cart::api">
        </testcase>
 </testsuite>
 <testsuite name="shop-cart::slow" tests="1" disabled="0" errors="0" failures="1">
  <testcase name="adds" classname="shop-cart::slow">
   <failure message="thread 'adds' (5873) panicked at crates/cart/checks/long.rs:3:13" type="test failure with exit code 101">thread 'adds' (5873) panicked at crates/cart/checks/long.rs:3:13:
too slow
stack backtrace:</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop-cart::bin/import" tests="1" disabled="0" errors="0" failures="0">
  <testcase name="adds" classname="shop-cart::bin/import">
        </testcase>
 </testsuite>
 <testsuite name="shop-cart::flow" tests="1" disabled="0" errors="0" failures="1">
  <testcase name="adds" classname="shop-cart::flow">
   <failure message="thread 'adds' (5872) panicked at crates/cart/tests/flow.rs:3:13" type="test failure with exit code 101">thread 'adds' (5872) panicked at crates/cart/tests/flow.rs:3:13:
the flow
stack backtrace:</failure>
  </testcase>
 </testsuite>
 <testsuite name="shop-cart::bin/shop-cart" tests="1" disabled="0" errors="0" failures="1">
  <testcase name="tests::adds" classname="shop-cart::bin/shop-cart">
   <failure message="thread 'tests::adds' (5877) panicked at crates/cart/src/main.rs:7:17" type="test failure with exit code 101">thread 'tests::adds' (5877) panicked at crates/cart/src/main.rs:7:17:
the program
stack backtrace:</failure>
  </testcase>
 </testsuite>
</testsuites>
