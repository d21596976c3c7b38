// The service worker: it caches the table, its files and the rules. It never sends an action.

/** What pages/offline.py sets before it imports this script.
 * @typedef {object} Kept
 * @property {string} version
 * @property {string} home The table's path.
 * @property {string[]} sections The first parts of the game's own paths.
 * @property {string} download
 * @property {Record<"bare-table" | "offline", string>} pages Those that stand in for others.
 * @property {string[]} rules The paths of the rules, and of each variant's.
 * @property {string[]} files
 */
const worker = /** @type {ServiceWorkerGlobalScope & { kept: Kept }} */ (/** @type {any} */ (self));
const { version, home, sections, download, pages, rules, files } = worker.kept;

const CACHE_PREFIX = `scorpion ${worker.registration.scope} `;
const CACHE_NAME = CACHE_PREFIX + version;
const CACHED_PATHS = [...Object.values(pages), ...rules, ...files];
const TABLE_SECTIONS = ["", "daily", "my-game", "won"];
const STAND_IN_WAIT_MS = 3000;
const LONGEST_WAIT_MS = 60_000;
const HASHED_NAME = /\.[0-9a-f]{12}\./;

/** The requests that a cached page has just stood in for, by address. That page may find that it
 * cannot, and ask again. The first answer is then the one to show, as the server has acted on it.
 * @type {Map<string, Promise<Response>>} */
const overdue = new Map();

/** Any other answer is no connection. The page's `request` goes by the same header.
 * @param {Response} answer */
const isOwn = (answer) => answer.headers.has("Scorpion-Game");

/** @param {string} path */
const readCache = (path) => caches.match(path, { cacheName: CACHE_NAME, ignoreVary: true });

/** Caches everything or nothing. The pages vouch for the files, which a CDN may hold unmarked. */
async function fillCache() {
  const answers = await Promise.all(CACHED_PATHS.map(fetchWhole));
  const pageAnswers = answers.slice(0, -files.length);
  if (!answers.every(({ ok }) => ok) || !pageAnswers.every(isOwn)) throw new Error("No connection");
  const cache = await caches.open(CACHE_NAME);
  await Promise.all(answers.map((answer, index) => cache.put(CACHED_PATHS[index], answer)));
}

/** Reads an answer to its end, or else it would hold one of the browser's few connections.
 * @param {string} path */
async function fetchWhole(path) {
  const answer = await fetch(path, { redirect: "error" });
  await answer.clone().blob();
  return answer;
}

/** A browser that is short of room may empty the cache, and keep the worker. */
async function refillCache() {
  const cached = await (await caches.open(CACHE_NAME)).keys();
  if (cached.length < CACHED_PATHS.length) await fillCache();
}

async function removeOldCaches() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** Gives the answer, or undefined if it fails or takes longer than that.
 * @param {Promise<Response>} fetching @param {number} waitMs @returns {Promise<Response | void>} */
function answerWithin(fetching, waitMs) {
  const timeout = new Promise((resolve) => setTimeout(resolve, waitMs));
  return Promise.race([fetching, timeout]).catch(() => {});
}

/** Tells whether the browser is to see an answer. A proxy's sign-in is a redirect or a 401.
 * @param {Response} answer */
const isToBeShown = (answer) =>
  isOwn(answer) || answer.type === "opaqueredirect" || answer.status === 401;

/** Opens a page that the cache can stand in for, if the game does not answer soon.
 * @param {Request} request @param {string} address @param {string} standIn */
async function openOrStandIn(request, address, standIn) {
  const fetching = fetch(request);
  const answer = await answerWithin(fetching, STAND_IN_WAIT_MS);
  if (answer && isToBeShown(answer) && answer.status !== 503) return answer;
  overdue.set(address, fetching);
  setTimeout(() => overdue.delete(address), STAND_IN_WAIT_MS);
  return (await readCache(standIn)) ?? fetching;
}

/** Opens a page that only the server has, however slow the line is.
 * @param {Promise<Response>} fetching @param {boolean} showsAnyAnswer */
async function openFromServer(fetching, showsAnyAnswer) {
  const answer = await answerWithin(fetching, LONGEST_WAIT_MS);
  if (answer && (showsAnyAnswer || isToBeShown(answer))) return answer;
  return (await readCache(pages.offline)) ?? fetching;
}

/** With `again` in its address, no cached page stands in. `again=any` also shows a proxy's page.
 * @param {Request} request @param {string} section */
function openPage(request, section) {
  const { pathname, searchParams } = new URL(request.url);
  const again = searchParams.get("again");
  searchParams.delete("again");
  const address = `${pathname}?${searchParams}`;
  const first = again === "" ? overdue.get(address) : undefined;
  overdue.delete(address);
  if (again === null && rules.includes(pathname)) return openOrStandIn(request, address, pathname);
  if (again === null && TABLE_SECTIONS.includes(section)) {
    return openOrStandIn(request, address, pages["bare-table"]);
  }
  return openFromServer(first ?? fetch(request), again === "any");
}

/** A hashed file never changes. Under `runserver` the names are plain, and the network comes first.
 * @param {Request} request @param {string} path */
async function openFile(request, path) {
  const fresh = !HASHED_NAME.test(path) && (await answerWithin(fetch(request), STAND_IN_WAIT_MS));
  return fresh && fresh.ok ? fresh : ((await readCache(path)) ?? fetch(request));
}

/** Answers for the game's own addresses. Another application may share the scope.
 * @param {FetchEvent} event */
function onFetch(event) {
  const { request } = event;
  const { pathname: path } = new URL(request.url);
  const [section] = path.slice(home.length).split("/");
  if (request.method !== "GET") return;
  if (path === download) return; // it may take longer than a browser lets a worker wait
  if (request.mode === "navigate" && sections.includes(section)) {
    const opening = openPage(request, section);
    event.respondWith(opening);
    event.waitUntil(opening.then(refillCache).catch(() => {}));
  } else if (files.includes(path)) {
    event.respondWith(openFile(request, path));
  }
}

/** Leads "/cards" to "/cards/", which is all that the worker with the shorter scope is for.
 * @param {FetchEvent} event */
function addSlash(event) {
  const { pathname, search } = new URL(event.request.url);
  if (`${pathname}/` === home) event.respondWith(Response.redirect(home + search));
}

if (worker.registration.scope.endsWith("/")) {
  worker.addEventListener("install", (event) => {
    event.waitUntil(fillCache().then(() => worker.skipWaiting()));
  });
  worker.addEventListener("activate", (event) => event.waitUntil(removeOldCaches()));
  worker.addEventListener("fetch", onFetch);
} else {
  worker.addEventListener("fetch", addSlash);
}
