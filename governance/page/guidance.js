// @story report

// Decisions, rules and lessons.

const ANSWERS = { active: "Decided", proposed: "Proposed", rejected: "Refused proposal", deprecated: "The old answer" };
const successorsOf = (decision) => decision.successors.map((id) => find("decision", id));

const TIDYING = {
  contradiction: "These say opposite things",
  overlap: "These say the same",
  "dead-reference": "This names code that is gone",
  unread: "Agents are never shown these",
  outgrown: "This no longer fits how it is used",
};

function curationRow({ kind, records, message, help }) {
  const links = records.slice(0, 2).map((record) => linkTo(find(record.kind, record.id)));
  return row(TIDYING[kind], [h("div", prose(capital(message))), h("div", prose(capital(help))), joined(links, " · ")]);
}

function curationView() {
  return [
    crumbs(link("rules", "", "Rules and lessons"), "Worth tidying"),
    heading("Worth tidying", "Rules, lessons and decisions that may no longer be true. These are suggestions."),
    data.curation.length
      ? list(data.curation, curationRow, "curation", 10)
      : empty("Nothing to tidy", "No record seems to contradict or repeat another, or to be out of date."),
  ];
}

function curationLink() {
  const count = data.curation.length;
  return count > 0 && h("p.onward", link("curation", "", `${plural(count, "suggestion")} for tidying the records`));
}

function decisionRow(decision) {
  const latest = successorsOf(decision).at(-1);
  const answer = h("div.clamp", h("b", `${ANSWERS[decision.state]}: `), prose(decision.recommendation));
  const detail = [answer, latest && h("div", h("b", "Replaced by: "), linkTo(latest))];
  return row(linkTo(decision), detail, badge("decision", decision.state));
}

function decisionsView() {
  const items = inStateOrder("decision", data.decisions);
  const draw = (found) => list(found, decisionRow, "decisions");
  return [
    heading("Decisions", "Questions that are settled, so that nobody has to debate them again."),
    curationLink(),
    items.length
      ? filtered({ items, kind: "decision", names: ["decision", "decisions"], draw })
      : empty(
          "No decisions yet",
          "Record one when a debate ends.",
          'gov decide "QUESTION" --recommend "ANSWER" --wrong "WHAT TO AVOID"',
        ),
  ];
}

function reach(record) {
  const paths = joined(
    record.paths.map((path) => h("code", path)),
    ", ",
  );
  const home = record.workspace && [paths.length ? " in " : "", h("code", record.workspace)];
  return [
    ["Applies to", paths.length || home ? [paths, home] : "The whole project"],
    ["Checked", record.detected ? "Automatically, in the code" : "Not automatically"],
  ];
}

function decisionView(decision) {
  const later = successorsOf(decision);
  const earlier = data.decisions.filter((each) => each.successors.includes(decision.id));
  const chain = [...earlier.sort((a, b) => b.successors.length - a.successors.length), decision, ...later];
  const wrongRow = (pattern) =>
    row(
      passage(pattern, "approach"),
      facts([
        ["Seemed right", passage(pattern, "seemed_right")],
        ["Why it is wrong", passage(pattern, "why_wrong")],
      ]),
    );
  const chainRow = (each) =>
    row(
      each === decision ? [prose(each.title), " (this one)"] : linkTo(each),
      h("div.clamp", prose(each.recommendation)),
      badge("decision", each.state),
    );
  return [
    crumbs(link("decisions", "", "Decisions"), "Decision"),
    heading(decision.title),
    h(
      "p.badges",
      badge("decision", decision.state),
      later.length > 0 && h("span", "Replaced by: ", linkTo(later.at(-1))),
    ),
    section(ANSWERS[decision.state], h("div.card.answer", passage(decision, "recommendation"))),
    decision.reason && section("Reason", passage(decision, "reason")),
    listSection(decision.state === "deprecated" ? "What it ruled out" : "What to avoid", decision.wrong, wrongRow),
    problemsOf(decision),
    chain.length > 1 && listSection("How the answer changed, oldest first", chain, chainRow),
    decision.context && section("Background", passage(decision, "context")),
    listSection(
      "Stories that it applies to",
      decision.stories.map((id) => find("story", id)),
      recordRow,
    ),
    h("section", facts(reach(decision))),
    provenance(decision),
  ];
}

function ruleRow(rule) {
  const detail = [
    problemCount(findingsOf(rule).length),
    rule.repeats.length > 0 && `Corrected again ${plural(rule.repeats.length, "time")}`,
    prose(rule.why ?? (rule.mistake ? `The mistake: ${rule.mistake}` : "")),
  ];
  return row(linkTo(rule), h("div.clamp", joined(detail, " · ")), badge("rule", rule.state));
}

/** The rules that hold every word, or that apply at the step which the query names. */
function rulesMatching(rules, query = "") {
  const byWords = new Set(matching(rules, query));
  return rules.filter((rule) => byWords.has(rule) || stepsOf(rule).includes(query.trim().toLowerCase()));
}

/** A section for each step. A step that only has the rules of one that it is like shares that one's section. */
function rulesByStep(found) {
  const named = new Set(found.flatMap((rule) => rule.steps));
  function stepSection(step) {
    const rules = found.filter((rule) => stepsOf(rule).includes(step));
    const alike = data.steps.filter(([name, likes]) => likes.includes(step) && !named.has(name)).map(([name]) => name);
    const note =
      alike.length > 0 && h("p.detail", `These also apply at the steps that are like it: ${alike.join(", ")}.`);
    return section(`At the ${step} step`, list(rules, ruleRow, step, 10), note);
  }
  const steps = new Set([...data.steps.map(([name]) => name), ...named]);
  const everywhere = found.filter((rule) => !rule.steps.length);
  return [
    listSection("At every step", everywhere, ruleRow, 10),
    [...steps].filter((step) => named.has(step)).map(stepSection),
  ];
}

function rulesView() {
  return [
    heading("Rules and lessons", "How work is done here. An agent is reminded of each at the step where it applies."),
    curationLink(),
    data.rules.length
      ? filtered({
          items: data.rules,
          kind: "rule",
          names: ["rule or lesson", "rules and lessons"],
          draw: rulesByStep,
          search: rulesMatching,
        })
      : empty(
          "No rules or lessons yet",
          "When you correct an agent, write the lesson down.",
          'gov lesson add "WHAT TO DO" --mistake "WHAT WENT WRONG"',
        ),
  ];
}

function ruleView(rule) {
  return [
    crumbs(link("rules", "", "Rules and lessons"), STATES.rule[rule.state]),
    heading(rule.title),
    (rule.title !== rule.text || rule.rich?.text) && h("div.card.answer", passage(rule, "text")),
    facts([
      ["Why", passage(rule, "why")],
      ["The mistake", passage(rule, "mistake")],
      ["Made again", rule.repeats.map((day) => dated(day)).join(", ")],
      ["Steps", stepsOf(rule).join(", ") || "Every step"],
      ...reach(rule),
    ]),
    problemsOf(rule),
    provenance(rule),
  ];
}
