// Notes and marks beside the cards: the server's, while they are true, and the page's own.

import {
  announce,
  board,
  boxOf,
  find,
  findAll,
  findCard,
  getElement,
  makeElement,
  markOnly,
  unmark,
} from "./dom.js";
import { resumeAnimations } from "./motion.js";
import { state } from "./state.js";
import { fillBlanks } from "./words.js";

const SERVER_MARKS = ["hinted", "carried", "target", "to-left", "to-right", "blamed", "knotted"];
const MARK_MS = 2000;

/** Gives the fields that carry on a review, if the board is in one.
 * @returns {Values} */
export function reviewFields() {
  const review = find(".note [name=review]")?.getAttribute("value");
  return typeof review === "string" ? { review } : {};
}

export const isInReview = () => "review" in reviewFields();

/** Removes the server's note and marks, which were about the position on its board. A review keeps
 * its buttons for the next press, even with no signal, unless it ends. */
export function clearServerNote({ endsReview = false } = {}) {
  for (const name of SERVER_MARKS) unmark(name);
  delete board().dataset.hint;
  delete board().dataset.blamed;
  find(".why")?.remove();
  const note = find(".note:not(.own)");
  if (endsReview || !isInReview()) {
    note?.remove();
  } else if (note) {
    const verdict = getElement("p", note);
    verdict.className = "awaited";
    verdict.textContent = state.isOffline ? phrases.needs.check : phrases.words.asking;
  }
}

/** Removes a first game's tip, and the marks that go with it. */
export function removeTips(page = document) {
  find(".tip", page)?.remove();
  getElement("#board", page).classList.remove("teaching");
}

/** Draws the page's own note, if it has one. */
export function drawNote() {
  const note = state.question?.waitingNote ?? state.note ?? state.keepOpenNote;
  if (note !== state.drawnNote) changeNote(note);
  if (note && !find(".note.own")) insertNote(note);
  const namesColumns = !!note?.namesColumns;
  if (namesColumns || !find(".note:not(.own)")) {
    board().classList.toggle("numbered", namesColumns || state.chooserColumn !== undefined);
  }
  board().classList.toggle("asking", !!find(".note.lasting"));
  if (note) markCardsOf(note);
}

/** Takes away the last note and its marks, and speaks the next.
 * @param {Note} [note] */
function changeNote(note) {
  find(".note.own")?.remove();
  unmark("shaken");
  unmark("wanted");
  if (note) announce(note.text);
  if (note?.shaken) boxOf(board()); // a layout in between lets the same card shake again
  state.drawnNote = note;
}

/** @param {Note} note */
function insertNote(note) {
  if (note.isLasting || !isInReview()) clearServerNote({ endsReview: true });
  getElement(".status").append(makeNote(note));
}

/** @param {Note} note */
export function makeNote({ text, html, offer, isLasting, isWaiting }) {
  const pattern = offer ? phrases.markup.offerNote : phrases.markup.note;
  const element = makeElement(fillBlanks(pattern, { html: html ?? "" }));
  if (!html) getElement("p", element).append(text);
  if (offer) getElement(".offers", element).append(offer);
  element.classList.toggle("arrival", !!find("[name=game]", element));
  element.classList.toggle("lasting", !!isLasting);
  element.classList.toggle("waiting", !!isWaiting);
  element.classList.add("own");
  return element;
}

/** Marks the cards that a note is about, for its first moments.
 * @param {Note} note */
function markCardsOf(note) {
  note.shownAt ??= performance.now();
  const age = performance.now() - note.shownAt;
  markOnly("shaken", age < MARK_MS ? [findCard(note.shaken)] : []);
  markOnly("wanted", age < MARK_MS ? [findCard(note.wanted)] : []);
  resumeAnimations(getElement("#play"), age);
}

/** Finds the label of a fold that shows. Only the stylesheet knows when a column folds. */
export const findFoldedBand = () => findAll(".band").find((band) => band.offsetHeight);
