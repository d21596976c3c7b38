// What only the server can answer. It is asked now or never, so nothing springs to life later.

import { entryIn, parse } from "./boards.js";
import { any, board } from "./dom.js";
import { stateOf } from "./game.js";
import { isCalm } from "./motion.js";
import { say, show, update } from "./play.js";
import { postFor } from "./restoring.js";
import { boardIn } from "./server.js";
import { dealSpare, sparesFor } from "./spares.js";
import { current, keep, state } from "./state.js";

const KNOWN_DOWN_MS = 300; // in case the connection has only just returned
const PATIENCE_MS = 2500;
const STEP_MS = 220;
const FINISH_MS = 3000;

/** Whatever is played now would be aimed at a table that is about to change. */
export function isTableChanging() {
  const { route = "", values, at = 0 } = state.question ?? {};
  const movesCards =
    values?.play || values?.back || ["new", "resume", "finish", "rewind"].includes(route);
  return movesCards && performance.now() - at < PATIENCE_MS;
}

/** @param {Question} question @param {Game} game @param {string[]} moves */
function preview(question, game, moves) {
  question.previews[stateOf(game)] = moves.map((action) => ({ action, clock: 0 }));
  update(current);
}

/** @param {string} route @param {Values} values */
export function ask(route, values, repeats = 0) {
  if (state.question?.route === route) return;
  /** @type {Question} */
  const question = { route, values, at: performance.now(), repeats, previews: {} };
  const { hint } = board().dataset;
  state.question = question;
  preview(question, state.entry.game, values.play && hint && !state.isDown ? [hint] : []);
  const canWait = () => question.isSent && !sparesFor(question).length;
  setTimeout(() => state.isDown && giveUp(question), KNOWN_DOWN_MS);
  setTimeout(() => canWait() || giveUp(question), PATIENCE_MS);
}

/** @param {Question} question @param {string} [why] */
export function giveUp(question, why = phrases.needs[question.route]) {
  if (state.question !== question) return;
  state.question = undefined;
  // Only the server knows what it did, and the next board also tells when the line is back.
  update(() => keep({ ...current(), isDue: true }));
  if (question.route === "tips") any(".tip")?.remove();
  else if (sparesFor(question).length) dealSpare(question);
  else say(why);
}

/** @param {Question} question */
export async function sendQuestion(question) {
  const entry = current();
  const { game, clock } = entry;
  const { route } = question;
  question.isSent = true;
  const mayWin = route === "finish" || !!question.values.play; // which a reload must still show
  if (mayWin) keep({ ...state.entry, isDue: true });
  const answer = await postFor(entry, route, { ...question.values, clock: `${clock}` });
  const html = boardIn(answer);
  if (!html) return answer;
  const served = entryIn(parse(html));
  const isFinish = route === "finish" && html.includes('data-outcome="done"');
  const steps = isFinish && !isCalm() ? served.game.moves.slice(game.cursor, -1) : [];
  for (let count = 1; count <= steps.length && state.question === question; count++) {
    question.at = performance.now();
    preview(question, game, steps.slice(0, count));
    await new Promise((end) => setTimeout(end, Math.min(STEP_MS, FINISH_MS / steps.length)));
  }
  if (state.question !== question) return answer;
  if (mayWin) keep({ ...current(), isDue: false });
  show(html, served);
  if (question.repeats-- && board().dataset.hint) ask(route, question.values, question.repeats);
  return answer;
}
