# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Is a new decorated handler that nothing registers drift or unclaimed?
recommendation: It stays drift. Only a handler that covered or baselined code registers is unclaimed
wrong_pattern: Treat every handler as registered. In a repository adopted earlier unclaimed only warns, so commits that were refused would pass.
date: "2026-12-25"
searched:
  - one-report-per-mistake
  - code-that-only-supports-tests-block-commit-when
  - rules-over-one-expression-form
