// Requests that the server has to answer, such as Hint and New game. One waits for as long as the
// line is only slow. With no connection it is given up, so that nothing springs to life later.

import { board } from "./dom.js";
import { stateId } from "./game.js";
import { showServerBoard } from "./mount.js";
import { prefersReducedMotion } from "./motion.js";
import { postForGame } from "./restore.js";
import { boardHtmlOf, parsePage, readEntry } from "./server.js";
import { refreshEntry, saveEntry, state } from "./state.js";
import { readStored } from "./storage.js";
import { showNote, update } from "./update.js";

const OFFLINE_WAIT_MS = 300; // in case the connection has only just returned
export const OVERDUE_MS = 1000;
const STAND_IN_WAIT_MS = 2500;
const STEP_MS = 220;
const MAX_FINISH_MS = 3000;
const ROUTES_THAT_CHANGE_GAME = ["new", "resume"];
const ROUTES_THAT_MOVE_CARDS = [...ROUTES_THAT_CHANGE_GAME, "finish", "rewind"];

/** Tells whether cards are about to move, so that input would be aimed at old ones. */
export function isTableChanging() {
  if (state.isFinishing) return true;
  if (!state.question || state.question.waitingNote) return false;
  const { route, values } = state.question;
  return !!(values.play || values.back) || ROUTES_THAT_MOVE_CARDS.includes(route);
}

/** Draws moves that the server makes, ahead of its board.
 * @param {Question} question @param {Game} game @param {string[]} moves */
function previewMoves(question, game, moves) {
  question.previews[stateId(game)] = moves.map((action) => ({ action, clock: 0 }));
  update(refreshEntry);
}

/** Makes this the question that `sync` sends once no actions wait.
 * @param {string} route @param {Values} values */
export function askServer(route, values, repeats = 0) {
  const id = JSON.stringify([route, values]);
  if (state.question?.id === id) return;
  cancelQuestion();
  /** @type {Question} */
  const question = { id, route, values, repeats, previews: {} };
  const { hint } = board().dataset;
  state.question = question;
  previewMoves(question, state.entry.game, values.play && hint && !state.isOffline ? [hint] : []);
  setTimeout(() => {
    if (state.isOffline) abandonQuestion(question);
  }, OFFLINE_WAIT_MS);
  setTimeout(() => showWaiting(question), OVERDUE_MS);
  setTimeout(() => {
    if (state.standIn?.canAnswer(question)) abandonQuestion(question);
  }, STAND_IN_WAIT_MS);
}

/** @param {Question} question */
function showWaiting(question) {
  if (state.question !== question || state.isFinishing) return;
  question.waitingNote = { text: phrases.words.waiting, isWaiting: true };
  update();
}

/** Forgets the question. If the server may have changed game or level, the next batch undoes that. */
export function cancelQuestion() {
  const { question } = state;
  state.question = undefined;
  if (question?.isSent && ROUTES_THAT_CHANGE_GAME.includes(question.route)) {
    saveEntry({ ...refreshEntry(), isDue: true, isResumed: true, deals: readStored("deals") });
  }
}

/** Stops waiting for an answer, and gives one from what the browser has stored, or says why not.
 * @param {Question} question @param {string} [reason] */
export function abandonQuestion(question, reason) {
  if (state.question !== question) return;
  const { route, values } = question;
  if (state.standIn?.canAnswer(question)) state.question = undefined;
  else cancelQuestion();
  // Only the server knows what it did.
  update(() => saveEntry({ ...refreshEntry(), isDue: true }));
  if (state.standIn?.answer(question)) return;
  showNote(reason ?? phrases.needs[values.deals] ?? phrases.needs[route]);
}

/** Paces a finish, and keeps input shut meanwhile.
 * @param {string[]} moves @param {(index: number) => unknown} show */
export async function showOneByOne(moves, show) {
  const stepMs = Math.min(STEP_MS, MAX_FINISH_MS / moves.length);
  state.isFinishing = true;
  for (const index of moves.keys()) {
    show(index);
    if (!prefersReducedMotion()) await new Promise((resolve) => setTimeout(resolve, stepMs));
  }
  state.isFinishing = false;
}

/** Shows the server's Auto-finish move by move. The last one comes with its board.
 * @param {Question} question @param {Game} game @param {Game} finished */
function previewFinish(question, game, finished) {
  const moves = finished.moves.slice(game.cursor, -1);
  question.waitingNote = undefined;
  return showOneByOne(moves, (index) => previewMoves(question, game, moves.slice(0, index + 1)));
}

/** Sends a question, and shows the board that answers it if it is still wanted. Gives the answer.
 * @param {Question} question */
export async function sendQuestion(question) {
  const { route, values } = question;
  const entry = refreshEntry();
  question.isSent = true;
  // A reload must still show a win whose answer was lost.
  const mayWin = route === "finish" || !!values.play;
  if (mayWin) saveEntry({ ...entry, isDue: true });
  const answer = await postForGame(entry, route, { ...values, clock: `${entry.clock}` });
  const html = boardHtmlOf(answer);
  if (!html) return answer;
  const served = readEntry(parsePage(html));
  const hasFinished = route === "finish" && html.includes('data-outcome="done"');
  if (hasFinished && state.question === question && !prefersReducedMotion()) {
    await previewFinish(question, entry.game, served.game);
  }
  if (state.question !== question) return answer;
  if (mayWin) saveEntry({ ...refreshEntry(), isDue: false });
  showServerBoard(html, served);
  if (question.repeats > 0 && board().dataset.hint) askServer(route, values, question.repeats - 1);
  return answer;
}
