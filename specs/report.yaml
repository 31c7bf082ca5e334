# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: People who do not read code can see where the project stands
stories:
  - id: report
    as: project owner
    want: one page that shows what was promised, what was built and what needs attention
    so_that: I can steer agents without reading their code
  - id: mermaid
    as: reviewer
    want: a diagram of a story or a goal in the pull request
    so_that: I see its scenarios, code and tests at a glance
scenarios:
  - {story: report, id: states, given: test results, then: each story and scenario has its state}
  - {story: report, id: no-litter, when: no file is named, then: the page is written where git does not show it}
  - {story: report, id: no-overwriting, when: the named file is somebody's own, then: it is left alone}
  - {story: report, id: attention-first, when: the page is opened, then: it leads with what must be fixed}
  - {story: report, id: invalid-records, given: a record is not valid, then: the page is made and says that it is incomplete}
  - {story: report, id: text-stays-text, given: records and code hold markup, then: it is shown as written and nothing runs}
  - {story: report, id: deep-links, when: the reader reloads or goes back, then: the same record and filters are shown}
  - {story: report, id: keyboard, when: the reader has no mouse, then: search and links still work}
  - {story: report, id: on-demand, given: many stories, then: only a page of them is drawn at a time}
  - {story: report, id: no-false-all-clear, given: a test failed or did not run, then: the overview and its story say so}
  - {story: report, id: open-tasks, given: a task is open, then: the page says what it waits for and runs no command}
  - {story: report, id: changes, when: a base is named, then: the page shows what the branch changed and what needs a look}
  - {story: report, id: surfaces, given: a product with routes, then: each is listed with its story}
  - {story: report, id: definitions, when: a file is opened, then: each definition is named with why it exists}
  - {story: report, id: search, when: a word is typed in another form, then: it is found and the match is shown}
  - {story: report, id: steps, when: rules are filtered by a step, then: those that apply at it are shown}
  - {story: report, id: markdown, given: an imported record, then: its Markdown is drawn}
  - {story: report, id: copy-all, given: many problems, then: one button copies them with their remedies}
  - {story: report, id: phone, given: a narrow screen, then: every control is high enough for a finger}
  - {story: mermaid, id: one-story, when: a story is named, then: its goal and scenarios and code and tests are drawn}
  - {story: mermaid, id: one-goal, when: a goal is named, then: only its stories are drawn}
  - {story: mermaid, id: text-stays-text, given: records hold Mermaid's syntax, then: it is escaped}
  - {story: mermaid, id: bounded, given: more than a chart can hold, then: the most urgent is drawn and the rest is counted}
