// Plays a link's pattern in the viewer, on the cover, while the full program is downloaded.

const link = location.hash;
const cover = document.getElementById("cover");
const viewer = document.createElement("ninefold-viewer");

// Resolves to whether the viewer is showing a pattern. If it cannot, the full program will say why.
export const shown = new Promise((resolve) => {
  if (!link.startsWith("#life/1/")) return resolve(false);
  viewer.setAttribute("link", link);
  viewer.addEventListener("load", () => resolve(true));
  const script = Object.assign(document.createElement("script"), { src: "viewer.js?@VERSION@" });
  for (const part of [viewer, script]) part.addEventListener("error", () => resolve(remove()));
  // The viewer waits until it is in sight, which a tab that was opened in the background is not.
  setTimeout(() => resolve(false), document.hidden ? 0 : 5000);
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
