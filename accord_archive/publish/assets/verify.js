// The "Verify in this browser" button.
import { counted, element, enhance } from "./dom.js";
import { checkRecord, fingerprintOf, Refusal } from "./sealed.js";

function say(style, headline, detail) {
  const box = element("p", { className: `aa-outcome aa-${style}` }, element("strong", {}, headline), ` ${detail}`);
  document.getElementById("aa-verdict").replaceChildren(box);
}

function showSealed({ texts, absent, report }) {
  const broken = report.results.filter(({ verdict }) => verdict === "violated").map(({ rule }) => rule);
  const { claimed, recomputed } = report.outcome;
  const summary = `The sealed text that was checked: ${counted(texts.length, "text")}, and ${absent} withheld or erased`;
  const shown = texts.flatMap(({ id, text }) => [element("p", { className: "aa-label" }, id), element("div", { className: "aa-diff" }, text)]);
  document.getElementById("aa-sealed").replaceChildren(
    element("p", {}, `The sealed report: claimed ${claimed}, recomputed ${recomputed}; rules broken: ${broken.join(", ") || "none"}.`),
    element("div", { className: "aa-fold" }, element("details", { open: true }, element("summary", {}, summary), ...shown)),
  );
}

async function verify(form) {
  const pasted = form.elements.key.value;
  const trusted = await fingerprintOf(pasted);
  if (pasted.trim() && !trusted) return say("unproven", "Not checked.", "That is no Ed25519 public key or fingerprint.");
  const record = await checkRecord(form.dataset);
  const checked = `Its signature, its digests and its place among ${record.size} entries all hold.`;
  if (trusted && !record.keys.includes(trusted)) throw new Refusal(`It was signed by ${record.keys.at(-1)}, which is not your key.`);
  if (trusted) say("holds", "Verified against your key.", checked);
  else say("unproven", "Intact, but the signer is unconfirmed.", `${checked} Paste a key to learn whether ${record.keys.at(-1)} is the publisher's.`);
  showSealed(record);
}

enhance("aa-verify", (form) => {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    document.getElementById("aa-sealed").replaceChildren();
    if (!crypto.subtle) return say("unproven", "Not checked.", "A browser does this only over HTTPS, or from localhost.");
    say("unproven", "Checking…", "");
    try {
      await verify(form);
    } catch (error) {
      if (error.name === "NotSupportedError") say("unproven", "Not checked.", "This browser has no Ed25519.");
      else if (error instanceof TypeError && /fetch|network|load/i.test(error.message)) say("unproven", "Not checked.", "The archive could not be fetched.");
      else say("violated", "Verification failed.", error instanceof Refusal ? error.message : "A file of the archive is malformed.");
    }
  });
});
