// The service worker: it caches the table, its files and the rules. It never sends an action.

/** What pages/offline.py sets before it imports this script.
 * @typedef {object} Kept
 * @property {string} version
 * @property {string[]} sections The first parts of the game's own paths.
 * @property {string} download
 * @property {Record<string, string>} pages The cached page that stands in for each address.
 * @property {string} elsewhere The page that stands in for any other.
 * @property {string[]} files
 */
const worker = /** @type {ServiceWorkerGlobalScope & { kept: Kept }} */ (/** @type {any} */ (self));
const { version, sections, download, pages, elsewhere, files } = worker.kept;

const CACHE_PREFIX = `scorpion ${worker.registration.scope} `;
const CACHE_NAME = CACHE_PREFIX + version;
const CACHED_PAGE_WAIT_MS = 3000;
const OTHER_PAGE_WAIT_MS = 5000;
const HASHED_NAME = /\.[0-9a-f]{12}\./;

/** @param {string} path */
const readCache = (path) => caches.match(path, { cacheName: CACHE_NAME, ignoreVary: true });

async function fillCache() {
  const cache = await caches.open(CACHE_NAME);
  await cache.addAll([...Object.values(pages), elsewhere, ...files]);
  await worker.skipWaiting();
}

async function removeOldCaches() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** Asks the network, and answers from the cache if that fails or is slow.
 * @param {Request} request @param {string} [cachedPath] What stands in for it, if anything. */
async function networkFirst(request, cachedPath) {
  const fetching = fetch(request);
  const waitMs = cachedPath ? CACHED_PAGE_WAIT_MS : OTHER_PAGE_WAIT_MS;
  const timeout = new Promise((resolve) => setTimeout(resolve, waitMs));
  const answer = await Promise.race([fetching, timeout]).catch(() => {});
  const isServerStopped = answer?.status > 501; // a proxy then answers 502 to 504
  if (answer && !(cachedPath && isServerStopped)) return answer;
  return (await readCache(cachedPath ?? elsewhere)) ?? fetching;
}

/** @param {Request} request @param {string} path */
async function cacheFirst(request, path) {
  return (await readCache(path)) ?? fetch(request);
}

/** Tells whether a request opens a page of the game's. Another application may share the scope.
 * @param {Request} request */
function isGamePage({ url, mode, method }) {
  const [section] = url.slice(worker.registration.scope.length).split(/[/?#]/);
  return mode === "navigate" && method === "GET" && sections.includes(section);
}

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(removeOldCaches()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname: path, search } = new URL(request.url);
  if (path === download) return; // it may take longer than a browser lets a worker wait
  if (isGamePage(request)) {
    event.respondWith(networkFirst(request, pages[path + search]));
  } else if (files.includes(path)) {
    const strategy = HASHED_NAME.test(path) ? cacheFirst : networkFirst;
    event.respondWith(strategy(request, path));
  }
});
