// Gives the program access to the browser's clipboard, and to a phone's share sheet.

import { tell } from "./events.js";
import { withGesture } from "./gesture.js";

// Copies `text`, and then calls `done` once: with the cause if copying failed, and with no argument
// otherwise.
export function writeClipboard(text, done) {
  const write = () => (navigator.clipboard ? navigator.clipboard.writeText(text) : copyByCommand(text));
  withGesture("Copy", write).then(
    () => done(),
    () => done("this browser did not allow it"),
  );
}

// Copies with the older `execCommand`, because a page served over plain HTTP has no `navigator.clipboard`.
function copyByCommand(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused.focus();
  if (!isCopied) throw new DOMException("the command was refused", "NotAllowedError");
}

// Opens the share sheet, and returns whether there is one. Desktops have one too, but there people expect
// a copy.
export function shareLink(url, onShared) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  withGesture("Send", () => navigator.share({ url })).then(onShared, (error) => {
    if (error.name !== "AbortError") tell("error", "This browser did not share the link. Use Copy link instead.");
  });
  return true;
}

export function readClipboard() {
  withGesture("Paste", () => navigator.clipboard.readText()).then(
    (text) => tell("pasted", text),
    () => tell("error", "This browser did not let Ninefold read the clipboard. Paste with the keyboard, or open a file."),
  );
}

addEventListener("paste", (event) => tell("pasted", event.clipboardData.getData("text/plain")));
