// Removes the entries of games that have left the table, once the server is known to have them.

import { tell } from "./dom.js";
import { stateOf } from "./game.js";
import { NOT_YOURS, offer, REPLIES, TAKEN } from "./restoring.js";
import { isOnTable, isWaiting, keep, state, storedEntry, storedKeys } from "./state.js";
import { read, write } from "./storage.js";

/** How long a game waits for its player to sign in again. */
export const UNCLAIMED_MS = 30 * 24 * 3_600_000;

/** By a game's state, so that this page offers each only once. @type {Map<string, number>} */
const replies = new Map();

/** @param {string} key */
function hasLeft(key) {
  const entry = storedEntry(key);
  return !isOnTable(key) && key !== read("table")?.key && !(entry && isWaiting(entry));
}

/** @param {string} key */
function forgetIfAnswered(key) {
  const entry = storedEntry(key);
  const reply = entry && replies.get(stateOf(entry.game));
  if (entry?.game.moves.length && !reply) return;
  if (entry && reply === NOT_YOURS) {
    if (!entry.goneAt) return keep({ ...entry, goneAt: Date.now() });
    if (Date.now() - entry.goneAt < UNCLAIMED_MS) return;
  }
  write(`game:${key}`);
}

/** @param {Entry} entry */
async function offerOnce(entry) {
  if (!entry.game.moves.length || replies.has(stateOf(entry.game))) return;
  const status = (await offer(entry))?.status ?? 0;
  if (REPLIES.includes(status)) replies.set(stateOf(entry.game), status);
  if (status === TAKEN) tell("restored", entry.game.key);
}

export async function forgetOldGames() {
  if (state.isForgetting || state.isDown || document.hidden) return;
  state.isForgetting = true;
  for (const key of storedKeys().filter(hasLeft)) {
    const entry = storedEntry(key);
    if (entry) await offerOnce(entry);
    if (hasLeft(key)) forgetIfAnswered(key); // it may have been taken up again meanwhile
  }
  state.isForgetting = false;
}
