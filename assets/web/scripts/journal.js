// Changes in localStorage, on their way to IndexedDB. It holds only about 5 MB, but has written by the time a call
// returns, whereas a page that is closed takes its unfinished transactions with it.

const JOURNAL = "ninefold journal";
// The first releases kept each file under this prefix.
const OLD_FILES = "ninefold/";

// Takes the place of the last journal, and tells whether it could.
export function write(changes) {
  // Base 64 and JSON add to the size, and it would take long to find that out from the browser.
  const MAX_BYTES = 3.5e6;
  if (changes.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0) > MAX_BYTES) return false;
  const entries = changes.map(({ name, time, bytes }) => ({ name, time, base64: bytes && btoa(asText(bytes)) }));
  try {
    localStorage.setItem(JOURNAL, JSON.stringify({ version: 1, entries }));
    return true;
  } catch {
    return false;
  }
}

export function read() {
  const { entries = [] } = JSON.parse(localStorage.getItem(JOURNAL)) ?? {};
  const decode = (base64) => (base64 === undefined ? undefined : asBytes(atob(base64)));
  return entries.map(({ name, time, base64 }) => ({ name, time, bytes: decode(base64) }));
}

export function clear() {
  localStorage.removeItem(JOURNAL);
}

// Their time is 0, so they never take the place of a file in IndexedDB.
export function readOldFiles() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(OLD_FILES));
  return keys.map((key) => ({ name: key.slice(OLD_FILES.length), time: 0, bytes: asBytes(localStorage[key]) }));
}

export function removeOldFile(name) {
  localStorage.removeItem(OLD_FILES + name);
}

function asBytes(text) {
  return Uint8Array.from(text, (byte) => byte.charCodeAt(0));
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
