// Requests that only the server can answer, such as Hint and New game. Each is asked now or never,
// so that nothing springs to life when the connection returns.

import { board, find } from "./dom.js";
import { stateId } from "./game.js";
import { showServerBoard } from "./mount.js";
import { prefersReducedMotion } from "./motion.js";
import { postForGame } from "./restore.js";
import { boardHtmlOf, parsePage, readEntry } from "./server.js";
import { dealSpare, sparesFor } from "./spares.js";
import { refreshEntry, saveEntry, state } from "./state.js";
import { showNote, update } from "./update.js";

const OFFLINE_WAIT_MS = 300; // in case the connection has only just returned
const WAIT_MS = 2500;
const FINISH_STEP_MS = 220;
const MAX_FINISH_MS = 3000;
const ROUTES_THAT_MOVE_CARDS = ["new", "resume", "finish", "rewind"];

/** Tells whether an answer is about to move the cards, so that input would be aimed at old ones. */
export function isTableChanging() {
  if (!state.question) return false;
  const { route, values, askedAt } = state.question;
  const movesCards = !!(values.play || values.back) || ROUTES_THAT_MOVE_CARDS.includes(route);
  return movesCards && performance.now() - askedAt < WAIT_MS;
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
  if (state.question?.route === route) return;
  /** @type {Question} */
  const question = { route, values, askedAt: performance.now(), repeats, previews: {} };
  const { hint } = board().dataset;
  state.question = question;
  previewMoves(question, state.entry.game, values.play && hint && !state.isOffline ? [hint] : []);
  setTimeout(() => {
    if (state.isOffline) abandonQuestion(question);
  }, OFFLINE_WAIT_MS);
  setTimeout(() => {
    if (!question.isSent || sparesFor(question).length) abandonQuestion(question);
  }, WAIT_MS);
}

/** Stops waiting for an answer, and deals a spare or says why.
 * @param {Question} question @param {string} [reason] */
export function abandonQuestion(question, reason = phrases.needs[question.route]) {
  if (state.question !== question) return;
  state.question = undefined;
  // Only the server knows what it did, and the next board also tells when the connection is back.
  update(() => saveEntry({ ...refreshEntry(), isDue: true }));
  if (question.route === "tips") find(".tip")?.remove();
  else if (sparesFor(question).length) dealSpare(question);
  else showNote(reason);
}

/** Shows Auto-finish move by move. The last one comes with the server's board.
 * @param {Question} question @param {Game} game @param {Game} finished */
async function previewFinish(question, game, finished) {
  const moves = finished.moves.slice(game.cursor, -1);
  const stepMs = Math.min(FINISH_STEP_MS, MAX_FINISH_MS / moves.length);
  for (let count = 1; count <= moves.length && state.question === question; count++) {
    question.askedAt = performance.now(); // input stays shut for as long as this takes
    previewMoves(question, game, moves.slice(0, count));
    await new Promise((resolve) => setTimeout(resolve, stepMs));
  }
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
  if (hasFinished && !prefersReducedMotion()) {
    await previewFinish(question, entry.game, served.game);
  }
  if (state.question !== question) return answer;
  if (mayWin) saveEntry({ ...refreshEntry(), isDue: false });
  showServerBoard(html, served);
  if (question.repeats > 0 && board().dataset.hint) askServer(route, values, question.repeats - 1);
  return answer;
}
