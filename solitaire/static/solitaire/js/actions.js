// All input ends in `act`, which takes what the player asks for by the name of its route.

import { movableCards } from "./dialogs.js";
import { announce } from "./dom.js";
import { plainFinish } from "./finish.js";
import { legalAction, stateId, withAction } from "./game.js";
import { saveTable } from "./mount.js";
import { clearServerNote, reviewFields } from "./notes.js";
import { askServer, cancelQuestion, isTableChanging, showOneByOne } from "./questions.js";
import { pileOf } from "./rules.js";
import { refreshEntry, saveEntry, state } from "./state.js";
import { sync } from "./sync.js";
import { followOtherTabs, showNote, update } from "./update.js";
import { describeAction, explainRefusal, fillBlanks } from "./words.js";

const READING_MS = 2000; // a note that is still true stays this long, whatever is played

/** Plays what the player asks for, says why it cannot be played, or asks the server.
 * @param {string} route @param {Values} [values] */
export function act(route, values = {}) {
  if (state.actOnPuzzle) return state.actOnPuzzle(route, values);
  const pendingPlay = state.question?.values.play ? state.question : undefined; // of "Play it"
  if (pendingPlay && values.play) {
    pendingPlay.repeats++;
    return;
  }
  if (isTableChanging()) return;
  if (pendingPlay) cancelQuestion(); // it is overdue, and its preview goes with it
  followOtherTabs();
  dropNoteIfRead();
  state.isGuided = !!values.play;
  const { view } = state;
  const action = legalAction(view, route, values);
  const to = +values.to || 0;
  const finish = route === "finish" ? plainFinish(view) : undefined;
  if (action) playAction(action);
  else if (finish) playFinish(finish);
  else if (view.isWon && route !== "new" && route !== "resume") return;
  else if (route === "move") refuseMove(values.card, to);
  else if (route === "deal") showNote({ text: view.variant.noDeal, isRefusal: true });
  else if (route === "tips") update(() => saveEntry({ ...refreshEntry(), endsTips: true }));
  else if (route === "choose") openChooser(to);
  else if (view.can[route] !== false) askServer(route, { ...values, ...reviewFields() });
  setTimeout(sync); // the frame comes first
}

function dropNoteIfRead() {
  const { note } = state;
  const age = performance.now() - (note?.shownAt ?? 0);
  if (note?.isLasting || age > READING_MS) state.note = undefined;
}

/** Stores a legal action, draws it and speaks it.
 * @param {string} action @param {number} [clock] When it counts as made, if not now. */
function playAction(action, clock) {
  const before = state.view;
  cancelQuestion();
  update(() => saveEntry(withAction(refreshEntry(), action, clock)));
  announce(describeAction(before, action, state.view));
  setTimeout(saveTable);
}

/** Plays out a finish, in no time on the clock. It stops if another tab plays meanwhile.
 * @param {string[]} moves */
async function playFinish(moves) {
  const { clock } = state.entry;
  let expected = stateId(state.view.game);
  clearServerNote({ endsReview: true });
  await showOneByOne(moves, (index) => {
    followOtherTabs();
    if (stateId(state.view.game) !== expected) return;
    playAction(moves[index], clock);
    expected = stateId(state.view.game);
  });
  sync();
}

/** Says why a card cannot move, unless it was only put back.
 * @param {Card} card @param {number} to A column, or 0 for any. */
export function refuseMove(card, to) {
  const source = pileOf(state.view, card);
  const isPutBack = to > 0 && to === source;
  if (source >= 0 && !isPutBack) showNote(explainRefusal(state.view, card, to));
}

/** Opens the list of legal moves, or says that there are none.
 * @param {number} to A column, or 0 for any. */
export function openChooser(to) {
  if (movableCards(state.view, to).length) {
    update(() => {
      state.chooserColumn = to;
      state.isDialogDismissed = false;
    });
  } else {
    const text = fillBlanks(to ? phrases.words.noChoiceTo : phrases.words.noChoice, { column: to });
    showNote({ text, namesColumns: to > 0, isRefusal: true });
  }
}
