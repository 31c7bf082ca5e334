# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: Agents and commits meet gov without anyone remembering to call it
stories:
  - id: install
    as: developer with settings and hooks of my own
    want: wire gov into my agent and into git with one command, and take it out with another
    so_that: I can try it without losing anything
  - id: doctor
    as: developer who relies on briefings that I never see
    want: have every link between the records and my agent tried
    so_that: a read path cannot break without my knowing
  - id: skills
    as: developer who is new to gov
    want: my agent to know the steps for specifying, deciding, building and reviewing with it
    so_that: I can ask for the work in my own words
scenarios:
  - story: skills
    id: listed
    given: a real client in a repository where it was installed
    then: its model is offered each skill once, and can open it
  - story: skills
    id: runnable
    when: the commands in a skill are run
    then: each exists, and its examples succeed
  - story: skills
    id: upgraded
    given: the skills of another version, one of which I edited
    then: the others are upgraded or removed, and mine is kept
  - story: install
    id: mcp
    when: I install an agent with --mcp
    then: it can call gov's tools, my own servers stay, and uninstalling restores every byte
  - story: install
    id: one-command
    when: I run gov init --install
    then: git and the agents that the repository shows signs of are wired
  - story: doctor
    id: untrusted
    given: hooks that the agent has not run since they last changed
    then: it warns, and names the step that makes the agent trust them
  - story: doctor
    id: captured
    given: an agent whose conversations are to be remembered
    then: it says that they are captured only once something was stored
  - story: install
    id: round-trip
    given: settings however they were laid out and saved
    then: they survive an install, a second one changes nothing, and uninstalling restores every byte
  - story: install
    id: refused
    given: a file that does not parse, or that lies outside the repository
    then: nothing is written, and the error names the file and the cause
  - story: install
    id: commits
    given: pre-commit, Husky, lefthook, a hooks path, a hook of my own or none
    then: a commit with drift is refused, and my own hook still runs
  - story: install
    id: without-gov
    given: a teammate who has no gov
    then: neither their agent nor their commit is blocked
  - story: install
    id: offered
    when: I run gov init
    then: it names the command for the agents that the repository shows signs of
  - story: doctor
    id: healthy
    given: a repository that was just wired, with records or without
    then: it passes, names the records that came back, and leaves no trace
  - story: doctor
    id: severed
    given: any one link that was cut
    then: it exits 1, and names the link and the cure
  - story: doctor
    id: runs-only-its-own
    given: other commands in the repository's settings
    then: none of them is run
