# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Where is an imported file's digest kept?
recommendation: In one receipt for each source, under .gov/imports/, so that records keep the released schema.
wrong_pattern: A new field on every imported record
date: "2026-12-25"
searched:
  - flock-on-posix
  - plain-graph
  - baseline-by-lines
  - never-fetch
  - capture-needs-consent
  - hook-skips-typer
  - lock-keeps-own-lines
  - gemini-compaction-from-transcript
