// @story report

// The findings, and how to hand them on.

const OTHER_FAILURES = "Other tests that fail";
const problemWords = (code) => data.words.codes[code];
const kindsOf = (found) => [...grouped(found, (finding) => `${finding.severity} ${finding.code}`)];

/** The finding as `gov trace` words it, to hand to whoever will mend it. */
const findingText = ({ path, line, severity, code, message, help }) =>
  `${path}:${line}: ${severity}[${code}]: ${message}\n\n${help}`;
const remedy = (finding) => forCopying("How to fix it", findingText(finding));

function copyAll(found) {
  const label = `Copy all ${number(found.length)} for an agent or a developer`;
  return (
    found.length > 1 &&
    h(
      "div.copy-all",
      copyButton(label, () => found.map(findingText).join("\n\n")),
    )
  );
}

/** A card for each kind of finding, which shows the `first` of them. */
function problemCards(found, first) {
  return kindsOf(found).map(([key, group]) => {
    const [{ code, severity }] = group;
    const [title, meaning] = problemWords(code);
    const card = list(group, findingRow, key, group.length > first + 1 ? first : PAGE);
    return headed(card, toneOf(severity), counted(title, group.length), meaning);
  });
}

function problemSections(found) {
  const bySeverity = [...grouped(found, (finding) => finding.severity)];
  return [
    copyAll(found),
    bySeverity.map(([severity, all]) => section(STATES.finding[severity], problemCards(all, 10))),
  ];
}

/** A test that did not pass, as its report tells it. */
function faultText([name, state, message]) {
  return h("pre", `${name} ${state === "skipped" ? "was skipped" : "failed"}${message && ": " + message}`);
}

function otherFailuresCard() {
  const faults = data.otherFailures;
  const card = list(faults, (fault) => row(faultText(fault)), "other failures", 10);
  const meaning = "No current story or scenario names them, so the checks cannot say which promise is broken.";
  return faults.length > 0 && headed(card, "bad", counted(OTHER_FAILURES, faults.length), meaning);
}

function findingRow(finding) {
  const { record, code, path, line, message } = finding;
  if (record && ["gap", "stale", "failing", "untested"].includes(code)) {
    const [label, parent] = record.story ? ["Story: ", record.story] : ["Goal: ", record.goal];
    const faults = code === "failing" && record.faults.slice(0, 1).map(faultText);
    return row(linkTo(record), [label, prose(parent.title), faults, remedy(finding)]);
  }
  if (record && ["wrong-pattern", "rule-violation", "hollow-test"].includes(code)) {
    return row(linkTo(record), ["In ", place(path, line), remedy(finding)]);
  }
  const title = code === "drift" ? h("code", codeName(path, finding.subject)) : prose(capital(message));
  return row(title, [record && [linkTo(record), " · "], "In ", place(path, line), remedy(finding)]);
}

/** A finding on the page of the record or file that it is about. */
function ownFindingRow(finding) {
  const title = [problemWords(finding.code)[0], finding.code === "drift" && [": ", h("code", finding.subject)]];
  const about = finding.record?.story ? prose(finding.record.title) : ["In ", place(finding.path, finding.line)];
  return row(title, [about, remedy(finding)], badge("finding", finding.severity));
}

const problemCount = (count) => count > 0 && h("b", plural(count, "problem"));
const problemsOf = (record) => listSection("Problems", findingsOf(record), ownFindingRow, 5);

function problemsView() {
  const { id, query } = route();
  const chosen = findings.filter((finding) => finding.code === id && (!query.state || finding.state === query.state));
  if (chosen.length) {
    const draw = (found) => [copyAll(found), list(found, findingRow, "problems")];
    return [
      crumbs(link("problems", "", "Problems"), STATES.finding[chosen[0].severity]),
      heading(...problemWords(id)),
      chosen.length > 10 ? filtered({ items: chosen, names: ["problem", "problems"], draw }) : draw(chosen),
    ];
  }
  return [
    heading("Problems", "Everything that the checks found, the most important first."),
    findings.length
      ? filtered({ items: findings, kind: "finding", names: ["problem", "problems"], draw: problemSections })
      : !data.otherFailures.length &&
        empty("No problems", "The checks found nothing wrong in the code or the records."),
    data.otherFailures.length > 0 && section("Test results", otherFailuresCard()),
  ];
}
