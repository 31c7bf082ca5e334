// @story report

// The search of everything, and the glossary.

/** The items that hold every word, with those whose title does first. */
function bestFirst(items, query) {
  const patterns = patternsOf(query);
  const inTitle = (item) => patterns.every((pattern) => pattern.test(unaccented(item.title ?? "")));
  const groups = grouped(matching(items, query), inTitle);
  return [...(groups.get(true) ?? []), ...(groups.get(false) ?? [])];
}

function searchView() {
  const text = route().query.q ?? "";
  if (!patternsOf(text).length) return heading("Search", "Type a word in the search box.");
  const shelves = [
    ["Goals", goals, goalRow],
    ["Stories", stories, recordRow],
    ["Scenarios", scenarios, recordRow],
    ["Decisions", data.decisions, decisionRow],
    ["Rules and lessons", data.rules, ruleRow],
    ["Tasks", tasks, taskRow],
    ["Problems", findings, ownFindingRow],
    ["Ways in", surfaces, surfaceRow],
    ["Folders and files", [...tree.values()], (node) => row(place(node.path), inWords(codeParts(node)))],
    ["Pieces of code", tree.get("").pieces, pieceRow],
  ].map(([title, items, draw]) => [title, bestFirst(items, text), draw]);
  const total = sum(shelves.map(([, found]) => found.length));
  return [
    heading("Search", [`${plural(total, "result")} for `, h("b", text)]),
    !total && empty("Nothing matches", "Every word must be there. Try fewer words."),
    shelves.map(([title, found, draw]) => listSection(`${title} (${number(found.length)})`, found, draw, 8)),
  ];
}

function glossaryView() {
  return [
    heading("What the words mean"),
    h("div.card.tile.glossary", facts(GLOSSARY.map(([word, meaning]) => [word, prose(meaning)]))),
  ];
}
