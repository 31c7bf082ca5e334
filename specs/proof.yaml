# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: A story is proved by tests that ran and passed
stories:
  - id: acceptance-tests
    as: developer
    want: a failing test written for each scenario of a story
    so_that: the work starts from what the story promises
  - id: test-results
    as: reviewer
    want: each scenario shown as passed, failing or untested, from the test runner's own report
    so_that: a skipped test is never taken for proof
  - id: done
    as: maintainer
    want: a finished story checked and stamped
    so_that: a later change to its meaning is noticed
scenarios:
  - story: acceptance-tests
    id: fail-until-filled
    given: scenarios with no IDs and no tests
    then: each gets an ID and a marked test that fails
  - story: acceptance-tests
    id: only-new
    given: tests that were written and filled in, and one new scenario
    then: a second run adds one test and keeps the rest
  - story: acceptance-tests
    id: any-text
    given: a scenario whose text holds quotes, comment marks and markers
    then: the file is valid code, with the scenario's marker and no other
  - story: acceptance-tests
    id: several-runners
    given: a task with a Playwright or jest scenario beside a pytest one
    then: its test is written where that runner looks, is seen failing, is locked and is seen passing
  - story: test-results
    id: skipped-is-not-passed
    given: parametrised, nested, skipped and unloadable tests
    then: a scenario passes only if all of its cases did
  - story: test-results
    id: story-test
    given: a failed test that is marked with a story and no scenario
    then: the story is failing, and cannot be stamped as done
  - story: test-results
    id: any-runner
    given: a report of jest, Playwright, RSpec, PHPUnit, JUnit 5 or nextest
    then: each result counts for its own test, and for no other
  - story: test-results
    id: unplaced
    given: a failed case whose file, or whose test in that file, cannot be found
    then: it is reported
  - story: test-results
    id: same-name
    given: two projects with a test of one name, each run from its own folder
    then: neither result counts for the other
  - story: test-results
    id: bad-report
    given: a report that is cut short, or declares entities
    then: the error names the file, the line and a remedy
  - story: done
    id: refuses
    given: a story that lacks code, a test, or a test that is filled in
    then: it is not stamped, and all that is missing is listed
  - story: done
    id: stale
    given: a stamped story
    then: changing its words makes it stale, and changing their layout does not
