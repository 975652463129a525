// The service worker, by which the page opens with no network. Opening the page asks the server first, and the cache
// holds one version of all the files or none: so the server's version always wins, and two are never mixed.

/** @typedef {Event & { request: Request, respondWith(reply: Promise<Response>): void, waitUntil(work: Promise<unknown>): void }} WorkerEvent */

const folder = new URL("./", location.href).href;
const index = `${folder}index.html`;
const cacheName = `glitch-snake ${folder}`;
// Another language makes another address of this script, and so installs it anew.
const ownLanguage = `language-${new URLSearchParams(location.search).get("language")}.`;
const patienceMs = 3000; // for a network that is there and does not answer

/** @param {Response | undefined} reply */
const versionOf = (reply) => reply?.headers.get("x-page-version");

/** @param {string} file */
const cached = (file) => caches.match(file, { cacheName, ignoreVary: true }).catch(() => undefined);

// The index is stored last, and so marks a whole set. The cache is opened first, so that a download which a newer
// version has overtaken goes into the deleted one.
async function download() {
  const cache = await caches.open(cacheName);
  const list = await fetch("files.txt");
  const isNeeded = (/** @type {string} */ file) => !file.startsWith("language-") || file.startsWith(ownLanguage);
  const files = (await list.text()).trim().split("\n").filter(isNeeded);
  const version = versionOf(list);
  if (!version || version === versionOf(await cached(index))) return;
  /** @type {Map<string, Response>} */
  const replies = new Map();
  for (const file of files) {
    const reply = await fetch(encodeURIComponent(file));
    if (!reply.ok || versionOf(reply) !== version) return;
    replies.set(file, new Response(await reply.blob(), reply));
  }
  for (const file of [...files.filter((name) => name !== "index.html"), "index.html"]) {
    await cache.put(encodeURIComponent(file), /** @type {Response} */ (replies.get(file)));
  }
}

// A reload waits for the server however slow it is, since that is how a player asks for its version.
/** @param {WorkerEvent} event */
async function openPage(event) {
  const stored = await cached(index);
  const asked = fetch(event.request);
  const patient = !stored || ["no-cache", "reload"].includes(event.request.cache);
  /** @type {Promise<undefined>} */
  const timeout = new Promise((giveUp) => patient || setTimeout(giveUp, patienceMs));
  const reply = await Promise.race([asked, timeout]).catch(() => undefined);
  if (!reply || reply.status >= 500) return stored ?? asked; // a proxy answers 502 for a server that is down
  if (reply.ok && versionOf(reply) !== versionOf(stored)) {
    await caches.delete(cacheName).catch(console.warn);
    event.waitUntil(download());
  }
  return reply;
}

addEventListener("install", (event) => {
  /** @type {{ skipWaiting(): void }} */ (/** @type {unknown} */ (self)).skipWaiting();
  /** @type {WorkerEvent} */ (event).waitUntil(caches.delete(cacheName).then(download));
});

addEventListener("fetch", (anyEvent) => {
  const event = /** @type {WorkerEvent} */ (anyEvent);
  const { request } = event;
  const file = request.url.replace(/[?#].*/, "");
  if (request.mode !== "navigate") event.respondWith(cached(file).then((stored) => stored ?? fetch(request)));
  else if (file === folder || file === index) event.respondWith(openPage(event));
});
