// The app's service worker. It keeps one export whole, and serves it with or without a network.

import { FILES, VERSION } from "./export.js";

const HOME = self.registration.scope;
/** Several apps may share a host, so each keeps to the caches that carry its own address. */
const PREFIX = `wordle-tree ${HOME} `;
const CACHE = PREFIX + VERSION;

async function download(name) {
  const response = await fetch(name, { cache: "reload" });
  if (!response.ok) throw new Error(`${name} is missing`);
  // A browser refuses to open a page from a cached response that was redirected. A new response carries no such mark.
  return new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

/** A failure leaves the last export in use, and the browser tries again at the next visit. */
async function keepFiles() {
  const responses = await Promise.all(FILES.map(download));
  const page = await responses[FILES.indexOf("index.html")].clone().text();
  if (!page.includes(VERSION)) throw new Error("the host still serves the page of another export");
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((name, at) => cache.put(name, responses[at])));
  await self.skipWaiting();
}

/** A browser may empty the cache and still keep this worker. Without a network, the next visit tries again. */
async function refill() {
  const kept = await Promise.all(FILES.map((name) => caches.match(name, { cacheName: CACHE })));
  if (!kept.every(Boolean)) await keepFiles().catch(() => {});
}

async function dropOlderExports() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderExports()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(HOME, "").replace(/^(index)?$/, "index.html");
  if (!FILES.includes(name)) return;
  if (name === "index.html") event.waitUntil(refill());
  event.respondWith(caches.match(name, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
