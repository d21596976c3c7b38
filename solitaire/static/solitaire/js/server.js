// Asking the server through htmx, and swapping in the board that it answers with.

import { board, make } from "./dom.js";

const FIRST_PATIENCE_MS = 10_000;
const MOST_PATIENCE_MS = 120_000;
const BOARD_TAG = /<div id="board"[^>]* data-seed=/;

/** Gives the finished request, or nothing if the connection failed. A request that times out
 * doubles the patience, so that the slowest connection gets through in the end.
 * @param {string} method @param {string} path @param {Values} [values] */
export async function request(method, path, values) {
  /** @type {XMLHttpRequest | undefined} */
  let answer;
  const sentAt = performance.now();
  const source = document.body.appendChild(make("<i hidden></i>")); // htmx queues those of one source
  /** @type {(source: Element, info: { xhr: XMLHttpRequest }) => void} */
  const handler = (_, { xhr }) => (answer = xhr);
  await htmx.ajax(method, path, { source, values, handler }).catch(() => {});
  source.remove();
  const waited = performance.now() - sentAt;
  htmx.config.timeout = Math.min(Math.max(FIRST_PATIENCE_MS, 2 * waited), MOST_PATIENCE_MS);
  return answer;
}

/** Status 200 proves nothing: a Wi-Fi sign-in page has it too. @param {XMLHttpRequest} [answer] */
export const boardIn = (answer) => (BOARD_TAG.test(answer?.response) ? `${answer?.response}` : "");

/** A stored table brings its menu and sheet, as another game's board does. @param {string} html */
export const swapIn = (html) =>
  htmx.swap(board(), html, { swapStyle: "outerHTML", settleDelay: 0 }, { selectOOB: "menu,sheet" });
