// Checks one record with WebCrypto: the same steps as `accord-archive verify` takes for a proof.
const TILE = 256;
const AT_ONCE = 16;
const SPKI = "302a300506032b6570032100";

export const utf8 = (text) => new TextEncoder().encode(text);
export const decode = (bytes) => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const unhex = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));
export const unbase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
export const joined = async (...parts) => new Uint8Array(await new Blob(parts).arrayBuffer());
const sha256 = async (...parts) => new Uint8Array(await crypto.subtle.digest("SHA-256", await joined(...parts)));
const fingerprint = async (key) => `sha256:${hex(await sha256(unhex(SPKI), key))}`;
export const digest = async (bytes) => hex(await sha256(bytes));
const lines = (bytes) => decode(bytes).split("\n").slice(0, -1).map((line) => JSON.parse(line));
const hashAt = (hashes, n) => hex(hashes.slice(32 * n, 32 * n + 32));
const folder = (index) => `${String(Math.floor(index / 1000)).padStart(3, "0")}/${index}`;

// A Refusal is something that is wrong. A Doubt is only something that could not be checked.
export class Refusal extends Error {}
export class Doubt extends Error {}

export function demand(condition, problem, Kind = Refusal) {
  if (!condition) throw new Kind(problem);
}

// A browser drops requests when thousands are made at once.
export async function inBatches(items, work) {
  const done = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    done.push(...(await Promise.all(items.slice(start, start + AT_ONCE).map(work))));
  }
  return done;
}

export async function get(url) {
  const name = new URL(url, location.href).pathname.match(/[^/]*\/?$/)[0];
  try {
    const response = await fetch(url, { cache: "reload" });
    demand(![404, 410].includes(response.status), `${name} is missing.`);
    demand(response.ok, `The server answered ${response.status} for ${name}. Try again later.`, Doubt);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw error instanceof TypeError ? new Doubt(`${name} could not be fetched. Try again later.`) : error;
  }
}

export async function signed(key, message, signature) {
  const imported = await crypto.subtle.importKey("raw", key, "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", imported, signature, message);
}

async function opened(bytes) {
  const { payload, payloadType, signatures } = JSON.parse(decode(bytes));
  const content = unbase64(payload);
  const message = await joined(utf8(`DSSEv1 ${payloadType.length} ${payloadType} ${content.length} `), content);
  const isSignedBy = (key, n) => signed(key, message, unbase64(signatures[n]?.sig ?? ""));
  return { statement: JSON.parse(decode(content)), isSigned: signatures.length > 0, isSignedBy };
}

async function treeHash(bytes) {
  if (bytes.length <= 32) return bytes;
  const split = 32 * 2 ** (Math.ceil(Math.log2(bytes.length / 32)) - 1);
  return sha256(Uint8Array.of(1), await treeHash(bytes.slice(0, split)), await treeHash(bytes.slice(split)));
}

// A PEM, an OpenSSH line or a fingerprint. Anything else gives null.
export async function fingerprintOf(pasted) {
  const digits = pasted.trim().match(/^(?:sha256:)?([0-9a-f]{64})$/i);
  if (digits) return `sha256:${digits[1].toLowerCase()}`;
  const encoded = pasted.match(/MCowBQYDK2VwAyEA[A-Za-z0-9+/]{43}=|AAAAC3NzaC1lZDI1NTE5AAAAI[A-Za-z0-9+/]{43}/);
  return encoded && fingerprint(unbase64(encoded[0]).slice(-32));
}

export class Log {
  static async open(archive, tree) {
    const log = Object.assign(new Log(), { archive, tree, keys: [], revocations: [], tiles: new Map() });
    const note = decode(await get(`${archive}checkpoint`));
    demand(!/[\0-\t\v-\x1f]/.test(note), "The checkpoint has a control character.");
    const [body, signatures] = note.split("\n\n");
    const [origin, size, root] = body.split("\n");
    Object.assign(log, { origin, size: Number(size), root: hex(unbase64(root)), roots: await get(`${tree}roots.bin`) });
    demand(hex(await treeHash(log.roots)) === log.root, "The site's files are of different builds. It may be being updated; try again later.", Doubt);
    for (const index of JSON.parse(decode(await get(`${tree}keys.json`)))) await log.entry(index);
    const own = signatures.split("\n").map((line) => line.split(" ")).filter(([, name]) => name === origin);
    const valid = own.map(([, , text]) => signed(log.keys.at(-1).key, utf8(`${body}\n`), unbase64(text).slice(4)));
    demand((await Promise.all(valid)).includes(true), "The checkpoint's signature is not valid.");
    return log;
  }

  async tile(number) {
    const tile = await get(`${this.tree}${number}.bin`);
    return hashAt(this.roots, number) === hex(await treeHash(tile)) ? tile : new Uint8Array();
  }

  async included(index, bytes) {
    const [number, place] = [Math.floor(index / TILE), index % TILE];
    if (!this.tiles.has(number)) this.tiles.set(number, this.tile(number));
    const tile = await this.tiles.get(number);
    return index < this.size && hashAt(tile, place) === hex(await sha256(Uint8Array.of(0), bytes));
  }

  async entry(index) {
    const bytes = await get(`${this.archive}entries/${folder(index)}.json`);
    const { statement, isSignedBy } = await opened(bytes);
    const entry = statement.predicate;
    const current = this.keys.findLast((each) => each.index < index);
    const next = ["genesis", "rotation"].includes(entry.kind) ? unbase64(entry.key) : null;
    const valid = await Promise.all([current?.key, next].filter(Boolean).map(isSignedBy));
    demand((index === 0) === !current && valid.length && !valid.includes(false), `The signature of entry ${index} is not valid.`);
    demand(entry.index === index && entry.origin === this.origin, `Entry ${index} was signed for another place.`);
    demand(await this.included(index, bytes), `Entry ${index} is not under the checkpoint.`);
    const revoked = this.revocations.some((each) => each.key === current?.name && index >= each.from_index);
    demand(!revoked || next, `Entry ${index} was signed by a revoked key.`);
    if (next) this.keys.push({ index, key: next, name: await fingerprint(next) });
    if (entry.kind === "revocation") this.revocations.push(entry);
    return statement;
  }

  // The numbers of a run's entries, for a site whose own lists are not signed and may leave some out.
  async entriesAbout(run) {
    const listed = new Set([...this.keys, ...this.revocations].map(({ index }) => index));
    const numbers = [...Array(this.size).keys()];
    const runs = await inBatches(numbers, async (index) => {
      const bytes = await get(`${this.archive}entries/${folder(index)}.json`);
      demand(await this.included(index, bytes), `Entry ${index} is not under the checkpoint.`);
      const entry = (await opened(bytes)).statement.predicate;
      const isAboutKeys = ["genesis", "rotation", "revocation"].includes(entry.kind);
      demand(!isAboutKeys || listed.has(index), `The site's list of keys leaves out entry ${index}.`);
      return entry.run;
    });
    return numbers.filter((index) => runs[index] === run);
  }

  // The digest of each of the site's files, by its path. Null if the site was built without a key.
  async siteList(url) {
    const { statement, isSigned, isSignedBy } = await opened(await get(url));
    demand(statement.predicate.root === this.root, "The pages and the archive are of different builds. Try again later.", Doubt);
    if (!isSigned) return null;
    demand(await isSignedBy(this.keys.at(-1).key, 0), "The signature on the list of pages is not valid.");
    return new Map(statement.subject.map(({ name, digest }) => [name, digest.sha256]));
  }
}

function placeholders(value, found = new Map()) {
  if (value?.sha256 && value.id) found.set(value.sha256, value);
  else if (value && typeof value === "object") Object.values(value).forEach((inner) => placeholders(inner, found));
  return found;
}

// An entry's texts file must have all that is `expected` but for what was erased, and nothing else.
async function textsOf(archive, entry, expected, erased) {
  const bytes = await get(`${archive}records/${folder(entry.index)}/texts.jsonl`);
  const written = lines(bytes);
  demand(written.every(({ salt }) => salt.length === 64), "A salt has the wrong length.");
  const texts = await Promise.all(written.map(async ({ id, salt, text }) => ({ id, text, sha256: hex(await sha256(unhex(salt), utf8(text))) })));
  const names = new Map(expected.map(({ id, sha256 }) => [sha256, id]));
  for (const { id, sha256 } of texts) {
    demand(names.get(sha256) === id, "A text has changed since it was sealed.");
    demand(!erased.has(sha256), `Entry ${erased.get(sha256)} erased the text ${id}, but it is still here.`);
  }
  const present = new Set(texts.map(({ sha256 }) => sha256));
  demand(expected.every(({ sha256 }) => present.has(sha256) || erased.has(sha256)), "A text is missing, and no entry erases it.");
  // Erased words could also be kept in a field of their own, or after the last line.
  const spelt = written.map(({ id, salt, text }) => `${JSON.stringify({ id, salt, text })}\n`).join("");
  const isWhole = entry.kind === "record" && !erased.size;
  const isSame = isWhole ? (await digest(bytes)) === entry.texts : spelt === decode(bytes) && present.size === texts.length;
  demand(isSame, `The texts file of entry ${entry.index} is not as it was written.`);
  return texts;
}

async function recordOf(archive, { subject, predicate }, erased) {
  const files = [];
  for (const [n, name] of ["run.jsonl", "report.json"].entries()) {
    files.push(await get(`${archive}records/${folder(predicate.index)}/${name}`));
    demand((await digest(files[n])) === subject[n].digest.sha256, `${name} has changed since it was sealed.`);
  }
  const runLog = lines(files[0]);
  const sealed = placeholders(runLog);
  const texts = await textsOf(archive, predicate, [...sealed.values()].filter(({ withheld }) => !withheld), erased);
  return { runLog, sealed, texts, report: JSON.parse(decode(files[1])) };
}

// `entries` are the numbers of all the entries about the run.
export async function checkRecord(log, run, entries) {
  const { archive } = log;
  const statements = [];
  for (const index of entries) statements.push(await log.entry(index));
  demand(statements.every(({ predicate }) => predicate.run === run), "An entry is not about this run.");
  const records = statements.filter(({ predicate }) => predicate.kind === "record");
  const isChain = records.every(({ predicate }, n) => (predicate.supersedes ?? null) === (records[n - 1]?.predicate.index ?? null));
  demand(records.length && isChain, "An earlier record of this run is left out.");
  const notes = (kind) => statements.map(({ predicate }) => predicate).filter((each) => each.kind === kind);
  const erased = new Map(notes("erasure").flatMap(({ index, texts }) => texts.map(({ sha256 }) => [sha256, index])));
  // A superseded record is served too, and an erasure reaches it as well.
  const { runLog, sealed, texts, report } = (await inBatches(records, (each) => recordOf(archive, each, erased))).at(-1);
  for (const note of notes("disclosure")) {
    texts.push(...(await textsOf(archive, note, note.texts, erased)).filter(({ sha256 }) => sealed.has(sha256)));
  }
  const absent = sealed.size - new Set(texts.map(({ sha256 }) => sha256)).size;
  return { texts, absent, report, runLog };
}
