// Typing on a screen that is touched. To open its keyboard, bevy_egui gives the focus to a hidden field, and reads
// text and Backspace from there. winit hears keys only on the canvas.

import { tell } from "./events.js";

const canvas = document.getElementById("game");

export function hasTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

// bevy_egui focuses the field after any touch, but reads it only on a device that it knows by name. An iPad, which
// needs more help than the others, calls itself a Mac.
const isIPad = hasTouchScreen() && navigator.userAgent.includes("Macintosh");
Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} ${isIPad ? "iPad" : "webOS"}` });

function isField(target) {
  return target.id === "egui_text_agent";
}

// bevy_egui does not wake the program for what it reads.
for (const type of ["input", "keyup", "compositionupdate", "compositionend"]) {
  addEventListener(type, ({ target }) => isField(target) && tell("typed", ""));
}

// The field is left its text. Enter, Esc, the arrows and shortcuts are for the program.
function passToCanvas(event) {
  const { type, key, code, repeat, ctrlKey, metaKey, shiftKey, altKey } = event;
  const isShortcut = (ctrlKey || metaKey) && !event.getModifierState("AltGraph");
  const isText = ([...key].length === 1 && !isShortcut) || ["Backspace", "Dead", "Process", "Unidentified"].includes(key);
  if (isText || event.isComposing) return;
  const copy = new KeyboardEvent(type, { key, code, repeat, ctrlKey, metaKey, shiftKey, altKey, cancelable: true });
  if (!canvas.dispatchEvent(copy)) event.preventDefault();
}

for (const type of ["keydown", "keyup"]) {
  addEventListener(type, (event) => isField(event.target) && passToCanvas(event));
  // bevy_egui listens on the document, and would take a Backspace that winit has had for a second one.
  canvas.addEventListener(type, (event) => event.stopPropagation());
}

// egui hears of a paste by itself, and would get the text again from the field.
addEventListener("paste", (event) => isField(event.target) && event.preventDefault());

// Closes the keyboard on the screen, and gives the shortcuts back.
export function stopTyping() {
  if (document.activeElement === document.body || isField(document.activeElement)) canvas.focus();
}
