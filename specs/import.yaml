# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: What a project has already written down need not be typed again
stories:
  - id: import-adr
    as: maintainer with a folder of ADRs
    want: turn them into decisions, with the unchosen options as wrong patterns
    so_that: debates settled years ago come back as citations
  - id: import-safely
    as: maintainer
    want: preview an import, repeat it, and be told what it left out
    so_that: it never costs me an edit or a record
  - id: import-rules
    as: maintainer with instruction files for several agents
    want: turn each instruction into one rule with the same reach
    so_that: it arrives when it applies, and has one home
  - id: import-lessons
    as: maintainer with a log of corrections
    want: turn its entries into lessons and dated repeats
    so_that: past corrections reach the next agent
  - id: import-specs
    as: maintainer with specs for Spec Kit, OpenSpec, Kiro or Cucumber
    want: turn them into planned stories with their scenarios
    so_that: code can be traced to what was already specified
  - id: import-update
    as: maintainer whose team keeps writing ADRs, specs or instruction files
    want: be told when an imported file changes, and bring the change across
    so_that: gov enforces what those files say today
scenarios:
  - story: import-update
    id: warns
    given: an imported file that has changed or gone, or a new one beside it
    then: one warning names it, until the update has run
  - story: import-update
    id: keeps-ids-and-edits
    given: a source that was reworded or moved, and a record that a person edited elsewhere
    when: the update runs
    then: the record has both changes, under the ID that it had
  - story: import-update
    id: removals
    given: a decision and a story that their source has dropped
    when: the update runs
    then: the decision is deprecated and the story retired
  - story: import-update
    id: clash
    given: a field that both the source and a person have changed
    when: the update runs
    then: the record keeps its value, and the clash is named until someone settles it
  - story: import-update
    id: earlier-release
    given: records that were imported without a receipt
    then: they draw no warning, and an update overwrites only what history shows to be unedited
  - story: import-adr
    id: languages
    given: an ADR with headings and a status in another language, or in two
    then: it gives the same record as in English, and is never active if its status cannot be read
  - story: import-adr
    id: logs
    given: one file of many decisions, numbered or dated
    then: each is a record with its own status
  - story: import-rules
    id: prohibitions
    given: a prohibition in any language
    when: the import runs with --move
    then: it is a binding rule, or stays in its file
  - story: import-rules
    id: ignored
    given: git ignores the file that a rule's record gets
    when: the import runs with --move
    then: the import says so, and the rule stays in its source
  - story: import-rules
    id: strength
    then: what is labelled critical binds, and release notes, recipes and skills do not
  - story: import-specs
    id: unknown-requirement
    given: an OpenSpec change to a requirement or a capability that does not exist
    then: it is reported, and gives no story
  - story: import-specs
    id: stories
    given: a spec as its tool writes it
    then: each story arrives planned with its scenarios' steps, and what is left out is counted or named
  - story: import-specs
    id: alternatives
    given: Spec Kit research that lists a decision's alternatives
    then: each alternative is a wrong pattern of that decision
  - story: import-specs
    id: only-new
    given: imported stories that a person has edited, renamed, moved or deleted
    when: the import runs again
    then: only the stories that the source has gained arrive
  - story: import-specs
    id: any-title
    given: titles with any characters, repeated or not
    then: the records are valid, have unique IDs and lie in their folder
  - story: import-rules
    id: reach
    given: instruction files with globs, or in nested folders
    then: each rule applies where its file did, and binds only if it is a plain order that needs no request
  - story: import-rules
    id: move
    when: the import runs with --move
    then: the source loses the imported lines and no other byte, or nothing changes at all
  - story: import-lessons
    id: shapes
    given: a log of dated headings, bullets or table rows
    then: each entry is a lesson with its date
  - story: import-lessons
    id: repeats
    given: an entry that says what a lesson or a rule says
    then: its date is a repeat on that record, once however often the log is imported
  - story: import-adr
    id: options
    given: an ADR that weighs several options
    then: each unchosen one is a wrong pattern, with its pros and cons, and the chosen one never is
  - story: import-adr
    id: supersession
    given: an ADR that another wholly supersedes, whichever of them says so
    then: its decision is deprecated and names its successor
  - story: import-adr
    id: keeps-text
    then: every section that has no field of its own is in the context
  - story: import-safely
    id: again
    given: an imported record that a person has edited, renamed or broken
    when: the import runs again
    then: no file changes
  - story: import-safely
    id: all-or-nothing
    given: one record cannot be written
    then: none is
