// Defines the element, and puts one in place of each canvas that the page meant for LifeViewer.

// LifeViewer looks in each element of one class for a tag with the pattern, and for a canvas. Its `<meta>`
// names the class and the tag, and may add `hide` to hide the pattern's text.
function takeOverLifeViewers() {
  const settings = document.querySelector('meta[name="LifeViewer" i]')?.content.match(/\S+/g) ?? [];
  const [className = "rle", tagName = "code"] = settings;
  for (const box of Array.from(document.getElementsByClassName(className))) {
    const [[source], [canvas]] = [tagName, "canvas"].map((name) => box.getElementsByTagName(name));
    if (!source || !canvas) continue;
    const viewer = document.createElement("ninefold-viewer");
    viewer.textContent = textOf(source);
    // The controls need more room than a canvas of the default size has.
    viewer.style.maxWidth = `${Math.max(canvas.width, 480)}px`;
    viewer.style.height = `${Math.max(canvas.height, 320)}px`;
    canvas.replaceWith(viewer);
    source.hidden ||= settings.includes("hide");
  }
}

function start() {
  if (customElements.get("ninefold-viewer")) return;
  customElements.define("ninefold-viewer", NinefoldViewer);
  takeOverLifeViewers();
}

// An element's text is complete only once the page has been parsed.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
