// @story report

// What the page calls things, for a reader who does not read code.

/** A tone always comes with its sign and with words. */
const SIGNS = { bad: "✕", warn: "!", good: "✓", plain: "•", other: "◦", quiet: "–" };

const TONES = {
  failing: "bad",
  gap: "bad",
  stale: "bad",
  error: "bad",
  drift: "bad",
  stuck: "bad",
  unread: "bad",
  untested: "warn",
  unreported: "warn",
  warning: "warn",
  forced: "warn",
  copy: "warn",
  person: "warn",
  unmet: "warn",
  misnamed: "warn",
  unclaimed: "warn",
  removed: "warn",
  passed: "good",
  active: "good",
  closed: "good",
  met: "good",
  claimed: "good",
  direct: "good",
  built: "other",
  untraced: "other",
  added: "other",
  planned: "quiet",
  retired: "quiet",
  waiting: "quiet",
  deprecated: "quiet",
  unbuilt: "quiet",
  unchecked: "quiet",
  exempt: "quiet",
  baselined: "quiet",
  support: "quiet",
};

const STATES = {
  finding: { error: "Must be fixed", warning: "Worth a look" },
  decision: { active: "In force", proposed: "Proposed", rejected: "Refused", deprecated: "No longer applies" },
  rule: { rule: "Rule", guideline: "Guideline", smell: "Warning sign", lesson: "Lesson" },
  task: {
    unread: "Cannot be read",
    stuck: "Stopped",
    person: "Waits for a person",
    open: "Under way",
    forced: "Closed by force",
    closed: "Finished",
  },
  condition: { unmet: "In the way", unchecked: "Not checked", met: "Met" },
  surface: { unclaimed: "No story yet", claimed: "Has a story", exempt: "Needs no story" },
  change: { added: "Added", changed: "Changed", removed: "Removed" },
  piece: {
    direct: "Asked for",
    inherited: "Supporting",
    untraced: "Excused",
    misnamed: "Marked wrongly",
    baselined: "Older",
    drift: "Not asked for",
    unclaimed: "No story yet",
    support: "Plumbing",
  },
  pair: { copy: "Copy", similar: "Similar" },
};

/** A state as it reads after a number, where its name does not. */
const PHRASES = {
  failing: "failing",
  gap: "with no code",
  untested: "short of tests",
  unreported: "with tests not run",
  unbuilt: "with no code yet",
  built: "with code only",
  tested: "with code and tests",
  passed: "passing",
  person: "waiting for a person",
};

/** What each state of a piece of code means, and what `gov trace` calls it. */
const COVERAGE = {
  direct: { term: "traced", meaning: "Marked with the story or decision that it serves." },
  inherited: { term: "inherited", meaning: "Needs no mark, because code that was asked for uses it." },
  untraced: { term: "untraced", meaning: "Nobody asked for it. Its author declared that it needs no story." },
  misnamed: { term: "unknown-id", meaning: "Its mark names a record that does not exist, or cannot be read." },
  baselined: { term: "baselined", meaning: "Accepted as it stood, with no story." },
  drift: { term: "drift", meaning: "No story accounts for it, and no accepted code uses it." },
  unclaimed: { term: "unclaimed", meaning: "A way in that no story claims, or code that only those use." },
  support: { term: "support", meaning: "A framework runs it, or only excused code uses it. It needs no story." },
};

const SURFACE_KINDS = {
  page: { one: "page", many: "Pages" },
  route: { one: "web address", many: "Web addresses" },
  command: { one: "command", many: "Commands" },
  tool: { one: "tool for agents", many: "Tools for agents" },
  job: { one: "background job", many: "Background jobs" },
  program: { one: "program", many: "Programs" },
};

/** The fields of records, where a change to one is shown. */
const FIELDS = {
  id: "Name",
  as: "For",
  want: "What is wanted",
  so_that: "So that",
  status: "Status",
  paths: "Files",
  given: "Given",
  when: "When",
  then: "Then",
  question: "Question",
  recommendation: "Answer",
  wrong_pattern: "What to avoid",
  superseded_by: "Replaced by",
  reason: "Reason",
  context: "Background",
  detect: "Automatic check",
  source: "Imported from",
  text: "Wording",
  why: "Why",
  kind: "Strength",
  steps: "Steps",
};

const ACTORS = { agent: "an agent", reviewer: "the reviewer", gov: "the automation", person: "a person" };

const EVENTS = {
  start: "Started at",
  pass: "Passed",
  block: "Held back at",
  force: "Forced past",
  loop: "Sent back from",
  lock: "Tests locked at",
  unlock: "Tests unlocked at",
  approve: "Approved at",
  close: "Closed at",
  agent: "An agent worked on",
};

const GATES = {
  plan: { met: "The plan is sound", unmet: "The plan is missing or has faults" },
  scenarios: { met: "Scenarios have tests", unmet: "A scenario has no test" },
  red: { met: "New tests fail at first", unmet: "The new tests were not seen to fail first" },
  code: { met: "Stories have code", unmet: "A story has no code" },
  reuse: { met: "Promised reuse happened", unmet: "Existing code was not reused as planned" },
  trace: { met: "No new problems", unmet: "The work brought new problems" },
  green: { met: "The task's tests pass", unmet: "The task's tests are missing, changed or failing" },
  suite: { met: "All tests pass", unmet: "Not all tests pass" },
  verdict: { met: "The reviewer agrees", unmet: "The reviewer has not agreed" },
  approval: { met: "A person approved", unmet: "Nobody has approved the work as it stands" },
  contracts: { met: "Contracts exist", unmet: "The contracts are not written" },
};

/** What can hold a task back besides its gates. */
const FAILURES = {
  step: "Its step was changed by hand",
  tampering: "The agent changed files that it must not",
  reviewer: "The reviewer changed the work",
  inventory: "The list of existing code could not be made",
  "pull-request": "The pull request could not be opened",
  merge: "The work could not be merged",
};

/** Why a task cannot go on by itself, and what to do about it. */
const STOPS = {
  branch: { why: "its branch is gone", remedy: "If its work is still wanted, go on with it here." },
  workflow: {
    why: "its workflow cannot be read, or has no such step",
    remedy: "Have the workflow mended, and then go on.",
  },
  step: { why: "its step was changed by hand", remedy: "Have the step put back, and then go on." },
  aborted: { why: "the reviewer says to give it up", remedy: "Have it reviewed again, and then go on." },
  agent: {
    why: "the agent's last run failed",
    remedy: "See what happened, below. Have the step finished, and then go on.",
  },
  action: { remedy: "Try the step again, which prints the cause." },
  loops: {
    why: "it was sent back as often as its workflow allows",
    remedy: "Have what is in the way mended, and then go on.",
  },
};

const GLOSSARY = [
  ["Goal", "Something that the project is meant to achieve. It is made of stories."],
  ["Story", "One thing that somebody wants to be able to do, and why."],
  ["Scenario", "An example that shows whether a story works: given this, when that happens, then this follows."],
  ["Test", "A small program that tries a scenario. Having a test is not the same as passing it."],
  ["Decision", "A settled question, with the approaches that were ruled out."],
  ["Rule", "How work is done here. A rule is binding, a guideline is advice, and a warning sign hints at trouble."],
  ["Lesson", "A mistake that was corrected, written down so that it is not made again."],
  ["Record", "Any of the above but a test. Each is kept in a file beside the code."],
  ["Piece of code", "A named function, method or class. Tests are not counted."],
  ...Object.entries(COVERAGE).map(([state, { term, meaning }]) => [`${STATES.piece[state]} (${term})`, meaning]),
  ["Way in (surface)", "A page, a web address, a command, a tool for agents, a background job or a program."],
  ["Task", "A piece of work, carried through steps such as plan, test, implement and review."],
  ["Gate", "A check that a task must pass to leave a step."],
  ["Must be fixed", "An error: the project's check, `gov trace`, fails until it is mended."],
  ["Worth a look", "A warning. It holds nothing up."],
];
