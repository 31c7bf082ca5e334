# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: Hundreds of records stay true
stories:
  - id: curate
    as: maintainer
    want: get a short ranked list of records that contradict or repeat each other, or have gone stale
    so_that: agents are not briefed with what no longer holds
  - id: dismiss-advice
    as: maintainer
    want: set an item of that list aside with a reason
    so_that: nobody has to judge it again until its records change
  - id: required-changes
    as: maintainer
    want: write a rule by which a change to some files needs a change to others
    so_that: no model changes without its migration
scenarios:
  - {story: curate, id: opposites, when: two rules in force say opposite things, then: one item quotes both}
  - {story: curate, id: deleted-function, when: a rule names a function that was deleted, then: the item names the commit that did it}
  - {story: dismiss-advice, id: comes-back, given: a dismissed item, when: one of its records changes, then: it is listed again}
  - {story: required-changes, id: migration, when: a model changes and no migration does, then: the commit is refused}
