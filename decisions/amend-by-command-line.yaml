# yaml-language-server: $schema=../.gov/schemas/decision.json
question: How does the commit hook know that a commit is being amended?
recommendation: It reads the command line of the git process above it, and only once a decision is missing.
wrong_pattern: Comparing GIT_AUTHOR_DATE with HEAD's, which is also equal for two commits in one second
date: "2026-12-25"
searched:
  - capture-needs-consent
  - hook-skips-typer
  - never-fetch
  - baseline-by-lines
  - lock-keeps-own-lines
  - code-that-only-supports-tests-block-commit-when
  - handler-stays-drift
  - mentions-in-comments
  - baseline-keeps-what-support-reaches
  - same-debate-by-answer
