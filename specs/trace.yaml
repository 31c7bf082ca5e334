# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: A commit is refused when code and intent disagree, and never otherwise
stories:
  - id: gap
    as: maintainer
    want: hear of a promised story that has no code, or a scenario that has no test
    so_that: nothing promised is quietly dropped
  - id: drift
    as: maintainer
    want: have code that serves no story refused, without marking every helper
    so_that: agents cannot invent scope
  - id: languages
    as: developer in a polyglot repository
    want: have use followed through each language's own imports
    so_that: an unused `parse` is drift although another `parse` is called
    paths: [governance/code/language_table.py, governance/code/languages/, governance/code/queries/]
  - id: markers
    as: developer
    want: tie code to a story with one comment
    so_that: the link lives and moves with the code
  - id: staged
    as: developer
    want: have the hook judge exactly what my commit will hold
    so_that: neither unstaged work nor someone else's mistake blocks me
  - id: any-file
    as: developer
    want: get the right links or a named finding from any file, however it was saved
    so_that: one odd file never stops the run
  - id: history
    as: reviewer
    want: see when a change deletes a decision or loosens a check
    so_that: every way out of a block leaves a record
  - id: adopt
    as: maintainer of an existing repository
    want: adopt gov with one command
    so_that: old code never blocks, even when it is moved or renamed
  - id: why
    as: agent
    want: ask what a piece of code is for, and what binds it
    so_that: I change it knowingly
  - id: scriptable
    as: tool author
    want: get findings as stable exit codes, JSON and Python values
    so_that: other programs can build on them
  - id: upgrade
    as: maintainer
    want: upgrade gov in a repository that an earlier release adopted
    so_that: the work that is under way goes on as before
scenarios:
  - story: upgrade
    id: same-verdicts
    given: a repository that gov 0.1 adopted
    then: the same commits pass and fail, apart from corrected wrong results
  - story: upgrade
    id: open-task
    given: a task whose tests gov 0.1 locked
    then: it can be finished, also after a merge that edits its test file
  - story: upgrade
    id: same-interface
    given: a program that was written for gov 0.1
    then: its commands keep their exit codes and JSON keys
  - story: gap
    id: no-code
    given: a story that no code names
    then: it is a gap only if it is active or done
  - story: gap
    id: untested
    given: a scenario that no test names
    then: it warns while its story is active, and blocks once the story is done
  - story: drift
    id: inherited
    given: marked code that imports two functions and calls one
    then: only the other one is drift
  - story: drift
    id: outermost
    given: an unused class with methods
    then: there is one finding, for the class
  - story: drift
    id: retired
    given: code marked only for a retired story
    then: it is drift, and so are its helpers
  - story: markers
    id: not-in-strings
    given: a marker's text in a string, a fenced example or the middle of a sentence
    then: it links nothing
  - story: markers
    id: binds-to-definition
    given: a marker above a definition's decorators, or inside it
    then: it covers that definition and no other
  - story: markers
    id: written-by-command
    when: "`gov spec link` is run twice"
    then: the file gains one line, in its own encoding and line endings
  - story: any-file
    id: encodings
    given: a file with a byte-order mark, CRLF, Latin-1 or UTF-16
    then: its links are those of a clean file
  - story: any-file
    id: unreadable
    given: a binary, minified or broken file, or a dangling symlink
    then: each is named as unparsed, and the other files are checked
  - story: why
    id: chain
    given: a helper that marked code reaches through another class
    then: the answer names the story, each step, and the decisions and rules that apply
  - story: adopt
    id: test-command
    given: a repository whose root shows one test runner
    then: its command is written to gov.yaml
