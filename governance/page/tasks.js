// @story report

// Tasks: what each open one waits for, and what happened to it.

const unmetWords = (gate) => GATES[gate]?.unmet ?? FAILURES[gate] ?? gate;
const lowerFirst = (text) => text[0].toLowerCase() + text.slice(1);
const reasons = (gates) => gates.map((gate) => lowerFirst(unmetWords(gate))).join("; ");
const gatesIn = (task, state) => task.conditions.filter((each) => each.state === state).map((each) => each.gate);

/** The gates that need a run of the tests, and refused the task when that was last tried. */
function lastRefusals(task) {
  const last = task.events.at(-1);
  const refused = last?.event === "block" ? (last.failed ?? []) : [];
  return gatesIn(task, "unchecked").filter((gate) => refused.includes(gate));
}

/** One sentence on what an open task waits for. */
function waitsFor(task) {
  const unmet = [...gatesIn(task, "unmet"), ...lastRefusals(task)];
  if (task.cause === "action") return `Stopped at the ${task.step} step: ${reasons(task.events.at(-1).failed)}.`;
  if (task.cause) return `Stopped at the ${task.step} step: ${STOPS[task.cause].why}.`;
  if (unmet.includes("approval")) return `Waits at the ${task.step} step for somebody to approve the work.`;
  if (task.state === "person") return `Waits for a person to do the ${task.step} step.`;
  if (unmet.length) return `Waits for ${ACTORS[task.left[0].by]} at the ${task.step} step: ${reasons(unmet)}.`;
  if (gatesIn(task, "unchecked").length) return `Waits at the ${task.step} step for the tests to be run.`;
  if (task.conditions.length) return `Meets every condition of the ${task.step} step, and waits to be moved on.`;
  return `Waits for ${ACTORS[task.left[0].by]} to do the ${task.step} step.`;
}

/** What the reader can do about an open task: pairs of some advice and a command. */
function nextMoves(task) {
  const command = (name, rest = "") => `gov task ${name} --task-id ${task.quotedId}${rest}`;
  if (task.cause) {
    return [
      [STOPS[task.cause].remedy, command("next")],
      ["Or give the task up.", command("close", ' --force --reason "WHY"')],
    ];
  }
  const goOn = task.isRunByAgents ? command("run") : command("next");
  if (gatesIn(task, "unmet").includes("approval")) {
    return [
      ["Look over the work. If it is right, approve it and let the task go on.", `${command("approve")}\n${goOn}`],
      task.canGoBack && ["If it is not, send it back.", command("return", ' --reason "WHAT TO CHANGE"')],
    ].filter(Boolean);
  }
  if (task.state === "person") return [["When you have done the step, move the task on.", command("next")]];
  return [["Nothing, while somebody is at work on it. If the work has stopped, this takes it up again.", goOn]];
}

function taskRow(task) {
  const started = task.started && `Started ${dated(task.started)}`;
  const left = task.left?.length > 1 && `${plural(task.left.length - 1, "more step")} after this one`;
  const detail = [isOpen(task) && h("div", waitsFor(task)), joined([started, left], " · ")];
  return row(linkTo(task), detail, badge("task", task.state));
}

function conditionsPart(task) {
  function conditionRow({ gate, state, problems }) {
    if (lastRefusals(task).includes(gate)) {
      return row(unmetWords(gate), `When last tried, ${timed(task.events.at(-1).at)}.`, badge("condition", "unmet"));
    }
    const title = state === "unmet" ? unmetWords(gate) : (GATES[gate]?.met ?? gate);
    const detail = {
      unmet: forCopying("Details", problems.join("\n\n")),
      unchecked: "This needs a run of the tests, and the report runs nothing.",
    };
    return row(title, detail[state], badge("condition", state));
  }
  return listSection(`To leave the ${task.step} step`, task.conditions, conditionRow);
}

function openTaskParts(task) {
  const stepItem = ({ name, by }, n) =>
    h("li", h(n ? "span" : "b", capital(name)), h("span.detail", ` by ${ACTORS[by]}`, !n && " (now)"));
  const elsewhere = task.branch && data.branch && task.branch !== data.branch && task.cause !== "branch";
  return [
    section(
      "What to do",
      h(
        "div.card.tile",
        elsewhere && h("p", "The task belongs to the branch ", h("code", task.branch), ". Go to that branch first."),
        nextMoves(task).map(([advice, command]) => [h("p", advice), h("pre", command)]),
        !elsewhere && task.state === "person" && h("p", link("changes", "", "See what changed")),
      ),
    ),
    task.sentBack && section("Why it was sent back", h("p.text", prose(task.sentBack))),
    conditionsPart(task),
    task.left.length > 0 && section("Steps left", h("ol.notes", task.left.map(stepItem))),
  ];
}

function eventRow({ event, step, at, failed = [], reason, notes, fault, by }) {
  // A person's refusal is recorded as a failure of the approval.
  const unmet = failed.length > 0 && !(event === "loop" && by) && capital(reasons(failed));
  const detail = [unmet, reason && `Reason: ${reason}`, notes, fault, by && `by ${by}`];
  return row(`${EVENTS[event] ?? event} the ${step} step`, joined(detail, " · "), h("span.detail", timed(at)));
}

function taskView(task) {
  const rules = isOpen(task) ? data.rules.filter((rule) => stepsOf(rule).includes(task.step)) : [];
  return [
    crumbs(link("process", "", "Process"), "Task"),
    heading(task.title, isOpen(task) && waitsFor(task)),
    h("p.badges", badge("task", task.state)),
    isOpen(task) && openTaskParts(task),
    problemsOf(task),
    listSection("Stories", task.stories.map((id) => find("story", id)).filter(Boolean), recordRow),
    listSection(`Rules for the ${task.step} step`, rules, ruleRow, 5),
    listSection("What happened", task.events, eventRow),
    provenance(task),
  ];
}
