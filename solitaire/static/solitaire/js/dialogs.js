// The board's dialog: the win, no more moves, or the choice of a move.

import { any, board, make, one, root } from "./dom.js";
import { isCalm, makeFlight, resumeAnimations } from "./motion.js";
import { DECK, placesOf, runOf } from "./rules.js";
import { state } from "./state.js";
import { counted, duration, fillFor, fillIn, naming } from "./words.js";

/** The cards that can move to a column, or with 0 to any. @param {View} view @param {number} to */
export const choicesOf = (view, to) =>
  DECK.filter((card) => placesOf(view, card).some((place) => !to || place === to));

/** @param {View} view @param {number} to */
function chooser(view, to) {
  const { markup, words } = phrases;
  const dialog = make(to ? fillIn(markup.columnChooser, { to }) : markup.chooser);
  const sample = one(to ? ".sample" : "form + form", dialog);
  for (const card of choicesOf(view, to)) {
    const row = sample.parentNode?.appendChild(make(fillFor(sample.outerHTML, card)));
    const button = any("button", row);
    for (const place of [...placesOf(view, card)].sort((one, other) => one - other)) {
      const last = view.piles[place].slice(-1);
      const landing = last.length ? naming(words.onCard, { card: last }) : words.empty;
      button?.before(make(fillIn(button.outerHTML, { to: place, landing })));
    }
    button?.remove();
  }
  sample.remove();
  return dialog;
}

/** @param {View} view */
function unsavedWin({ game, runs }) {
  const time = duration(game.earlier + state.entry.clock);
  const kings = runs.map((suit) => fillFor(phrases.markup.sample, `K${suit}`));
  const blanks = { kings: kings.join(""), moves: counted("moves", game.cursor), time };
  const dialog = make(fillIn(phrases.markup.won, blanks));
  const { share, line } = one("#share").dataset;
  Object.assign(one("#won-share", dialog).dataset, { share, line: `${line} · ${time}` });
  return dialog;
}

/** The server sends its dialogs open, for browsers without JavaScript. Here they become modal,
 * but for "No more moves", beside which the player looks over the cards.
 * @param {string} [focused] The id of what had the focus, if a new board has just replaced it. */
export function drawDialog(focused) {
  const { view, choosing, opened } = state;
  const kind = view.isWon ? "won" : view.isStuck ? "stuck" : choosing !== undefined && "chooser";
  if (!any(`#board dialog.${kind}`)) {
    any("#board dialog")?.remove();
    if (kind === "chooser") board().append(chooser(view, choosing ?? 0));
    else if (kind === "won") board().append(unsavedWin(view), make(phrases.markup.again));
    else if (kind) board().append(make(phrases.markup.stuck));
  }
  const dialog = /** @type {HTMLDialogElement} */ (any("#board dialog"));
  if (!dialog || dialog === opened?.dialog || root.classList.contains("celebrating")) return;
  const since = opened?.dialog.className === dialog.className ? opened.since : 0;
  state.opened = { dialog, since: since || performance.now() };
  function reopen() {
    dialog.removeAttribute("open");
    if (!dialog.isConnected || state.isDismissed) return;
    if (kind === "stuck") dialog.show();
    else dialog.showModal();
    resumeAnimations(dialog, performance.now() - (state.opened?.since ?? 0));
    if (since && focused) any(`#${focused}`, dialog)?.focus();
  }
  // That restyles every card, which takes longer than a frame.
  if (since || state.isDismissed) reopen();
  else requestAnimationFrame(() => setTimeout(reopen));
}

/** For a moment the win's dialog shows only its title, and the cards have the screen.
 * @param {string[]} runs */
export function celebrate(runs) {
  if (isCalm()) return;
  const end = () => (root.classList.remove("celebrating"), drawDialog());
  const fly = (card = "") => makeFlight(fillFor(phrases.markup.face, card).replace("data-", ""));
  const start = () => runs.map((suit) => runOf(suit).map(fly));
  root.classList.add("celebrating");
  import("./lazy/cascade.js").then(({ cascade }) => cascade(start(), end), end);
}
