# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: gov holds up in a large repository's daily life in git
stories:
  - id: partial-checkouts
    as: developer in a large monorepo
    want: work in a sparse checkout, a partial clone or with Git LFS
    so_that: no file is overwritten unseen, and what cannot be read is named while the rest is checked
  - id: misplaced-records
    as: maintainer
    want: be told when settings or records lie where gov does not read them
    so_that: a clean trace means that they were checked
  - id: task-list
    as: maintainer who runs many agents
    want: list the open tasks, and see which have lost their branch
    so_that: none stays open for ever
scenarios:
  - story: partial-checkouts
    id: keeps-content
    given: a tracked file outside the sparse checkout
    when: a command adds to it
    then: all that it held is still there
  - story: partial-checkouts
    id: rest-is-checked
    given: a clone that lacks some files' content
    when: new code serves no story
    then: the commit is refused, and the files that were not read are named
  - story: partial-checkouts
    id: lfs
    when: a source file is kept in Git LFS
    then: its content is checked, and not its pointer
  - story: misplaced-records
    id: subfolder
    when: records lie in a subfolder that is no workspace
    then: a warning names them and the setting that has them read
  - story: task-list
    id: branch-gone
    when: an open task's branch was merged and deleted
    then: the list says so, and gives the command that closes the task
