// The "Verify in this browser" button.
import { counted, element, enhance } from "./dom.js";
import { checkRecord, decode, demand, digest, Doubt, fingerprintOf, get, inBatches, Log, Refusal, utf8 } from "./sealed.js";
import { checkSteps } from "./steps.js";

const STANDINGS = {
  own: "Signed with their own key, by the sealed list",
  hidden: "Signed with their own key, on wording that cannot be checked here",
  unconfirmed: "Signed, but not confirmed as their own on this wording",
  recorded: "Only recorded, and not signed",
  invalid: "With a signature that does not hold",
};

// The script that `mkdocs serve` adds to each page after the site was signed.
const RELOADER = /<script>\s*var livereload = function\(epoch, requestId\) \{(?:(?!<\/script>)[^])*<\/script>(?=<\/body>|$)/;

// Why the button cannot vouch for a page, though its record holds.
const CAVEATS = {
  unsigned: "The site was built without a key, so go by the sealed text below and not by its pages.",
  "a preview": "mkdocs serve changes each page that it serves, so only a built site's pages can be verified.",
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

const demandCurrent = (numbers, { entries }) =>
  demand(numbers.join(" ") === entries, "This page is older than the archive. Reload it, and check again.", Doubt);

// Checks all the pages of the run. Returns the numbers of its entries, as the signed site has them.
async function checkPages(list, dataset) {
  const top = new URL(dataset.site, location.href).pathname;
  const pathOf = (url) => decodeURIComponent(new URL(url, location.href).pathname.slice(top.length)).replace(/\/$/, "/index.html");
  const isSigned = async (url, bytes) => list.get(pathOf(url)) === (await digest(bytes));
  const current = await get("entries.json");
  demand(await isSigned("entries.json", current), "This run's list of entries is not the signed one. It may be an old copy; try again later.", Doubt);
  const numbers = JSON.parse(decode(current));
  demandCurrent(numbers, dataset);
  const page = await get("./");
  const isPreview = !(await isSigned("./", page));
  const asBuilt = (bytes) => (isPreview ? utf8(decode(bytes).replace(RELOADER, "")) : bytes);
  demand(await isSigned("./", asBuilt(page)), "This page is not the one that the publisher signed.");
  for (const file of ["assets/accord-archive/archive.css", "data/tree/keys.json"]) {
    demand(await isSigned(dataset.root + file, await get(dataset.root + file)), `${file} is not the file that the publisher signed.`);
  }
  const home = pathOf("./").replace(/index\.html$/, "");
  const others = [...list.keys()].filter((path) => path.startsWith(home)).map((path) => path.slice(home.length));
  await inBatches(others.filter((path) => path.endsWith("/index.html")), async (path) => {
    // It is asked for as a reader would ask, without the file's name.
    const name = path.replace(/index\.html$/, "");
    const url = name.split("/").map(encodeURIComponent).join("/");
    demand(await isSigned(url, asBuilt(await get(url))), `This run's page ${name} is not the one that the publisher signed.`);
  });
  const isSame = wordsOf(new DOMParser().parseFromString(decode(page), "text/html")) === wordsOf(document);
  demand(isSame, "What you see differs from the signed page. Reload it; if it still does, do not rely on it.", Doubt);
  return { numbers, caveat: isPreview ? "a preview" : null };
}

async function verify(form) {
  const pasted = form.elements.key.value;
  const trusted = await fingerprintOf(pasted);
  demand(!pasted.trim() || trusted, "That is no Ed25519 public key or fingerprint.", Doubt);
  const { site, root } = form.dataset;
  const run = decodeURIComponent(form.dataset.run);
  const log = await Log.open(`${site}archive/`, `${root}data/tree/`);
  const list = await log.siteList(`${site}site-manifest.json`);
  const { numbers, caveat } = list ? await checkPages(list, form.dataset) : { numbers: await log.entriesAbout(run), caveat: "unsigned" };
  const record = await checkRecord(log, run, numbers);
  demandCurrent(numbers, form.dataset);
  const signatures = await signaturesOf(record);
  if (form.elements.key.value !== pasted) return;
  const signer = log.keys.at(-1).name;
  const checked = caveat
    ? `The record and its place among ${log.size} entries hold. ${CAVEATS[caveat]}`
    : `This run's pages, its record and the record's place among ${log.size} entries all hold.`;
  demand(!trusted || log.keys.some(({ name }) => name === trusted), `It was signed by ${signer}, which is not your key.`);
  const revoked = log.revocations.find(({ key }) => key === trusted);
  const unconfirmed = caveat ? `The record is intact, but the signer is unconfirmed and this page is ${caveat}.` : "Intact, but the signer is unconfirmed.";
  if (revoked) say("warning", "Your key has been revoked.", `Entry ${revoked.index} says: ${revoked.reason} Whoever has that key could have made this site, so ask the publisher whether ${signer} is theirs.`);
  else if (!trusted) say("unproven", unconfirmed, `${checked} Paste a key to learn whether ${signer} is the publisher's.`);
  else if (caveat) say("unproven", `The record matches your key, but this page is ${caveat}.`, checked);
  else say("holds", "Verified against your key.", checked);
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
