// @story report

// What the page calls things, for a reader who does not read code.

/** A tone always comes with its sign and with words. */
const SIGNS = { bad: "✕", warn: "!", good: "✓", plain: "•", quiet: "–" };

const TONES = {
  failing: "bad",
  gap: "bad",
  stale: "bad",
  error: "bad",
  untested: "warn",
  unreported: "warn",
  warning: "warn",
  forced: "warn",
  copy: "warn",
  passed: "good",
  tested: "good",
  active: "good",
  closed: "good",
  planned: "quiet",
  retired: "quiet",
  waiting: "quiet",
  deprecated: "quiet",
  unbuilt: "quiet",
};

const STATES = {
  finding: { error: "Must be fixed", warning: "Worth a look" },
  decision: { active: "In force", proposed: "Proposed", rejected: "Refused", deprecated: "No longer applies" },
  rule: { rule: "Rule", guideline: "Guideline", smell: "Warning sign", lesson: "Lesson" },
  task: { open: "Under way", forced: "Closed by force", closed: "Finished" },
  pair: { copy: "Copy", similar: "Similar" },
};

/** A story's state as it reads after a number. */
const STORY_PHRASES = {
  failing: "failing",
  gap: "with no code",
  untested: "short of tests",
  unbuilt: "with no code yet",
  built: "with code only",
  tested: "with code and tests",
  passed: "passing",
};

/** Each finding's title and what it means, the most important first. */
const PROBLEMS = {
  invalid: ["Records that could not be read", "Whatever is broken in these files is missing from this report."],
  failing: ["Scenarios whose test fails", "The product may not do what was promised. A skipped test counts too."],
  gap: ["Stories with no code", "These were promised, and no code is marked as delivering them."],
  stale: ["Stories changed since they were done", "Their wording changed after they were verified. Verify them again."],
  "wrong-pattern": ["Code that goes against a decision", "It takes an approach that was already ruled out."],
  "rule-violation": ["Code that goes against a rule", "It does something that the project's rules say to avoid."],
  drift: ["Code that nobody asked for", "No story accounts for it. Name the story that it serves, or remove it."],
  unclaimed: ["New ways in that nobody asked for", "A page, an address or a command was added, and no story claims it."],
  untested: ["Scenarios that no test has checked", "Nothing shows that these work."],
  "duplicate-code": ["Copied code", "A fix made in one copy will be missed in the other."],
  "locked-test": ["Locked tests that were changed", "A task's tests are meant to stay as agreed while it is built."],
  "duplicate-id": ["Names used twice", "Two records have the same name, so one of them is left out."],
  "broken-ref": ["References that lead nowhere", "A record points to something that is missing, or back to itself."],
  "unknown-id": ["Code that names a missing record", "The name may be misspelled, or the record deleted."],
  "bad-marker": ["Markers that could not be read", "A note that ties code to a record is written wrongly."],
  "deleted-decision": ["Deleted decisions", "Without the record, the same debate will come back."],
  lifecycle: ["Records that went backwards", "Something settled or done was set back to an earlier status."],
  unplanned: [
    "Plans that do not match their stories",
    "A task plans work that no story asks for, or leaves a story out.",
  ],
  "dead-detector": ["Automatic checks that do not work", "They fail on their own examples, so they protect nothing."],
  "unsearched-decision": ["Decisions made without a look at earlier ones", "They may repeat or contradict another."],
  "duplicate-rule": ["Rules written twice", "Two rules say the same thing."],
  "decision-rewritten": ["Decisions changed in place", "What was decided before is no longer on record."],
  "exemption-added": ["Checks that were loosened", "Since the last commit, something was excused from a check."],
  "out-of-scope": ["Changes outside the task", "A task touched code that belongs to other stories."],
  "no-wrong-pattern": ["Decisions that do not say what to avoid", "An agent may propose the refused approach again."],
  "dead-path": ["Records that point to no files", "The files may have been moved or deleted."],
  unparsed: ["Files that could not be read in full", "Some of their code was not checked."],
  "baseline-unused": ["Exemptions that are no longer needed", "They can be tidied away."],
};

/** The parts of the code, in the order of each file's counts. */
const COVERAGE = [
  {
    tone: "good",
    label: "Asked for",
    term: "traced",
    meaning: "Marked with the story, decision or reason that it serves.",
  },
  {
    tone: "plain",
    label: "Supporting",
    term: "inherited",
    meaning: "Needs no mark, because code that was asked for uses it.",
  },
  { tone: "quiet", label: "Older", term: "baselined", meaning: "Accepted as it stood, with no story." },
  {
    tone: "bad",
    label: "Not asked for",
    term: "drift",
    meaning: "No story accounts for it, and no accepted code uses it.",
  },
  {
    tone: "warn",
    label: "No story yet",
    term: "unclaimed",
    meaning: "A way into the product that no story claims, or code that only those use.",
  },
  { tone: "quiet", label: "Plumbing", term: "support", meaning: "A framework runs it, so it needs no story." },
];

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
  plan: "The plan is sound",
  scenarios: "Scenarios have tests",
  red: "New tests fail at first",
  code: "Stories have code",
  reuse: "Promised reuse happened",
  trace: "No new problems",
  green: "The task's tests pass",
  suite: "All tests pass",
  verdict: "The reviewer agrees",
  approval: "A person approved",
  contracts: "Contracts exist",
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
  ...COVERAGE.map((part) => [`${part.label} (${part.term})`, part.meaning]),
  ["Task", "A piece of work, carried through steps such as plan, test, implement and review."],
  ["Gate", "A check that a task must pass to leave a step."],
  ["Must be fixed", "An error: the project's check, `gov trace`, fails until it is mended."],
  ["Worth a look", "A warning. It holds nothing up."],
];
