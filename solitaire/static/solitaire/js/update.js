// Every change to the table goes through `update`, which draws the state and animates the change.

import { celebrate, drawDialog } from "./dialogs.js";
import { emit, find, on, root } from "./dom.js";
import { stateId } from "./game.js";
import { animateChange } from "./motion.js";
import { clearServerNote, drawNote, findFoldedBand, removeTips } from "./notes.js";
import { render } from "./render.js";
import { readClock, refreshEntry, state } from "./state.js";
import { readStored, writeStored } from "./storage.js";
import { fillBlanks, formatDuration } from "./words.js";

const NOTE_MS = 6000;

const soundModule = root.classList.contains("sound")
  ? import("./lazy/sound.js").catch(() => {})
  : undefined;

/** @param {Iterable<Cue>} cues */
const playSounds = (cues) => soundModule?.then((loaded) => loaded?.playCues(cues));

/** Makes a change to the state, if one is given, and draws the table.
 * @param {() => unknown} [change] */
export function update(change) {
  const focusedId = document.activeElement?.id;
  noteClosedDialog();
  const cues = animateChange(() => {
    change?.();
    return draw(focusedId);
  });
  playSounds(cues);
  explainFoldingOnce();
}

/** Records that the player has closed the dialog. Its close event comes a frame late, and never if
 * a board replaces it first. */
function noteClosedDialog() {
  const dialog = state.shownDialog?.dialog;
  if (!dialog?.isConnected || dialog.open) return;
  state.chooserColumn = undefined;
  state.isDialogDismissed = true;
}

/** Draws the state, and gives the view that it drew.
 * @param {string} [focusedId] */
function draw(focusedId) {
  const { view, drawnView } = state;
  const isSameGame = drawnView?.game.key === view.game.key;
  if (!isSameGame || drawnView.game.revision !== view.game.revision) resetForNewPosition();
  if (state.servedState !== stateId(view.game)) clearServerNote();
  if (view.isWon || state.entry.endsTips) removeTips();
  render(view);
  drawNote();
  drawClock();
  if (view.isWon && isSameGame && !drawnView.isWon) {
    playSounds(["win"]);
    celebrate(view.runs);
  }
  drawDialog(focusedId);
  state.drawnView = view;
  emit("drawn");
  return view;
}

function resetForNewPosition() {
  state.chooserColumn = undefined;
  state.isDialogDismissed = false;
  state.shownDialog = undefined;
  if (state.note?.isRefusal) state.note = undefined;
  // The room for a tip or an explanation comes and goes with a move, since it shifts the cards.
  root.classList.toggle("stays-footed", !!find("#board.footed"));
}

export function drawClock() {
  const element = find(".clock time"); // a puzzle has none
  const text = formatDuration(readClock());
  if (element && element.textContent !== text) element.textContent = text;
}

function explainFoldingOnce() {
  if (readStored("folded") || find(".note, dialog[open]")) return;
  const band = findFoldedBand();
  if (!band) return;
  writeStored("folded", true);
  showNote(fillBlanks(phrases.words.folding, { strip: band.textContent }));
}

/** Shows these words, if any, in place of the page's own note.
 * @param {Note | string} [words] */
export function showNote(words) {
  const note = typeof words === "string" ? { text: words } : words;
  state.note = note;
  if (note && !note.isLasting) {
    setTimeout(() => {
      if (state.note === note) clearNote();
    }, NOTE_MS);
  }
  update();
}

export const clearNote = () => showNote(undefined);

/** Takes in and draws what other tabs have played. */
export function followOtherTabs() {
  refreshEntry();
  if (state.drawnView && stateId(state.view.game) !== stateId(state.drawnView.game)) update();
}

/** @param {Event} event */
function updateAfterClose({ target }) {
  if (target === state.shownDialog?.dialog) update();
}

on("close", updateAfterClose, true);
on("shownote", ({ detail }) => showNote(detail));
