# yaml-language-server: $schema=../.gov/schemas/decision.json
question: What happens when a new decision only nearly matches a recorded one?
recommendation: It is recorded, and the other is pointed out with the command that supersedes it
wrong_pattern: Lower the threshold and refuse. It stops more returning debates, but also half of the follow-ups to real ADRs.
date: "2026-12-31"
searched:
  - same-debate-by-answer
  - entry-points-need-no-verdict
  - amend-by-command-line
  - mentions-in-comments
  - capture-needs-consent
  - task-return
  - lock-keeps-own-lines
  - gemini-compaction-from-transcript
  - one-report-per-mistake
  - baseline-keeps-what-support-reaches
