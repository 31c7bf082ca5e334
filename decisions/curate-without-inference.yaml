# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Does gov curate use a model of natural language inference to find contradictions?
recommendation: No. It compares the words of clauses, helped by the search model. A small inference model (330 MB) found about one more planted contradiction for each false pair that it added in real collections.
wrong_pattern: Asking an inference model about each close pair of sentences, which takes any two different instructions for opposites
date: "2026-12-31"
searched:
  - same-debate-by-answer
  - grammar-wheels
  - rules-over-one-expression-form
  - gemini-compaction-from-transcript
  - suggest-by-cosine
