// Retries actions that need user activation, which a browser allows only shortly after a click, a tap or a
// key. The program acts at least a frame after the input, and much later if it must first serialise a large
// pattern. That can be too late, especially in Safari.

const [dialog, button] = ["gesture", "proceed"].map((id) => document.getElementById(id));

// Runs `action` and returns its result. If the browser refuses it, shows a button named `label`, which
// tries once more from its own click handler.
export async function withGesture(label, action) {
  try {
    return await action();
  } catch (error) {
    if (error.name !== "NotAllowedError" || dialog.open) throw error;
    return new Promise((resolve, reject) => {
      button.textContent = label;
      button.onclick = async () => {
        dialog.onclose = null;
        dialog.close();
        try {
          resolve(await action());
        } catch (secondError) {
          reject(secondError);
        }
      };
      dialog.onclose = () => reject(error);
      dialog.showModal();
    });
  }
}
