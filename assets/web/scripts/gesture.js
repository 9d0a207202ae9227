// What a browser allows only in answer to a click, a tap or a key. The program acts a frame or more after that, and
// much later if it first has a large pattern to write, which can be too late, above all in Safari.

const [dialog, button] = ["gesture", "proceed"].map((id) => document.getElementById(id));

// Gives what `action` does. If the browser refuses it, a button named `label` tries once more, within its own click.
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
