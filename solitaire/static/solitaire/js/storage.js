// The browser's storage, which every tab shares. What it refuses is kept in memory instead.

import { sitePath } from "./dom.js";

export const PREFIX = `scorpion:${sitePath}:`;
/** The keys that migrate-storage.js opens begin like this. */
export const LEGACY_PREFIX = "waiting:";

/** @type {{ refused: Map<string, any>, isClosed: boolean }} */
export const storage = { refused: new Map(), isClosed: false };

/** Gives a function's result, or undefined if it throws: storage may be refused or damaged.
 * @template Result @param {() => Result} action */
export function tryOrUndefined(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {string} name */
export const readStored = (name, prefix = PREFIX) =>
  storage.refused.get(name) ?? tryOrUndefined(() => JSON.parse(localStorage[prefix + name]));

/** @param {string} name @param {unknown} value */
export function writeStored(name, value) {
  if (storage.isClosed) return;
  storage.refused.delete(name);
  try {
    localStorage[PREFIX + name] = JSON.stringify(value);
  } catch {
    storage.refused.set(name, value);
  }
}

/** @param {string} name */
export function removeStored(name, prefix = PREFIX) {
  if (storage.isClosed) return;
  storage.refused.delete(name);
  tryOrUndefined(() => localStorage.removeItem(prefix + name));
}

/** Lists the names that are stored under a prefix. */
export function storedNames(prefix = PREFIX) {
  const keys = [...storage.refused.keys()].map((name) => PREFIX + name);
  keys.push(...(tryOrUndefined(() => Object.keys(localStorage)) ?? []));
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** Reloads the page, and stores nothing more: its game may be another player's or another day's. */
export function reloadWithoutSaving() {
  storage.isClosed = true;
  location.reload();
}
