// Searches the parts of the Pagefind index as one. Nothing is fetched until a reader types.
import { counted, element, enhance, linkable, report, showInPages } from "./dom.js";

const FILTERS = ["protocol", "outcome", "soundness", "participant"];

async function load({ root, parts }) {
  const [first, ...rest] = parts.split(" ").map((part) => new URL(`${part}/`, location.href).pathname);
  const baseUrl = new URL(root, location.href).pathname;
  const pagefind = await import(`${first}pagefind.js`);
  await pagefind.options({ basePath: first, baseUrl });
  await Promise.all(rest.map((part) => pagefind.mergeIndex(part, { baseUrl })));
  return pagefind;
}

// An excerpt is HTML made of logged text. Only its marks are taken as markup.
function excerpt(html) {
  const text = (piece) => new DOMParser().parseFromString(`<p>${piece.replaceAll("<", "&lt;")}`, "text/html").body.textContent;
  return html.split(/<\/?mark>/).map((piece, index) => (index % 2 ? element("mark", {}, text(piece)) : text(piece)));
}

async function item(result) {
  const { url, meta, excerpt: html } = await result.data();
  const title = element("a", { className: "aa-title", href: url }, meta.title);
  return element("li", {}, element("div", {}, title, element("span", { className: "aa-meta" }, meta.about), ...excerpt(html)));
}

enhance("aa-search", (form) => {
  let index;
  let latest;
  linkable(form, async (values) => {
    latest = values;
    if (!form.dataset.parts) return report("Nothing has been sealed yet.");
    try {
      const filters = Object.fromEntries(Object.entries(values).filter(([name]) => FILTERS.includes(name)));
      const { results } = await (await (index ??= load(form.dataset))).search(values.q ?? null, { filters });
      if (latest !== values) return;
      await showInPages(results, 10, item);
      report(counted(results.length, "result"));
    } catch {
      report("The search index could not be loaded.");
    }
  });
});
