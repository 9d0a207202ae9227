// Shows on the cover where a link leads, while the full program is downloaded. A pattern plays in the viewer,
// and any other screen has its name and a picture.

const link = location.hash;
const cover = document.getElementById("cover");
const viewer = document.createElement("ninefold-viewer");

// The name of each screen, and the id of its picture in `screens.svg`.
const SCREENS = new Map(Object.entries({
  life: ["Game of Life", "life"],
  learn: ["Learn", "life"],
  challenges: ["Challenges", "life"],
  tictactoe: ["Tic-tac-toe", "board"],
  puzzles: ["Puzzles", "board"],
  play: ["A game with a friend", "board"],
  duel: ["Duel", "duel"],
}));

const [name, picture] = SCREENS.get(link.slice(1).split("/")[0]) ?? [];
if (name) {
  cover.querySelector("h1").textContent = name;
  Object.assign(cover.querySelector("img"), { src: new URL(`screens.svg#${picture}`, import.meta.url), width: 192, height: 192 });
}

// Resolves to whether the viewer is showing a pattern. If it cannot, the full program will say why.
export const shown = new Promise((resolve) => {
  if (!link.startsWith("#life/1/")) return resolve(false);
  viewer.setAttribute("link", link);
  viewer.addEventListener("load", () => resolve(true));
  const script = Object.assign(document.createElement("script"), { src: "viewer.js?@VERSION@" });
  for (const part of [viewer, script]) part.addEventListener("error", () => resolve(remove()));
  // Waiting for the viewer gains nothing in a background tab, or if the full program is stored already.
  setTimeout(() => resolve(false), document.hidden || navigator.serviceWorker?.controller ? 0 : 5000);
  cover.append(viewer, script);
});

// Stops the viewer, and returns the fragment from which the full program is to go on.
export async function handOver() {
  const fragment = location.hash === link && (await viewer.fragment?.().catch(() => null));
  viewer.pause?.();
  return (fragment || location.hash).slice(1);
}

export function remove() {
  viewer.remove();
}
