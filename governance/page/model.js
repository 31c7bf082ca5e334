// @story report

// The content, joined up so that each record knows its neighbours.

const data = JSON.parse(document.getElementById("content").textContent);
Object.assign(STATES, { story: data.words.story, scenario: data.words.scenario, lesson: STATES.rule });

const records = new Map();
const find = (kind, id) => records.get(`${kind}/${id}`.toLowerCase());

function register(kind, record, title, more) {
  records.set(`${kind}/${record.id}`.toLowerCase(), Object.assign(record, { kind, title }, more));
  return record;
}

function sentenceOf({ given, when, then }) {
  const setting = when.length ? `when ${when.join(", and ")}, ` : given.length ? `given ${given.join(", and ")}, ` : "";
  return capital(setting + then.join(", and "));
}

const stories = data.goals.flatMap((goal) => {
  register("goal", goal, goal.title || goal.id);
  return goal.stories.map((story) => register("story", story, capital(story.want), { goal }));
});
const scenarios = stories.flatMap((story) =>
  story.scenarios.map((each) => register("scenario", each, sentenceOf(each), { story })),
);
for (const decision of data.decisions) register("decision", decision, decision.question);
for (const rule of data.rules) register(rule.kind, rule, rule.text);
for (const task of data.tasks) register("task", task, task.title);

const CODE_ORDER = Object.keys(data.words.codes);
const rank = (finding) => (finding.severity === "error" ? 0 : 1000) + CODE_ORDER.indexOf(finding.code);
const findings = data.findings.sort((a, b) => rank(a) - rank(b));
for (const finding of findings) {
  finding.state = finding.severity;
  finding.record = finding.about && find(...finding.about);
}
const errors = findings.filter((finding) => finding.severity === "error").length;
const findingsByRecord = grouped(findings, (finding) => finding.record?.story ?? finding.record);

const toneOf = (state) => TONES[state] ?? "plain";
const isDue = (story) => !["planned", "retired"].includes(story.state);
const URGENCY = { bad: 0, warn: 1, plain: 2, good: 2, quiet: 3 };
const urgency = (record) => URGENCY[toneOf(record.state)];
const byUrgency = (items) => [...items].sort((a, b) => urgency(a) - urgency(b));
for (const goal of data.goals) goal.urgency = goal.stories.reduce((least, each) => Math.min(least, urgency(each)), 3);
const goals = [...data.goals].sort((a, b) => a.urgency - b.urgency);

/** Every folder and file that has code, by its path. The root's is empty. */
const tree = new Map([["", { path: "", name: "All code", counts: COVERAGE.map(() => 0), children: [] }]]);
for (const [path, ...counts] of data.files) {
  let parent = tree.get("");
  const line = [parent];
  for (const name of path.split("/")) {
    const own = parent.path ? `${parent.path}/${name}` : name;
    if (!tree.has(own)) {
      tree.set(own, { path: own, name, counts: COVERAGE.map(() => 0), children: [] });
      parent.children.push(tree.get(own));
    }
    line.push((parent = tree.get(own)));
  }
  for (const node of line) counts.forEach((count, n) => (node.counts[n] += count));
}

const SEARCHED = [
  "id",
  "title",
  "as",
  "so_that",
  "given",
  "when",
  "recommendation",
  "context",
  "reason",
  "why",
  "mistake",
  "tags",
  "paths",
  "code",
  "tests",
  "path",
  "message",
];
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function searchText(item) {
  const wrong = item.wrong?.map(Object.values);
  const pair = item.a && [item.a.path, item.a.symbol, item.b.path, item.b.symbol];
  const texts = [SEARCHED.map((field) => item[field]), wrong, pair, item.record?.title];
  return folded(
    texts
      .flat(Infinity)
      .filter((text) => typeof text === "string")
      .join(" "),
  );
}

/** The items that hold every word. */
function matching(items, text = "") {
  const words = folded(text).split(/\s+/).filter(Boolean);
  return items.filter((item) => words.every((word) => (item.searchText ??= searchText(item)).includes(word)));
}
