// @story report

// What a branch changed: the view of `gov review`.

/** How many things in the review need a look, besides its findings. */
const reviewDoubts = review ? review.reworded_only.length + review.new_code.length + data.otherFailures.length : 0;
/** A review has no test results, so the failures of today are shown with it, however old they are. */
const reviewFindings = review ? [...failures, ...review.findings] : [];
const NAMES_SHOWN = 6;

/** What was taken back or reworded matters more than what was added. */
const lossesFirst = (changes) =>
  ["removed", "changed", "added"].flatMap((kind) => changes.filter((each) => each.change === kind));

/** The names of some changed code, each leading to its file. */
function codeNames(changes) {
  function nameOf({ name, path, line, change }) {
    const surface = review.surfaces.find((each) => each.path === path && each.line === line && each.change === change);
    const text = h("code", name ? (surface?.name ?? codeName(path, name)) : fileName(path));
    return tree.has(path) ? link("code", path, text) : text;
  }
  const names = (some) => h("div.names", some.map(nameOf));
  if (changes.length <= NAMES_SHOWN + 1) return names(changes);
  const rest = changes.slice(NAMES_SHOWN);
  return [names(changes.slice(0, NAMES_SHOWN)), folded(`${number(rest.length)} more`, () => names(rest))];
}

function storyLinks(ids) {
  if (ids.length > 3) return folded(plural(ids.length, "story", "stories"), () => joined(ids.map(storyLink), " · "));
  return joined(ids.map(storyLink), " · ");
}

function doubtsPart() {
  const newCodeRow = ({ stories, lines, code }) =>
    row(storyLinks(stories), [plural(lines, "new line"), " in:", codeNames(code)]);
  const card = (items, draw, title, meaning) =>
    items.length > 0 && headed(list(items, draw, title, 5), "warn", counted(title, items.length), meaning);
  return [
    card(
      review.reworded_only,
      (id) => row(storyLink(id)),
      "Stories that changed while their code did not",
      "They now promise something else, and neither their code nor their tests changed. Is the promise kept?",
    ),
    card(
      review.new_code,
      newCodeRow,
      "New code under stories that did not change",
      "It may be a repair, or a feature that nobody asked for. The largest comes first.",
    ),
    otherFailuresCard(),
  ];
}

/** One side of a reworded field. Its parts alternate between words that both sides have, and its own. */
function wording(parts, tag) {
  return parts.length ? parts.map((part, n) => (n % 2 && part ? h(tag, part) : part)) : h("i", "nothing");
}

function fieldChange({ field, before, after }) {
  const sides = [
    ["Before", wording(before, "del")],
    ["After", wording(after, "ins")],
  ];
  return h("div.rewording", h("b", FIELDS[field] ?? field), facts(sides));
}

const storyIdOf = ({ id }) => id.split("/")[0];

function changedTitle({ kind, id, change, text }) {
  const record = change !== "removed" && find(kind, id);
  return record ? linkTo(record) : h("span.clamp", prose(capital(text)));
}

/** The changes to records, a row's worth at a time. Scenarios that came or went together share their story's row. */
function recordChanges() {
  const isShared = ({ kind, change }) => ["story", "scenario"].includes(kind) && change !== "changed";
  const rowKey = (each) => (isShared(each) ? `${each.change} ${storyIdOf(each)}` : each);
  return [...grouped(lossesFirst(review.records), rowKey).values()];
}

function recordChangeRow(group) {
  const [first] = group;
  const side = badge("change", first.change);
  const cases = group.filter(({ kind, change }) => kind === "scenario" && change !== "changed");
  const count = plural(cases.length, "scenario");
  const caseList = h(
    "ul.notes",
    cases.map((each) => h("li", changedTitle(each))),
  );
  if (first === cases[0]) return row([`${count} of `, storyLink(storyIdOf(first))], caseList, side);
  const detail = [
    capital(first.kind),
    first.kind === "scenario" && [" of ", storyLink(storyIdOf(first))],
    cases.length > 0 && [`, with ${count}`, caseList],
    first.fields.map(fieldChange),
  ];
  return row(changedTitle(first), detail, side);
}

function surfaceChangeRow(surface) {
  const owners = surface.stories.length ? storyLinks(surface.stories) : h("b", "No story");
  return row([h("code", surface.name), kindTag(surface)], owners, badge("change", surface.change));
}

function workRow({ title, note, code = [], tests = [] }) {
  const byChange = (changes, what) =>
    Object.keys(STATES.change).map((change) => {
      const chosen = changes.filter((each) => each.change === change);
      return [`${what} ${change}`, chosen.length > 0 && codeNames(chosen)];
    });
  return row(title, [note, facts([...byChange(code, "Code"), ...byChange(tests, "Tests")])]);
}

function work() {
  const { shared, other_code, other_tests, other_files } = review;
  const sharers = [...new Set(shared.flatMap((change) => change.stories))];
  const files = other_files.map((path) => ({ path, name: path }));
  return [
    ...review.stories.map(({ id, want, code, tests }) => ({
      title: find("story", id) ? storyLink(id) : prose(capital(want)),
      code,
      tests,
    })),
    shared.length > 0 && { title: "Shared by several stories", note: storyLinks(sharers), code: shared },
    other_code.length + other_tests.length > 0 && { title: "Under no story", code: other_code, tests: other_tests },
    files.length > 0 && { title: "Other files", note: codeNames(files) },
  ].filter(Boolean);
}

/** What the branch changed, in a line. Empty if it changed nothing. */
function changeSummary() {
  const code = [...review.stories.flatMap((story) => story.code), ...review.shared, ...review.other_code];
  // A test of several stories is listed under each.
  const tests = [...review.stories.flatMap((story) => story.tests), ...review.other_tests];
  const counts = [
    [review.records.length, "record"],
    [review.surfaces.length, "way in", "ways in"],
    [code.length, "piece of code", "pieces of code"],
    [new Set(tests.map((test) => JSON.stringify(test))).size, "test"],
    [review.other_files.length, "other file"],
  ];
  return counts
    .filter(([count]) => count)
    .map((each) => plural(...each))
    .join(", ");
}

function changesView() {
  if (!review) {
    const text = "To see what a branch changed, name the branch that it left.";
    return [heading("What changed"), empty("Nothing was compared", text, "gov report --since main")];
  }
  const count = reviewFindings.length + reviewDoubts;
  const summary = changeSummary();
  const lead = [
    summary ? `Changed: ${summary}.` : "No record, code or test changed.",
    count ? `${plural(count, "thing needs", "things need")} a look.` : summary && "The checks found nothing new.",
  ];
  return [
    heading(`What changed since ${review.since}`, lead.join(" ")),
    count > 0 && section("Needs a look", copyAll(reviewFindings), problemCards(reviewFindings, 5), doubtsPart()),
    listSection("Stories, decisions and rules", recordChanges(), recordChangeRow, 20),
    listSection("Ways in", lossesFirst(review.surfaces), surfaceChangeRow, 10),
    listSection("Code and tests", work(), workRow),
    h("section.provenance", facts([["Compared with", ["commit ", h("code", review.base.slice(0, 8))]]])),
  ];
}
