// What a board says of its game, and what a request says of the board.

import { any, one, site } from "./dom.js";
import { stateOf } from "./game.js";
import { DECK } from "./rules.js";
import { request } from "./server.js";

/** @param {string} html */
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** @param {Document} page @param {string[]} sent The moves, for a board that leaves them out. */
export function entryIn(page, sent = []) {
  const { saved = "", game: key, variant, seed } = one("#board", page).dataset;
  const game = { ...JSON.parse(saved), key, variant, seed: Number(seed) };
  // A move comes as its card's place in the deck, and then a digit for the column.
  const notation = (move = 0) =>
    move < 0 ? "deal" : `${DECK[(move / 10) | 0]}-${(move % 10) + 1}`;
  game.moves = game.moves?.map(notation) ?? sent;
  game.ticket = any("#play [name=ticket]", page)?.getAttribute("value") ?? "";
  return /** @type {Entry} */ ({
    game,
    ...(game.ticket && { firstTicket: game.ticket }),
    waiting: [],
    clock: Number(one(".clock", page).dataset.clock),
  });
}

const token = () => /** @type {HTMLInputElement} */ (one("[name=csrfmiddlewaretoken]"));

/** @param {Game} game @returns {Values} */
export const fieldsFor = (game) => ({ state: stateOf(game), ticket: game.ticket });
/** @param {Values} values */
export const signed = (values) => ({ ...values, [token().name]: token().value });

/** A stale CSRF token is replaced on the way. @param {string} route @param {Values} values */
export async function post(route, values) {
  const answer = await request("post", `${site}${route}/`, signed(values));
  if (answer?.status !== 403) return answer;
  const fresh = await request("get", `${site}recover/`);
  if (fresh?.status !== 200 || !/^\w+$/.test(fresh.response)) return fresh;
  token().value = fresh.response;
  return request("post", `${site}${route}/`, signed(values));
}
