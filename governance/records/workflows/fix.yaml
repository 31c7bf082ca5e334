version: 1
description: A failing test, then the mend. It needs no story and no plan.
steps:
  - name: test
    gates: [red]
  - name: implement
    gates: [code, trace, green, suite]
