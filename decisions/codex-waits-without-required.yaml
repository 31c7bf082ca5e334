# yaml-language-server: $schema=../.gov/schemas/decision.json
question: How is Codex made to wait for gov's MCP server?
recommendation: Set mcp_optional_startup_grace_ms in the project's config
wrong_pattern: required = true on the server. Codex then waits, but refuses to start for a teammate who has no gov.
paths:
  - governance/agents/install/mcp_server.py
date: "2026-12-25"
searched:
  - capture-needs-consent
  - flock-on-posix
