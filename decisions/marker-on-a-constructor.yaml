# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Does a marker around a new surface always warn?
recommendation: Not when it is on a new function or class that holds just that handler, as a cobra command's constructor does
wrong_pattern: Warn for every enclosing marker. It is the only natural place for such a command's marker, so the warning would teach people to ignore it.
date: "2026-12-25"
searched:
  - one-report-per-mistake
  - handler-stays-drift
  - rules-over-one-expression-form
  - entry-points-need-no-verdict
  - mentions-in-comments
