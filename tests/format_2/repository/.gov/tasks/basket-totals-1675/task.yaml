# yaml-language-server: $schema=../../schemas/task.json
version: 1
title: Basket totals
workflow: light
branch: totals
base: "7321411a30da5a0f19cd6d99aabbe4fb6d965ac2"
stories:
  - totals
status: open
step: review
events:
  - event: start
    step: plan
    at: "2026-12-31T04:53:47Z"
  - event: pass
    step: plan
    at: "2026-12-31T04:53:51Z"
    gates:
      - plan
    reused:
      - shop/money.py:round_to_cents
    to: test
  - event: lock
    step: test
    at: "2026-12-31T04:53:58Z"
    digest: "1cac890808833661dd47bf42"
  - event: pass
    step: test
    at: "2026-12-31T04:53:58Z"
    gates:
      - scenarios
      - red
    to: implement
  - event: unlock
    step: implement
    at: "2026-12-31T04:53:59Z"
    reason: a typo
    tests:
      - tests/test_money.py
  - event: lock
    step: implement
    at: "2026-12-31T04:54:04Z"
    digest: "8eaf77f5ae451bb54e2c4248"
  - event: pass
    step: implement
    at: "2026-12-31T04:54:04Z"
    gates:
      - code
      - reuse
      - trace
      - green
    to: review
x-failed-before:
  - tests/test_old.py::test_broken_for_ages
