# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Which finding reports a missing companion change?
recommendation: rule-violation, so a binding rule blocks and a guideline warns. No upgrade is blocked, since the field is new.
wrong_pattern: A new code, which would only warn until gov.yaml raised it
date: "2026-12-25"
searched:
  - lock-keeps-own-lines
  - one-report-per-mistake
  - amend-by-command-line
  - handler-stays-drift
  - baseline-keeps-what-support-reaches
  - import-receipts
  - marker-on-a-constructor
