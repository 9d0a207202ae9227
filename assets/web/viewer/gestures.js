// Pans and zooms a viewer by mouse, touch and trackpad, and leaves scrolling to the page: the wheel zooms only
// with Ctrl, and one finger that starts up or down scrolls, by the canvas's `touch-action`.

// Calls `act` with the name and the arguments of a method of the Rust `Viewer`.
function watchGestures(canvas, act) {
  // Where each pressed pointer is, from the middle of the canvas.
  const pointers = new Map();
  const placeOf = ({ offsetX, offsetY }) => [offsetX - canvas.clientWidth / 2, offsetY - canvas.clientHeight / 2];

  // Returns the middle of the pointers, and the distance between the first two.
  function measure() {
    const [[x, y], [otherX, otherY] = [x, y]] = pointers.values();
    return [(x + otherX) / 2, (y + otherY) / 2, Math.hypot(x - otherX, y - otherY)];
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, placeOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [fromX, fromY, fromSpread] = measure();
    pointers.set(event.pointerId, placeOf(event));
    const [x, y, spread] = measure();
    act("pan", x - fromX, y - fromY);
    if (spread && fromSpread) act("zoom", spread / fromSpread, x, y);
  });
  for (const end of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
  }
  canvas.addEventListener("touchmove", (event) => event.targetTouches.length > 1 && event.preventDefault(), {
    passive: false,
  });
  canvas.addEventListener("dblclick", (event) => act("zoom", 2, ...placeOf(event)));

  // A trackpad's pinch also arrives as the wheel with Ctrl, in much smaller amounts than a notch.
  function zoomByWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    act("zoom", Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), ...placeOf(event));
  }
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
}
