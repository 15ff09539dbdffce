// Filters and sorts the index. The whole list is fetched only once a reader asks for that.
import { counted, element, enhance, linkable, report, showInPages } from "./dom.js";

const SOUNDNESS = { breach: "✗ Breach", warning: "! Warning", unproven: "? Partly unproven", sound: "✓ Sound" };
const TESTS = {
  protocol: (row, value) => row.protocol === value,
  outcome: (row, value) => row.outcome === value,
  soundness: (row, value) => row.soundness === value,
  participant: (row, value) => row.participants.includes(value),
  rule: (row, value) => row.broken.includes(value),
  from: (row, value) => row.date.slice(0, 10) >= value,
  to: (row, value) => row.date.slice(0, 10) <= value,
};
const KEYS = {
  soundness: (row) => String(Object.keys(SOUNDNESS).indexOf(row.soundness)),
  participant: (row) => row.participants.toSorted().join(" "),
};
const words = (text) => text.replaceAll("-", " ");

function item(root, row) {
  const differs = row.claimed !== row.outcome && row.claimed !== "unknown";
  const outcome = differs
    ? element("strong", { className: "aa-alarm" }, `claims ${words(row.claimed)}, but is ${words(row.outcome)}`)
    : words(row.outcome);
  const title = element("a", { className: "aa-title", href: root + row.url }, row.title);
  const about = element("span", { className: "aa-meta" }, `${row.date.slice(0, 10)} · ${row.protocol} · `, outcome);
  const tag = element("span", { className: `aa-tag aa-${row.soundness}` }, SOUNDNESS[row.soundness]);
  return element("li", {}, element("div", {}, title, about), tag);
}

enhance("aa-filters", (form) => {
  const { root } = form.dataset;
  let all;
  linkable(form, async ({ sort, ...wanted }) => {
    try {
      all ??= fetch(`${root}data/decisions.json`).then((response) => response.json());
      const tests = Object.entries(wanted).filter(([name]) => Object.hasOwn(TESTS, name));
      const rows = (await all).decisions.filter((row) => tests.every(([name, value]) => TESTS[name](row, value)));
      const key = Object.hasOwn(KEYS, sort) ? KEYS[sort] : (row) => String(row[sort]);
      if (sort) rows.sort((a, b) => key(a).localeCompare(key(b)));
      await showInPages(rows, 50, (row) => item(root, row));
      report(counted(rows.length, "decision") + (wanted.rule ? ` with a breach of ${wanted.rule}` : ""));
    } catch {
      all = undefined;
      report("The list could not be loaded.");
    }
  });
});
