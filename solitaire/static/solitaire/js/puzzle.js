// A puzzle's page starts here. It has the table's input and drawing, and stores nothing: each
// action is sent with all those before it, so only the last answer matters.

import { openChooser, refuseMove } from "./actions.js";
import "./controls.js";
import "./cookies.js";
import { announce, board, emit, find, getElement, on, sitePath } from "./dom.js";
import { legalAction, stateId, viewOf } from "./game.js";
import "./keyboard.js";
import "./pointer.js";
import { OVERDUE_MS } from "./questions.js";
import { isFaceDown, turnedUp } from "./rules.js";
import { boardHtmlOf, post, swapBoard } from "./server.js";
import "./share.js";
import { state } from "./state.js";
import { showNote, update } from "./update.js";

const LANDING_MS = 500; // a wrong move is seen where it lands, before it comes back

const path = `${getElement("#play").getAttribute("action")}`;
const isSolved = () => board().dataset.puzzle === "solved";

/** @param {string | null} [text] */
const wordsOf = (text) => text?.match(/\S+/g) ?? [];

/** Lists the actions that the server has accepted. */
const acceptedActions = () => wordsOf(getElement("[name=tried]").getAttribute("value"));

/** Reads the game that leads to the puzzle.
 * @returns {Game} */
function readGame() {
  const { game: key = "", variant = "", seed, moves: line } = board().dataset;
  const moves = wordsOf(line);
  const unused = { revision: 0, ticket: "", isRunning: false, earlier: 0 };
  return { ...unused, key, variant, seed: Number(seed), moves, cursor: moves.length };
}

/** Sets the view after these actions. No card turns up until the server has accepted the move.
 * @param {string[]} actions */
function setActions(actions) {
  const game = readGame();
  const waiting = actions.map((action) => ({ action, clock: 0 }));
  const view = viewOf(game, waiting);
  const unseen = isSolved() ? [] : viewOf(game, []).piles.flat().filter(isFaceDown);
  const piles = view.piles.map((pile) =>
    pile.map((card) => unseen.find((hidden) => turnedUp(hidden) === card) ?? card),
  );
  const can = { ...view.can, undo: view.game.cursor > game.cursor, choose: !isSolved() };
  state.entry = { game, waiting, clock: 0 };
  state.view = { ...view, piles, can, isStuck: false };
}

/** Shows the server's board, or with no HTML the one that the page came with. */
function showBoard(html = "") {
  update(() => {
    state.note = undefined;
    if (html) swapBoard(html);
    setActions(acceptedActions());
    state.servedState = stateId(state.view.game);
  });
  if (html) announce(board().dataset.spoken);
  find("[data-onward]")?.focus({ preventScroll: true });
}

/** Draws an action at once, and then the server's verdict on it.
 * @param {string} action */
async function tryAction(action) {
  const actions = [...state.entry.waiting.map((each) => each.action), action];
  state.note = undefined;
  update(() => setActions(actions));
  const { entry } = state;
  const landing = new Promise((resolve) => setTimeout(resolve, LANDING_MS));
  setTimeout(() => {
    if (state.entry === entry) showNote({ text: phrases.words.waiting, isWaiting: true });
  }, OVERDUE_MS);
  const answer = await post(path.slice(sitePath.length, -1), { actions: actions.join(" ") });
  const html = boardHtmlOf(answer);
  if (!html || html.includes('data-puzzle="failed"')) await landing;
  if (state.entry !== entry) return;
  if (html) return showBoard(html);
  setActions(acceptedActions());
  showNote(answer?.response || getElement("#menu").dataset.noConnection);
}

/** Stands in for the table's `act`. A form of the puzzle's own names its action in `actions`.
 * @param {string} route @param {Values} values */
function actOnPuzzle(route, values) {
  if (isSolved()) return;
  const action = legalAction(state.view, values.actions ?? route, values);
  if (action) tryAction(action);
  else if (values.card) refuseMove(values.card, +values.to || 0);
  else if ("to" in values) openChooser(+values.to);
  else if (route === "deal") showNote({ text: state.view.variant.noDeal, isRefusal: true });
}

on("start", () => {
  state.actOnPuzzle = actOnPuzzle;
  history.replaceState(null, "", path);
  showBoard();
});

emit("start");
