// Changing the state, and drawing it.

import { entryIn } from "./boards.js";
import { celebrate, drawDialog } from "./dialogs.js";
import { all, announce, any, board, on, one, root, site, tell } from "./dom.js";
import { lostIn, merge, stateOf } from "./game.js";
import { rearrange } from "./motion.js";
import { clearServerNote, drawRemark, foldedBand } from "./notes.js";
import { render } from "./render.js";
import { swapIn } from "./server.js";
import { clockReading, current, hold, isOnTable, keep, latest, state } from "./state.js";
import { read, write } from "./storage.js";
import { counted, duration, fillIn } from "./words.js";

const REMARK_MS = 6000;

const sounds = root.classList.contains("sound") && import("./lazy/sound.js").catch(() => {});
/** @param {Iterable<Happening>} happenings */
const sound = (happenings) => sounds && sounds.then((loaded) => loaded?.play(happenings));

function draw(focused = "") {
  const { view, drawn } = state;
  const isSameGame = drawn?.game.key === view.game.key;
  if (!isSameGame || drawn.game.revision !== view.game.revision) {
    Object.assign(state, { choosing: undefined, isDismissed: false, opened: undefined });
    if (state.remark?.isRefusal) state.remark = undefined;
    // The room for a tip or an explanation comes and goes with a move, since it shifts the cards.
    root.classList.toggle("stays-footed", !!any("#board.footed"));
  }
  if (state.served !== stateOf(view.game)) clearServerNote();
  if (view.isWon) any(".tip")?.remove();
  render(view);
  drawRemark();
  drawClock();
  if (view.isWon && isSameGame && !drawn.isWon) {
    sound(["win"]);
    celebrate(view.runs);
  }
  drawDialog(focused);
  state.drawn = view;
  tell("drawn");
  return view;
}

/** Draws the state, after any change to it. @param {() => unknown} [change] */
export function update(change) {
  const [focused, dialog] = [document.activeElement?.id, state.opened?.dialog];
  // Its close event comes a frame late, and never if a board replaces it first.
  if (dialog?.isConnected && !dialog.open) [state.choosing, state.isDismissed] = [undefined, true];
  sound(rearrange(() => (change?.(), draw(focused))));
  const band = !read("folded") && !any(".note, dialog[open]") && foldedBand();
  if (!band) return;
  write("folded", true);
  say(fillIn(phrases.words.folding, { strip: band.textContent }));
}

/** With nothing, it takes the page's note away. @param {Remark | string} [words] */
export function say(words) {
  const remark = (state.remark = typeof words === "string" ? { text: words } : words);
  if (remark && !remark.isLasting) setTimeout(() => state.remark === remark && say(), REMARK_MS);
  update();
}

export function drawClock() {
  const [element, text] = [one(".clock time"), duration(clockReading())];
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} count Waiting moves that the game had gone on without. */
export function noteLost(count) {
  if (count) state.remark = { text: counted("lost", count), isLasting: true };
}

/** Stores what the server says of a game, with what still waits. @param {Entry} served */
export function confirm(served, known = latest(served.game.key) ?? served, isFinal = false) {
  const entry = isFinal ? served : merge(known, served);
  noteLost(lostIn(known, entry));
  keep(entry);
  return entry;
}

/** The page that reopens with no signal is made from this. */
export const rememberTable = () =>
  write("table", { key: state.entry.game.key, html: state.html, language: phrases.language });

/** Puts a board on the table, during an update.
 * @param {string} html Empty for the board that the page came with.
 * @param {Entry} entry Its game. @param {boolean} isFresh Whether the server has only just drawn it. */
export function lay(html, entry, isFresh) {
  if (state.entry && !isOnTable(entry.game.key)) keep(current());
  keep(hold(entry));
  state.parked.delete(entry.game.key);
  if (html) swapIn(html);
  if (!isFresh) for (const open of all("#menu [open], #sheet[open]")) open.removeAttribute("open");
  if (any(".note") && !state.remark?.isLasting) state.remark = undefined;
  if (isFresh) write("deals", board().dataset.deals);
  state.served = isFresh ? stateOf(entryIn(document).game) : "";
  state.html = ["title", "#board", "#menu", "#sheet"].map((part) => one(part).outerHTML).join("");
  rememberTable();
  // A deal link has done its work, and a reload must not open it over a later game.
  if (!any(".won") && location.pathname + location.search !== site)
    history.replaceState(null, "", site);
}

/** Shows the answer to a question, or the first board. @param {string} html @param {Entry} served */
export function show(html, served) {
  const isMistake = html.includes(' id="mistake"'); // the sheet is back, and no dialog may cover it
  update(() => {
    [state.question, state.isDismissed] = [undefined, isMistake];
    if (!isOnTable(served.game.key) || state.remark?.isLasting) state.remark = undefined;
    lay(html, confirm(served), true);
  });
  if (isMistake) one("#mistake").closest("dialog")?.showModal();
  if (!state.remark && (html || any(".note"))) announce(board().dataset.spoken);
  for (const card of all(".hinted, .blamed").reverse()) card.scrollIntoView({ block: "nearest" });
  // The solver's next step takes the focus, so that one key follows it from move to move.
  const next = any("[data-onward]") ?? (any(".note #offer:not([name=game])") && one(".saying"));
  if (html) next?.focus({ preventScroll: true });
}

/** Takes in what another tab has played. */
export function follow() {
  current();
  if (state.drawn && stateOf(state.view.game) !== stateOf(state.drawn.game)) update();
}

on("close", ({ target }) => target === state.opened?.dialog && update(), true);
on("say", ({ detail }) => say(detail));
