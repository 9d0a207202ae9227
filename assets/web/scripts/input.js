// The keys and scrolling that winit would get wrong.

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
