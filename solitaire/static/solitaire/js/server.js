// Asking the server through htmx, and swapping in the board that it answers with.

import { board, one } from "./dom.js";
import { rearrange } from "./motion.js";

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Resolves to the finished request, or to nothing if the connection failed.
export async function request(method, path, values) {
  let answer;
  const handler = (_, { xhr }) => (answer = xhr);
  await htmx.ajax(method, path, { source: document.body, values, handler }).catch(() => {});
  return answer;
}

export const holdsBoard = (answer) => answer?.response.includes('id="board"');

export function swapIn(answer) {
  rearrange(() => {
    htmx.swap(board(), answer.response, { swapStyle: "outerHTML", settleDelay: 0 });
    dispatchEvent(new Event("board"));
  });
  announce(board().dataset.spoken);
}

// A new node each time, so that the same words are spoken again.
export const announce = (text) => one("#announcer").replaceChildren(text);
