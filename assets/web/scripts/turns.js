// Work on the page's own thread, in turns that leave room for input and drawing.

// A timer would wait 4 ms between turns, and a message does not.
const channel = new MessageChannel();
let work;
let isDue = false;

channel.port1.onmessage = () => {
  isDue = false;
  // A page that is out of sight rests. Its next frame starts the work again.
  if (!document.hidden && work()) workBetweenFrames(work);
};

export function workBetweenFrames(next) {
  work = next;
  if (!isDue) channel.port2.postMessage(null);
  isDue = true;
}
