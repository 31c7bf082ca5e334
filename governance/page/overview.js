// @story report

// The first page, and the problems.

const problemWords = (code) => data.words.codes[code];

function overviewView() {
  const bare = !records.size && !findings.length;
  const kinds = [...grouped(findings, (finding) => `${finding.severity} ${finding.code}`).values()];
  return [
    bare
      ? heading(
          "Nothing is written down yet",
          "This page compares what a project is meant to do with what its code does.",
        )
      : verdict(),
    kinds.length > 0 && h("div.attention", list(kinds, kindRow, "attention", 8)),
    !stories.length && !data.broken.length && gettingStarted(),
    (stories.length > 0 || tree.size > 1) && section("Where things stand", h("div.tiles", glance())),
    listSection("Goals", goals, goalRow, 8),
    data.notes.length > 0 &&
      section(
        "Limits of this report",
        h(
          "ul.notes",
          data.notes.map((note) => h("li", prose(capital(note)))),
        ),
      ),
  ];
}

function gettingStarted() {
  return empty(
    "Start with one story",
    "A story is one thing that somebody wants to be able to do. Run this, or ask your agent to.",
    'gov spec new "Export orders as CSV"\ngov report',
  );
}

/** One line for all the findings of a kind, with the first few by name. */
function kindRow(group) {
  const [{ code, severity }] = group;
  const nameOf = ({ record, subject, path }) => record?.title ?? (code === "invalid" ? path : subject || path);
  const names = new Set(group.slice(0, 3).map(nameOf));
  const examples = h(
    "div.clamp",
    joined([...[...names].map(prose), group.length > 3 && `and ${number(group.length - 3)} more`], " · "),
  );
  const title = h("a", { href: address("problems", code, { state: severity }) }, problemWords(code)[0]);
  return row([title, " ", h("span.count.pill", number(group.length))], examples, badge("finding", severity));
}

function verdict() {
  const warnings = findings.length - errors;
  const tone = errors ? "bad" : warnings ? "warn" : "good";
  const title = errors
    ? `${plural(errors, "problem")} must be fixed`
    : warnings
      ? "Nothing must be fixed"
      : "Nothing needs attention";
  const lead = [
    warnings > 0 &&
      `${plural(warnings, errors ? "more thing is" : "thing is", errors ? "more things are" : "things are")} worth a look.`,
    !findings.length && "The checks found nothing wrong in the code or the records.",
    !data.hasResults &&
      scenarios.length > 0 &&
      "No test results were given, so this report cannot say whether the tests pass.",
  ];
  return h("div.verdict", sign(tone), h("div", heading(title, lead.filter(Boolean).join(" "))));
}

function glance() {
  const due = stories.filter(isDue);
  const owed = due.flatMap((story) => story.scenarios);
  const proved = owed.filter((each) => each.state === (data.hasResults ? "passed" : "tested")).length;
  const root = tree.get("");
  const tile = (view, title, count, words, parts, rest) =>
    h(
      "div.card.tile",
      h("h3", link(view, "", title)),
      parts.some((part) => part.count)
        ? [
            h("p", h("b.figure", number(count)), ` of ${number(sum(parts.map((part) => part.count)))}`, h("br"), words),
            bar(parts),
          ]
        : h("p.detail", rest ? "None is due yet." : "None yet."),
      legend(parts.filter((part) => part.count).map((part) => ({ ...part, meaning: "" }))),
      rest > 0 && h("p.detail", `Not counted: ${number(rest)} planned or retired.`),
    );
  const built = due.filter((story) => story.code.length).length;
  const proof = data.hasResults ? "pass their tests" : "have a test";
  return [
    tile("stories", "Stories", built, "have code", stateParts("story", due), stories.length - due.length),
    tile("scenarios", "Scenarios", proved, proof, stateParts("scenario", owed), scenarios.length - owed.length),
    tile("code", "Pieces of code", root.counts[0] + root.counts[1] + root.counts[5], "have a known purpose", codeParts(root), 0),
  ];
}

function problemGroups(found, first) {
  return [...grouped(found, (finding) => finding.severity)].map(([severity, all]) =>
    section(
      STATES.finding[severity],
      [...grouped(all, (finding) => finding.code)].map(([code, group]) => {
        const [title, meaning] = problemWords(code);
        const card = list(group, findingRow, `${severity} ${code}`, group.length > first + 1 ? first : PAGE);
        const name = h("h3", title, " ", h("span.count.pill", number(group.length)));
        card.prepend(h("div.head", sign(toneOf(severity)), h("div", name, h("p.detail", meaning))));
        return card;
      }),
    ),
  );
}

function findingRow(finding) {
  const { record, code, path, line, message } = finding;
  if (record && ["gap", "stale", "failing", "untested"].includes(code)) {
    const [label, parent] = record.story ? ["Story: ", record.story] : ["Goal: ", record.goal];
    return row(linkTo(record), [label, prose(parent.title), remedy(finding)]);
  }
  if (record && ["wrong-pattern", "rule-violation"].includes(code)) {
    return row(linkTo(record), ["In ", place(path, line), remedy(finding)]);
  }
  const title = code === "drift" ? h("code", finding.subject) : prose(capital(message));
  return row(title, [record && [linkTo(record), " · "], "In ", place(path, line), remedy(finding)]);
}

/** The finding as `gov trace` words it, to hand to whoever will mend it. */
function remedy({ path, line, severity, code, message, help }) {
  const text = h("pre", `${path}:${line}: ${severity}[${code}]: ${message}\n\n${help}`);
  async function copy({ target }) {
    try {
      await navigator.clipboard.writeText(text.textContent);
      target.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(text);
      target.textContent = "Selected: copy it with the keyboard";
    }
  }
  const button = h(
    "button",
    { type: "button", "aria-live": "polite", click: copy },
    "Copy for an agent or a developer",
  );
  return h("details", h("summary", "How to fix it"), text, button);
}

/** A finding on the page of the record or file that it is about. */
function ownFindingRow(finding) {
  const title = [problemWords(finding.code)[0], finding.code === "drift" && [": ", h("code", finding.subject)]];
  const about = finding.record?.story ? prose(finding.record.title) : ["In ", place(finding.path, finding.line)];
  return row(title, [about, remedy(finding)], badge("finding", finding.severity));
}

const problemsOf = (record) => listSection("Problems", findingsByRecord.get(record) ?? [], ownFindingRow, 5);

function problemsView() {
  const { id, query } = route();
  const chosen = findings.filter((finding) => finding.code === id && (!query.state || finding.state === query.state));
  if (chosen.length) {
    const draw = (found) => list(found, findingRow, "problems");
    return [
      crumbs(link("problems", "", "Problems"), STATES.finding[chosen[0].severity]),
      heading(...problemWords(id)),
      chosen.length > 10 ? filtered({ items: chosen, names: ["problem", "problems"], draw }) : draw(chosen),
    ];
  }
  return [
    heading("Problems", "Everything that the checks found, the most important first."),
    findings.length
      ? filtered({
          items: findings,
          kind: "finding",
          names: ["problem", "problems"],
          draw: (found) => problemGroups(found, 10),
        })
      : empty("No problems", "The checks found nothing wrong in the code or the records."),
  ];
}
