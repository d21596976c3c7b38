// The service worker: it keeps the table, its files and the rules. It never sends an action.

/** @typedef {{ version: string, sections: string[], download: string, pages: Record<string, string>, elsewhere: string, files: string[] }} Kept */
const worker = /** @type {ServiceWorkerGlobalScope & { kept: Kept }} */ (/** @type {any} */ (self));
const { version, sections, download, pages, elsewhere, files } = worker.kept;
const PREFIX = `scorpion ${worker.registration.scope} `;
const [KEPT_PAGE_MS, OTHER_PAGE_MS] = [3000, 5000];

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: PREFIX + version, ignoreVary: true });

async function install() {
  const cache = await caches.open(PREFIX + version);
  await cache.addAll([...Object.values(pages), elsewhere, ...files]);
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== PREFIX + version) await caches.delete(name);
  await worker.clients.claim();
}

/** A proxy answers 502 to 504 for a server that has stopped.
 * @param {Request} request @param {string} [path] What is kept for it, if anything. */
async function networkFirst(request, path) {
  const asked = fetch(request);
  const late = new Promise((end) => setTimeout(end, path ? KEPT_PAGE_MS : OTHER_PAGE_MS));
  const answer = await Promise.race([asked, late]).catch(() => {});
  if (answer && !(path && answer.status > 501)) return answer;
  return (await kept(path ?? elsewhere)) ?? asked;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname: path, search } = new URL(request.url);
  if (path === download) return; // it may take longer than a browser lets a worker wait
  const [section] = request.url.slice(worker.registration.scope.length).split(/[/?#]/);
  // Another application may live under the same scope.
  const isPage =
    request.mode === "navigate" && request.method === "GET" && sections.includes(section);
  if (isPage) event.respondWith(networkFirst(request, pages[path + search]));
  else if (!files.includes(path)) return;
  else if (!/\.[0-9a-f]{12}\./.test(path)) event.respondWith(networkFirst(request, path));
  else event.respondWith(kept(path).then((file) => file ?? fetch(request)));
});
