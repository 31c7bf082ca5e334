# yaml-language-server: $schema=../.gov/schemas/decision.json
question: How is a story compared with code for suggested links?
recommendation: By the cosine of TF-IDF vectors, over each surface and the rest of each file. The engine's model only weighs the shortlist.
wrong_pattern: Ranking definitions with the engine's BM25. It scores the share of the query that a definition has, which is tiny for a long story, so nothing is suggested.
paths:
  - governance/reuse/
date: "2026-12-25"
searched:
  - entry-points-need-no-verdict
  - one-report-per-mistake
  - baseline-keeps-what-support-reaches
  - rules-over-one-expression-form
