// @story report

// Draws the view that the address names, and wires up what is around it.

/** Each section's address, name and view. */
const SECTIONS = [
  ["", "Overview", overviewView],
  ["changes", "What changed", changesView],
  ["problems", "Problems", problemsView],
  ["stories", "Goals and stories", storiesView],
  ["surfaces", "Ways in", surfacesView],
  ["code", "Code"],
  ["decisions", "Decisions", decisionsView],
  ["rules", "Rules and lessons", rulesView],
  ["duplicates", "Duplicates", duplicatesView],
  ["process", "Process", processView],
  ["glossary", "What the words mean", glossaryView],
];

/** Each address's section and view. Those of one record are given that record. */
const PAGES = new Map([
  ...SECTIONS.filter(([, , view]) => view).map(([name, , view]) => [name, [name, view]]),
  ["scenarios", ["stories", scenariosView]],
  ["curation", ["rules", curationView]],
  ["search", ["search", searchView]],
]);
const RECORD_PAGES = new Map([
  ["goal", ["stories", goalView]],
  ["story", ["stories", storyView]],
  ["scenario", ["stories", (scenario) => storyView(scenario.story, scenario)]],
  ["decision", ["decisions", decisionView]],
  ["rule", ["rules", ruleView]],
  ["lesson", ["rules", ruleView]],
  ["task", ["process", taskView]],
  ["code", ["code", codeView]],
]);

const main = document.querySelector("main");
const nav = document.querySelector("nav");
const searchBox = document.querySelector("#search input");
const themeButton = document.getElementById("theme");

function missingView() {
  return [
    heading("That is not in this report", "It may have been renamed or removed since the link was made."),
    h("p", link("", "", "Go to the overview")),
  ];
}

function unreadNotice() {
  const text = `${plural(data.broken.length, "file")} of records could not be read in full, so this report is incomplete. `;
  return h("p.notice", sign("warn"), h("span", text, link("problems", "invalid", "See why")));
}

function draw() {
  const { view, id, query } = route();
  const record = view === "code" ? tree.get(id) : find(view, id);
  const [current, build] = (record ? RECORD_PAGES : PAGES).get(view) ?? [null, missingView];
  fill(main, data.broken.length > 0 && unreadNotice(), build(record));
  document.title = `${main.querySelector("h1").textContent} · ${data.name}`;
  for (const each of nav.children) {
    each.setAttribute("aria-current", current !== null && each.hash === address(current) ? "page" : "false");
  }
  // On a phone the sections stand in one row, which scrolls.
  nav.scrollLeft = (nav.querySelector("[aria-current=page]")?.offsetLeft ?? 0) - nav.clientWidth / 3;
  if (document.activeElement !== searchBox) searchBox.value = view === "search" ? (query.q ?? "") : "";
}

/** What the keyboard can reach. A view is drawn the same each time, so a position names one control. */
const controls = () =>
  [...document.querySelectorAll("a, button, input, summary")].filter((each) => !each.closest("details > div"));

function keepPlace() {
  remember({ scroll: scrollY, focus: controls().indexOf(document.activeElement) });
}

function arrive(event) {
  if (event) main.focus({ preventScroll: true });
  draw();
  if (event) controls()[history.state?.focus]?.focus({ preventScroll: true });
  const chosen = main.querySelector("[aria-current]");
  if (chosen && history.state?.scroll === undefined) chosen.scrollIntoView({ block: "center" });
  else scrollTo(0, history.state?.scroll ?? 0);
}

function search() {
  const url = address("search", "", { q: searchBox.value });
  if (route().view === "search") remember({ shown: {} }, url);
  else history.pushState(null, "", url);
  draw();
  scrollTo(0, 0);
}

/** Uses and keeps a theme. With none given: the one kept, or else the system's. */
function useTheme(theme) {
  try {
    if (theme) localStorage.setItem("gov-theme", theme);
    theme ??= localStorage.getItem("gov-theme");
  } catch {
    // Where storage is refused, the choice lasts until a reload.
  }
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  themeButton.textContent = dark ? "Light colours" : "Dark colours";
}

function start() {
  const counts = {
    changes: reviewFindings.length + reviewDoubts,
    problems: findings.length,
    process: waitingTasks.length,
  };
  const count = (name) => counts[name] > 0 && [" ", h("span.count", number(counts[name]))];
  const offered = SECTIONS.filter(([name]) => name !== "changes" || review);
  fill(
    nav,
    offered.map(([name, title]) => link(name, "", title, count(name))),
  );
  fill(document.getElementById("project"), data.name, h("span.detail", timed(data.made)));
  const source = [data.branch && ` on branch ${data.branch}`, data.commit && `, last commit ${data.commit}`];
  fill(
    document.querySelector("footer"),
    `Made ${dated(data.made, { dateStyle: "medium", timeStyle: "long" })}`,
    source,
    prose(". Run `gov report` again to update it."),
  );

  history.scrollRestoration = "manual";
  for (const name of ["click", "scrollend", "beforeunload"]) addEventListener(name, keepPlace, true);
  addEventListener("hashchange", arrive);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    event.preventDefault();
    searchBox.select();
  });
  for (const [id, name] of [
    ["skip", "click"],
    ["search", "submit"],
  ]) {
    document.getElementById(id).addEventListener(name, (event) => {
      event.preventDefault();
      main.focus();
    });
  }
  searchBox.addEventListener("input", search);
  themeButton.addEventListener("click", () =>
    useTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark"),
  );
  useTheme();
  arrive();
}

start();
