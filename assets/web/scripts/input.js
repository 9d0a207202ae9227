// Corrects keyboard and wheel events before winit, the program's windowing library, receives them.

// Hides some keys from winit, which would otherwise stop the browser from acting on them: the browser's own
// shortcuts, and Ctrl+V, without which the page gets no paste event.
function leaveToBrowser(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && (/^[vl0-9]$/i.test(event.key) || event.code === "KeyV");
  if (isShortcut || /^F([2-9]|1[0-2])$/.test(event.key)) event.stopPropagation();
}

addEventListener("keydown", leaveToBrowser, true);

// Converts wheel and pinch events from pixels to lines. The program zooms for lines and pans for pixels,
// but browsers report a mouse wheel in pixels too. A wheel is recognised by whole notches (multiples of
// 120) in `wheelDeltaY`, and a trackpad's pinch by `ctrlKey`.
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
