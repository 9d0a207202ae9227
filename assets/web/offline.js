// The service worker, which makes the game work offline. It caches every file of one version. When it finds
// a new version, the next visit gets that one.

const FILES = "@FILES@".split(" ");
const PREFIX = `ninefold ${registration.scope} `;
const CACHE = `${PREFIX}@VERSION@`;

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(find(event.request)));

async function install() {
  // The files in a version's own folder never change, so the browser's cached copies can be used.
  const request = (file) => new Request(file, { cache: file.startsWith("@VERSION@") ? "default" : "reload" });
  await (await caches.open(CACHE)).addAll(FILES.map(request));
  await skipWaiting();
}

// Deletes old caches, but keeps the previous version: a page that is still running it loads its workers
// from there.
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function find(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const cached = (await caches.match(url, { cacheName: CACHE })) ?? (await caches.match(url));
  // A site can gain or lose its server with no change of version, so the network is asked first for this file.
  // The page waits for it, so a bad connection gets only a moment.
  if (cached && url.endsWith("/server.json")) return fetch(url, { signal: AbortSignal.timeout(1500) }).catch(() => cached);
  return cached ?? fetch(request);
}
