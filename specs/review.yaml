# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: The owner of a repository sees what a branch did to the intent, without reading its code
stories:
  - id: review
    as: owner who reads pull requests
    want: one screen that shows what needs a look, how the records and surfaces changed, and each story's changed code and tests
    so_that: I notice a promise that was bent, or a feature that nobody asked for
  - id: ways-out
    as: owner of a repository that agents work in
    want: a warning whenever a change loosens a rule, takes back a promise, bends a done story's test or puts code beyond the checks
    so_that: a green trace cannot be had by a shortcut that nobody sees
  - id: hollow-tests
    as: owner of a repository that agents work in
    want: a warning for a scenario's test that cannot fail
    so_that: a story does not count as proved by a test that proves nothing
scenarios:
  - {story: review, id: bent-promise, given: a branch that rewrites a done story and bends a test, when: it is reviewed, then: both stand first}
  - {story: review, id: unasked, given: a branch that adds a button to a marked page, when: it is reviewed, then: the new code is shown under the page's story}
  - {story: review, id: shared-once, given: a changed helper that two stories use, when: it is reviewed, then: it is listed once}
  - {story: review, id: one-screen, given: a large branch, when: it is reviewed, then: long lists are cut and counted}
  - {story: review, id: task, given: a task, when: it comes to its review and its pull request, then: both carry the review}
  - {story: ways-out, id: shortcuts, when: a change takes a shortcut, then: a warning records it}
  - {story: ways-out, id: honest, when: 'a story is retired, a rule tightened or a test moved', then: nothing is reported}
  - {story: ways-out, id: hidden-matches, given: code that breaks a rule, when: the rule is loosened, then: the warning names that code}
  - {story: hollow-tests, id: languages, when: a done story's test is emptied or skipped in any language, then: it draws a warning}
  - {story: hollow-tests, id: not-done, given: a test that cannot fail, when: its story is to be marked done, then: that is refused}
