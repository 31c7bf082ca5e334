<testsuite name="rspec" tests="18" skipped="2" failures="7" errors="0" hostname="ci">
 <testcase classname="spec.models.cart_spec" name="Cart#clear leaves nothing" file="./spec/models/cart_spec.rb" />
 <testcase classname="spec.models.cart_spec" name="Cart wraps" file="./spec/models/cart_spec.rb">
  <skipped />
 </testcase>
 <testcase classname="spec.models.cart_spec" name="Cart doubles 2" file="./spec/models/cart_spec.rb">
  <failure message=" expected: 1      got: 2  (compared using ==) " type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: expect(n).to eq(1)
  expected: 1
       got: 2
./spec/models/cart_spec.rb:32:in `block (3 levels) in &lt;top (required)&gt;'</failure>
 </testcase>
 <testcase classname="spec.models.cart_spec" name="Cart ships" file="./spec/models/cart_spec.rb">
  <skipped />
 </testcase>
 <testcase classname="spec.models.cart_spec" name="Cart empties" file="./spec/models/cart_spec.rb">
  <failure message="the second" type="RuntimeError">Failure/Error: it("empties") { raise "the second" }
RuntimeError:
  the second
./spec/models/cart_spec.rb:68:in `block (2 levels) in &lt;top (required)&gt;'</failure>
 </testcase>
 <testcase classname="spec.models.cart_spec" name="Cart adds twice" file="./spec/models/cart_spec.rb">
  <failure message=" expected: 2      got: 1  (compared using ==) " type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: expect(1).to eq(2)
  expected: 2
       got: 1
./spec/models/cart_spec.rb:15:in `block (2 levels) in &lt;top (required)&gt;'</failure>
 </testcase>
 <testcase classname="spec.models.cart_spec" name="Cart doubles 1" file="./spec/models/cart_spec.rb" />
 <testcase classname="spec.models.cart_spec" name="Cart keeps a note for the driver" file="./spec/models/cart_spec.rb" />
 <testcase classname="spec.models.cart_spec" name="Cart adds" file="./spec/models/cart_spec.rb" />
 <testcase classname="spec.models.cart_spec" name="Cart empties" file="./spec/models/cart_spec.rb" />
 <testcase classname="spec.models.cart_spec" name="Cart with items counts them" file="./spec/models/cart_spec.rb" />
 <testcase classname="spec.models.cart_spec" name="Cart with items behaves like a list can be sorted" file="./spec/models/cart_spec.rb">
  <failure message="unsorted" type="RuntimeError">Failure/Error: it("can be sorted") { raise "unsorted" }
RuntimeError:
  unsorted
Shared Example Group: "a list" called from ./spec/models/cart_spec.rb:59
./spec/models/cart_spec.rb:5:in `block (2 levels) in &lt;top (required)&gt;'</failure>
 </testcase>
 <testcase classname="spec.models.cart_spec" name="Cart#total when it is full adds" file="./spec/models/cart_spec.rb" />
 <testcase classname="spec.models.cart_spec" name="Cart#total when it is full it's &quot;heavy&quot;" file="./spec/models/cart_spec.rb">
  <failure message="too heavy" type="RuntimeError">Failure/Error: specify("it's \"heavy\"") { raise "too heavy" }
RuntimeError:
  too heavy
./spec/models/cart_spec.rb:25:in `block (4 levels) in &lt;top (required)&gt;'</failure>
 </testcase>
 <testcase classname="spec.models.cart_spec" name="Cart.size is expected to eq 1" file="./spec/models/cart_spec.rb" />
 <testcase classname="spec.models.cart_spec" name="Cart.size grows" file="./spec/models/cart_spec.rb">
  <failure message="no" type="RuntimeError">Failure/Error: it("grows") { raise "no" }
RuntimeError:
  no
./spec/models/cart_spec.rb:43:in `block (3 levels) in &lt;top (required)&gt;'</failure>
 </testcase>
 <testcase classname="spec.requests.cart_spec" name="Shop::Till closes" file="./spec/requests/cart_spec.rb">
  <failure message="stuck" type="RuntimeError">Failure/Error: it("closes") { raise "stuck" }
RuntimeError:
  stuck
./spec/requests/cart_spec.rb:9:in `block (2 levels) in &lt;module:Shop&gt;'</failure>
 </testcase>
 <testcase classname="spec.requests.cart_spec" name="Shop::Till opens" file="./spec/requests/cart_spec.rb" />
</testsuite>
