// Tells the player at the table when moves have not reached the server, and when leaving would
// lose them.

import { getElement, root } from "./dom.js";
import { stateId } from "./game.js";
import { state } from "./state.js";
import { storage } from "./storage.js";
import { queuedEntries } from "./sync.js";
import { update } from "./update.js";

/** Tells whether some waiting moves are in this page's memory alone, as storage refused them. */
export const areMovesOnlyHere = () =>
  [...storage.refused.values()].some((entry) => entry.waiting?.length);

/** Shows "Not saved yet" if the oldest action was already waiting at the last call. */
export function drawUnsavedLabel() {
  const oldest = queuedEntries().find(({ waiting }) => waiting.length);
  const unsavedState = oldest && stateId(oldest.game);
  getElement("#unsaved").hidden = !unsavedState || unsavedState !== state.unsavedState;
  state.unsavedState = unsavedState;
}

/** Shows a note while leaving would lose moves, since iOS never asks before a page is left. */
export function drawKeepOpenNote() {
  const isShown = !!state.keepOpenNote;
  const isNeeded = areMovesOnlyHere() && (isShown || !getElement("#unsaved").hidden);
  if (isNeeded === isShown) return;
  state.keepOpenNote = isNeeded ? { text: phrases.words.keepOpen, isLasting: true } : undefined;
  if (state.note?.text === state.failureText) state.note = undefined; // it says to play on
  root.classList.toggle("unstored", isNeeded);
  update();
}
