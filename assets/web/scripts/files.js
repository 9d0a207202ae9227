// Passes the files that the player picks or drops to the program, and downloads the files that it saves.

import { tell } from "./events.js";
import { withGesture } from "./gesture.js";

const MAX_MEGABYTES = 100;
// Whatever the program exports must open again, and its limit for a backup is 1 GiB.
const MAX_BACKUP_MEGABYTES = 1100;

let given;

async function give(file) {
  if (!file) return;
  const limit = /\.ninefold$/i.test(file.name) ? MAX_BACKUP_MEGABYTES : MAX_MEGABYTES;
  if (file.size > limit * 1e6) {
    return tell("error", `Could not open ${file.name}: in a browser the limit is ${limit} MB.`);
  }
  try {
    given = new Uint8Array(await file.arrayBuffer());
    tell("file", file.name);
  } catch {
    tell("error", `Could not open ${file.name}: the browser could not read it.`);
  }
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  give(event.dataTransfer.files[0]);
});

// The picker has no `accept` list, because a phone would then refuse the extensions that it does not know.
const picker = Object.assign(document.createElement("input"), { type: "file" });
picker.addEventListener("change", () => give(picker.files[0]));

export function pickFile() {
  picker.value = "";
  // Unlike `click`, `showPicker` throws if the browser refuses it. If the player then cancels the retry,
  // there is nothing to report.
  withGesture("Choose a file", () => picker.showPicker()).catch(() => {});
}

export function takeGivenFile() {
  const bytes = given;
  given = undefined;
  return bytes;
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
