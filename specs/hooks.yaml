# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: Agents get the briefing without asking
stories:
  - id: hook-briefings
    as: agent
    want: the records that apply, at the start, at each prompt and at each edit
    so_that: I need not remember to fetch them
  - id: hook-guards
    as: maintainer
    want: an agent stopped before it writes a wrong pattern, and sent back to its own errors
  - id: hook-never-blocks
    as: agent
    want: a hook that fails to cost me nothing
  - id: primer
    as: agent
    want: be told at the start, in a few lines, that stories, markers and decisions exist
    so_that: I do not learn it from being blocked
scenarios:
  - {story: primer, id: first, when: a conversation starts, then: it gets a primer of at most 150 tokens}
  - {story: hook-briefings, id: real-clients, given: a real client, then: each record reaches its model once and in time}
  - {story: hook-briefings, id: driven, given: gov task run started the agent, then: the hooks do not repeat its briefing}
  - {story: hook-briefings, id: once, given: a record was delivered, then: it is not sent again until compaction}
  - {story: hook-briefings, id: rejected, when: a prompt proposes what was rejected, then: the record comes back}
  - {story: hook-guards, id: denied, when: an edit newly matches a detector, then: it is denied in each agent's dialect}
  - {story: hook-guards, id: sent-back, when: a conversation stops with errors of its own, then: it is sent back once}
  - {story: hook-never-blocks, id: any-input, when: the input is anything at all, then: the hook exits 0 and logs the failure}
