// One request with a game's waiting actions. The table sends these, and so does signing out.

import { postFor } from "./restoring.js";
import { isWaiting, latest } from "./state.js";
import { read } from "./storage.js";

const MOST_ACTIONS = 1000; // with their clock readings, a quarter of the limit on a request

/** @param {Entry} entry */
export const nextBatch = ({ waiting }) => waiting.slice(0, MOST_ACTIONS);

/** @type {(one: Entry, other: Entry) => number} */
export const oldestFirst = (one, other) => (one.queuedAt ?? 0) - (other.queuedAt ?? 0);

/** @param {Entry} entry @param {Values} [more] */
export function postBatch(entry, more) {
  const batch = nextBatch(entry);
  return postFor(entry, "play", {
    ...more,
    actions: batch.map(({ action }) => action).join(" "),
    clocks: batch.map(({ clock }) => clock).join(" "),
    clock: `${entry.waiting[MOST_ACTIONS]?.clock ?? entry.clock}`,
    left: entry.left ?? "",
    waited: `${Date.now() - (entry.queuedAt || Date.now())}`,
    idle: `${Date.now() - (batch.at(-1)?.at ?? 0)}`,
    aside: entry.game.key === read("table")?.key && isWaiting(entry) ? "" : "1",
  });
}

/** The entry as it now stands, less what only had to reach the server once.
 * @param {Entry} sent @returns {Entry} */
export function afterAnswer(sent) {
  return { ...(latest(sent.game.key) ?? sent), isDue: false, left: "", goneAt: 0 };
}
