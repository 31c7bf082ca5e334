// @story report

// The search of everything, and the glossary.

function searchView() {
  const text = route().query.q ?? "";
  const shelves = [
    ["Goals", goals, goalRow],
    ["Stories", stories, recordRow],
    ["Scenarios", scenarios, recordRow],
    ["Decisions", data.decisions, decisionRow],
    ["Rules and lessons", data.rules, ruleRow],
    ["Tasks", data.tasks, recordRow],
    ["Problems", findings, ownFindingRow],
    ["Folders and files", [...tree.values()], (node) => row(place(node.path), inWords(codeParts(node)))],
  ].map(([title, items, draw]) => [title, text.trim() ? matching(items, text) : [], draw]);
  const total = sum(shelves.map(([, found]) => found.length));
  return [
    heading("Search", text.trim() ? `${plural(total, "result")} for “${text}”` : "Type in the search box."),
    text.trim() && !total && empty("Nothing matches", "Every word must be there. Try fewer words."),
    shelves.map(([title, found, draw]) => listSection(`${title} (${number(found.length)})`, found, draw, 8)),
  ];
}

function glossaryView() {
  return [
    heading("What the words mean"),
    h("div.card.tile.glossary", facts(GLOSSARY.map(([word, meaning]) => [word, prose(meaning)]))),
  ];
}
