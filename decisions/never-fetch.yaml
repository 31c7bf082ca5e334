# yaml-language-server: $schema=../.gov/schemas/decision.json
question: What does a check do about content that a partial clone lacks?
recommendation: It names the files and checks the rest. A finding that those files could answer only warns.
wrong_pattern: Fetching the blobs, which makes a commit hook wait on the network
date: "2026-12-25"
searched:
  - lock-keeps-own-lines
  - shared-memory-is-copied
  - capture-needs-consent
  - code-that-only-supports-tests-block-commit-when
  - one-report-per-mistake
