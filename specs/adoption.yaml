# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: An existing product gets honest specs in an afternoon
stories:
  - id: draft-specs
    as: maintainer
    want: the unclaimed surfaces grouped into proposed stories, with their documentation and their tests
    so_that: my agent has only the wording to write
  - id: apply-worksheet
    as: maintainer
    want: a filled-in worksheet turned into specs, markers and a smaller baseline, all or nothing
    so_that: nobody edits hundreds of files by hand
  - id: link-scenario
    as: coding agent
    want: to tie an existing test to a scenario by its name or title
scenarios:
  - story: draft-specs
    id: grouped
    given: routes and pages about two subjects
    then: each subject is one story, with its pages, its docstrings and its tests
  - story: draft-specs
    id: library
    given: a package with no surface
    then: its public exports are listed, and its private code is not
  - story: draft-specs
    id: continues
    when: batches are drafted and applied in turn
    then: every surface is listed once, and the last draft is empty
  - story: apply-worksheet
    id: clean
    when: a filled-in worksheet is applied
    then: its surfaces have tagged stories, the baseline shrinks, and the trace has no findings
  - story: apply-worksheet
    id: placeholder
    given: a worksheet that still holds placeholders
    then: each is listed with its line, and nothing is written
  - story: link-scenario
    id: by-title
    when: a test is named by its title
    then: the marker stands on that test alone, and the scenario has a test
