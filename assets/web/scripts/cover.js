// The cover in front of the game, which shows the progress of loading, or why the game is not running.

const [screen, message, button] = ["cover", "message", "reload"].map((id) => document.getElementById(id));
export const progress = document.getElementById("progress");

button.addEventListener("click", () => location.reload());

// Shows `words` on the cover. If `action` is given, it labels a button that reloads the page.
export function cover(words, action) {
  message.textContent = words;
  button.textContent = action ?? "";
  button.hidden = !action;
  progress.hidden = true;
  screen.hidden = false;
  button.focus();
}

// Hides the cover if it is showing the progress bar. A cover with a message stays. Returns whether it is hidden.
export function uncover() {
  return (screen.hidden = !progress.hidden);
}
