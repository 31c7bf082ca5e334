// @story report

// Draws the trees that markdown.py makes of a record's text.

const MARKDOWN_TAGS = new Set("blockquote br code em hr li p pre s strong table tbody td th thead tr ul".split(" "));

const fileName = (path) => path.replace(/#.*/, "").split("/").at(-1);
const decisionsByFile = grouped(data.decisions, (decision) => decision.source && fileName(decision.source));

/** A link to another imported decision leads to its page. Any other address is written out, and leads nowhere. */
function markdownLink(target, text) {
  const named = (!target.includes(":") && decisionsByFile.get(fileName(target))) || [];
  if (named.length === 1) return link("decision", named[0].id, text);
  const isSaid = !target || target.startsWith("#") || h("span", text).textContent === target;
  return [text, !isSaid && h("span.address", ` (${target})`)];
}

function markdownNode(node) {
  if (typeof node === "string") return node;
  const [tag, first, ...rest] = node;
  if (tag === "a") return markdownLink(first, rest.map(markdownNode));
  if (tag === "img") return [h("i", "Picture: "), markdownLink(first, rest.map(markdownNode))];
  if (tag === "ol") return h("ol", { start: first }, rest.map(markdownNode));
  const children = node.slice(1).map(markdownNode);
  // The text's own headings stand below those of the page.
  if (/^h\d$/.test(tag)) return h(tag <= "h2" ? "h3" : "h4", children);
  if (tag === "table") return h("div.scrolls", { tabindex: 0 }, h("table", children));
  return MARKDOWN_TAGS.has(tag) ? h(tag, children) : children;
}

/** A field in full, with its Markdown drawn. Nothing if it is not set. */
function passage(record, field) {
  const tree = record.rich?.[field];
  return record[field] && h("div.passage", tree ? tree.map(markdownNode) : prose(record[field]));
}
