# yaml-language-server: $schema=../.gov/schemas/decision.json
question: How does a release add a field to a task or a lock?
recommendation: Under a key that starts with x-, which earlier releases accept, so that a team can upgrade one person at a time.
wrong_pattern: A plain new key. gov 0.1 then calls the file invalid, and refuses a teammate's commits.
date: "2026-12-31"
searched:
  - lock-keeps-own-lines
  - flock-on-posix
  - task-ids
  - import-receipts
  - required-change-is-rule-violation
  - task-return
  - amend-by-command-line
