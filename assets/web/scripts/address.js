// Keeps the browser's address, history and title in step with the program.
//
// The history has one entry for each step that Back should undo: the menu, a screen opened from it, and a
// dialog over that screen. When the program closes one of these itself, this script goes back in the
// history too, so that Back never lands on an entry that does nothing.
//
// An entry's state is `{ place, previous, isDialog }`: its URL fragment, the fragment of the entry before
// it, and whether it stands for a dialog.

import { tell } from "./events.js";

const MENU = "";

let entry = history.state?.place === undefined ? {} : history.state;
// What the program last reported that it is showing: `{ place, hasDialog }`.
let shown;
let isGoingBack = false;

addEventListener("popstate", ({ state }) => {
  const [left, fragment, wasAskedFor] = [entry, location.hash.slice(1), isGoingBack];
  // An address that the player typed has no state. It is a new entry, unless it repeats the current
  // address.
  entry = state?.place !== undefined ? state : fragment === left.place ? left : { previous: left.place };
  isGoingBack = false;
  if (wasAskedFor) updateHistory();
  else if (fragment !== shown?.place) tell("link", fragment);
  else if (shown.hasDialog && !entry.isDialog) tell("back", "");
  else updateHistory();
});

export function showPlace(place, hasDialog) {
  shown = { place, hasDialog };
  if (!isGoingBack) updateHistory();
}

function updateHistory() {
  const { place, hasDialog } = shown;
  const isSpent = entry.isDialog ? !hasDialog || place !== entry.place : place === entry.previous;
  if (isSpent) {
    // Replace a followed link before leaving its entry, or Forward would open it again over later work.
    if (entry.place === undefined) setEntry("replaceState", { ...entry, place });
    isGoingBack = true;
    return history.back();
  }
  if (entry.place === MENU && place !== MENU) setEntry("pushState", { place, previous: MENU });
  else setEntry("replaceState", { ...entry, place });
  if (hasDialog && !entry.isDialog) setEntry("pushState", { place, isDialog: true });
}

function setEntry(method, state) {
  entry = state;
  try {
    history[method](state, "", linkTo(state.place));
  } catch {
    // Safari refuses more than 100 changes in 10 seconds, which a held key can cause. The next change that
    // succeeds corrects the address.
    entry = history.state ?? {};
  }
}

export function linkTo(fragment) {
  const [page] = location.href.split("#");
  return fragment ? `${page}#${fragment}` : page;
}

export function address() {
  return linkTo("");
}

let title = document.title;

export function showTitle(text) {
  document.title = title = text;
}

export function alertIfHidden(news) {
  if (document.hidden) document.title = `● ${news} - Ninefold`;
  return document.hidden;
}

document.addEventListener("visibilitychange", () => document.hidden || showTitle(title));
