# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: An agent starts each step knowing what applies to it, and nothing else
stories:
  - id: briefing
    as: agent
    want: get the stories, rules, decisions and lessons for my step, paths and task
    so_that: the right rule is not lost in a long instructions file
  - id: budget
    as: person paying for tokens
    want: get a short, stable briefing that names whatever it cut
    so_that: context costs little, and no binding rule goes missing unseen
  - id: decision-index
    as: agent about to choose a design
    want: see which questions the project has settled
    so_that: I read a decision that shares no word with my task before I write the code
scenarios:
  - story: decision-index
    id: unscoped
    given: a decision that nothing ties to the task
    when: the step is plan or inventory
    then: its ID and question are listed, with the command that shows it
  - story: decision-index
    id: leftover
    given: more decisions than there is room for
    then: the most relevant are listed in the room that is left, and the others are counted
  - story: briefing
    id: from-the-plan
    given: a task whose plan names a symbol or a path
    then: the decisions for that path are in the briefing before any code is written
  - story: briefing
    id: by-step
    given: a guideline for the test step
    then: it arrives at that step and no other
  - story: briefing
    id: silence
    given: a task that no record is about
    then: only the binding rules are given
  - story: briefing
    id: fails-open
    given: a broken record, template, settings file or cache
    then: the rest is given, with a note, and the exit code is 0
  - story: budget
    id: named
    given: more binding rules than fit
    then: each is either whole or named
