# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: A settled debate comes back as a citation
stories:
  - id: returning-debate
    as: agent in mid-task
    want: meet the record when I propose, in my own words, what was rejected before
    so_that: the debate is not held again
  - id: record-decision
    as: agent
    want: record a decision only after its close matches are answered
    so_that: one question never has two living answers
scenarios:
  - story: returning-debate
    id: new-words
    given: a decision that rules an approach out
    when: that approach is proposed in other words
    then: the decision comes first, marked close, with its wrong pattern
  - story: returning-debate
    id: successor
    given: a match on a deprecated decision
    then: its living successor is the answer, with the history
  - story: returning-debate
    id: offline
    given: a model that cannot be downloaded
    then: the search says so, and carries on by words
  - story: record-decision
    id: refused
    given: a close match that is not answered
    then: nothing is written, and the exit code is 1
  - story: record-decision
    id: same-answer
    given: a decision that takes an option of a recorded one, under a question in new words
    then: it is refused
  - story: record-decision
    id: only-related
    given: a decision that shares only its question's frame, or its answer, with a recorded one
    then: that one is shown and written to `searched`, and the decision is recorded
  - story: record-decision
    id: doubtful
    given: a decision that only nearly matches a recorded one
    then: it is recorded, and the command that supersedes the other is shown
  - story: returning-debate
    id: other-languages
    given: decisions in another language than English
    then: function words match nothing, and an inflected word finds its record
  - story: record-decision
    id: typed-by-hand
    given: a decision added without a search
    then: the commit is refused until `gov decide --file` has been run on it
  - story: record-decision
    id: two-branches
    given: two branches that each answered one question
    then: their merge warns of it
