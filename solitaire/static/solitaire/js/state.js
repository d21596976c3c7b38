// The page's one state, which types.d.ts describes, and each game's one stored entry.

import { mergeEntries, stateId, viewOf } from "./game.js";
import { readStored, storedNames, tryOrUndefined, writeStored } from "./storage.js";

export const state = /** @type {State} */ ({
  skippedGames: new Set(),
  faults: new Map(),
  pointer: { fingers: new Map(), releasedAt: -Infinity },
  focus: { selector: "#board", pile: 1, pressedAt: -Infinity },
});

/** Gives the time played. The clock runs only while the page is seen. */
export function readClock() {
  const { entry, view, clockReadAt } = state;
  const isRunning = clockReadAt && view.game.isRunning && !view.isWon;
  return Math.round(entry.clock + (isRunning ? performance.now() - clockReadAt : 0));
}

/** Makes an entry the one on this tab's table, in memory only.
 * @param {Entry} entry */
export function setEntry(entry) {
  const preview = state.question?.previews[stateId(entry.game)] ?? [];
  state.view = viewOf(entry.game, entry.waiting.length ? entry.waiting : preview);
  state.entry = entry;
  state.clockReadAt = document.hidden ? 0 : performance.now();
}

/** Reads a game's stored entry, unless it is damaged.
 * @param {string} key @returns {Entry | undefined} */
export function loadEntry(key) {
  const entry = readStored(`game:${key}`);
  const isSound = tryOrUndefined(() => viewOf(entry.game, entry.waiting).game.key === key);
  return isSound ? entry : undefined;
}

export const storedGameKeys = () => storedNames().flatMap((name) => name.split("game:").slice(1));

/** Adds the time played and other tabs' actions to the table's entry, and gives it. */
export function refreshEntry() {
  const own = { ...state.entry, clock: readClock() };
  setEntry(mergeEntries(own, loadEntry(own.game.key) ?? own));
  return state.entry;
}

/** @param {string} key */
export const isOnTable = (key) => key === state.entry?.game.key;

/** Gives any game's entry as it now stands.
 * @param {string} key */
export const latestEntry = (key) => (isOnTable(key) ? refreshEntry() : loadEntry(key));

/** @param {Entry} entry */
export const needsSending = ({ waiting, isDue, endsTips }) =>
  waiting.length > 0 || !!(isDue || endsTips);

/** Gives a time after that of every game in the queue, even if the clock has gone back. */
function endOfQueue() {
  const times = storedGameKeys().map((key) => (loadEntry(key)?.queuedAt ?? 0) + 1);
  return Math.max(Date.now(), ...times);
}

/** Stores an entry with its place in the queue. The table follows, if that is its game.
 * @param {Entry} entry */
export function saveEntry(entry) {
  if (!needsSending(entry)) entry.queuedAt = 0;
  else if (!entry.queuedAt) entry.queuedAt = endOfQueue();
  writeStored(`game:${entry.game.key}`, entry);
  if (isOnTable(entry.game.key)) setEntry(entry);
}
