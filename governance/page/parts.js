// @story report

// What the views are built from.

const PAGE = 40;

const sign = (tone) => h(`span.sign.${tone}`, { "aria-hidden": "true" }, SIGNS[tone]);
const badge = (kind, state) => h(`span.badge.${toneOf(state)}`, sign(toneOf(state)), STATES[kind][state]);
const linkTo = (record) => link(record.kind, record.id, prose(record.title));
/** A story by its ID. One that is gone has no page. */
function storyLink(id) {
  const story = find("story", id);
  return story ? linkTo(story) : h("code", id);
}

const heading = (title, lead) => [h("h1", prose(title)), lead && h("p.lead", lead)];
const section = (title, ...children) => h("section", h("h2", title), children);
const joined = (parts, between) => parts.filter(Boolean).flatMap((part, n) => (n ? [between, part] : [part]));
const crumbs = (...parts) => h("p.crumbs", joined(parts, " › "));
const counted = (title, count) => [title, " ", h("span.count.pill", number(count))];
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

/** A list that draws a page at a time. How far it was opened is kept under `key`. It marks what was searched for. */
function list(items, draw, key, first = PAGE) {
  const element = h("ul.list");
  const more = h("button.more", { type: "button", click: showMore });
  const patterns = patternsOf(route().query.q);
  const shown = () => element.children.length;
  function show(count) {
    for (const item of items.slice(shown(), count)) element.append(showMatches(draw(item), item, patterns));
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

/** Puts a heading on a list's card: a sign, a title, and what the items mean. */
function headed(card, tone, title, meaning) {
  card.prepend(h("div.head", sign(tone), h("div", h("h3", title), h("p.detail", meaning))));
  return card;
}

/** A line that opens on more, which is drawn only then. */
function folded(summary, draw) {
  const toggle = ({ target }) => target.children.length === 1 && target.append(h("div", draw()));
  return h("details", { toggle }, h("summary", summary));
}

/** A button that copies a text. Where the browser refuses, the text is shown and selected. */
function copyButton(label, textOf) {
  async function copy({ target }) {
    try {
      await navigator.clipboard.writeText(textOf());
      target.textContent = "Copied";
    } catch {
      const parent = target.parentElement;
      getSelection().selectAllChildren(parent.querySelector("pre") ?? parent.appendChild(h("pre", textOf())));
      target.textContent = "Selected: copy it with the keyboard";
    }
  }
  return h("button", { type: "button", "aria-live": "polite", click: copy }, label);
}

function forCopying(summary, text) {
  return h(
    "details",
    h("summary", summary),
    h("pre", text),
    copyButton("Copy for an agent or a developer", () => text),
  );
}

function notesSection(title, notes) {
  const items = notes.map((note) => h("li", prose(capital(note))));
  return notes.length > 0 && section(title, h("ul.notes", items));
}

/** A search box and a choice of states over some items. Both are kept in the address. */
function filtered({ items, kind, names, draw, search = matching }) {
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
    const found = search(items, query.q).filter((item) => !query.state || item.state === query.state);
    for (const chip of chips) chip.setAttribute("aria-pressed", chip.value === (query.state ?? ""));
    status.textContent = query.q || query.state ? `${number(found.length)} of ${plural(items.length, ...names)}` : "";
    fill(results, found.length ? draw(found) : empty("Nothing matches", "Try fewer words, or another filter."));
  }
  update();
  return [h("div.filters", box, chips), status, results];
}

/** Each part is `{tone, label, count}`. */
function bar(parts) {
  const piece = ({ tone, count }) => h(`span.fill.${tone}`, { style: { flexGrow: count } });
  return h("div.bar", { "aria-hidden": "true" }, parts.map(piece));
}

function inWords(parts) {
  const words = ({ count, label, phrase }) => `${number(count)} ${phrase ?? label.toLowerCase()}`;
  return parts.map(words).join(" · ");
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
    state,
    tone: toneOf(state),
    label,
    phrase: PHRASES[state],
    count: groups.get(state).length,
  }));
  const order = ["good", "plain", "other", "warn", "bad", "quiet"];
  return parts.sort((a, b) => order.indexOf(a.tone) - order.indexOf(b.tone));
}

const codeParts = (node) => (node.parts ??= stateParts("piece", node.pieces));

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
