// The program's files. It reads and writes a copy in memory, and IndexedDB follows a moment later (write-behind).
//
// The program goes on as if each write had succeeded, and may then remove or overwrite the only other copy of the
// same work. So a change is never stored without all of those before it: they stay pending, and go in one transaction.

import { cover } from "./cover.js";
import * as database from "./database.js";
import { tell } from "./events.js";
import * as journal from "./journal.js";
import * as owner from "./owner.js";

// By name, as the records of `database.js`.
const files = new Map();
const pending = new Map();

let isOpen = false;
let hasSteppedAside = false;
let isCommitDue = false;
let hasFailed = false;
let hasAskedToPersist = false;
// The time of the latest change. It only rises, even if the clock is put back.
let latest = 0;
// Makes the program write what it has been putting off, and tells whether it could.
let flushProgram = () => true;

// A worker has no files.
export function canStore() {
  return true;
}

export function storedNames() {
  return [...files.keys()];
}

export function readStored(name) {
  return files.get(name)?.bytes;
}

// With no bytes, it removes the file.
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

// Settings, games and progress neither depend on another file nor stand in for one, so a pattern that does not
// fit need not hold them up.
function standsAlone({ name }) {
  return /^[^/]+\.json$/.test(name);
}

function mayWrite() {
  return isOpen && !hasSteppedAside && !owner.isAnotherTab();
}

// Reads the files, once `owner.announce` is over.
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

// Stores all that is pending, and tells whether it could.
async function commit(transaction) {
  isCommitDue = false;
  if (!mayWrite()) return pending.size === 0;
  try {
    await store([...pending.values()], transaction);
  } catch (error) {
    reportFailure(error);
    // Whatever stops this too has just been reported.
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

// A run of failures is reported once.
function reportFailure(error) {
  const cause = error?.name === "QuotaExceededError" ? "its storage is full" : "its storage has failed";
  if (!hasFailed) tell("warning", `Could not keep your latest work in this browser: ${cause}. Save patterns as files.`);
  hasFailed = true;
}

// Otherwise a browser may erase the files when its disk fills. Firefox asks the player, so this waits for one.
function askToPersist() {
  if (hasAskedToPersist || latest === 0 || navigator.userActivation?.hasBeenActive === false) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

// Stores all that the program has. `isSafe` tells whether the page could end at once with nothing lost, and
// `isKept` is a promise of whether it can once the browser has finished.
export function saveNow() {
  // A large pattern takes seconds to serialise. A tab that starts meanwhile waits for this transaction.
  const transaction = mayWrite() ? database.begin() : undefined;
  const isFlushed = flushProgram();
  const isJournalled = pending.size === 0 || (mayWrite() && writeJournal([...pending.values()]));
  return {
    isSafe: isFlushed && isJournalled,
    isKept: commit(transaction).then((isCommitted) => isFlushed && (isCommitted || isJournalled)),
  };
}

// Tells whether all of `changes` fit. If not, what the journal already has of the patterns stays.
function writeJournal(changes) {
  if (journal.write(changes)) return true;
  journal.write([...journal.read().filter((change) => !standsAlone(change)), ...changes.filter(standsAlone)]);
  return false;
}

export function whenHidden(flush) {
  // It throws if the program has crashed in the middle of a write.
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
    // Work that could not be stored is only here, so this tab must stay usable.
    tell("warning", "Ninefold is open in another tab, and changes here will not be kept. Save patterns as files.");
  }
}
