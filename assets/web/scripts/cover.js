// What is shown in front of the game: the progress of loading, or why it is not running.

const [screen, message, button] = ["cover", "message", "reload"].map((id) => document.getElementById(id));
export const progress = document.getElementById("progress");

button.addEventListener("click", () => location.reload());

// `action` names a button that loads the page again.
export function cover(words, action) {
  message.textContent = words;
  button.textContent = action ?? "";
  button.hidden = !action;
  progress.hidden = true;
  screen.hidden = false;
  button.focus();
}

// Only if all that it shows is the progress.
export function uncover() {
  screen.hidden = !progress.hidden;
}
