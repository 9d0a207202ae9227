// Stores the program's files in IndexedDB. A file is a record `{ name, time, bytes }`. A change has the
// same form, and a change without `bytes` removes the file.

const STORE = "files";

let database;

export async function connect() {
  const request = indexedDB.open("ninefold", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
  database = await resultOf(request);
  // Reconnect, because Safari closes the connection of a page that has been in the background for long. If
  // that fails, the next write reports it.
  database.onclose = () => connect().catch(() => {});
}

export function readAll() {
  return resultOf(database.transaction(STORE).objectStore(STORE).getAll());
}

// Opens a transaction, which other tabs must wait for. Returns an object whose `commit` applies a list of
// changes atomically. Call that before returning to the browser's event loop, or not at all.
export function begin() {
  try {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    // Some browsers queue a transaction only at its first request, so make one now.
    transaction.objectStore(STORE).count();
    return { commit: (changes) => commit(transaction, changes) };
  } catch (error) {
    return { commit: () => Promise.reject(error) };
  }
}

function commit(transaction, changes) {
  return new Promise((resolve, reject) => {
    const store = transaction.objectStore(STORE);
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      changes.forEach((change) => (change.bytes ? store.put(change) : store.delete(change.name)));
      transaction.commit();
    } catch (error) {
      transaction.abort();
      throw error;
    }
  });
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
