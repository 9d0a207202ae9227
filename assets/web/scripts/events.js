// Passes events from the page to the program. Events are queued until the program adds its listener.

const waiting = [];
let listener = (...event) => waiting.push(event);

// Sends an event to the program. `kind` names a variant of the Rust enum `PageEvent`, in lower case.
export function tell(kind, text) {
  listener(kind, text);
}

export function addListener(hear) {
  listener = hear;
  waiting.splice(0).forEach((event) => hear(...event));
}
