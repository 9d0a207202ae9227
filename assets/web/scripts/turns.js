// Runs the program's background jobs on the page's own thread, in short turns that leave room for input and
// drawing.

// Turns are scheduled with a message, because nested timers are delayed by at least 4 ms.
const channel = new MessageChannel();
let work;
let isDue = false;

channel.port1.onmessage = () => {
  isDue = false;
  // A hidden page stops working. Its next frame starts the work again.
  if (!document.hidden && work()) workBetweenFrames(work);
};

export function workBetweenFrames(next) {
  work = next;
  if (!isDue) channel.port2.postMessage(null);
  isDue = true;
}
