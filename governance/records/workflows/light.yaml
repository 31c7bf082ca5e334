version: 1
description: A small feature, planned and proved.
steps:
  - name: plan
    gates: [plan]
  - name: test
    gates: [scenarios, red]
  - name: implement
    gates: [code, reuse, trace, green]
  - name: review
    gates: [code, reuse, trace, green, suite]
