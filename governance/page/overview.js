// @story report

// The first page: what needs attention, and where things stand.

const waitingTasks = tasks.filter((task) => ["stuck", "person"].includes(task.state));
const WAITING = `${plural(waitingTasks.length, "task waits", "tasks wait")} for a person`;

function overviewView() {
  const all = concerns();
  const bare = !records.size && !all.length;
  const attention = all.length > 0 && h("div.attention", list(all, concernRow, "attention", 8));
  const waiting = waitingTasks.length > 0 && h("div.waiting", list(waitingTasks, taskRow, "waiting", 5));
  const underWay = tasks.filter((task) => task.state === "open");
  return [
    bare
      ? heading(
          "Nothing is written down yet",
          "This page compares what a project is meant to do with what its code does.",
        )
      : verdict(all),
    errors ? [attention, waiting] : [waiting, attention],
    review &&
      h("p.onward", link("changes", "", `What changed since ${review.since}`), `: ${changeSummary() || "nothing"}.`),
    curationLink(),
    !stories.length && !data.broken.length && gettingStarted(),
    (stories.length > 0 || tree.size > 1) && section("Where things stand", h("div.tiles", glance())),
    listSection("Tasks under way", underWay, taskRow, 5),
    listSection("Goals", goals, goalRow, 8),
    notesSection("Limits of this report", data.notes),
  ];
}

function gettingStarted() {
  return empty(
    "Start with one story",
    "A story is one thing that somebody wants to be able to do. Run this, or ask your agent to.",
    'gov spec new "Export orders as CSV"\ngov report',
  );
}

/** What needs attention, a kind at a time. Each is `{title, href, names, state}`, with a name for each case. */
function concerns() {
  function nameOf({ record, code, subject, path }) {
    if (code === "drift") return codeName(path, subject);
    return record?.title ?? (code === "invalid" ? path : subject || path);
  }
  const ofFindings = kindsOf(findings).map(([, group]) => {
    const [{ code, state }] = group;
    return {
      title: problemWords(code)[0],
      href: address("problems", code, { state }),
      names: group.map(nameOf),
      state,
    };
  });
  // The results may show what no check reports, as when that check is switched off.
  const ofStories = (title, state, code) => {
    const unreported = (story) => story.state === state && !findingsOf(story).some((each) => each.code === code);
    const names = stories.filter(unreported).map((story) => story.title);
    return { title, href: address("stories", "", { state }), names, state };
  };
  const doubted = review ? [...review.reworded_only, ...review.new_code.map((each) => each.stories[0])] : [];
  return byUrgency([
    ...ofFindings,
    ofStories("Stories whose tests fail", "failing", "failing"),
    {
      title: OTHER_FAILURES,
      href: address("problems"),
      names: data.otherFailures.map(([name]) => name),
      state: "failing",
    },
    ofStories("Stories whose tests did not run", "unreported", "untested"),
    {
      title: "Changes to check against their stories",
      href: address("changes"),
      names: doubted.map((id) => find("story", id)?.title ?? id),
      state: "warning",
    },
  ]).filter(({ names }) => names.length);
}

/** One line for all the cases of a kind, with the first few by name. */
function concernRow({ title, href, names, state }) {
  const first = [...new Set(names.slice(0, 3))].map((name) => prose(name));
  const examples = h(
    "div.clamp",
    joined([...first, names.length > 3 && `and ${number(names.length - 3)} more`], " · "),
  );
  const label = h("a", { href }, counted(title, names.length));
  return row(label, examples, badge(state in STATES.finding ? "finding" : "story", state));
}

function headline(doubts) {
  if (errors) return ["bad", `${plural(errors, "problem")} must be fixed`];
  const failed = [...failures, ...data.otherFailures, ...stories.filter((story) => story.state === "failing")];
  if (failed.length) return ["bad", "Some tests fail"];
  if (waitingTasks.length) return ["warn", WAITING];
  return doubts ? ["warn", "Nothing must be fixed"] : ["good", "Nothing needs attention"];
}

function verdict(all) {
  const doubts = sum(all.map(({ names }) => names.length)) - errors;
  const [tone, title] = headline(doubts);
  const more = errors ? "more " : "";
  const lead = [
    tone === "bad" && waitingTasks.length > 0 && `${WAITING}.`,
    doubts > 0 && `${plural(doubts, `${more}thing is`, `${more}things are`)} worth a look.`,
    !all.length && "The checks found nothing wrong in the code or the records.",
    !data.hasResults &&
      stories.some((story) => story.scenarios.length || story.tests.length) &&
      "No test results were given, so this report cannot say whether the tests pass.",
  ];
  return h("div.verdict", sign(tone), h("div", heading(title, lead.filter(Boolean).join(" "))));
}

/** `count` of the items are as `words` says. `rest` is how many are not due, and so left out. */
function tile({ view, title, kind, items, count, words, rest = 0 }) {
  const parts = stateParts(kind, items);
  return h(
    "div.card.tile",
    h("h3", link(view, "", title)),
    items.length
      ? [h("p", h("b.figure", number(count)), ` of ${number(items.length)}`, h("br"), words), bar(parts)]
      : h("p.detail", rest ? "None is due yet." : "None yet."),
    legend(parts),
    rest > 0 && h("p.detail", `Not counted: ${number(rest)} planned or retired.`),
  );
}

function glance() {
  const due = stories.filter(isDue);
  const owed = due.flatMap((story) => story.scenarios);
  const { pieces } = tree.get("");
  const countIn = (items, ...states) => items.filter((item) => states.includes(item.state)).length;
  return [
    tile({
      view: "stories",
      title: "Stories",
      kind: "story",
      items: due,
      count: due.filter((story) => story.code.length).length,
      words: "have code",
      rest: stories.length - due.length,
    }),
    tile({
      view: "scenarios",
      title: "Scenarios",
      kind: "scenario",
      items: owed,
      count: countIn(owed, "passed", "tested"),
      words: data.hasResults ? "pass their tests" : "have a test",
      rest: scenarios.length - owed.length,
    }),
    surfaces.length > 0 &&
      tile({
        view: "surfaces",
        title: "Ways in",
        kind: "surface",
        items: surfaces,
        count: countIn(surfaces, "claimed"),
        words: "have a story",
      }),
    tile({
      view: "code",
      title: "Pieces of code",
      kind: "piece",
      items: pieces,
      count: countIn(pieces, "direct", "inherited"),
      words: "serve a story or decision",
    }),
  ];
}
