// @story report

// The map of the code, and what exists twice.

function codeView(node) {
  if (tree.size === 1)
    return [heading("Code"), empty("No code yet", "No functions or classes were found outside the tests.")];
  const names = node.path ? node.path.split("/") : [];
  const above = names.map((_, n) => tree.get(names.slice(0, n).join("/")));
  const within = (path) => !node.path || `${path}/`.startsWith(`${node.path}/`);
  const children = [...node.children].sort((a, b) => b.counts[3] - a.counts[3] || sum(b.counts) - sum(a.counts));
  const largest = children.reduce((most, child) => Math.max(most, sum(child.counts)), 0);
  const pieces = plural(sum(node.counts), "piece");
  return [
    node.path && crumbs(...above.map((each) => link("code", each.path, each.name)), node.name),
    node.path
      ? heading(node.name, `${pieces} of code.`)
      : heading(
          "Code",
          `Why each part exists. There ${sum(node.counts) === 1 ? "is" : "are"} ${pieces}: functions, methods and classes.`,
        ),
    h(
      "div.card.tile",
      bar(codeParts(node)),
      legend(codeParts(node).map((part) => ({ ...part, label: `${part.label} (${part.term})` }))),
    ),
    listSection("Folders and files", children, (child) => nodeRow(child, largest)),
    node.path && [
      listSection(
        "Problems here",
        findings.filter((finding) => within(finding.path)),
        ownFindingRow,
        5,
      ),
      listSection(
        "Stories delivered here",
        stories.filter((story) => story.code.some(([path]) => within(path))),
        recordRow,
        10,
      ),
    ],
  ];
}

function nodeRow(node, largest) {
  // A folder that holds only one folder is passed through.
  let name = node.name;
  while (node.children.length === 1 && node.children[0].children.length) name += `/${(node = node.children[0]).name}`;
  const sized = bar(codeParts(node));
  sized.style.width = `${Math.max(6, (100 * sum(node.counts)) / largest)}%`;
  return row(
    link("code", node.path, name, node.children.length > 0 && "/"),
    inWords(codeParts(node)),
    h("div.track", sized),
  );
}

function pairRow(pair) {
  const side = ({ symbol, path, line }) => h("div", h("div", h("code", symbol)), h("div.detail", place(path, line)));
  const passage = ({ text }) => (text ? h("code", text) : h("i", "nothing"));
  const differences =
    pair.differences.length > 0 &&
    h(
      "details",
      h("summary", plural(pair.differences.length, "difference")),
      pair.differences.map(({ a, b }) => h("div.pair.difference", h("div", passage(a)), h("div", passage(b)))),
    );
  return row(h("div.pair", side(pair.a), side(pair.b)), differences, badge("pair", pair.kind));
}

function duplicatesView() {
  const { pairs, total, compared } = data.dupes;
  for (const pair of pairs) pair.state = pair.kind;
  const lead =
    "Code that may do the same job twice, the most alike first. A copy is certain; a similar pair is only a guess.";
  return [
    heading("Duplicates", lead),
    pairs.length
      ? filtered({
          items: pairs,
          kind: "pair",
          names: ["pair", "pairs"],
          draw: (found) => list(found, pairRow, "pairs"),
        })
      : empty(
          "No duplicates",
          `${capital(plural(compared, "function was", "functions were"))} long enough to compare.`,
        ),
    total > pairs.length &&
      h(
        "p.detail",
        prose(
          `These are the closest ${pairs.length} of ${number(total)} pairs. \`gov dupes --limit ${total}\` lists them all.`,
        ),
      ),
  ];
}
