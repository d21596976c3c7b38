// What a board says of its game, and what a request says of the board.

import { any, one, site } from "./dom.js";
import { stateOf } from "./game.js";
import { DECK } from "./rules.js";
import { request } from "./server.js";

/** @param {string} html */
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** @param {number} move A card's place in the deck, and then a digit for the column. */
const notation = (move) =>
  move < 0 ? "deal" : `${DECK[Math.floor(move / 10)]}-${(move % 10) + 1}`;

/** @param {Document} page @param {string[]} sent The moves, for a board that leaves them out.
 * @returns {Entry} */
export function entryIn(page, sent = []) {
  const { variant = "", seed = 0, cursor = 0, moves: listed } = one("#board", page).dataset;
  const { clock = 0, earlier = 0, running } = one(".clock", page).dataset;
  const field = (name = "") => any(`#play [name=${name}]`, page)?.getAttribute("value") ?? "";
  const [key, revision] = field("state").split(".");
  const moves = listed ? JSON.parse(listed).map(notation) : sent;
  const names = { key, revision: +revision, ticket: field("ticket") };
  const time = { isRunning: running !== undefined, earlier: +earlier };
  const game = { ...names, variant, seed: +seed, moves, cursor: +cursor, ...time };
  return { game, waiting: [], clock: +clock };
}

const token = () => /** @type {HTMLInputElement} */ (one("#play [name=csrfmiddlewaretoken]"));

/** @param {Game} game @returns {Values} */
export function fieldsFor(game) {
  return { state: stateOf(game), ticket: game.ticket, [token().name]: token().value };
}

/** A stale CSRF token is replaced on the way. @param {string} route @param {Values} values */
export async function post(route, values) {
  const send = () =>
    request("post", `${site}${route}/`, { ...values, [token().name]: token().value });
  const answer = await send();
  if (answer?.status !== 403) return answer;
  const fresh = await request("get", `${site}recover/`);
  if (fresh?.status !== 200 || !/^\w+$/.test(fresh.response)) return fresh;
  token().value = fresh.response;
  return send();
}
