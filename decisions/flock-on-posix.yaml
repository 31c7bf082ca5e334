# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Do file locks use filelock?
recommendation: Only on Windows. Elsewhere repo/locks.py calls flock
wrong_pattern: Import filelock on every system. Its import takes about 80 ms, which each agent hook would pay to lock its note.
date: "2026-12-25"
searched:
  - code-that-only-supports-tests-block-commit-when
  - capture-needs-consent
  - hook-skips-typer
