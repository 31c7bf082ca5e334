// @story report

// Tasks, and the charts of `gov stats`.

const monthName = (month) => dated(`${month}-01`, { month: "short", year: "numeric" });
const chart = (title, text, ...children) => h("div.card.tile", h("h3", title), h("p.detail", text), children);

/** Each item is `{label, value, text}`. The figures are written out, so the bars only repeat them. */
function barChart(items, most = Math.max(...items.map((item) => item.value)) || 1) {
  const line = ({ label, value, text }) =>
    h(
      "li",
      h("span", label),
      h("span", h("span.mark", { style: { width: `${(100 * value) / most}%` } })),
      h("span.detail", text),
    );
  return h("ul.bars", items.map(line));
}

function monthChart(name, points) {
  const most = Math.max(...points.map((point) => point.value)) || 1;
  const serial = (month) => month.slice(0, 4) * 12 + Number(month.slice(5));
  const column = ({ month, value }, n) => [
    n > 0 &&
      serial(month) - serial(points[n - 1].month) > 1 &&
      h("li.skipped.detail", { title: "Months with nothing to show" }, "…"),
    h(
      "li",
      h("span.detail", monthName(month)),
      h("span.mark", { style: { height: `${(6 * value) / most}rem` } }),
      h("b", number(value)),
    ),
  ];
  return h("ol.columns", { tabindex: 0, "aria-label": name }, points.map(column));
}

function trendChart({ exposure, points, verdict, left_out }) {
  const rate = sum(points.map((point) => point.corrections)) / sum(points.map((point) => point.exposure));
  const unit = [1, 100, 1000, 100000].find((size) => !rate || rate * size >= 0.1) ?? 1000000;
  const single = { tasks: "task", commits: "commit" }[exposure] ?? `unit of ${exposure}`;
  const title = `Corrections per ${unit > 1 ? `${number(unit)} ${exposure}` : single}`;
  const rates = points.map(({ month, corrections, exposure }) => ({ month, value: (unit * corrections) / exposure }));
  const omitted =
    left_out.length > 0 && h("p.detail", `Left out, with no ${exposure}: ${left_out.map(monthName).join(", ")}.`);
  return chart(
    title,
    `${capital(verdict.replace("too little data", "too little data to show a trend"))}.`,
    monthChart(title, rates),
    omitted,
  );
}

function correctionsPart({ corrections, months, trends }) {
  if (!corrections.total) return h("p.detail", prose("None is recorded. `gov lesson add` records one."));
  const counts = months.map(({ month, corrections }) => ({ month, value: corrections }));
  const undated = corrections.undated ? ` ${number(corrections.undated)} without a date cannot be charted.` : "";
  const text = `${plural(corrections.total, "correction")}, ${number(corrections.repeats)} of them for a mistake made before.${undated}`;
  const entryLink = ({ kind, id }) => linkTo(find(kind, id));
  const repeated = corrections.repeated
    .slice(0, 5)
    .map((e) => ({ label: entryLink(e), value: e.repeats, text: plural(e.repeats, "repeat") }));
  const alike = corrections.near_identical.map(({ a, b }) => h("li", entryLink(a), " and ", entryLink(b)));
  return [
    chart("Corrections by month", text, counts.length > 0 && monthChart("Corrections by month", counts)),
    trends.filter((trend) => trend.points.length > 1).map(trendChart),
    repeated.length > 0 &&
      chart("Mistakes that keep coming back", "Each may need an automatic check.", barChart(repeated)),
    alike.length > 0 &&
      chart("Advice that may be written twice", plural(alike.length, "pair"), h("ul.notes", alike.slice(0, 10))),
  ];
}

function unreadTasksPart() {
  const unreadRow = (path) => row(h("code", path), link("problems", "invalid", "See why"), badge("task", "unread"));
  return data.brokenTasks.length > 0 && list(data.brokenTasks, unreadRow, "unread tasks", 5);
}

function tasksPart({ forced_steps, unlocks, steps, gates, agents }) {
  if (!tasks.length) return !data.brokenTasks.length && h("p.detail", prose("None yet. `gov task start` opens one."));
  const times = steps
    .filter((step) => step.median_seconds !== null)
    .map((step) => ({ label: capital(step.step), value: step.median_seconds, text: duration(step.median_seconds) }));
  const catches = [...gates]
    .sort((a, b) => b.caught / b.checked - a.caught / a.checked)
    .map((gate) => ({
      label: unmetWords(gate.gate),
      value: gate.caught / gate.checked,
      text: `${number(gate.caught)} of ${plural(gate.checked, "check")}`,
    }));
  const cost =
    agents.cost === null
      ? ""
      : `, costing ${agents.priced_runs < agents.runs ? "at least " : ""}$${agents.cost.toFixed(2)}`;
  return [
    h(
      "p",
      `${plural(tasks.length, "task")}: ${inWords(stateParts("task", tasks)).replaceAll(" ·", ",")}. `,
      forced_steps > 0 && `${plural(forced_steps, "step was", "steps were")} passed by force. `,
      unlocks > 0 && `Tests were unlocked ${plural(unlocks, "time")}. `,
      agents.runs > 0 && `Agents ran ${plural(agents.runs, "time")}${cost}.`,
    ),
    list(tasks, taskRow, "tasks", Math.max(5, tasks.filter(isOpen).length)),
    times.length > 0 &&
      chart("Where the time goes", "The typical (median) time that a task spends at each step.", barChart(times)),
    catches.length > 0 &&
      chart(
        "What held tasks back",
        "How often each of these stopped a task. One that never does may not be worth checking.",
        barChart(catches, 1),
      ),
  ];
}

function exemptionsPart({ baseline, untraced, allow, lowered }) {
  const counts = [
    ["Accepted as it stood (baseline)", sum(Object.values(baseline))],
    ["Declared to need no story", untraced],
    ["Excused from a rule or check", sum(Object.values(allow))],
  ]
    .filter(([, value]) => value)
    .map(([label, value]) => ({ label, value, text: number(value) }));
  const relaxed = Object.entries(lowered).map(([code, level]) =>
    h("li", `${problemWords(code)[0]}: ${level === "off" ? "not checked" : "only a warning"}`),
  );
  if (!counts.length && !relaxed.length) return h("p.detail", "None: nothing is excused from the checks.");
  return chart(
    "What is excused from the checks",
    "None of this counts as a problem that must be fixed.",
    barChart(counts),
    h("ul.notes", relaxed),
  );
}

function processView() {
  const { stats } = data;
  return [
    heading("Process", "How the work goes: what gets held up, what gets corrected, and what is excused."),
    section("Tasks", unreadTasksPart(), tasksPart(stats.ceremony)),
    section("Corrections", correctionsPart(stats)),
    section("Exemptions", exemptionsPart(stats.exemptions)),
    notesSection("Limits of these figures", stats.notes),
  ];
}
