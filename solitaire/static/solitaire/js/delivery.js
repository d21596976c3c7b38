// Getting one action to the server, however often that has to be tried.

import { on, one } from "./dom.js";
import { isPlay } from "./model.js";
import { holdsBoard, request } from "./server.js";

const OFFLINE = "No connection. Your moves are kept, and will be sent when it returns.";
const UNAVAILABLE = "The server isn’t answering. Your moves are kept while we try again.";
const FAILED = "That didn’t work. Please try again.";
const FINAL_STATUSES = [400, 403, 413];
const LONGEST_WAIT_MS = 3000;

let faults = 0; // the times that the server itself has failed on this action
let cutWaitShort = () => {};

export const isHopeless = () => faults > 2;

/**
 * Gives the answer that holds a board, or the words of a final refusal, or nothing once the action
 * is no longer wanted.
 * @param {Action} action
 * @param {Record<string, string>} fields
 * @param {(() => boolean) | undefined} isWanted
 * @param {(why: string) => void} onTrouble
 * @returns {Promise<XMLHttpRequest | string | undefined>}
 */
export async function deliver(action, fields, isWanted, onTrouble) {
  const token = /** @type {HTMLInputElement} */ (one("#play [name=csrfmiddlewaretoken]"));
  let hasNewToken = false;
  faults = 0;
  for (let failures = 0; isWanted?.() ?? true;) {
    let answer = await request("post", action.path, {
      ...action.values,
      ...fields,
      [token.name]: token.value,
    });
    if (answer?.status === 403 && !hasNewToken) {
      answer = await request("get", "/recover/");
      hasNewToken = answer?.status === 200 && /^\w+$/.test(answer.response);
      if (hasNewToken) {
        token.value = answer?.response;
        continue;
      }
    }
    const status = answer?.status ?? 0;
    faults = holdsBoard(answer) ? 0 : faults + +(status === 500);
    if (holdsBoard(answer)) return answer;
    const isPlain = answer?.getResponseHeader("Content-Type")?.startsWith("text/plain");
    // A question is not worth holding moves up for.
    const isFinal = FINAL_STATUSES.includes(status) || (status === 429 && !isPlay(action));
    if (isPlain && isFinal) return answer?.response || FAILED;
    if (faults > 1 && !isPlay(action)) return FAILED;
    if (!failures++) onTrouble(status >= 429 ? UNAVAILABLE : OFFLINE);
    await new Promise((resolve) => {
      cutWaitShort = () => resolve(0);
      setTimeout(resolve, Math.min(failures * failures * 250, LONGEST_WAIT_MS));
    });
  }
}

on("online", () => cutWaitShort());
