// The "Verify in this browser" button.
import { counted, element, enhance } from "./dom.js";
import { checkRecord, decode, demand, digest, Doubt, fingerprintOf, get, Log, Refusal } from "./sealed.js";
import { checkSteps } from "./steps.js";

const STANDINGS = {
  own: "Signed with their own key, by the sealed list",
  hidden: "Signed with their own key, on wording that cannot be checked here",
  unconfirmed: "Signed, but not confirmed as their own on this wording",
  recorded: "Only recorded, and not signed",
  invalid: "With a signature that does not hold",
};

function say(style, headline, detail) {
  const box = element("p", { className: `aa-outcome aa-${style}` }, element("strong", {}, headline), ` ${detail}`);
  document.getElementById("aa-verdict").replaceChildren(box);
}

// A bad signature that the sealed report owns up to is a breach of the run, and no fault of the archive.
async function signaturesOf({ runLog, texts, report }) {
  const found = await checkSteps(runLog, texts);
  const { findings = [], gaps = [] } = report.results.find(({ rule }) => rule === "log/signed-by-actor") ?? {};
  const owned = new Set([...findings, ...gaps].map(({ line }) => line));
  const hidden = found.invalid.find(({ line }) => !owned.has(line));
  demand(!hidden, `The signature of ${hidden?.actor} does not hold, and the sealed report does not say so.`);
  const lower = (to, marks, from) => {
    const lines = new Set(marks.map(({ line }) => line));
    for (const standing of from) {
      found[to].push(...found[standing].filter(({ line }) => lines.has(line)));
      found[standing] = found[standing].filter(({ line }) => !lines.has(line));
    }
  };
  lower("invalid", findings, ["own", "hidden", "unconfirmed"]);
  lower("unconfirmed", gaps.filter((gap) => !gap.hidden), ["own", "hidden"]);
  const told = Object.entries(found).filter(([, steps]) => steps.length);
  return told.map(([standing, steps]) => `${STANDINGS[standing]}: ${[...new Set(steps.map(({ actor }) => actor))].join(", ")}.`);
}

function showSealed({ texts, absent, report }, signatures) {
  const broken = report.results.filter(({ verdict }) => verdict === "violated").map(({ rule }) => rule);
  const { claimed, recomputed } = report.outcome;
  const summary = `The sealed text that was checked: ${counted(texts.length, "text")}, and ${absent} withheld or erased`;
  const shown = texts.flatMap(({ id, text }) => [element("p", { className: "aa-label" }, id), element("div", { className: "aa-diff" }, text)]);
  document.getElementById("aa-sealed").replaceChildren(
    ...signatures.map((line) => element("p", { className: "aa-signed" }, line)),
    element("p", {}, `The sealed report: claimed ${claimed}, recomputed ${recomputed}; rules broken: ${broken.join(", ") || "none"}.`),
    element("div", { className: "aa-fold" }, element("details", { open: true }, element("summary", {}, summary), ...shown)),
  );
}

// What a reader can read of a page, but for the form in which the verdict appears.
function wordsOf(page) {
  const content = page.querySelector(".aa").cloneNode(true);
  content.querySelector("#aa-verify").remove();
  return content.textContent.replace(/\s+/g, "");
}

// Returns the numbers of the run's entries, as the signed site has them.
async function checkPage(log, { site, root, entries }) {
  const list = await log.siteList(`${site}site-manifest.json`);
  const top = new URL(site, location.href).pathname;
  const signed = async (url) => {
    const bytes = await get(url);
    const path = decodeURIComponent(new URL(url, location.href).pathname.slice(top.length)).replace(/\/$/, "/index.html");
    return list.get(path) === (await digest(bytes)) ? decode(bytes) : null;
  };
  const current = await signed("entries.json");
  demand(current, "This run's list of entries is not the signed one. It may be an old copy; try again later.", Doubt);
  const numbers = JSON.parse(current);
  demand(numbers.join(" ") === entries, "This page is older than the archive. Reload it, and check again.", Doubt);
  const page = await signed("./");
  demand(page, "This page is not the one that the publisher signed.");
  for (const file of ["assets/accord-archive/archive.css", "data/tree/keys.json"]) {
    demand(await signed(root + file), `${file} is not the file that the publisher signed.`);
  }
  const isSame = wordsOf(new DOMParser().parseFromString(page, "text/html")) === wordsOf(document);
  demand(isSame, "What you see differs from the signed page. Reload it; if it still does, do not rely on it.", Doubt);
  return numbers;
}

async function verify(form) {
  const pasted = form.elements.key.value;
  const trusted = await fingerprintOf(pasted);
  demand(!pasted.trim() || trusted, "That is no Ed25519 public key or fingerprint.", Doubt);
  const { site, root, run } = form.dataset;
  const log = await Log.open(`${site}archive/`, `${root}data/tree/`);
  const record = await checkRecord(log, decodeURIComponent(run), await checkPage(log, form.dataset));
  const signatures = await signaturesOf(record);
  if (form.elements.key.value !== pasted) return;
  const signer = log.keys.at(-1).name;
  const checked = `This page, its record and the record's place among ${log.size} entries all hold.`;
  demand(!trusted || log.keys.some(({ name }) => name === trusted), `It was signed by ${signer}, which is not your key.`);
  const revoked = log.revocations.find(({ key }) => key === trusted);
  if (revoked) say("warning", "Your key has been revoked.", `Entry ${revoked.index} says: ${revoked.reason} Whoever has that key could have made this site, so ask the publisher whether ${signer} is theirs.`);
  else if (trusted) say("holds", "Verified against your key.", checked);
  else say("unproven", "Intact, but the signer is unconfirmed.", `${checked} Paste a key to learn whether ${signer} is the publisher's.`);
  showSealed(record, signatures);
}

function clear() {
  for (const id of ["aa-verdict", "aa-sealed"]) document.getElementById(id).replaceChildren();
}

enhance("aa-verify", (form) => {
  form.addEventListener("input", clear);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    clear();
    if (!crypto.subtle) return say("unproven", "Not checked.", "A browser does this only over HTTPS, or from localhost.");
    say("unproven", "Checking…", "");
    try {
      await verify(form);
    } catch (error) {
      if (error.name === "NotSupportedError") say("unproven", "Not checked.", "This browser has no Ed25519.");
      else if (error instanceof Doubt) say("unproven", "Not checked.", error.message);
      else say("violated", "Verification failed.", error instanceof Refusal ? error.message : "A file of the archive is malformed.");
    }
  });
});
