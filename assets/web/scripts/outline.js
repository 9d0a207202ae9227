// Mirrors the canvas's controls and text in HTML that only screen readers see. It costs time in every frame, so
// it starts when the player presses a button, which is also only for screen readers.

import { tell } from "./events.js";

const [start, outline, news] = ["start-reading", "outline", "news"].map((id) => document.getElementById(id));
// The element of each item, by its id. Elements are kept between frames, so that a reader keeps its place.
let elements = new Map();
let lastJson;

start.addEventListener("click", () => {
  start.hidden = true;
  outline.focus();
  tell("typed", "");
});

export function hasScreenReader() {
  return start.hidden;
}

// Takes a list of the Rust struct `OutlineItem`.
export function showOutline(json) {
  if (json === lastJson) return;
  lastJson = json;
  const [before, moves, sentences] = [elements, [], []];
  elements = new Map();
  for (const { id, text, is_button, is_square, is_disabled, is_on, is_live } of JSON.parse(json)) {
    const tag = is_button ? "BUTTON" : "P";
    const element = before.get(id)?.tagName === tag ? before.get(id) : document.createElement(tag);
    elements.set(id, element);
    if (element.textContent !== text) {
      if (is_live) sentences.push(text);
      if (is_square && element.textContent) moves.push(text);
      element.textContent = text;
    }
    if (is_button) Object.assign(element, { onclick: () => tell("pressed", id), ariaDisabled: is_disabled, ariaPressed: is_on });
  }
  for (const [id, element] of before) if (elements.get(id) !== element) element.remove();
  Array.from(elements.values()).forEach((element, index) => {
    if (outline.children[index] !== element) outline.insertBefore(element, outline.children[index] ?? null);
  });
  // More squares than two change only for a new game, or a jump in one, which would take long to read out.
  for (const text of [...(moves.length > 2 ? [] : moves), ...sentences]) {
    news.append(Object.assign(document.createElement("p"), { textContent: text }));
  }
  while (news.children.length > 10) news.firstChild.remove();
}
