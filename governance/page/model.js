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
  register("goal", goal, goal.goal || goal.id);
  return goal.stories.map((story) => register("story", story, capital(story.want), { goal }));
});
const scenarios = stories.flatMap((story) =>
  story.scenarios.map((each) => register("scenario", each, sentenceOf(each), { story })),
);
for (const decision of data.decisions) register("decision", decision, decision.question);
for (const rule of data.rules) register(rule.kind, rule, rule.title);
for (const task of data.tasks) register("task", task, task.title);

const { review } = data;
const isOpen = (task) => !["closed", "forced"].includes(task.state);
const inStateOrder = (kind, items) => {
  const order = Object.keys(STATES[kind]);
  return [...items].sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
};
const tasks = inStateOrder("task", data.tasks.filter(isOpen)).concat(data.tasks.filter((task) => !isOpen(task)));

/** The steps at which a rule applies: those that it names, and those that are like them. */
function stepsOf(rule) {
  const alike = data.steps.filter(([, likes]) => likes.some((step) => rule.steps.includes(step)));
  return [...new Set([...rule.steps, ...alike.map(([step]) => step)])];
}

const CODE_ORDER = Object.keys(data.words.codes);
const rank = (finding) => (finding.severity === "error" ? 0 : 1000) + CODE_ORDER.indexOf(finding.code);
const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));
const tasksByFolder = new Map(tasks.map((task) => [folderOf(task.place[0]), task]));
for (const each of [data.findings, review?.findings ?? []]) {
  each.sort((a, b) => rank(a) - rank(b));
  for (const finding of each) {
    finding.state = finding.severity;
    finding.record = finding.about ? find(...finding.about) : tasksByFolder.get(folderOf(finding.path));
  }
}
const { findings } = data;
const failures = findings.filter((finding) => ["failing", "unplaced-failure"].includes(finding.code));
const errors = findings.filter((finding) => finding.severity === "error").length;
const findingsByRecord = grouped(findings, (finding) => finding.record?.story ?? finding.record);
// A finding in a goal's file that is about none of its stories, such as one that could not be read, is the goal's.
const strayFindings = grouped(findingsByRecord.get(undefined) ?? [], (finding) => finding.path);
for (const goal of data.goals) findingsByRecord.set(goal, strayFindings.get(goal.place[0]) ?? []);
const findingsOf = (record) => findingsByRecord.get(record) ?? [];

const toneOf = (state) => TONES[state] ?? "plain";
const isDue = (story) => !["planned", "retired"].includes(story.state);
const URGENCY = { bad: 0, warn: 1, plain: 2, other: 2, good: 2, quiet: 3 };
/** The most urgent of a record's own state, its findings and its stories. The lowest comes first. */
function urgency(record) {
  const own = record.state ? URGENCY[toneOf(record.state)] : URGENCY.quiet;
  const parts = [...findingsOf(record), ...(record.kind === "goal" ? record.stories : [])];
  return (record.urgency ??= parts.reduce((least, each) => Math.min(least, urgency(each)), own));
}
const byUrgency = (items) => [...items].sort((a, b) => urgency(a) - urgency(b));
for (const goal of data.goals) goal.problems = sum([goal, ...goal.stories].map((each) => findingsOf(each).length));
const goals = byUrgency([...data.goals].sort((a, b) => b.problems - a.problems));

// The addresses of one thing stay together, whatever their methods.
const withoutMethod = (surface) => surface.name.replace(/^[A-Z]+ /, "");
const surfaces = data.surfaces.sort((a, b) => withoutMethod(a).localeCompare(withoutMethod(b), "en"));
for (const surface of surfaces) surface.title = surface.name;
const surfacesByHandler = grouped(surfaces, ({ path, symbol }) => symbol && `${path}:${symbol}`);
const handledBy = (path, symbol) => surfacesByHandler.get(`${path}:${symbol}`) ?? [];

/** What to call a definition. The address that it answers says more than a name such as `GET`. */
function codeName(path, symbol) {
  const handled = handledBy(path, symbol);
  return handled.length === 1 ? handled[0].name : symbol;
}

for (const pair of data.dupes.pairs) {
  Object.assign(pair, { state: pair.kind, sides: [pair.a, pair.b].map(({ symbol, path }) => [symbol, path]) });
}

/** Every folder and file that has code, by its path. The root's is empty. */
const tree = new Map([["", { path: "", name: "All code", pieces: [], children: [] }]]);
for (const [path, rows] of data.files) {
  let parent = tree.get("");
  const above = [parent];
  for (const name of path.split("/")) {
    const own = parent.path ? `${parent.path}/${name}` : name;
    if (!tree.has(own)) {
      tree.set(own, { path: own, name, pieces: [], children: [] });
      parent.children.push(tree.get(own));
    }
    above.push((parent = tree.get(own)));
  }
  for (const [symbol, line, state, serves, excuse] of rows) {
    const piece = { title: symbol, file: path, line, state, serves, excuse };
    for (const node of above) node.pieces.push(piece);
  }
}
