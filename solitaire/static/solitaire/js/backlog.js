// Waiting actions in the browser's storage, for the next page to send. Each page writes a key of
// its own, and a new page takes over every key that it finds. If their writer is still open, both
// send the same actions, and the server plays each once.

import { on } from "./dom.js";

const PREFIX = "waiting:";

export const pageName = Math.random().toString(36).slice(2);

/** Whether each backlog that is not empty could be stored. @type {Map<string, boolean>} */
const written = new Map();

/** @template Result @param {() => Result} use */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined; // storage is refused or full, or holds something else
  }
}

/** @param {Backlog} backlog @param {string} [name] Tells this page's backlogs apart. */
export function store({ fields: { state, ticket }, actions }, name = "") {
  const key = PREFIX + pageName + name;
  const isStored = withStorage(() => {
    if (actions.length)
      localStorage.setItem(key, JSON.stringify({ fields: { state, ticket }, actions }));
    else localStorage.removeItem(key);
    if (!name) sessionStorage.state = state;
    return true;
  });
  if (actions.length) written.set(key, !!isStored);
  else written.delete(key);
}

export const isTakenOver = () =>
  written.get(PREFIX + pageName) && !withStorage(() => localStorage[PREFIX + pageName]);

/** In a reload, the old page goes on sending after the server has drawn the new one.
 * @param {string} state */
export function isOutrun(state) {
  const [game, revision] = state.split(".");
  const [seenGame, seenRevision] = withStorage(() => sessionStorage.state.split(".")) ?? [];
  return game === seenGame && +revision < +seenRevision;
}

export const storedKeys = () =>
  withStorage(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];

on("beforeunload", (event) => [...written.values()].includes(false) && event.preventDefault());
