// Filters the dissent registry.
import { counted, element, enhance, filterable, isNamed, report, showInPages } from "./dom.js";

const TESTS = {
  standing: (row, value) => row.status === value,
  participant: (row, value) => row.who === value,
  decision: (row, value) => isNamed(row.run, row.title, value),
};

function card(form, row) {
  const link = (url, text, className = "") => element("a", { href: form.dataset.root + url, className }, text);
  const status = [...form.elements.standing.options].find(({ value }) => value === row.status).text;
  const who = element("strong", {}, element("bdi", {}, row.who ?? "A participant"));
  const about = element("span", {}, who, ` on ${row.to}, in `, link(`${row.url.split("/", 2).join("/")}/`, row.title));
  const tag = element("span", { className: `aa-tag ${row.stands ? "aa-stands" : "aa-not-applicable"}` }, status);
  const fate = [element("strong", {}, `${row.fate}.`), row.why && ` The reason given: ${row.why}`];
  const parts = [
    element("header", {}, about, tag),
    row.act && element("p", {}, row.act),
    row.words && !row.own_words && element("p", { className: "aa-label" }, "The record's account"),
    row.words && element(row.own_words ? "blockquote" : "div", { className: "aa-words aa-raw" }, row.words.replace(/\*\*(.+?)\*\*/g, "$1")),
    element("p", { className: "aa-meta" }, ...fate, link(row.url, "See it in the record", "aa-more")),
  ];
  return element("li", { className: "aa-bare" }, element("article", { className: "aa-card aa-objection" }, ...parts.filter(Boolean)));
}

enhance("aa-dissent", (form) => {
  filterable(form, "dissent", TESTS, async (rows) => {
    await showInPages(rows, 50, (row) => card(form, row));
    report(counted(rows.length, "objection"));
  });
});
