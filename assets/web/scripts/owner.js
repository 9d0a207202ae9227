// Decides which tab may write the stored files: the one that was opened last. A new tab announces itself,
// the previous owner saves and steps aside, and only then does the new tab read the files. The tabs signal
// each other through localStorage, which works over plain HTTP too.

const OWNER = "ninefold owner";
const ARRIVING = "arriving";
const HANDOVER_MS = 300;

const tab = String(Math.random());

function setOwner(owner) {
  try {
    localStorage.removeItem(OWNER);
    localStorage.setItem(OWNER, owner);
  } catch {
    // localStorage is full or forbidden. Each file is still written whole, by whichever tab changed it
    // last.
  }
}

// Tells the previous owner that this tab is starting, and gives it time to save.
export async function announce() {
  setOwner(ARRIVING);
  await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
}

export function takeOver(stepAside) {
  setOwner(tab);
  addEventListener("storage", (event) => event.key === OWNER && event.newValue && stepAside());
  // A page that is restored from the back/forward cache has missed any storage events, so check again.
  document.addEventListener("visibilitychange", () => isAnotherTab() && stepAside());
}

export function isAnotherTab() {
  return ![tab, ARRIVING, null].includes(localStorage.getItem(OWNER));
}
