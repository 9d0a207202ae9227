// Which tab has the files: the latest. It announces itself, the one before saves and steps aside, and only then are
// they read. The tabs talk through localStorage, which works on a plain http address too.

const OWNER = "ninefold owner";
const ARRIVING = "arriving";
const HANDOVER_MS = 300;

const tab = String(Math.random());

function setOwner(owner) {
  try {
    localStorage.removeItem(OWNER);
    localStorage.setItem(OWNER, owner);
  } catch {
    // It is full or forbidden. Each file is still written whole, by whichever tab changed it last.
  }
}

// Gives the tab before this one time to save.
export async function announce() {
  setOwner(ARRIVING);
  await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
}

export function takeOver(stepAside) {
  setOwner(tab);
  addEventListener("storage", (event) => event.key === OWNER && event.newValue && stepAside());
  // A page that comes back from the history has heard nothing meanwhile.
  document.addEventListener("visibilitychange", () => isAnotherTab() && stepAside());
}

export function isAnotherTab() {
  return ![tab, ARRIVING, null].includes(localStorage.getItem(OWNER));
}
