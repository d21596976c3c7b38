// The browser's storage, which every tab shares. What it refuses is kept in memory instead.

import { root, site } from "./dom.js";

export const PREFIX = `scorpion:${site}:`;
/** The release before `/play/` kept its waiting actions under keys that begin like this. */
export const FORMER_PREFIX = "waiting:";

/** @type {{ refused: Map<string, any>, isClosed: boolean }} */
export const storage = { refused: new Map(), isClosed: false };

/** @template Result @param {() => Result} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined; // storage is refused or full, or holds something else
  }
}

/** @param {string} name */
export const read = (name, prefix = PREFIX) =>
  storage.refused.get(name) ?? attempt(() => JSON.parse(localStorage[prefix + name]));

/** With no value, it removes the name. @param {string} name @param {unknown} [value] */
export function write(name, value, prefix = PREFIX) {
  if (storage.isClosed) return;
  storage.refused.delete(name);
  if (!value) attempt(() => localStorage.removeItem(prefix + name));
  else if (!attempt(() => (localStorage[prefix + name] = JSON.stringify(value))))
    storage.refused.set(name, value);
}

export function namesUnder(prefix = PREFIX) {
  const keys = [...storage.refused.keys()].map((name) => PREFIX + name);
  keys.push(...(attempt(() => Object.keys(localStorage)) ?? []));
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** For a page that may be another player's or another day's, and must not store its game again. */
export function startAfresh() {
  storage.isClosed = true;
  location.reload();
}

/** Each is a name and a value, without this installation's prefix. @param {string} cookie */
export const hasCookie = (cookie) =>
  document.cookie.split("; ").includes(root.dataset.cookies + cookie);
/** @param {string} cookie @param {number} seconds */
export function setCookie(cookie, seconds) {
  const path = site.slice(0, -1) || "/";
  document.cookie = `${root.dataset.cookies}${cookie};path=${path};max-age=${seconds};samesite=lax`;
}

/** Leaves nothing of a player who has signed out, but for moves that they have not given up. */
function clearAfterSignOut() {
  const isDiscarding = hasCookie("signed_out=discard");
  if (!isDiscarding && !hasCookie("signed_out=1")) return;
  for (const name of namesUnder()) if (isDiscarding || !read(name)?.waiting?.length) write(name);
  for (const name of isDiscarding ? namesUnder(FORMER_PREFIX) : [])
    write(name, undefined, FORMER_PREFIX);
  setCookie("signed_out=", 0);
}

clearAfterSignOut();
