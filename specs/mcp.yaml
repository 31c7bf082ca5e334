# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: An agent with no shell can still ask what the project intends
stories:
  - id: mcp-tools
    as: agent
    want: briefings, decisions, traces, reviews, the inventory and lessons as MCP tools
    so_that: I can consult and keep the records from any client
scenarios:
  - {story: mcp-tools, id: same-answers, when: a tool is called, then: it answers as its command does}
  - {story: mcp-tools, id: current-files, given: a running server, when: files change, then: the next call sees them}
  - {story: mcp-tools, id: errors, when: a call is refused, then: the client gets the cause and the remedy}
  - {story: mcp-tools, id: no-extra, given: the extra is not installed, when: the server is started, then: it says so and exits 2}
