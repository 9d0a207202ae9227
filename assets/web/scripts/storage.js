// The program's file system. The program reads and writes a copy in memory, and changes reach IndexedDB a
// moment later (write-behind).
//
// The program carries on as if each write had succeeded, and may then remove or overwrite the only other
// copy of the same work. So a change is never stored without all of the changes before it: they stay
// pending, and are committed in one transaction.

import { cover } from "./cover.js";
import * as database from "./database.js";
import { tell } from "./events.js";
import * as journal from "./journal.js";
import * as owner from "./owner.js";

// The files, and the changes that are not in IndexedDB yet. Both map a name to a record (see
// `database.js`).
const files = new Map();
const pending = new Map();

let isOpen = false;
let hasSteppedAside = false;
let isCommitDue = false;
let hasFailed = false;
let hasAskedToPersist = false;
// The time of the latest change. It never decreases, even if the clock is put back.
let latest = 0;
// Makes the program perform its deferred writes, and returns whether they all succeeded.
let flushProgram = () => true;

// The page has storage. `worker.js` defines this function to return false.
export function canStore() {
  return true;
}

// Returns whether a newer tab has taken over, so that this one is no longer played in.
export function hasHandedOver() {
  return hasSteppedAside;
}

export function storedNames() {
  return [...files.keys()];
}

export function readStored(name) {
  return files.get(name)?.bytes;
}

// Writes a file, or removes it if `bytes` is undefined.
export function writeStored(name, bytes) {
  apply({ name, time: Math.max(Date.now(), latest + 1), bytes });
  if (!isCommitDue) queueMicrotask(() => isCommitDue && commit());
  isCommitDue = true;
}

function apply(change) {
  latest = Math.max(latest, change.time);
  pending.set(change.name, change);
  if (change.bytes) files.set(change.name, change);
  else files.delete(change.name);
}

// Returns whether a change can be stored without the others. Settings, games and progress do not depend on
// another file or replace one, so a pattern that does not fit need not hold them up.
function standsAlone({ name }) {
  return /^[^/]+\.json$/.test(name);
}

function mayWrite() {
  return isOpen && !hasSteppedAside && !owner.isAnotherTab();
}

// Loads the files, and replays the journal. Call this after `owner.announce` has finished.
export async function open() {
  let oldFiles, journalled;
  try {
    [oldFiles, journalled] = [journal.readOldFiles(), journal.read()];
    owner.takeOver(stepAside);
    await database.connect();
    for (const file of await database.readAll()) files.set(file.name, file);
  } catch {
    return tell("warning", "This browser does not allow storage here, so nothing will be kept. Save patterns as files.");
  }
  isOpen = true;
  files.forEach(({ time }) => (latest = Math.max(latest, time)));
  const carried = oldFiles.filter(({ name }) => !files.has(name));
  carried.forEach(apply);
  journalled.filter(({ name, time }) => time > (files.get(name)?.time ?? 0)).forEach(apply);
  if (await commit()) carried.forEach(({ name }) => journal.removeOldFile(name));
}

// Stores all pending changes, and returns whether that succeeded.
async function commit(transaction) {
  isCommitDue = false;
  if (!mayWrite()) return pending.size === 0;
  try {
    await store([...pending.values()], transaction);
  } catch (error) {
    reportFailure(error);
    // Try the independent files alone. If that fails too, the cause has just been reported.
    if (mayWrite()) await store([...pending.values()].filter(standsAlone)).catch(() => {});
    return false;
  }
  hasFailed = false;
  if (pending.size === 0) journal.clear();
  askToPersist();
  return true;
}

async function store(changes, transaction) {
  if (changes.length === 0) return;
  await (transaction ?? database.begin()).commit(changes);
  changes.filter((change) => pending.get(change.name) === change).forEach(({ name }) => pending.delete(name));
}

// Warns the player, but only for the first of several consecutive failures.
function reportFailure(error) {
  const cause = error?.name === "QuotaExceededError" ? "its storage is full" : "its storage has failed";
  if (!hasFailed) tell("warning", `Could not keep your latest work in this browser: ${cause}. Save patterns as files.`);
  hasFailed = true;
}

// Asks for persistent storage, without which a browser may erase the files when its disk fills. Firefox
// prompts the player for this, so wait until they have used the page.
function askToPersist() {
  if (hasAskedToPersist || latest === 0 || navigator.userActivation?.hasBeenActive === false) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

// Stores everything now. In the result, `isSafe` says whether the page could close immediately without
// losing anything. `isKept` is a promise of whether nothing is lost once the transaction has finished.
export function saveNow() {
  // Begin the transaction first. A large pattern takes seconds to serialise, and a tab that starts
  // meanwhile must wait for it.
  const transaction = mayWrite() ? database.begin() : undefined;
  const isFlushed = flushProgram();
  const isJournalled = pending.size === 0 || (mayWrite() && writeJournal([...pending.values()]));
  return {
    isSafe: isFlushed && isJournalled,
    isKept: commit(transaction).then((isCommitted) => isFlushed && (isCommitted || isJournalled)),
  };
}

// Journals `changes`, and returns whether they all fit. If not, journals only the independent files, and
// keeps the journal's earlier copy of the rest.
function writeJournal(changes) {
  if (journal.write(changes)) return true;
  journal.write([...journal.read().filter((change) => !standsAlone(change)), ...changes.filter(standsAlone)]);
  return false;
}

export function whenHidden(flush) {
  // `flush` throws if the program crashed in the middle of a write.
  flushProgram = () => {
    try {
      return flush();
    } catch {
      return false;
    }
  };
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  addEventListener("pagehide", saveNow);
  addEventListener("beforeunload", warnIfUnsaved);
}

function warnIfUnsaved(event) {
  if (!saveNow().isSafe) event.preventDefault();
}

async function stepAside() {
  if (hasSteppedAside) return;
  const { isKept } = saveNow();
  hasSteppedAside = true;
  if (await isKept) {
    removeEventListener("beforeunload", warnIfUnsaved);
    cover("Ninefold is now open in another tab, which has your work.", "Continue here");
  } else {
    // This tab has the only copy of the work that could not be stored, so it must stay usable.
    tell("warning", "Ninefold is open in another tab, and changes here will not be kept. Save patterns as files.");
  }
}
