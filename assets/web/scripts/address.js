// The address and the title.

import { tell } from "./events.js";

// An entry whose address holds a link only to be copied has the place that it stands for as its state.
function follow() {
  tell("link", history.state ?? location.hash.slice(1));
}

follow();
addEventListener("hashchange", follow);

// From the menu it makes a new entry, so that Back returns there.
export function showPlace(fragment) {
  const address = fragment ? `#${fragment}` : location.pathname + location.search;
  if (fragment && !location.hash) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

export function showLink(fragment) {
  history.replaceState(history.state ?? location.hash.slice(1), "", `#${fragment}`);
  return location.href;
}

export function showTitle(title) {
  document.title = title;
}
