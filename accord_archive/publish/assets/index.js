// Filters and sorts the index. The whole list is fetched only once a reader asks for that.
import { counted, element, enhance, filterable, isNamed, report, showInPages } from "./dom.js";

const SOUNDNESS = { breach: "✗ Breach", warning: "! Warning", unchecked: "? Not checked", unproven: "? Partly unproven", sound: "✓ Sound" };
const differs = (row) => row.claimed !== row.outcome && row.claimed !== "unknown";
const TESTS = {
  attention: (row) => differs(row) || row.soundness === "breach",
  standing: (row, value) => row.standing === words(value) || (words(value) === "in force" && ["amended", "partly reversed"].includes(row.standing)),
  decision: (row, value) => isNamed(row.id, row.title, value),
  protocol: (row, value) => row.protocol === value,
  outcome: (row, value) => row.outcome === value,
  soundness: (row, value) => row.soundness === value,
  participant: (row, value) => row.participants.includes(value),
  rule: (row, value) => row.broken.includes(value),
  from: (row, value) => row.date.slice(0, 10) >= value,
  to: (row, value) => row.date !== "" && row.date.slice(0, 10) <= value,
};
const KEYS = {
  soundness: (row) => String(Object.keys(SOUNDNESS).indexOf(row.soundness)),
  participant: (row) => row.participants.toSorted().join(" "),
};
const words = (text) => text.replaceAll("-", " ");

function item(root, row) {
  const outcome = differs(row)
    ? element("strong", { className: "aa-alarm" }, `claims ${words(row.claimed)}, but is ${words(row.outcome)}`)
    : words(row.outcome);
  const title = element("a", { className: "aa-title", href: root + row.url }, row.title);
  const about = element("span", { className: "aa-meta" }, `${row.date.slice(0, 10) || "date unknown"} · ${row.protocol} · ${row.standing.replace("unknown", "standing unknown")} · `, outcome);
  const tag = element("span", { className: `aa-tag aa-${row.soundness.replace("unchecked", "unproven")}` }, SOUNDNESS[row.soundness]);
  return element("li", {}, element("div", {}, title, element("span", { className: "aa-answer" }, row.answer), about), tag);
}

enhance("aa-filters", (form) => {
  filterable(form, "decisions", TESTS, async (rows, { sort, rule, attention }) => {
    const key = Object.hasOwn(KEYS, sort) ? KEYS[sort] : (row) => String(row[sort] || "unknown");
    if (sort) rows.sort((a, b) => key(a).localeCompare(key(b)));
    await showInPages(rows, 50, (row) => item(form.dataset.root, row));
    report(counted(rows.length, "decision") + (rule ? ` with a breach of ${rule}` : "") + (attention ? " in need of attention" : ""));
  });
});
