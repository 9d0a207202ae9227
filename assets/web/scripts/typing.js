// Makes typing work on a touch screen. To open the on-screen keyboard, bevy_egui focuses a hidden text
// field, and reads text and Backspace from there. winit receives keys only while the canvas has focus.

import { tell } from "./events.js";

const canvas = document.getElementById("game");

export function hasTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

// bevy_egui focuses the field after any touch, but reads it only if the user agent names a mobile device,
// so add such a name. An iPad, which needs its own handling, claims to be a Mac.
const isIPad = hasTouchScreen() && navigator.userAgent.includes("Macintosh");
Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} ${isIPad ? "iPad" : "webOS"}` });

function isField(target) {
  return target.id === "egui_text_agent";
}

// Wake the program, because bevy_egui does not do so when it reads from the field.
for (const type of ["input", "keyup", "compositionupdate", "compositionend"]) {
  addEventListener(type, ({ target }) => isField(target) && tell("typed", ""));
}

// Forwards Enter, Esc, the arrows and shortcuts from the hidden field to the canvas. Text stays with the
// field.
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
  // bevy_egui listens on the document, so without this it would repeat a Backspace that winit has handled.
  canvas.addEventListener(type, (event) => event.stopPropagation());
}

// egui receives the paste event itself, and would get the text a second time from the field.
addEventListener("paste", (event) => isField(event.target) && event.preventDefault());

// Focuses the canvas, which closes the on-screen keyboard and makes shortcuts work again.
export function stopTyping() {
  if (document.activeElement === document.body || isField(document.activeElement)) canvas.focus();
}
