// Filters the dissent registry.
import { counted, element, enhance, filterable, isNamed, report, showInPages } from "./dom.js";

const TESTS = {
  standing: (row, value) => row.status === value,
  participant: (row, value) => row.who === value,
  decision: (row, value) => isNamed(row.run, row.title, value),
};

const raw = (text) => text.replace(/\*\*(.+?)\*\*/g, "$1");
const label = (text) => element("p", { className: "aa-label" }, text);

// One vote or remark, with the record's reply.
function point(said, link, lacksReply = false) {
  const fate = said.fate ? [element("strong", {}, `${said.fate}.`), " "] : [];
  if (lacksReply && said.fate !== said.no_reply) fate.push(`${said.no_reply}. `);
  return [
    said.act && element("p", { className: "aa-act" }, said.act),
    said.words && !said.own_words && !said.is_hidden && label("What they said (not necessarily word for word)"),
    said.words && element(said.own_words ? "blockquote" : "div", { className: "aa-words aa-raw" }, raw(said.words)),
    said.why && element("div", { className: "aa-text aa-response" }, label("The reply"), element("p", { className: "aa-raw" }, raw(said.why))),
    element("p", { className: "aa-meta" }, ...fate, link(said.url, "See it in the record")),
  ].filter(Boolean);
}

function folded({ more, why }, link) {
  const summary = element("summary", {}, `${more.length} more ${more.length === 1 ? "vote or remark" : "votes and remarks"}`);
  const points = more.map((said) => element("div", { className: "aa-point" }, ...point(said, link)));
  const open = !why && more.length < 4 && more.some((said) => said.why);
  return element("div", { className: "aa-fold" }, element("details", { open }, summary, ...points));
}

function card(form, row) {
  const link = (url, text) => element("a", { href: form.dataset.root + url }, text);
  const status = [...form.elements.standing.options].find(({ value }) => value === row.status).text;
  const who = element("strong", {}, element("bdi", {}, row.who ?? "Author not recorded"));
  const decision = link(`${row.url.split("/", 2).join("/")}/`, row.title);
  const about = element("span", {}, who, row.to === row.title ? ", about: " : `, about: ${row.to}, in `, decision);
  const tag = element("span", { className: `aa-tag aa-objection-${row.status}` }, status);
  const lacksReply = row.status !== "settled" && !row.answered_by && ![row, ...row.more].some((said) => said.why);
  const parts = [element("header", {}, about, tag), ...point(row, link, lacksReply), ...(row.more.length ? [folded(row, link)] : [])];
  return element("li", { className: "aa-bare" }, element("article", { className: "aa-card aa-objection" }, ...parts));
}

enhance("aa-dissent", (form) => {
  filterable(form, "dissent", TESTS, async (rows) => {
    await showInPages(rows, 50, (row) => card(form, row));
    report(counted(rows.length, "objection"));
  });
});
