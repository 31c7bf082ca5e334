# yaml-language-server: $schema=../.gov/schemas/decision.json
question: When does gov decide refuse a new decision?
recommendation: When it restates a question, or its answer takes or rejects an option of a record on the same subject. Text in other languages is judged by words alone
wrong_pattern:
  - approach: Refuse whatever the search ranks high. Short questions share their frames, so most distinct decisions were refused.
  - approach: Give the English model text in any language. It finds any two German or Chinese decisions alike.
paths:
  - governance/decisions/
date: "2026-12-25"
searched:
  - task-return
  - entry-points-need-no-verdict
  - handler-stays-drift
  - baseline-keeps-what-support-reaches
  - capture-needs-consent
