// The address, the history and the title.
//
// The history has an entry for each thing that Back should undo: the menu, the screen over it, and a dialog over
// that. When the program leaves one by itself, the history goes back too, so that no step is left with nothing to do.
// An entry's state is `{ place, previous, isDialog }`: its fragment, that of the entry before, and what it is for.

import { tell } from "./events.js";

const MENU = "";

let entry = history.state?.place === undefined ? {} : history.state;
// What the program last said that it shows: `{ place, hasDialog }`.
let shown;
let isGoingBack = false;

tell("link", location.hash.slice(1));

addEventListener("popstate", ({ state }) => {
  const [left, fragment, wasAskedFor] = [entry, location.hash.slice(1), isGoingBack];
  // An address that was typed has no state. It makes a new entry, unless it is the same one again.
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
    // Forward must not open a link again, over later work.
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
    // Safari refuses more than 100 changes in 10 seconds, as from a key that is held. The next one mends the address.
    entry = history.state ?? {};
  }
}

export function linkTo(fragment) {
  const [page] = location.href.split("#");
  return fragment ? `${page}#${fragment}` : page;
}

export function showTitle(title) {
  document.title = title;
}
