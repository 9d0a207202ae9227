// What the page tells the program. Events wait until it listens.

const waiting = [];
let listener = (...event) => waiting.push(event);

// `kind` is one of those of `PageEvent`.
export function tell(kind, text) {
  listener(kind, text);
}

export function addListener(hear) {
  listener = hear;
  waiting.splice(0).forEach((event) => hear(...event));
}
