// Sends requests through htmx, and reads the boards that answer them.

import { board, find, getElement, makeElement, OWN_ANSWER, root, sitePath } from "./dom.js";
import { stateId } from "./game.js";
import { DECK } from "./rules.js";
import { state } from "./state.js";

const MIN_TIMEOUT_MS = 10_000;
const MAX_TIMEOUT_MS = 120_000;
const LANGUAGE = "Scorpion-Language";
const BOARD_TAG = /<div id="board"[^>]* data-seed=/;

/** Tells whether the last request took many seconds, or never came back. */
export const isLineHanging = () => htmx.config.timeout > MIN_TIMEOUT_MS;

/** Sends a request and gives the game's answer, or undefined if there is no connection to the game.
 * The next timeout is twice what this one took, so that the slowest line gets through in the end.
 * @param {string} method @param {string} path @param {Values} [values] */
export async function request(method, path, values) {
  /** @type {XMLHttpRequest | undefined} */
  let answer;
  /** @type {(source: Element, info: { xhr: XMLHttpRequest }) => void} */
  const handler = (_, { xhr }) => {
    if (xhr.getResponseHeader(OWN_ANSWER)) answer = xhr;
    if (xhr.getResponseHeader(LANGUAGE)) state.hasChosenOtherLanguage = true;
  };
  const headers = { [LANGUAGE]: root.lang };
  htmx.config.timeout ||= MIN_TIMEOUT_MS; // the first request goes before htmx has read the page
  const sentAt = performance.now();
  // htmx queues the requests of one source, so each has its own.
  const source = document.body.appendChild(makeElement("<i hidden></i>"));
  await htmx.ajax(method, path, { source, values, headers, handler }).catch(() => {});
  source.remove();
  const waited = performance.now() - sentAt;
  htmx.config.timeout = Math.min(Math.max(MIN_TIMEOUT_MS, 2 * waited), MAX_TIMEOUT_MS);
  return answer;
}

/** Loads the page again. With `again`, the worker waits for the server and has no table stand in. */
export function loadFromServer() {
  const address = new URL(location.pathname + location.search, location.href);
  address.searchParams.set("again", "");
  location.replace(address);
}

const tokenInput = () => /** @type {HTMLInputElement} */ (getElement("[name=csrfmiddlewaretoken]"));

/** @param {Values} values */
export const withToken = (values) => ({ ...values, csrfmiddlewaretoken: tokenInput().value });

/** Gives the fields by which a request names its game.
 * @param {Game} game @returns {Values} */
export const gameFields = (game) => ({ state: stateId(game), ticket: game.ticket });

/** Posts to a route. If the CSRF token is stale, it fetches another and posts again.
 * @param {string} route @param {Values} values */
export async function post(route, values) {
  const send = () => request("post", `${sitePath}${route}/`, withToken(values));
  const answer = await send();
  if (answer?.status !== 403) return answer;
  const fresh = await request("get", `${sitePath}recover/`);
  if (fresh?.status !== 200 || !/^\w+$/.test(fresh.response)) return fresh;
  tokenInput().value = fresh.response;
  return send();
}

/** Gives an answer's HTML if it is a board, or else "".
 * @param {XMLHttpRequest} [answer] */
export function boardHtmlOf(answer) {
  return BOARD_TAG.test(answer?.response) ? `${answer?.response}` : "";
}

/** Replaces the board, and the menu and sheet if they come with it.
 * @param {string} html */
export const swapBoard = (html) =>
  htmx.swap(board(), html, { swapStyle: "outerHTML", settleDelay: 0 }, { selectOOB: "menu,sheet" });

/** @param {string} html */
export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/** Turns a saved move into notation. Its last digit is the column, and the rest is the card's place
 * in the deck.
 * @param {number} move */
function decodeMove(move) {
  return move < 0 ? "deal" : `${DECK[Math.floor(move / 10)]}-${(move % 10) + 1}`;
}

/** Reads the game that a board shows.
 * @param {Document} page @param {string[]} sentMoves For a board that leaves its moves out. */
export function readEntry(page, sentMoves = []) {
  const { saved = "", game: key, variant, seed } = getElement("#board", page).dataset;
  const game = { ...JSON.parse(saved), key, variant, seed: Number(seed) };
  game.moves = game.moves?.map(decodeMove) ?? sentMoves;
  game.ticket = find("#play [name=ticket]", page)?.getAttribute("value") ?? "";
  /** @type {Entry} */
  const entry = { game, waiting: [], clock: Number(getElement(".clock", page).dataset.clock) };
  if (game.ticket) entry.firstTicket = game.ticket;
  return entry;
}
