// A write-ahead journal in localStorage, for changes that have not reached IndexedDB yet. localStorage
// holds only about 5 MB, but its writes are synchronous, whereas IndexedDB loses unfinished transactions
// when the page closes.

const JOURNAL = "ninefold journal";
// Early releases stored each file in localStorage, under this prefix.
const OLD_FILES = "ninefold/";

// Replaces the journal with `changes`, and returns whether that succeeded.
export function write(changes) {
  // Give up early on what cannot fit once Base64 and JSON have added to its size, since encoding it is
  // slow.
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

// Returns the files of early releases. Their time is 0, so they never replace a file in IndexedDB.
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
  // Convert in chunks, because the number of arguments to a call is limited.
  const CHUNK = 1 << 14;
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    text += String.fromCharCode.apply(null, bytes.subarray(start, start + CHUNK));
  }
  return text;
}
