# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: What exists is found before it is written again
stories:
  - id: inventory
    as: coding agent
    want: to find the existing functions, classes and components for a need
    so_that: I use one instead of writing a second
  - id: suggest-links
    as: maintainer
    want: the likely code of each story that has none, as commands to run
    so_that: adopting a repository is confirming, not hunting
scenarios:
  - story: inventory
    id: obscure
    given: a helper that nothing uses, and a popular one that matches less well
    then: the obscure one comes first
  - story: inventory
    id: briefing
    when: a task is briefed at the inventory, plan or implement step
    then: the relevant symbols are included, and none of a sibling workspace
  - story: suggest-links
    id: closes-gap
    when: the first suggested command is run
    then: the story has code
  - story: suggest-links
    id: surfaces-first
    given: a route, the function behind it and a migration, all about the story's subject
    then: the route comes first, and the migration is not offered
  - story: suggest-links
    id: long-story
    given: a story of a hundred words, and no search model
    then: its code is suggested
