// @story report

// The ways into the product: its pages, addresses, commands and jobs.

function surfaceRow(surface) {
  const owners = surface.stories.map(storyLink);
  const detail = joined([...owners, surface.change !== "removed" && place(surface.path, surface.line)], " · ");
  return row([h("code", surface.name), kindTag(surface)], detail, badge("surface", surface.state));
}

const kindTag = ({ kind }) => [" ", h("span.pill", SURFACE_KINDS[kind].one)];

function surfacesByKind(found) {
  const byKind = grouped(found, (surface) => surface.kind);
  return Object.entries(SURFACE_KINDS).map(([kind, { many }]) => {
    const group = byKind.get(kind) ?? [];
    const card = list(group, surfaceRow, kind, byKind.size > 1 ? 10 : PAGE);
    card.classList.add("one-kind");
    return group.length > 0 && section(counted(many, group.length), card);
  });
}

function surfacesView() {
  return [
    heading("Ways in", "Everything that a person or another program can open or run, and the story that asks for it."),
    surfaces.length
      ? filtered({ items: surfaces, kind: "surface", names: ["way in", "ways in"], draw: surfacesByKind })
      : empty(
          "None was found",
          prose("The product may have none, or use a framework that has to be described in `.gov/frameworks/`."),
        ),
  ];
}
