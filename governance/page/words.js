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
