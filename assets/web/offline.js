// The service worker. It keeps the whole of one version, and the next visit gets the version that it has found.

const FILES = "@FILES@".split(" ");
const PREFIX = `ninefold ${registration.scope} `;
const CACHE = `${PREFIX}@VERSION@`;

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(find(event.request)));

async function install() {
  // The files of a version's own folder never change, so those just downloaded will do.
  const request = (file) => new Request(file, { cache: file.startsWith("@VERSION@") ? "default" : "reload" });
  await (await caches.open(CACHE)).addAll(FILES.map(request));
  await skipWaiting();
}

// The version before stays, since a page that is still running it loads its workers from there.
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function find(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: CACHE })) ?? (await caches.match(url)) ?? fetch(request);
}
