# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Which files does a conversation get before its first prompt?
recommendation: "Only files used in the last two hours: up to two of its own branch, or else one that several of the last conversations used"
wrong_pattern: Starting every conversation with the most popular files, or with a branch's files of any age. On real transcripts most of those are never opened.
date: "2026-12-31"
searched:
  - gemini-compaction-from-transcript
  - capture-needs-consent
  - import-receipts
  - baseline-by-lines
  - lock-keeps-own-lines
  - flock-on-posix
  - task-ids
  - never-fetch
  - hook-skips-typer
  - plain-graph
