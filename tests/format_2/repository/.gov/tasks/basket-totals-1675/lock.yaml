# yaml-language-server: $schema=../../schemas/lock.json
version: 1
x-written-by: gov 0.2.0
tests:
  - path: tests/test_money.py
    symbol: test_sums
    scenario: totals/sums
    ids:
      - tests/test_money.py::test_sums[prices0-3]
      - tests/test_money.py::test_sums[prices1-0.22]
files:
  - path: gov.yaml
    part: runner
    hash: a463b1372f373f4efd3eb3a118a3650bf5d1e37e0379fbcac99d58c3586e75e5
  - path: pytest.ini
    part: whole
    hash: "88c344ea0f814ab7b9108bb818651db34ef2b8c81dc5b5bf6bcd64823038a54a"
  - path: tests/test_money.py
    part: whole
    hash: ed0329df7b3dd96712ff8509a09199c40ac2bae50031ff2411c49c92a0385572
    x-own-lines: "+db7b0741 +96d958d5 +87851361 +3523417b +6c8c62f9 +89af95ac"
x-base: "7321411a30da5a0f19cd6d99aabbe4fb6d965ac2"
