version: 1
description: From a request to a merge, with a writer and a critic who are not the same agent.
steps:
  - {name: inventory, by: gov, before: [inventory]}
  - {name: plan, gates: [plan]}
  - {name: contracts, like: plan, gates: [contracts]}
  - {name: attack-plan, like: plan, gates: [plan, verdict], loop: {to: plan, max: 2}}
  - {name: test, gates: [scenarios]}
  - {name: lock, like: test, by: gov, gates: [scenarios, red], loop: {to: test, max: 3}}
  - {name: implement, gates: [code, reuse, trace]}
  - {name: run-tests, like: implement, by: gov, gates: [green], loop: {to: implement, max: 4}}
  - {name: review, gates: [verdict], next: suite, loop: {to: apply-notes, max: 3}}
  - {name: apply-notes, like: implement, gates: [code, reuse, trace, green], next: review}
  - {name: suite, like: review, by: gov, gates: [code, reuse, trace, green, suite], loop: {to: apply-notes, max: 2}}
  - {name: pull-request, like: release, by: gov, before: [pull-request]}
  - {name: approval, like: release, gates: [approval], loop: {to: apply-notes, max: 5}}
  - {name: merge, like: release, by: gov, gates: [approval], after: [merge, inventory]}
