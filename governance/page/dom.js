// @story report

// Elements, addresses and numbers. A string given to `h` only ever becomes a text node.

/** `h("p.note", {title: "x"}, "text", child)`. Empty children and attributes are passed over. */
function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [key, value] of Object.entries(children.shift())) {
      if (typeof value === "function") element.addEventListener(key, value);
      else if (key === "style") Object.assign(element.style, value);
      else if (value !== undefined) element.setAttribute(key, value);
    }
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Every link on the page is made here, so none can lead out of it. */
function address(view, id = "", query = {}) {
  const path = id && "/" + encodeURIComponent(id).replaceAll("%2F", "/");
  const rest = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return `#/${view}${path}${rest && "?" + rest}`;
}

function link(view, id, ...children) {
  return h("a", { href: address(view, id) }, children);
}

function route() {
  const [, view, id, query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(location.hash);
  const parsed = { view, id, query: Object.fromEntries(new URLSearchParams(query)) };
  try {
    return { ...parsed, id: decodeURIComponent(id) };
  } catch {
    return parsed;
  }
}

/** Keeps something with this entry of the history, for a reload or the back button. */
function remember(state, url) {
  try {
    history.replaceState({ ...history.state, ...state }, "", url);
  } catch {
    // Some browsers limit how often this may be done. The page works without it.
  }
}

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const number = (value) => NUMBERS.format(value);
const plural = (count, one, many = one + "s") => `${number(count)} ${count === 1 ? one : many}`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** Only a plain word is changed: not `iPhone`, `order_id` or a path. */
const capital = (text) => text.replace(/^\p{Ll}(?=[\p{Ll}'-]*(?:[,:]? |$))/u, (letter) => letter.toUpperCase());

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** A moment is shown in the reader's time zone. A day with no time is the same day everywhere. */
function dated(text, options = { dateStyle: "medium" }) {
  const date = new Date(text);
  if (isNaN(date) || !/^\d{4}-\d\d-\d\d/.test(text)) return text;
  return date.toLocaleString("en-GB", { timeZone: text.includes(":") ? undefined : "UTC", ...options });
}

const timed = (text) => dated(text, { dateStyle: "medium", timeStyle: "short" });

function duration(seconds) {
  const [size, unit] = [
    [86400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ].find(([s]) => seconds >= 2 * s) ?? [1, "second"];
  return plural(Math.round(seconds / size), unit);
}

/** Text in which `backticks` mark code. */
function prose(text) {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, n) => (n % 2 ? h("code", part) : part)) : text;
}
