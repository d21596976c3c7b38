// One request with a game's waiting actions. The table sends these, and so does signing out.

import { postForGame } from "./restore.js";
import { latestEntry, needsSending } from "./state.js";
import { readStored } from "./storage.js";

const MAX_ACTIONS = 1000; // with their clock readings, a quarter of the limit on a request

/** @param {Entry} entry */
export const nextBatch = ({ waiting }) => waiting.slice(0, MAX_ACTIONS);

/** @type {(one: Entry, other: Entry) => number} */
export const oldestFirst = (one, other) => (one.queuedAt ?? 0) - (other.queuedAt ?? 0);

/** Posts an entry's next batch to /play/.
 * @param {Entry} entry @param {Values} [extraFields] */
export function postBatch(entry, extraFields) {
  const batch = nextBatch(entry);
  const belongsOnTable = entry.game.key === readStored("table")?.key && needsSending(entry);
  return postForGame(entry, "play", {
    ...extraFields,
    actions: batch.map(({ action }) => action).join(" "),
    clocks: batch.map(({ clock }) => clock).join(" "),
    clock: `${entry.waiting[MAX_ACTIONS]?.clock ?? entry.clock}`,
    left: entry.left ?? "",
    ...(entry.deals && { deals: entry.deals }),
    resumed: entry.isResumed ? "1" : "",
    ends_tips: entry.endsTips ? "1" : "",
    waited: `${Date.now() - (entry.queuedAt || Date.now())}`,
    idle: `${Date.now() - (batch.at(-1)?.at ?? 0)}`,
    aside: belongsOnTable ? "" : "1",
  });
}

/** Gives the entry as it now stands, less what only had to reach the server once.
 * @param {Entry} sent @returns {Entry} */
export function entryAfterAnswer(sent) {
  const latest = latestEntry(sent.game.key) ?? sent;
  // These two may have been set while the batch was on its way.
  const endsTips = latest.endsTips && !sent.endsTips;
  const isResumed = latest.isResumed && !sent.isResumed;
  const deals = isResumed ? latest.deals : "";
  return { ...latest, isDue: !!isResumed, isResumed, deals, endsTips, left: "", goneAt: 0 };
}
