// Checks the participants' own signatures on a sealed run, as the rule log/signed-by-actor does.
import { digest, joined, signed, unbase64, utf8 } from "./sealed.js";

const CHOICE = ["option", "alternative", "abstains", "fault", "made_up", "ranking"];
const LINKS = ["amends", "reverses", "answers", "reviews"];
const NAMESPACE = "accord-archive";

const sorted = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
const canonical = (value) => JSON.stringify(value, sorted);
const string = (bytes) => [Uint8Array.of(0, 0, 0, bytes.length), bytes];
const ascii = (bytes) => String.fromCharCode(...bytes);

function strings(bytes) {
  if (!bytes.length) return [];
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
  return [bytes.slice(4, end), ...strings(bytes.slice(end))];
}

// The key of a valid SSHSIG signature, as a line of a .pub file.
async function signerOf({ statement, signature }) {
  const [key, namespace, , algorithm, inner] = strings(unbase64(signature).slice(10));
  const hash = new Uint8Array(await crypto.subtle.digest(ascii(algorithm).replace("sha", "SHA-"), utf8(statement)));
  const data = await joined(utf8("SSHSIG"), ...[namespace, new Uint8Array(), algorithm, hash].flatMap(string));
  const isValid = ascii(namespace) === NAMESPACE && (await signed(strings(key)[1], data, strings(inner)[1]));
  return isValid && `ssh-ed25519 ${btoa(ascii(key))}`;
}

// The events that no correction has set aside, each in the place of the one that it corrects.
function standing(events) {
  const steps = [];
  for (const [n, event] of events.entries()) {
    if (!steps.includes(event)) steps.push(event);
    const at = event.type === "correction" ? steps.findIndex(({ id }) => id === event.of) : -1;
    const [old, next] = [steps[at], events[n + 1]];
    if (!old || old.signed || ["correction", "cut", "unread", "breach"].includes(old.type)) continue;
    steps.splice(at, 1, ...(next?.id === old.id && next.type === old.type ? [next] : []));
  }
  return steps;
}

// Yields each step with what was before its actor: the facts to sign, and the texts.
function* bindings([header, ...events]) {
  let place = { item: "1", round: null, ballot: null };
  let latest = null;
  const [opened, items, versions] = [new Map(), [], new Map()];
  for (const step of standing(events)) {
    const kind = step.to ?? step.type;
    const at = opened.get(step.ballot) ?? place;
    const version = step.version ?? latest;
    const on = kind === "draft" ? { round: place.round } : { version, ...(kind === "vote" ? at : {}) };
    const facts = { run: header.id, actor: step.actor, step: step.type, on };
    if (step.type === "commitment") facts.to = kind;
    if (step.type === "vote") facts.choice = Object.fromEntries(CHOICE.filter((key) => key in step).map((key) => [key, step[key]]));
    const names = step.signed ? [...new Set([on.item, on.ballot?.item])] : [];
    const texts = [
      ["title", header.title],
      ["question", header.question],
      ...names.flatMap((name) => items.filter((each) => (each.item ?? "1") === name)).flatMap((each) => [
        ["item title", each.title],
        ["item motion", each.motion],
        ...(each.options ?? []).flatMap((option) => ["label", "description"].map((key) => [`${key} ${option.id}`, option[key]])),
      ]),
      ["version", versions.get(on.version)],
      ["message", step.signed && events.find(({ id, type }) => id === step.message && type === "message")?.text],
      ["text", step.text],
      ["write_in", step.write_in],
    ];
    yield { step, facts, texts: texts.filter(([, text]) => text) };
    if (["item", "ballot", "resolution"].includes(step.type)) place = { ...place, item: step.item ?? (step.type === "item" ? "1" : place.item) };
    if (step.type === "item") items.push(step);
    if (step.type === "round") place = { ...place, round: step.round };
    if (step.type === "version") versions.set((latest = step.number), step.text);
    if (step.type === "ballot") {
      place = { ...place, ballot: { number: (place.ballot?.number ?? 0) + 1, item: place.item, options: step.options ?? null } };
      opened.set(step.id, place);
    }
  }
}

// A charter from the publisher's settings replaces the log's own, so it is not compared.
function hasTerms(header, { charters, links }) {
  const own = Object.fromEntries(LINKS.filter((key) => key in header).map((key) => [key, header[key]]));
  const isChartered = header.charter_from || charters.some((each) => canonical(each) === canonical(header.charter ?? {}));
  return isChartered && canonical(own) === canonical(links);
}

async function standingOf({ step, facts, texts }, header, wording) {
  const keys = header.actor_keys ?? [];
  const key = await signerOf(step.signed).catch(() => false);
  if (!key) return "invalid";
  const { at, digest: stated, commitments, terms, ...signedFacts } = JSON.parse(step.signed.statement);
  if (terms && !hasTerms(header, terms)) return "invalid";
  if (Object.keys(facts).some((name) => canonical(facts[name]) !== canonical(signedFacts[name]))) return "invalid";
  const own = texts.map(([name, text]) => [name, wording.get(text.sha256)]);
  const salt = step.signed.salt ? wording.get(step.signed.salt.sha256) : null;
  const isHidden = salt === undefined || own.some(([, text]) => text === undefined);
  const isCompared = step.type !== "commitment" && !isHidden;
  if (isCompared && (await digest(utf8(canonical({ ...signedFacts, salt, texts: own })))) !== stated) return "invalid";
  const holders = keys.filter((each) => each.key === key);
  const isCurrent = (each) => new Date(each.valid_after ?? at) <= new Date(at) && new Date(at) <= new Date(each.valid_before ?? at);
  if (!holders.some(isCurrent) || holders.some(({ actor }) => actor !== step.actor)) return "unconfirmed";
  return isHidden && step.type !== "commitment" ? "hidden" : "own";
}

// `texts` are the public ones. Returns, for each way that steps stand, their lines and actors.
export async function checkSteps(log, texts) {
  const wording = new Map(texts.map(({ sha256, text }) => [sha256, text]));
  const found = { own: [], hidden: [], unconfirmed: [], recorded: [], invalid: [] };
  for (const binding of bindings(log)) {
    const { step } = binding;
    const line = log.indexOf(step) + 1;
    const isApproval = step.type === "signature" || (step.type === "vote" && !step.made_up);
    const standing = step.signed ? await standingOf(binding, log[0], wording).catch(() => "invalid") : isApproval && "recorded";
    if (standing) found[standing].push({ line, actor: step.actor });
  }
  return found;
}
