// A server that has gone back to a backup is given the moves that this browser still holds.

import { fieldsFor, post } from "./boards.js";
import { boardIn } from "./server.js";

/** The statuses that table/restoring.py answers with. Any other means "try again". */
export const TAKEN = 201;
export const NOT_YOURS = 409;
const NOT_NEEDED = 204;
const REFUSALS = [400, NOT_YOURS, 410, 413];
export const REPLIES = [TAKEN, NOT_NEEDED, ...REFUSALS];

/** Sends the game as the server last confirmed it. @param {Entry} entry */
export function offer({ game, waiting, clock, firstTicket = "" }) {
  return post("play/restore", {
    ...fieldsFor(game),
    ticket: firstTicket,
    moves: game.moves.join(" "),
    cursor: `${game.cursor}`,
    clock: `${waiting[0]?.clock ?? clock}`,
    earlier: `${game.earlier}`,
    kind: game.kind ?? "",
  });
}

/** Whether an answer shows an earlier board of the game, or says that there is no such game.
 * @param {Game} game @param {string} route @param {string} html */
function showsLoss(game, route, html) {
  const [, key, revision] = html.match(/name="state" value="(\w+)\.(\d+)"/) ?? [];
  if (key === game.key) return +revision < game.revision;
  return !["new", "resume"].includes(route) && html.includes('data-outcome="behind"');
}

/** Posts for a game's board. If the server has lost moves of it, restores them and posts again.
 * @param {Entry} entry @param {string} route @param {Values} values */
export async function postFor(entry, route, values) {
  const send = () => post(route, { ...values, ...fieldsFor(entry.game) });
  const answer = await send();
  if (!entry.game.moves.length || !showsLoss(entry.game, route, boardIn(answer))) return answer;
  const reply = await offer(entry);
  const status = reply?.status ?? 0;
  if (status === TAKEN || status === NOT_NEEDED) return send();
  return REFUSALS.includes(status) ? answer : reply;
}
