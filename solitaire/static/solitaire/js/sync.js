// Getting every waiting action to the server, one request at a time, however long that takes.

import { afterAnswer, nextBatch, oldestFirst, postBatch } from "./batches.js";
import { entryIn, parse } from "./boards.js";
import { announce, any, one } from "./dom.js";
import { UNCLAIMED_MS } from "./forgetting.js";
import { gameAfter, stateOf } from "./game.js";
import { clearServerNote, reviewFields } from "./notes.js";
import { confirm, lay, say, show, update } from "./play.js";
import { giveUp, sendQuestion } from "./questions.js";
import { boardIn } from "./server.js";
import { fetchSpares } from "./spares.js";
import { current, isOnTable, isWaiting, keep, latest, state, storedKeys } from "./state.js";
import { storage } from "./storage.js";

const MOST_FAULTS = 3;

/** The games that wait, oldest first. */
export function queue() {
  const keys = new Set([...storedKeys(), state.entry.game.key]);
  const entries = [...keys].flatMap((key) => (state.parked.has(key) ? [] : (latest(key) ?? [])));
  return entries.filter(isWaiting).sort(oldestFirst);
}

async function drain() {
  for (let isGetting = true; isGetting && !storage.isClosed;) {
    const [entry] = queue();
    const isStale = state.served !== stateOf(state.entry.game);
    const isEscape = state.faults >= MOST_FAULTS && state.question?.route === "new";
    if (entry && !isEscape) isGetting = await sendBatch(entry);
    else if (state.question) isGetting = heard(await sendQuestion(state.question));
    else isGetting = isStale && !document.hidden && (await sendBatch(current()));
  }
}

export const sync = () => (state.sending ??= drain().finally(() => delete state.sending));

/** Notes how the line is, and gives whether a board came. @param {XMLHttpRequest} [answer] */
function heard(answer, entry = state.entry) {
  const [status, isBoard] = [answer?.status ?? 0, !!boardIn(answer)];
  const isOurs = status >= 400 && answer?.getResponseHeader("Content-Type")?.includes("text/plain");
  const { offline, unavailable } = phrases.words;
  const trouble = isBoard ? "" : status >= 429 ? unavailable : isOurs ? answer?.response : offline;
  state.isDown = !isBoard && !isOurs;
  if (isBoard) one("#unsaved").hidden = true;
  if (isBoard && state.trouble && state.remark?.text === state.trouble) say();
  if (trouble && trouble !== state.trouble && entry.waiting.length) say(trouble);
  state.trouble = trouble;
  // What the server always fails on must not hold up other games for good.
  state.faults = isOurs && status <= 500 ? state.faults + 1 : 0;
  if (state.faults >= MOST_FAULTS && !isOnTable(entry.game.key)) state.parked.add(entry.game.key);
  if (!isBoard && state.question) giveUp(state.question, isOurs ? answer?.response : undefined);
  return isBoard;
}

/** With no actions, it fetches the board. Gives whether to go on. @param {Entry} entry */
async function sendBatch(entry) {
  const { game } = entry;
  const batch = nextBatch(entry);
  const review = isOnTable(game.key) ? reviewFields() : {};
  const answer = await postBatch(entry, review);
  if (!heard(answer, entry)) return false;
  const html = boardIn(answer);
  const page = parse(html);
  const served = entryIn(page, gameAfter(game, batch).moves);
  const { outcome, spoken } = one("#board", page).dataset;
  const known = afterAnswer(entry);
  if (served.game.key !== game.key) {
    // The game is not this browser's now. Each later page tries again, in case it signs in.
    const goneAt = entry.goneAt || Date.now();
    keep({ ...known, goneAt, waiting: Date.now() - goneAt < UNCLAIMED_MS ? known.waiting : [] });
    state.parked.add(game.key);
    if (isOnTable(game.key)) show(html, served);
    else if (batch.length && !entry.goneAt) say({ text: `${spoken}`, isLasting: true });
    return true;
  }
  const hasGoneBack = served.game.revision < game.revision; // and has refused to be restored
  // That board says that nothing was played, and another tab may have played it all.
  const isOvertaken = outcome === "behind" && served.game.revision > game.revision;
  update(() => {
    const confirmed = confirm(
      served,
      outcome === "refused" ? { ...known, ...served } : known,
      hasGoneBack,
    );
    if (!isOnTable(game.key) || isOvertaken) return;
    const hasLeftReview = "review" in review && !("review" in reviewFields());
    lay(html, confirmed, true);
    if (hasLeftReview) clearServerNote(true);
    else if (any(".note") && !confirmed.waiting.length) announce(spoken);
  });
  if (served.game.moves.length) fetchSpares();
  return outcome !== "behind" || isOvertaken;
}
