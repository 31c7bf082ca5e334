# yaml-language-server: $schema=../.gov/schemas/decision.json
question: How does a framework's description say what registers a surface?
recommendation: With selectors over one form of calls, lists and maps that every language is read into, from the parse that gov makes anyway
wrong_pattern: ast-grep patterns, as detectors use. They need a second parse of every file, cannot take keyword arguments in any order, and cannot tell a router from a Map.
paths:
  - governance/code/
date: "2026-12-25"
searched:
  - grammar-wheels
  - hook-skips-typer
  - plain-graph
