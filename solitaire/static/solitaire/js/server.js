// Asking the server through htmx, and swapping in the board that it answers with.

import { announce, board } from "./dom.js";

const FIRST_PATIENCE_MS = 10_000;
const MOST_PATIENCE_MS = 120_000;

/**
 * Gives the finished request, or nothing if the connection failed. A request that times out
 * doubles the patience, so that the slowest connection gets through in the end.
 * @param {string} method @param {string} path @param {Record<string, string>} [values]
 */
export async function request(method, path, values) {
  /** @type {XMLHttpRequest | undefined} */
  let answer;
  const sentAt = performance.now();
  /** @type {(source: Element, info: { xhr: XMLHttpRequest }) => void} */
  const handler = (_, { xhr }) => (answer = xhr);
  await htmx.ajax(method, path, { source: document.body, values, handler }).catch(() => {});
  const waited = performance.now() - sentAt;
  htmx.config.timeout = Math.min(Math.max(FIRST_PATIENCE_MS, 2 * waited), MOST_PATIENCE_MS);
  return answer;
}

/** Status 200 proves nothing: a Wi-Fi sign-in page has it too. @param {XMLHttpRequest} [answer] */
export const holdsBoard = (answer) => /<div id="board"[^>]* data-seed=/.test(answer?.response);

/** @param {string} html */
export function swapIn(html) {
  htmx.swap(board(), html, { swapStyle: "outerHTML", settleDelay: 0 });
  announce(board().dataset.spoken);
}
