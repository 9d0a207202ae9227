// The program's files in localStorage, one character to a byte. Unlike IndexedDB, it has written by the time a
// call returns, which a page that is being closed needs.
//
// One tab has the files at a time: the latest. It announces itself, the one before saves and steps aside, and
// only then are they read.

import { cover } from "./cover.js";
import { tell } from "./events.js";

const FILES = "ninefold/";
const OWNER = "ninefold owner";
const ARRIVING = "arriving";
const HANDOVER_MS = 300;

const tab = String(Math.random());
const failed = new Set();
let save = () => {};
let hasSteppedAside = false;

export function canStore() {
  try {
    return localStorage.length >= 0;
  } catch {
    return false;
  }
}

function setOwner(owner) {
  try {
    localStorage.removeItem(OWNER);
    localStorage.setItem(OWNER, owner);
  } catch {
    // It is full or forbidden, and the player is told of both elsewhere.
  }
}

export async function takeOver() {
  if (!canStore()) {
    return tell("error", "This browser forbids storage here, so nothing will be kept. Save patterns as files.");
  }
  setOwner(ARRIVING);
  await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
}

export function settle() {
  if (!canStore()) return;
  setOwner(tab);
  addEventListener("storage", (event) => event.key === OWNER && event.newValue && stepAside());
  // A page that comes back from the history has heard nothing meanwhile.
  document.addEventListener("visibilitychange", () => isAnothers() && stepAside());
}

function isAnothers() {
  return hasSteppedAside || ![tab, ARRIVING, null].includes(localStorage.getItem(OWNER));
}

function stepAside() {
  if (hasSteppedAside) return;
  save();
  hasSteppedAside = true;
  // Work that could not be stored is only here, so this tab must stay usable.
  if (failed.size > 0) {
    tell("error", "Ninefold is open in another tab, and changes here will not be kept. Save patterns as files.");
  } else {
    cover("Ninefold is now open in another tab, which has your work.", "Continue here");
  }
}

export function whenHidden(flush) {
  save = flush;
  document.addEventListener("visibilitychange", () => document.hidden && flush());
  addEventListener("pagehide", flush);
}

export function storedNames() {
  return Object.keys(localStorage).filter((key) => key.startsWith(FILES)).map((key) => key.slice(FILES.length));
}

export function readStored(name) {
  const text = localStorage.getItem(FILES + name);
  return text === null ? undefined : Uint8Array.from(text, (byte) => byte.charCodeAt(0));
}

export function writeStored(name, bytes) {
  if (isAnothers()) return "another tab has taken over";
  try {
    if (bytes) localStorage.setItem(FILES + name, asText(bytes));
    else localStorage.removeItem(FILES + name);
    failed.delete(name);
  } catch (error) {
    failed.add(name);
    return error.name === "QuotaExceededError" ? "its storage is full" : "it forbids that";
  }
}

function asText(bytes) {
  // A call can have only so many arguments.
  const CHUNK = 1 << 14;
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    text += String.fromCharCode.apply(null, bytes.subarray(start, start + CHUNK));
  }
  return text;
}
