# yaml-language-server: $schema=../.gov/schemas/decision.json
question: How is a merge of the main branch told from a change to a locked test?
recommendation: The lock stores short hashes of the lines that the task added and removed. A file passes if it has those, the main branch's, and no others.
wrong_pattern: Finding the locked content in history and merging it again, which fails after a rebase in a fresh clone
date: "2026-12-25"
searched:
  - baseline-by-lines
  - code-that-only-supports-tests-block-commit-when
  - flock-on-posix
  - task-ids
  - capture-needs-consent
  - entry-points-need-no-verdict
  - baseline-keeps-what-support-reaches
  - mentions-in-comments
  - hook-skips-typer
