// @story report

// What the views are built from.

const PAGE = 40;

const sign = (tone) => h(`span.sign.${tone}`, { "aria-hidden": "true" }, SIGNS[tone]);
const badge = (kind, state) => h(`span.badge.${toneOf(state)}`, sign(toneOf(state)), STATES[kind][state]);
const linkTo = (record) => link(record.kind, record.id, prose(record.title));
const heading = (title, lead) => [h("h1", prose(title)), lead && h("p.lead", lead)];
const section = (title, ...children) => h("section", h("h2", title), children);
const joined = (parts, between) => parts.filter(Boolean).flatMap((part, n) => (n ? [between, part] : [part]));
const crumbs = (...parts) => h("p.crumbs", joined(parts, " › "));
const empty = (title, text, command) => h("div.empty", h("h2", title), h("p", text), command && h("pre", command));

function facts(pairs) {
  return h(
    "dl.facts",
    pairs.filter(([, value]) => value && value.length !== 0).map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}

function place(path, line) {
  const text = h("code", line > 1 ? `${path}:${line}` : path);
  return path && tree.has(path) ? link("code", path, text) : text;
}

function row(title, detail, side) {
  return h("li.row", h("div.what", h("div.title", title), detail && h("div.detail", detail)), side);
}

/** A list that draws a page at a time. How far it was opened is kept under `key`. */
function list(items, draw, key, first = PAGE) {
  const element = h("ul.list");
  const more = h("button.more", { type: "button", click: showMore });
  const shown = () => element.children.length;
  function show(count) {
    for (const item of items.slice(shown(), count)) element.append(draw(item));
    const left = items.length - shown();
    more.hidden = !left;
    more.textContent = left > PAGE ? `Show ${PAGE} more of ${number(left)}` : `Show ${left} more`;
  }
  function showMore() {
    const before = shown();
    show(before + PAGE);
    remember({ shown: { ...history.state?.shown, [key]: shown() } });
    element.children[before].tabIndex = -1;
    element.children[before].focus();
  }
  show(history.state?.shown?.[key] ?? first);
  return h("div.card", element, more);
}

function listSection(title, items, draw, first) {
  return items.length > 0 && section(title, list(items, draw, title, first));
}

/** A search box and a choice of states over some items. Both are kept in the address. */
function filtered({ items, kind, names, draw }) {
  const { view, id, query } = route();
  const results = h("div");
  const status = h("p.status", { role: "status" });
  const present = grouped(items, (item) => item.state);
  const states = Object.entries(STATES[kind] ?? {}).filter(([state]) => present.has(state) || state === query.state);
  const chips = (kind && (states.length > 1 || query.state) ? [["", "All"], ...states] : []).map(([state, label]) => {
    const count = h("span.count", number(state ? (present.get(state)?.length ?? 0) : items.length));
    return h("button.chip", { type: "button", value: state, click: () => change({ state }) }, label, " ", count);
  });
  const label = `Filter the ${names[1]}`;
  const input = (event) => change({ q: event.target.value });
  const box = h("input", { type: "search", "aria-label": label, placeholder: label, value: query.q ?? "", input });
  function change(values) {
    remember({ shown: {} }, address(view, id, Object.assign(query, values)));
    update();
  }
  function update() {
    const found = matching(items, query.q).filter((item) => !query.state || item.state === query.state);
    for (const chip of chips) chip.setAttribute("aria-pressed", chip.value === (query.state ?? ""));
    status.textContent = query.q || query.state ? `${number(found.length)} of ${plural(items.length, ...names)}` : "";
    fill(results, found.length ? draw(found) : empty("Nothing matches", "Try fewer words, or another filter."));
  }
  update();
  return [h("div.filters", box, chips), status, results];
}

/** Each part is `{tone, label, count}`. */
function bar(parts) {
  const drawn = parts.filter((part) => part.count);
  const piece = ({ tone, count }) => h(`span.fill.${tone}`, { style: { flexGrow: count } });
  return h("div.bar", { "aria-hidden": "true" }, drawn.map(piece));
}

function inWords(parts) {
  const words = ({ count, label, phrase }) => `${number(count)} ${phrase ?? label.toLowerCase()}`;
  return parts
    .filter((part) => part.count)
    .map(words)
    .join(" · ");
}

function legend(parts) {
  const entry = ({ tone, label, count, meaning }) =>
    h(
      "li",
      h(`span.swatch.fill.${tone}`),
      h("span", label, meaning && h("span.detail", meaning)),
      h("b", number(count)),
    );
  return h("ul.legend", parts.map(entry));
}

function stateParts(kind, items) {
  const groups = grouped(items, (item) => item.state);
  const states = Object.entries(STATES[kind]).filter(([state]) => groups.has(state));
  const parts = states.map(([state, label]) => ({
    tone: toneOf(state),
    label,
    phrase: STORY_PHRASES[state],
    count: groups.get(state).length,
  }));
  const order = ["good", "plain", "warn", "bad", "quiet"];
  return parts.sort((a, b) => order.indexOf(a.tone) - order.indexOf(b.tone));
}

const codeParts = (node) => COVERAGE.map((part, n) => ({ ...part, count: node.counts[n] }));

function provenance(record) {
  return h(
    "section.provenance",
    facts([
      ["Name", h("code", record.id)],
      ["Written in", place(...record.place)],
      ["Date", record.date && dated(record.date)],
      ["Imported from", record.source],
      ["Tags", record.tags?.join(", ")],
    ]),
  );
}

function recordRow(record) {
  const parent = record.story ?? record.goal;
  return row(linkTo(record), parent && prose(parent.title), record.state && badge(record.kind, record.state));
}
