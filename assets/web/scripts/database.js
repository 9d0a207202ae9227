// The files in IndexedDB. Each is a record `{ name, time, bytes }`, and a change is a record too: one with no
// bytes removes the file.

const STORE = "files";

let database;

export async function connect() {
  const request = indexedDB.open("ninefold", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
  database = await resultOf(request);
  // Safari drops the connection of a page that has long been in the background. A failure shows at the next write.
  database.onclose = () => connect().catch(() => {});
}

export function readAll() {
  return resultOf(database.transaction(STORE).objectStore(STORE).getAll());
}

// Opens a transaction, which other tabs wait for. Its `commit` makes all of the changes or none, and must be called
// before the script returns to the browser, if at all.
export function begin() {
  try {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    // Some browsers put a transaction in line only at its first request.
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
