// The clipboard, and the keys and scrolling that winit would get wrong.

import { tell } from "./events.js";

export function hasTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

// `done` is called once, with the cause of a failure or with nothing.
export async function writeClipboard(text, done) {
  let cause;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    cause = "this browser did not allow it";
  }
  done(cause);
}

export async function readClipboard() {
  try {
    tell("pasted", await navigator.clipboard.readText());
  } catch {
    tell("error", "This browser did not let Ninefold read the clipboard. Paste with the keyboard, or open a file.");
  }
}

addEventListener("paste", (event) => tell("pasted", event.clipboardData.getData("text/plain")));

// winit keeps every key from the browser. These are the browser's, and it sends a paste only for its own key.
function leaveToBrowser(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && (/^[vl0-9]$/i.test(event.key) || event.code === "KeyV");
  if (isShortcut || /^F([2-9]|1[0-2])$/.test(event.key)) event.stopPropagation();
}

addEventListener("keydown", leaveToBrowser, true);

// The program zooms for scrolling in lines and pans for pixels, but a browser gives pixels for a wheel too.
// A wheel shows by its whole notches in `wheelDeltaY`, and a trackpad's pinch by `ctrlKey`.
function countNotches(event) {
  if (!event.isTrusted || event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return;
  const isWheel = event.deltaX === 0 && event.wheelDeltaY !== 0 && event.wheelDeltaY % 120 === 0;
  if (!isWheel && !event.ctrlKey) return;
  event.stopPropagation();
  event.preventDefault();
  const deltaY = Math.abs(event.deltaY) < 40 && event.ctrlKey ? event.deltaY / 26 : -event.wheelDeltaY / 120;
  event.target.dispatchEvent(new WheelEvent("wheel", { deltaY, deltaMode: WheelEvent.DOM_DELTA_LINE }));
}

addEventListener("wheel", countNotches, { capture: true, passive: false });

// On a phone bevy_egui reads the keyboard through a hidden field, and does not wake the program for it.
for (const type of ["input", "keyup", "compositionupdate", "compositionend"]) {
  addEventListener(type, ({ target }) => target instanceof HTMLInputElement && tell("typed", ""));
}

// bevy_egui reads that field only on a device that it knows by name, and an iPad calls itself a Mac.
if (hasTouchScreen() && navigator.userAgent.includes("Macintosh")) {
  Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
}
