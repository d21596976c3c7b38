// Gets every waiting action to the server, one request at a time, however long that takes.

import { entryAfterAnswer, nextBatch, oldestFirst, postBatch } from "./batches.js";
import { announce, find, getElement, sitePath } from "./dom.js";
import { countLostMoves, gameAfter, stateId, viewOf } from "./game.js";
import { acceptServerEntry, mountBoard, noteLostMoves, showServerBoard } from "./mount.js";
import { clearServerNote, isInReview, reviewFields } from "./notes.js";
import { abandonQuestion, sendQuestion } from "./questions.js";
import { UNCLAIMED_MS } from "./restore.js";
import { boardHtmlOf, parsePage, readEntry, request } from "./server.js";
import {
  isOnTable,
  latestEntry,
  needsSending,
  refreshEntry,
  saveEntry,
  state,
  storedGameKeys,
} from "./state.js";
import { storage } from "./storage.js";
import { clearNote, showNote, update } from "./update.js";

const MAX_FAULTS = 3;
const REST_MS = 5000;

/** Lists the entries that wait to be sent, oldest first. */
export function queuedEntries() {
  return [...new Set([...storedGameKeys(), state.entry.game.key])]
    .filter((key) => !state.skippedGames.has(key))
    .flatMap((key) => latestEntry(key) ?? [])
    .filter(needsSending)
    .sort(oldestFirst);
}

/** Sends all that waits, until a request fails. It does nothing if it is already at work. */
export async function sync() {
  if (state.isSending) return;
  state.isSending = true;
  try {
    let goesOn = true;
    while (goesOn && !storage.isClosed) goesOn = await sendNext();
  } finally {
    state.isSending = false;
  }
}

/** Tells whether the server keeps failing on a game.
 * @param {Entry} entry */
const isFailing = ({ game }) => (state.faults.get(game.key)?.count ?? 0) >= MAX_FAULTS;

/** Tells whether a failing game sits this turn out, so that it does not hold up the others.
 * @param {Entry} entry */
function isResting(entry) {
  const { key } = entry.game;
  const sinceFault = performance.now() - (state.faults.get(key)?.at ?? 0);
  return isFailing(entry) && !isOnTable(key) && sinceFault < REST_MS;
}

/** Sends the oldest batch, or else the question, or else fetches the board if it is out of date or
 * the connection may be back. Gives whether to go on. */
async function sendNext() {
  const entry = queuedEntries().find((each) => !isResting(each));
  // New game must still work when the server keeps failing on the waiting actions.
  const jumpsQueue = entry && isFailing(entry) && state.question?.route === "new";
  if (entry && !jumpsQueue) return sendBatch(entry);
  if (state.question) {
    const answer = await sendQuestion(state.question);
    noteConnection(answer, state.entry);
    return !!boardHtmlOf(answer);
  }
  const isBoardStale = state.servedState !== stateId(state.entry.game);
  if ((isBoardStale || state.isOffline) && !document.hidden) return sendBatch(refreshEntry());
  if (state.outdatedTable) await reopenTable();
  return false;
}

/** Shows what `/` means now that the server has heard of all that waited. It does nothing if the
 * player has since done anything on this table, or if its win is still to be seen. */
async function reopenTable() {
  const shownState = state.outdatedTable;
  const isUntouched = () =>
    stateId(state.view.game) === shownState &&
    !(state.view.isWon || state.question || state.pointer.press || isInReview()) &&
    !find("#menu [open], #sheet[open]");
  state.outdatedTable = undefined;
  if (!isUntouched()) return;
  const html = boardHtmlOf(await request("get", sitePath));
  if (html && isUntouched()) showServerBoard(html, readEntry(parsePage(html)), { keepsNote: true });
}

/** Sends a game's next batch and takes in the answer. Gives whether to go on. An empty batch only
 * fetches the board.
 * @param {Entry} entry */
async function sendBatch(entry) {
  const { game } = entry;
  const sentMoves = gameAfter(game, nextBatch(entry)).moves;
  const review = isOnTable(game.key) ? reviewFields() : {};
  const answer = await postBatch(entry, review);
  noteConnection(answer, entry);
  const html = boardHtmlOf(answer);
  if (!html) return false;
  const page = parsePage(html);
  const { outcome, spoken } = getElement("#board", page).dataset;
  const reply = { html, served: readEntry(page, sentMoves), outcome, spoken };
  if (reply.served.game.key === game.key) return acceptReply(entry, reply, "review" in review);
  if (isOtherAttemptAtDay(game, page)) giveWayToAttempt(entry, reply);
  else skipUnclaimedGame(entry, reply);
  return true;
}

/** Stores and shows the board that answers a batch. Gives whether to go on.
 * @param {Entry} sent @param {BatchReply} reply @param {boolean} wasInReview */
function acceptReply(sent, { html, served, outcome, spoken }, wasInReview) {
  const { key, revision } = sent.game;
  let known = entryAfterAnswer(sent);
  if (outcome === "refused") known = { ...known, ...served };
  const hasGoneBack = served.game.revision < revision; // and has refused to be restored
  // Such a board says that nothing was played, though another tab may have played it all.
  const isOvertaken = outcome === "behind" && served.game.revision > revision;
  update(() => {
    const entry = acceptServerEntry(served, known, { replaces: hasGoneBack });
    if (!isOnTable(key) && changesWaysBack(sent)) state.outdatedTable = stateId(state.view.game);
    if (!isOnTable(key) || isOvertaken) return;
    const hasLeftReview = wasInReview && !isInReview();
    mountBoard(html, entry, { isFresh: true });
    if (hasLeftReview) clearServerNote({ endsReview: true });
    else if (find(".note") && !entry.waiting.length) announce(spoken);
  });
  return outcome !== "behind" || isOvertaken;
}

/** Tells whether a batch begins or ends a game, so that the table offers the wrong ones.
 * @param {Entry} sent */
function changesWaysBack({ game, waiting }) {
  const { isWon, isStuck } = viewOf(game, waiting);
  return !game.moves.length || isWon || isStuck;
}

/** Tells whether an unplayed daily deal has been answered with another attempt at that day.
 * @param {Game} game @param {Document} page */
function isOtherAttemptAtDay(game, page) {
  const { day, variant, seed } = getElement("#board", page).dataset;
  return !!day && !game.moves.length && variant === game.variant && Number(seed) === game.seed;
}

/** Drops the moves of a daily deal that another device has begun, and says so.
 * @param {Entry} sent @param {BatchReply} reply */
function giveWayToAttempt(sent, { html, served }) {
  const known = entryAfterAnswer(sent);
  const lostCount = countLostMoves(known, served);
  saveEntry({ ...known, waiting: [] });
  if (isOnTable(known.game.key)) showServerBoard(html, served);
  update(() => noteLostMoves(lostCount));
}

/** Stops sending a game that is not this session's. Each later page tries it again, in case its
 * player has signed in.
 * @param {Entry} sent @param {BatchReply} reply */
function skipUnclaimedGame(sent, { html, served, spoken }) {
  const { key } = sent.game;
  const known = entryAfterAnswer(sent);
  const goneAt = sent.goneAt || Date.now();
  const waiting = Date.now() - goneAt < UNCLAIMED_MS ? known.waiting : [];
  saveEntry({ ...known, goneAt, waiting });
  state.skippedGames.add(key);
  if (isOnTable(key)) showServerBoard(html, served);
  else if (sent.waiting.length && !sent.goneAt) showNote({ text: `${spoken}`, isLasting: true });
}

/** Records how a request went, and tells the player of any change.
 * @param {XMLHttpRequest | undefined} answer @param {Entry} entry The game that it was about. */
function noteConnection(answer, entry) {
  const wasOffline = !!state.isOffline;
  state.isOffline = !answer;
  if (boardHtmlOf(answer)) noteSuccess(entry);
  else noteFailure(answer, entry);
  if (state.isOffline !== wasOffline) update(); // what the table offers depends on it
}

/** @param {Entry} entry */
function noteSuccess({ game }) {
  state.faults.delete(game.key);
  if (!queuedEntries().some(isFailing)) getElement("#unsaved").hidden = true;
  if (state.failureText && state.note?.text === state.failureText) clearNote();
  state.failureText = "";
}

/** @param {XMLHttpRequest | undefined} answer @param {Entry} entry */
function noteFailure(answer, entry) {
  const { key } = entry.game;
  const status = answer?.status ?? 0;
  const wasTold = !!answer && isFailing(entry) && !isOnTable(key);
  if (answer && status <= 500) {
    const count = (state.faults.get(key)?.count ?? 0) + 1;
    state.faults.set(key, { count, at: performance.now() });
  }
  if (wasTold) return; // "Not saved yet" stays, and the other games go on
  const reason = status >= 400 ? answer?.response : undefined;
  const text = status >= 429 ? phrases.words.unavailable : (reason ?? phrases.words.offline);
  const isNews = text && text !== state.failureText && entry.waiting.length;
  // A win's own dialog says that there is no connection.
  if (isNews && (answer || !state.view.isWon)) {
    state.failureText = text;
    showNote(text);
  }
  if (state.question) abandonQuestion(state.question, reason);
}
