// Gives a server that has gone back to a backup the moves that this browser still holds. So the
// entry of a game that has left the table is removed only once the server is known to have it.

import { emit } from "./dom.js";
import { stateId } from "./game.js";
import { boardHtmlOf, gameFields, post } from "./server.js";
import { isOnTable, loadEntry, needsSending, saveEntry, state, storedGameKeys } from "./state.js";
import { readStored, removeStored } from "./storage.js";

/** How long a game waits for its player to sign in again. */
export const UNCLAIMED_MS = 30 * 24 * 3_600_000;

// The statuses that /play/restore/ answers with. Any other means "try again".
const RESTORED = 201;
const NOT_NEEDED = 204;
const NOT_YOURS = 409;
const REFUSALS = [400, NOT_YOURS, 410, 413];
const FINAL_STATUSES = [RESTORED, NOT_NEEDED, ...REFUSALS];

/** The answers for old games by state id, so that this page offers each only once.
 * @type {Map<string, number>} */
const offerStatuses = new Map();

/** Sends the game as the server last confirmed it.
 * @param {Entry} entry */
function offerGame({ game, waiting, clock, firstTicket = "" }) {
  return post("play/restore", {
    ...gameFields(game),
    ticket: firstTicket,
    moves: game.moves.join(" "),
    cursor: `${game.cursor}`,
    clock: `${waiting[0]?.clock ?? clock}`,
    earlier: `${game.earlier}`,
    kind: game.kind ?? "",
  });
}

/** Tells whether an answer shows an earlier board of the game, or says that there is no such game.
 * @param {Game} game @param {string} route @param {string} html */
function hasServerLostMoves(game, route, html) {
  if (!game.moves.length) return false;
  const [, key, revision] = html.match(/name="state" value="(\w+)\.(\d+)"/) ?? [];
  if (key === game.key) return +revision < game.revision;
  return !["new", "resume"].includes(route) && html.includes('data-outcome="behind"');
}

/** Posts a request about a game. If the server has lost moves of it, restores them and posts again.
 * @param {Entry} entry @param {string} route @param {Values} values */
export async function postForGame(entry, route, values) {
  const send = () => post(route, { ...values, ...gameFields(entry.game) });
  const answer = await send();
  if (!hasServerLostMoves(entry.game, route, boardHtmlOf(answer))) return answer;
  const reply = await offerGame(entry);
  const status = reply?.status ?? 0;
  if (status === RESTORED || status === NOT_NEEDED) return send();
  return REFUSALS.includes(status) ? answer : reply;
}

/** Tells whether a game has left the table, with nothing more to send.
 * @param {string} key */
function isOldGame(key) {
  const entry = loadEntry(key);
  return !isOnTable(key) && key !== readStored("table")?.key && !(entry && needsSending(entry));
}

/** @param {Entry} entry */
async function offerOnce(entry) {
  const { game } = entry;
  if (!game.moves.length || offerStatuses.has(stateId(game))) return;
  const status = (await offerGame(entry))?.status ?? 0;
  if (FINAL_STATUSES.includes(status)) offerStatuses.set(stateId(game), status);
  if (status === RESTORED) emit("restored", game.key);
}

/** Removes an old game's entry if the server has answered for it. Another player's game stays for a
 * time, in case they sign in.
 * @param {string} key */
function removeIfAnswered(key) {
  const entry = loadEntry(key);
  const status = entry && offerStatuses.get(stateId(entry.game));
  if (entry?.game.moves.length && !status) return;
  if (entry && status === NOT_YOURS) {
    if (!entry.goneAt) return saveEntry({ ...entry, goneAt: Date.now() });
    if (Date.now() - entry.goneAt < UNCLAIMED_MS) return;
  }
  removeStored(`game:${key}`);
}

/** Offers each old game to the server, and then removes its entry. */
export async function removeOldGames() {
  if (state.isRemovingOldGames || state.isOffline || document.hidden) return;
  state.isRemovingOldGames = true;
  for (const key of storedGameKeys().filter(isOldGame)) {
    const entry = loadEntry(key);
    if (entry) await offerOnce(entry);
    if (isOldGame(key)) removeIfAnswered(key); // it may have been taken up again meanwhile
  }
  state.isRemovingOldGames = false;
}
