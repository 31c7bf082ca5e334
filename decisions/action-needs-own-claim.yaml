# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Does a call of a server action give it the caller's story?
recommendation: No. The call is a request from the browser, so an action needs its own claim, as a route that a page fetches does.
wrong_pattern: Treating the call as ordinary use. It saves a marker for each action, but one marked page then covers every action that is ever added to it.
date: "2026-12-31"
searched:
  - entry-points-need-no-verdict
  - suggest-by-cosine
  - shared-memory-is-copied
  - codex-waits-without-required
  - handler-stays-drift
