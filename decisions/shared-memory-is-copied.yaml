# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Does a briefing search the shared memory on its server?
recommendation: No. Each clone copies new entries into its own store and recalls from that. pgvector only chooses what a clone that is far behind copies first
wrong_pattern: Ranking on the server. That is a second search engine with other results, and a slow server then costs a briefing all that the team has learned.
date: "2026-12-25"
searched:
  - capture-needs-consent
  - codex-waits-without-required
  - gemini-compaction-from-transcript
  - plain-graph
  - baseline-by-lines
