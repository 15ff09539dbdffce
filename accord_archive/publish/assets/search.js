// Searches the parts of the Pagefind index as one. Nothing is fetched until a reader types.
import { counted, element, enhance, linkable, report, showInPages } from "./dom.js";

const FILTERS = ["status", "protocol", "outcome", "soundness", "standing", "participant"];
// The index has each letter of Chinese or Japanese as a word.
const UNSPACED = "[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]";
const ONE_WORD = new RegExp(`^[^\\s"]*${UNSPACED}[^\\s"]*$`);
const spaced = (text) => text.replace(new RegExp(UNSPACED, "g"), " $& ").replace(/\s+/g, " ").trim();
const unspaced = (html) => html.replace(new RegExp(`\\s*((?:<mark>)?${UNSPACED}(?:</mark>)?)\\s*`, "g"), "$1");
const folded = (text) => text.normalize("NFD").replace(/[^\p{L}\p{N}\s]/gu, "").toLowerCase();

// It outlives a page, under Material's instant navigation.
let index;
let attempts = 0;

async function load({ root, parts }) {
  const [first, ...rest] = parts.split(" ").map((part) => new URL(`${part}/`, location.href).pathname);
  const baseUrl = new URL(root, location.href).pathname;
  // A browser remembers a module that failed, and Pagefind a file that did.
  const pagefind = await import(`${first}pagefind.js${attempts++ ? `?attempt=${attempts}` : ""}`);
  await pagefind.options({ basePath: first, baseUrl });
  await Promise.all(rest.map((part) => pagefind.mergeIndex(part, { baseUrl })));
  return pagefind;
}

// An excerpt is HTML made of logged text. Only its marks are taken as markup.
function excerpt(html) {
  const text = (piece) => new DOMParser().parseFromString(`<p>${piece.replaceAll("<", "&lt;")}`, "text/html").body.textContent;
  return unspaced(html).split(/<\/?mark>/).map((piece, index) => (index % 2 ? element("mark", {}, text(piece)) : text(piece)));
}

// The message or section with the most hits.
function anchorOf({ anchors, locations }) {
  const hits = new Map();
  for (const location of locations) {
    const id = anchors.findLast((each) => each.location <= location && /^(article|h2)$/.test(each.element))?.id;
    hits.set(id, (hits.get(id) ?? 0) + 1);
  }
  const [best] = [...hits].reduce((most, each) => (each[1] > most[1] ? each : most), [undefined, 0]);
  return best ? `#${best}` : "";
}

async function item(result) {
  const found = await result.data();
  const isDecision = /decisions\/[^/]+\/$/.test(found.url);
  const title = element("a", { className: "aa-title", href: found.url + (isDecision ? "" : anchorOf(found)) }, found.meta.title);
  return element("li", {}, element("div", {}, title, element("span", { className: "aa-meta" }, found.meta.about), ...excerpt(found.excerpt)));
}

// Where it has no such word, Pagefind falls back on ever shorter starts of it.
async function isGuess(query, [best]) {
  const content = best && query ? folded((await best.data()).content) : null;
  const stem = (word) => word.slice(0, Math.max(4, Math.ceil(word.length * 0.6)));
  return content !== null && !folded(query).split(/\s+/).every((word) => content.includes(stem(word)));
}

enhance("aa-search", (form) => {
  let latest;
  linkable(form, async (values) => {
    latest = values;
    if (!form.dataset.parts) return report("Nothing has been sealed yet.");
    const typed = values.q?.trim() ?? "";
    const query = typed.length > 1 && ONE_WORD.test(typed) ? `"${spaced(typed)}"` : spaced(typed) || null;
    try {
      const filters = Object.fromEntries(Object.entries(values).filter(([name]) => FILTERS.includes(name)));
      const { results } = await (await (index ??= load(form.dataset))).search(query, { filters });
      const guessed = await isGuess(query, results);
      await showInPages(results, 10, item, () => latest === values);
      if (latest === values) report(guessed ? `No exact match. ${counted(results.length, "near result")}` : counted(results.length, "result"));
    } catch {
      index = undefined;
      report("The search index could not be loaded. Type again to retry.");
    }
  });
});
