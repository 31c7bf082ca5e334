# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: What one conversation discovered, the next need not rediscover
stories:
  - id: memory-recall
    as: agent
    want: what earlier conversations learned about my question, while it still holds
    so_that: I do not repeat their searches
  - id: memory-capture
    as: developer
    want: my conversations remembered without a command, once I have asked for that
  - id: memory-share
    as: developer
    want: my team and my agents in containers to have one memory
  - id: memory-replay
    as: agent
    want: a slow command's earlier output when nothing that it reads has changed
scenarios:
  - {story: memory-recall, id: handed-on, when: a prompt is like an earlier one, then: the briefing holds what that one led to}
  - {story: memory-recall, id: habits, given: most recent conversations ran a command, then: a new one is told so once}
  - {story: memory-recall, id: reversed, when: the user reverses a statement, then: only the later one is given}
  - {story: memory-recall, id: stale, given: the files no longer support a slice, then: the slice is not injected}
  - {story: memory-recall, id: bad-store, given: the store is locked or corrupt or newer, then: only that section is lost}
  - {story: memory-recall, id: rehoused, when: a record says what a slice says, then: the slice goes}
  - {story: memory-capture, id: background, when: a conversation ends, then: its transcript is extracted}
  - {story: memory-capture, id: teammate, given: the flag came with a clone, then: nothing is captured there}
  - {story: memory-share, id: handed-on, when: one clone learns something, then: another clone's next prompt gets it}
  - {story: memory-share, id: sealed, given: several projects and workspaces use one server, then: each gets only its own}
  - {story: memory-share, id: forget, when: anyone forgets a slice, then: it is gone from the server and from every clone}
  - {story: memory-share, id: outage, when: the server is slow or dies during a write, then: the clone carries on and loses nothing}
  - {story: memory-replay, id: same, given: the inputs are the same, then: the output is given and the command is not run}
  - {story: memory-replay, id: changed, given: an input is added or changed or deleted, then: the command is run}
