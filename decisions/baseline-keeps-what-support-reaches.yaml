# yaml-language-server: $schema=../.gov/schemas/decision.json
question: What does the baseline keep of code that support code reaches?
recommendation: Everything but the support code itself, so that no later edit to settings or a URL table makes old code block
wrong_pattern: Prune whatever is no drift today. Removing one old route would then refuse the commit for its view.
date: "2026-12-25"
searched:
  - baseline-by-lines
  - code-that-only-supports-tests-block-commit-when
  - one-report-per-mistake
  - handler-stays-drift
  - entry-points-need-no-verdict
