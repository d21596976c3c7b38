// The board's dialog: the win, no more moves, or the choice of a move.

import { board, find, getElement, makeElement, root } from "./dom.js";
import { addFlyingCard, prefersReducedMotion, resumeAnimations } from "./motion.js";
import { DECK, destinationsOf, runOf } from "./rules.js";
import { state } from "./state.js";
import { fillBlanks, fillCard, formatDuration, nameCards, pluralize } from "./words.js";

/** Lists the cards that can move to a column, or with 0 to any.
 * @param {View} view @param {number} to */
export const movableCards = (view, to) =>
  DECK.filter((card) => destinationsOf(view, card).some((column) => !to || column === to));

/** Makes the list of legal moves.
 * @param {View} view @param {number} to A column, or 0 for any. */
function makeChooser(view, to) {
  const { markup } = phrases;
  const dialog = makeElement(to ? fillBlanks(markup.columnChooser, { to }) : markup.chooser);
  const pattern = getElement(to ? ".sample" : "form + form", dialog);
  for (const card of movableCards(view, to)) {
    pattern.parentNode?.append(makeChooserRow(view, card, pattern.outerHTML));
  }
  pattern.remove();
  return dialog;
}

/** Makes a card's row. If the pattern has a button, there is one for each legal column.
 * @param {View} view @param {Card} card @param {string} pattern */
function makeChooserRow(view, card, pattern) {
  const { words } = phrases;
  const row = makeElement(fillCard(pattern, card));
  const button = find("button", row);
  if (!button) return row;
  for (const to of destinationsOf(view, card).sort((one, other) => one - other)) {
    const last = view.piles[to].at(-1);
    const landing = last ? nameCards(words.onCard, { card: [last] }) : words.empty;
    button.before(makeElement(fillBlanks(button.outerHTML, { to, landing })));
  }
  button.remove();
  return row;
}

/** Makes the dialog for a win that the server has not yet confirmed.
 * @param {View} view */
function makeWinDialog({ game, runs }) {
  const time = formatDuration(game.earlier + state.entry.clock);
  const kings = runs.map((suit) => fillCard(phrases.markup.sample, `K${suit}`));
  const blanks = { kings: kings.join(""), moves: pluralize("moves", game.cursor), time };
  const dialog = makeElement(fillBlanks(phrases.markup.won, blanks));
  const { share, line } = getElement("#share").dataset;
  const link = getElement("#won-share", dialog);
  link.dataset.share = share;
  link.dataset.line = `${line} · ${time}`;
  return dialog;
}

/** Gives the class of the dialog that the state calls for, if any. */
function wantedDialogKind() {
  if (state.view.isWon) return "won";
  if (state.view.isStuck) return "stuck";
  return state.chooserColumn === undefined ? undefined : "chooser";
}

/** Puts a dialog of this kind on the board, unless the server has.
 * @param {string} [kind] */
function insertDialog(kind) {
  if (kind && find(`#board dialog.${kind}`)) return;
  const { view, chooserColumn = 0 } = state;
  find("#board dialog")?.remove();
  if (kind === "chooser") board().append(makeChooser(view, chooserColumn));
  if (kind === "won") board().append(makeWinDialog(view), makeElement(phrases.markup.again));
  if (kind === "stuck") board().append(makeElement(phrases.markup.stuck));
}

/** Draws the dialog that the state calls for, and opens it.
 * @param {string} [focusedId] What had the focus, if a new board has just replaced it. */
export function drawDialog(focusedId) {
  const kind = wantedDialogKind();
  insertDialog(kind);
  const dialog = /** @type {HTMLDialogElement | null} */ (find("#board dialog"));
  const last = state.shownDialog;
  if (!dialog || dialog === last?.dialog) return;
  if (root.classList.contains("celebrating")) return focusTitle(dialog);
  const replacesItsLike = last?.dialog.className === dialog.className;
  state.shownDialog = { dialog, shownAt: replacesItsLike ? last.shownAt : performance.now() };
  // "No more moves" is not modal, so that the player can look over the cards.
  const open = () => openDialog(dialog, kind !== "stuck", replacesItsLike ? focusedId : undefined);
  const openUnlessClosed = () => {
    if (dialog.open) open(); // it comes open, and the player may be quick to close it
  };
  if (replacesItsLike || state.isDialogDismissed) open();
  // Opening restyles every card, which takes longer than a frame. So the move is drawn first.
  else requestAnimationFrame(() => setTimeout(openUnlessClosed));
}

/** Opens a dialog, unless the player has dismissed it. It is shut first: the server sends it open,
 * for browsers without JavaScript.
 * @param {HTMLDialogElement} dialog @param {boolean} isModal @param {string} [focusedId] */
function openDialog(dialog, isModal, focusedId) {
  dialog.removeAttribute("open");
  find("h2", dialog)?.removeAttribute("tabindex");
  if (!dialog.isConnected || state.isDialogDismissed) return;
  if (isModal) dialog.showModal();
  else dialog.show();
  resumeAnimations(dialog, performance.now() - (state.shownDialog?.shownAt ?? 0));
  // The player has been pressing Enter for each move, and one more must not start a new game.
  if (state.isGuided && state.view.isWon) focusTitle(dialog);
  if (focusedId) find(`#${focusedId}`, dialog)?.focus();
}

/** @param {HTMLElement} dialog */
function focusTitle(dialog) {
  const title = getElement("h2", dialog);
  title.tabIndex = -1;
  title.focus({ preventScroll: true });
}

/** Starts the cascade of cards. Until it ends, the win's dialog shows only its title.
 * @param {string[]} runs */
export function celebrate(runs) {
  if (prefersReducedMotion()) return;
  root.classList.add("celebrating");
  import("./lazy/cascade.js").then(({ cascade }) => {
    const cards = runs.map((suit) => runOf(suit).map(addCascadeCard));
    cascade(cards, endCelebration);
  }, endCelebration);
}

/** Adds a flying copy of a card, whose `data-href` becomes `href` so that its picture is drawn.
 * @param {Card} card */
function addCascadeCard(card) {
  return addFlyingCard(fillCard(phrases.markup.face, card).replace("data-", ""));
}

function endCelebration() {
  root.classList.remove("celebrating");
  drawDialog();
}
