// @story report

// Goals, their stories, and each story's scenarios, code and tests.

function goalRow(goal) {
  const parts = stateParts("story", goal.stories);
  const state = parts.length ? `${plural(goal.stories.length, "story", "stories")}: ${inWords(parts)}` : "No stories";
  return row(linkTo(goal), joined([problemCount(goal.problems), state], " · "), bar(parts));
}

function storyRow(story) {
  const good = story.scenarios.filter((each) => ["passed", "tested"].includes(each.state)).length;
  const all = plural(story.scenarios.length, "scenario");
  const proof = isDue(story) ? `${number(good)} of ${all} ${data.hasResults ? "passing" : "with a test"}` : all;
  const detail = [
    problemCount(findingsOf(story).length),
    story.as && `For: ${story.as}`,
    story.scenarios.length ? proof : "No scenarios",
  ];
  return row(linkTo(story), joined(detail, " · "), badge("story", story.state));
}

function storiesUnderGoals(found) {
  const byGoal = grouped(found, (story) => story.goal);
  function group(goal) {
    const card = list(byUrgency(byGoal.get(goal)), storyRow, `goal ${goal.id}`, 8);
    card.prepend(h("div.head", h("div", h("p.kicker", "Goal"), h("h2", linkTo(goal)))));
    return h("li", card);
  }
  const groups = list(
    goals.filter((goal) => byGoal.has(goal)),
    group,
    "goals",
    15,
  );
  groups.className = "groups";
  return groups;
}

function storiesView() {
  const bare = goals.filter((goal) => !goal.stories.length);
  return [
    heading("Goals and stories", "What the project is meant to do, and how far each part has come."),
    listSection(
      "Goals whose stories could not be read",
      bare.filter((goal) => goal.problems),
      goalRow,
    ),
    stories.length
      ? filtered({ items: stories, kind: "story", names: ["story", "stories"], draw: storiesUnderGoals })
      : empty(
          "No stories yet",
          "A story is one thing that somebody wants to be able to do.",
          'gov spec new "Export orders as CSV"',
        ),
    listSection(
      "Goals with no stories",
      bare.filter((goal) => !goal.problems),
      goalRow,
    ),
  ];
}

function scenariosView() {
  const draw = (found) => list(found, recordRow, "scenarios");
  return [
    crumbs(link("stories", "", "Goals and stories"), "Scenarios"),
    heading("Scenarios", "The examples that show whether each story works."),
    scenarios.length
      ? filtered({ items: byUrgency(scenarios), kind: "scenario", names: ["scenario", "scenarios"], draw })
      : empty("No scenarios yet", "They are written beside their stories, in the same file."),
  ];
}

function goalView(goal) {
  const draw = (found) => list(found, storyRow, "stories");
  return [
    crumbs(link("stories", "", "Goals and stories"), "Goal"),
    heading(goal.title),
    problemsOf(goal),
    goal.stories.length
      ? filtered({ items: byUrgency(goal.stories), kind: "story", names: ["story", "stories"], draw })
      : empty("No stories yet", "Nothing says how this goal will be reached."),
    provenance(goal),
  ];
}

const linkRow = ([path, line, symbol]) =>
  symbol ? row(h("code", symbol), place(path, line)) : row(place(path, line), "The whole file");

function scenarioRow(scenario) {
  const steps = ["given", "when", "then"].flatMap((word) =>
    scenario[word].map((text, n) => [n ? "And" : capital(word), prose(text)]),
  );
  const test = ([path, line, symbol]) => h("div", "Test: ", symbol && [h("code", symbol), " in "], place(path, line));
  const self = h("a", { href: address("scenario", scenario.id) }, scenario.id.slice(scenario.id.indexOf("/") + 1));
  const detail = [scenario.faults.slice(0, 3).map(faultText), scenario.tests.map(test), h("div", "Name: ", self)];
  const element = row(facts(steps), detail, badge("scenario", scenario.state));
  const { view, id } = route();
  if (find(view, id) === scenario) element.setAttribute("aria-current", "true");
  return element;
}

function storyView(story, scenario) {
  const decisions = data.decisions.filter((decision) => decision.stories.includes(story.id));
  const ownTasks = tasks.filter((task) => task.stories.some((id) => find("story", id) === story));
  const ways = surfaces.filter((surface) => surface.stories.includes(story.id));
  const ordered = byUrgency(story.scenarios);
  const noCode = isDue(story) ? "No code is marked as delivering this story." : "None, and none is due.";
  return [
    crumbs(link("stories", "", "Goals and stories"), linkTo(story.goal), "Story"),
    heading(story.title),
    h("p.badges", badge("story", story.state), story.status === "done" && h("span.detail", "Marked as done")),
    facts([
      ["For", story.as],
      ["So that", passage(story, "so_that")],
    ]),
    listSection("Tests that fail", story.faults, (fault) => row(faultText(fault)), 5),
    listSection("Scenarios", ordered, scenarioRow, Math.max(PAGE, ordered.indexOf(scenario) + 1)) ||
      section("Scenarios", h("p.detail", "None is written, so nothing says how to tell that this story works.")),
    problemsOf(story),
    listSection("Ways in", ways, (surface) => row([h("code", surface.name), kindTag(surface)]), 10),
    listSection("Code that delivers it", story.code, linkRow, 10) ||
      section("Code that delivers it", h("p.detail", noCode)),
    listSection("Other tests", story.tests, linkRow, 10),
    listSection("Decisions that apply", decisions, recordRow),
    listSection("Tasks", ownTasks, taskRow),
    provenance(story),
  ];
}
