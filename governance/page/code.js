// @story report

// The map of the code, and what exists twice.

function codeView(node) {
  if (tree.size === 1)
    return [heading("Code"), empty("No code yet", "No functions or classes were found outside the tests.")];
  const names = node.path ? node.path.split("/") : [];
  const above = names.map((_, n) => tree.get(names.slice(0, n).join("/")));
  const within = (path) => !node.path || `${path}/`.startsWith(`${node.path}/`);
  const drift = (each) => codeParts(each).find((part) => part.state === "drift")?.count ?? 0;
  const children = [...node.children].sort((a, b) => drift(b) - drift(a) || b.pieces.length - a.pieces.length);
  const largest = children.reduce((most, child) => Math.max(most, child.pieces.length), 0);
  const pieces = plural(node.pieces.length, "piece");
  const explained = (part) => {
    const { term, meaning } = COVERAGE[part.state];
    return { ...part, label: `${part.label} (${term})`, meaning };
  };
  const driftFirst = [...node.pieces].sort((a, b) => (b.state === "drift") - (a.state === "drift"));
  const problems = findings.filter((finding) => within(finding.path));
  const delivered = stories.filter((story) => story.code.some(([path]) => within(path)));
  const ways = surfaces.filter((surface) => within(surface.path));
  return [
    node.path && crumbs(...above.map((each) => link("code", each.path, each.name)), node.name),
    node.path
      ? heading(node.name, `${pieces} of code.`)
      : heading("Code", `Why each part exists. The code has ${pieces}: functions, methods and classes.`),
    h("div.card.tile", bar(codeParts(node)), legend(codeParts(node).map(explained))),
    children.length
      ? listSection("Folders and files", children, (child) => nodeRow(child, largest))
      : listSection("Pieces of code", driftFirst, pieceRow),
    node.path && [
      listSection("Problems here", problems, ownFindingRow, 5),
      listSection("Ways in here", ways, surfaceRow, 5),
      listSection("Stories delivered here", delivered, recordRow, 10),
    ],
  ];
}

/** A definition, with the records that it serves or its excuse. Outside its file's page, it says where it is. */
function pieceRow({ title, file, line, state, serves, excuse }) {
  const where = route().id === file ? `Line ${line}` : place(file, line);
  const owners = serves
    .map((key) => find(...key))
    .filter(Boolean)
    .map(linkTo);
  const [surface, ...others] = handledBy(file, title);
  const handles = surface && ["Handles ", h("code", surface.name), others.length > 0 && ` and ${others.length} more`];
  const reason = owners.length > 0 && [state === "direct" ? "For: " : "Used for: ", joined(owners, ", ")];
  return row(
    h("code", title),
    joined([where, handles, reason, excuse && ["Reason given: ", prose(excuse)]], " · "),
    badge("piece", state),
  );
}

function nodeRow(node, largest) {
  // A folder that holds only one folder is passed through.
  let name = node.name;
  while (node.children.length === 1 && node.children[0].children.length) name += `/${(node = node.children[0]).name}`;
  const sized = bar(codeParts(node));
  sized.style.width = `${Math.max(6, (100 * node.pieces.length) / largest)}%`;
  return row(
    link("code", node.path, name, node.children.length > 0 && "/"),
    inWords(codeParts(node)),
    h("div.track", sized),
  );
}

function pairRow(pair) {
  const side = ({ symbol, path, line }) => h("div", h("div", h("code", symbol)), h("div.detail", place(path, line)));
  const words = ({ text }) => (text ? h("code", text) : h("i", "nothing"));
  const differences =
    pair.differences.length > 0 &&
    h(
      "details",
      h("summary", plural(pair.differences.length, "difference")),
      pair.differences.map(({ a, b }) => h("div.pair.difference", h("div", words(a)), h("div", words(b)))),
    );
  return row(h("div.pair", side(pair.a), side(pair.b)), differences, badge("pair", pair.kind));
}

function duplicatesView() {
  const { pairs, total, compared } = data.dupes;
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
