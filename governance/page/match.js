// @story report

// Finds the items that hold some words, and shows where they hold them.

/** The fields that are searched, each with what an excerpt from it is called. */
const SEARCHED = {
  title: "Title",
  as: "For",
  so_that: "So that",
  given: "Given",
  when: "When",
  recommendation: "Answer",
  reason: "Reason",
  wrong: "What to avoid",
  context: "Background",
  text: "In full",
  why: "Why",
  mistake: "The mistake",
  steps: "Steps",
  tags: "Tags",
  paths: "Applies to",
  code: "Code",
  tests: "Tests",
  symbol: "Code",
  path: "In",
  message: "Problem",
  sides: "Code",
  id: "Name",
};

const WORD = /[\p{L}\p{N}\p{M}]+[+#]*/gu;
// A word also begins at a capital inside a name, as in `orderTotal`, and anywhere in a script that has no capitals.
const WORD_START = String.raw`(?:(?<![\p{LC}\p{N}])|(?<=\p{Ll})(?=\p{Lu})|(?=\p{Lu}\p{Ll}{2}|\p{Lo}))`;
const ENDING = /(?<=[aeiouy].*)(?:ies|ied|ions?|ing|ed|es|(?<!s)s|e|(?<![aeiou])y)$/;
// What is left of `note` or `using`. Without an ending it would be another word.
const SHORT_STEM = /^[^aeiou]*[aeiou][^aeiouwxy]$/;
const EXCERPT_BEFORE = 50;
const EXCERPT_AFTER = 130;

/** The text without accents. Each letter keeps its position in the text's composed form. */
function unaccented(text) {
  return text.normalize().replace(/[^\0-\x7f]/gu, (letter) => {
    const base = letter.normalize("NFD").replace(/\p{M}/gu, "");
    return base.length === letter.length ? base : letter;
  });
}

const anyCase = (word) => word.replace(/./gu, (letter) => `[${letter}${letter.toUpperCase()}]`);
const anyOf = (...words) => `(?:${words.map(anyCase).join("|")})`;

/** A pattern for a word's forms in English, such as `cached` for `caching`, and for words that begin with it. */
function wordPattern(word) {
  const stem = word.replace(ENDING, "");
  const single = stem.replace(/([^aeiou])\1$/, "$1");
  const endings = ["e", "es", "ed", "ing"];
  const forms =
    SHORT_STEM.test(stem) && endings.includes(word.slice(stem.length))
      ? anyCase(stem) + anyOf(...endings)
      : `${anyCase(single)}${anyCase(single.slice(-1))}?${anyOf(...endings, "s", "y", "ies", "ied", "ion", "ions")}?`;
  return /^[a-z]{3,}$/.test(word) ? String.raw`(?:${forms}(?!\p{Ll})|${anyCase(word)})` : anyCase(word);
}

/** A pattern for each word of a query, and for each phrase: words in quotes, or the parts of a name. */
function patternsOf(query = "") {
  const parted = query.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, "-");
  const terms = unaccented(parted.toLowerCase()).match(/["“][^"“”]*["”]|[^\s,;"“”]+/g) ?? [];
  return terms
    .map((term) => term.match(WORD))
    .filter(Boolean)
    .map((words) => {
      const phrase = words.map(wordPattern).join(String.raw`[^\p{L}\p{N}\n]*`);
      // The look at the first letter only makes it quicker.
      return new RegExp(`(?=${anyCase([...words[0]][0])})${WORD_START}${phrase}`, "u");
    });
}

/** Every string in a value, however deep. */
function stringsOf(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsOf) : [];
}

const fieldText = (item, field) =>
  (field === "wrong" ? item.wrong.map(({ rich, ...texts }) => texts) : [item[field]]).flatMap(stringsOf).join(" · ");
const searchedFields = (item) => Object.keys(SEARCHED).filter((field) => item[field]);

function searchText(item) {
  const texts = searchedFields(item).map((field) => fieldText(item, field));
  return unaccented([...texts, item.record?.title].join("\n"));
}

/** The items that hold every word. */
function matching(items, query) {
  const patterns = patternsOf(query);
  return items.filter((item) => patterns.every((pattern) => pattern.test((item.searchText ??= searchText(item)))));
}

/** The words around a pattern's first match in an item, with the name of the field that they come from. */
function excerpt(item, pattern) {
  for (const field of searchedFields(item)) {
    const text = fieldText(item, field).replaceAll("`", "").normalize();
    const at = unaccented(text).search(pattern);
    if (at < 0) continue;
    const before = text.slice(Math.max(0, at - EXCERPT_BEFORE), at);
    const after = text.slice(at, at + EXCERPT_AFTER);
    return h(
      "div.detail",
      h("b", `${SEARCHED[field]}: `),
      at > EXCERPT_BEFORE ? before.replace(/^(\S* )?/, "…") : before,
      at + EXCERPT_AFTER < text.length ? after.replace(/( \S*)?$/, "…") : after,
    );
  }
}

/** Marks the matches in an item's row. A word that the row does not show gets an excerpt, in place of cut text. */
function showMatches(row, item, patterns) {
  const what = row.querySelector(":scope > .what");
  if (!what || !patterns.length) return row;
  const shows = (element, pattern) => pattern.test(unaccented(element.textContent));
  if (!patterns.every((pattern) => shows(what.firstChild, pattern))) what.querySelector(".clamp")?.remove();
  for (const pattern of patterns) {
    const found = !shows(what, pattern) && excerpt(item, pattern);
    if (found) what.append(found);
  }
  const anyPattern = new RegExp(patterns.map((pattern) => pattern.source).join("|"), "gu");
  for (const element of what.querySelectorAll(":not(summary, button)")) {
    for (const node of [...element.childNodes]) if (node instanceof Text) markText(node, anyPattern);
  }
  return row;
}

function markText(node, pattern) {
  const text = node.data.normalize();
  const parts = [];
  let done = 0;
  for (const { index, 0: found } of unaccented(text).matchAll(pattern)) {
    parts.push(text.slice(done, index), h("mark", text.slice(index, (done = index + found.length))));
  }
  if (parts.length) node.replaceWith(...parts, text.slice(done));
}
