// Filters and sorts the index. The whole list is fetched only once a reader asks for that.
import { counted, element, enhance, filterable, isNamed, report, showInPages } from "./dom.js";

const SIGNS = { breach: "✗", unconfirmed: "?", open: "…", confirmed: "✓" };
const FORCE = { claimed: "not confirmed to be in force", unknown: "not known to be in force" };
const SOUNDNESS = ["breach", "warning", "unchecked", "unproven", "sound"];
const differs = (row) => row.claimed !== row.outcome && row.claimed !== "unknown";
const TESTS = {
  attention: (row) => differs(row) || row.status === "breach",
  status: (row, value) => row.status === value,
  standing: (row, value) => row.standing === words(value) || (words(value) === "in force" && ["partly in force", "amended", "partly reversed"].includes(row.standing)),
  decision: (row, value) => isNamed(row.id, row.title, value),
  protocol: (row, value) => row.protocol === value,
  outcome: (row, value) => row.outcome === value,
  soundness: (row, value) => row.soundness === value,
  participant: (row, value) => row.participants.includes(value),
  model: (row, value) => Object.values(row.models).includes(value),
  month: (row, value) => (row.date.slice(0, 7) || "unknown") === value,
  rule: (row, value) => row.broken.includes(value),
  from: (row, value) => row.date.slice(0, 10) >= value,
  to: (row, value) => row.date !== "" && row.date.slice(0, 10) <= value,
};
const KEYS = {
  soundness: (row) => String(SOUNDNESS.indexOf(row.soundness)),
  status: (row) => String(Object.keys(SIGNS).indexOf(row.status)),
  participant: (row) => row.participants.toSorted().join(" "),
};
const words = (text) => text.replaceAll("-", " ");

function item(root, row) {
  const outcome = differs(row) ? element("strong", { className: "aa-alarm" }, row.result) : row.result;
  const title = element("a", { className: "aa-title", href: root + row.url }, row.title);
  const about = element("span", { className: "aa-meta" }, `${row.date.slice(0, 10) || "date unknown"} · ${row.kind} · ${FORCE[row.standing] ?? row.standing} · `, outcome);
  const status = `${SIGNS[row.status]} ${row.status[0].toUpperCase()}${row.status.slice(1)}`;
  const tag = element("span", { className: `aa-tag aa-run-${row.status}` }, status);
  const answer = element("span", { className: "aa-answer" }, row.answer);
  return element("li", { className: "aa-row" }, tag, element("div", {}, title, answer, about));
}

// Where a participant or a model is chosen too, the dissent has to be its own.
function hasDissent(row, { dissent, overruled, participant, model }) {
  const isChosen = (who) => (!participant || who === participant) && (!model || row.models[who] === model);
  return (!dissent || row.dissenters.some(isChosen)) && (!overruled || row.overruled.some(isChosen));
}

// Names the filters that only a link can set, since the form does not show them.
function unseen({ rule, attention, month, model, soundness, dissent, overruled, participant }) {
  const who = participant || model || "somebody";
  return [
    month && (month === "unknown" ? "with no date" : `of ${month}`),
    model && `with a member on ${model}`,
    rule && `with a breach of ${rule}`,
    soundness && `rated ${soundness}`,
    attention && "in need of attention",
    dissent && `in which ${who} dissented`,
    overruled && `in which ${who} was overruled`,
  ].filter(Boolean);
}

enhance("aa-filters", (form) => {
  filterable(form, "decisions", TESTS, async (found, wanted) => {
    const { sort } = wanted;
    const rows = found.filter((row) => hasDissent(row, wanted));
    const key = Object.hasOwn(KEYS, sort) ? KEYS[sort] : (row) => String(row[sort] || "unknown");
    if (sort) rows.sort((a, b) => key(a).localeCompare(key(b)));
    await showInPages(rows, 50, (row) => item(form.dataset.root, row));
    report([counted(rows.length, "decision"), ...unseen(wanted)].join(" "));
  });
});
