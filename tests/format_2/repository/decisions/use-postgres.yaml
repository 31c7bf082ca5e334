# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Use Postgres
recommendation: Orders go in it.
status: active
source: docs/adr/0001-use-postgres.md
