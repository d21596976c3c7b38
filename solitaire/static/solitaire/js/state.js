// The page's one state, which types.d.ts describes, and each game's one stored entry.

import { merge, stateOf, viewOf } from "./game.js";
import { attempt, namesUnder, read, write } from "./storage.js";

export const state = /** @type {State} */ ({
  parked: new Set(),
  faults: 0,
  hand: { fingers: new Map(), releasedAt: -Infinity },
  focus: { remembered: "#board", pile: 1, pressedAt: -Infinity },
});

/** The clock runs only while the page is seen. */
export function clockReading() {
  const { entry, view, since } = state;
  const isRunning = since && view.game.isRunning && !view.isWon;
  return Math.round(entry.clock + (isRunning ? performance.now() - since : 0));
}

/** Puts an entry on this tab's table. @param {Entry} entry */
export function hold(entry) {
  const preview = state.question?.previews[stateOf(entry.game)] ?? [];
  const view = viewOf(entry.game, entry.waiting.length ? entry.waiting : preview);
  Object.assign(state, { entry, view, since: document.hidden ? 0 : performance.now() });
  return entry;
}

/** Nothing, if it is damaged. @param {string} key @returns {Entry | undefined} */
export function storedEntry(key) {
  const entry = read(`game:${key}`);
  return attempt(() => viewOf(entry.game, entry.waiting).game.key === key) ? entry : undefined;
}

export const storedKeys = () => namesUnder().flatMap((name) => name.split("game:").slice(1));

/** The table's entry, with the time played and all that other tabs have added. */
export function current() {
  const own = { ...state.entry, clock: clockReading() };
  return hold(merge(own, storedEntry(own.game.key) ?? own));
}

/** @param {string} key */
export const isOnTable = (key) => key === state.entry?.game.key;
/** @param {string} key */
export const latest = (key) => (isOnTable(key) ? current() : storedEntry(key));
/** @param {Entry} entry */
export const isWaiting = ({ waiting, isDue }) => waiting.length > 0 || !!isDue;

/** Games keep their order in the queue, even if the clock goes back. @param {Entry} entry */
export function keep(entry) {
  const later = () => storedKeys().map((key) => (storedEntry(key)?.queuedAt ?? 0) + 1);
  entry.queuedAt = isWaiting(entry) ? entry.queuedAt || Math.max(Date.now(), ...later()) : 0;
  write(`game:${entry.game.key}`, entry);
  if (isOnTable(entry.game.key)) hold(entry);
}
