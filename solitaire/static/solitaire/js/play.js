// The page's one state: the last confirmed board, and the actions that wait to be sent.
// They go one at a time and in order, each with the `state` of the board before it.

import { isTakenOver, pageName, store } from "./backlog.js";
import { clockReading, followBoardClock, reportClock, setClock } from "./clock.js";
import { any, board, boardFields, on, one, readTable, root, tell } from "./dom.js";
import { foresee, recall, unplayed } from "./model.js";
import { isCalm, rearrange } from "./motion.js";
import { deck, render } from "./render.js";
import { holdsBoard, request, swapIn } from "./server.js";

const OFFLINE = "No connection. Your moves are kept, and will be sent when it returns.";
const UNAVAILABLE = "The server isn’t answering. Your moves are kept while we try again.";
const PLAYS = ["/move/", "/deal/", "/undo/", "/redo/", "/restart/", "/finish/"];
const CHANGES_OF_GAME = ["/new/", "/resume/"];
const FINAL_STATUSES = [400, 403, 413, 429];
const STEP_MS = 220;
const FINISH_MS = 3000;
const UNSAVED_MS = 1000;
const READING_MS = 2000; // a remark stays this long, whatever is played next
const REMARK_MS = 6000;

/** @type {Board} */
export let confirmed;
/** @type {Action[]} */
let actions = [];
/** @type {Remark | undefined} */
let remark;
/** Why the first action cannot be sent. @type {Remark | undefined} */
let trouble;
/** What `confirmed` and `actions` were last drawn as. @type {View} */
export let view;

let made = 0;
let isSending = false;
let faults = 0; // the times that the server has failed on the first action
let unsavedTimer = 0;
let cutWaitShort = () => {};

/** @type {Promise<typeof import("./lazy/sound.js")> | undefined} */
let sounds;
/** @param {Iterable<Happening>} happenings */
export const sound = (happenings) =>
  sounds?.then(
    ({ play }) => play(happenings),
    () => {},
  );

/** @param {Action} action */
export const isPlay = ({ path, values }) => PLAYS.includes(path) || !!values.play;
/** @param {Action} action */
const changesGame = ({ path }) => CHANGES_OF_GAME.includes(path);
export const waitingCount = () => actions.length;

/** @returns {Board} */
const readBoard = () => ({ ...JSON.parse(board().dataset.foresight ?? ""), table: readTable() });

/** @param {Omit<Remark, "madeAt">} [words] */
function setRemark(words) {
  const own = (remark = words && { ...words, madeAt: performance.now() });
  if (own && !own.isLasting) setTimeout(() => remark === own && say(), REMARK_MS);
}

/** Without text, it takes the page's note away. @param {string} [text] */
export function say(text) {
  setRemark(text ? { text } : undefined);
  update();
}

/** Draws the state, after any change to it. @param {() => void} [change] */
export function update(change) {
  const happenings = rearrange(() => {
    change?.();
    view = foresee(deck, confirmed, actions);
    actions = view.kept;
    if (view.refusals.length) setRemark({ refusal: view.refusals.at(-1) });
    render(view, remark ?? trouble);
    tell("drawn");
    return view.table;
  });
  sound(happenings);
  store({ fields: boardFields(), actions });
  if (actions.some(isPlay))
    unsavedTimer ||= setTimeout(() => (one("#unsaved").hidden = false), UNSAVED_MS);
  else {
    clearTimeout(unsavedTimer);
    unsavedTimer = 0;
    one("#unsaved").hidden = true;
  }
  if (actions.length && !isSending) drain();
}

/** @param {string} path @param {Record<string, string>} [values] */
export function act(path, values = {}) {
  /** @type {Action} */
  const action = {
    path,
    values: { ...values, intent: `${pageName}-${++made}`, clock: `${clockReading()}` },
  };
  if (values.play && !view.isAhead) action.shown = board().dataset.hint;
  // An action that the server always fails on must not hold the player to this game for good.
  if (changesGame(action) && faults > 2) actions = [];
  // Whatever follows these was aimed at a table that is about to go.
  if (actions.some((waiting) => changesGame(waiting) || waiting.path === "/finish/")) return;
  if (remark && (remark.isLasting || performance.now() - remark.madeAt > READING_MS)) setRemark();
  update(() => actions.push(action));
  if (actions.includes(action)) runClock(action);
}

/** The clock goes by the taps, whenever their answers come. @param {Action} action */
export function runClock(action) {
  const { path } = action;
  if (path === "/restart/") setClock(false, 0);
  else if (isPlay(action) && path !== "/undo/") setClock(!view.isWon && path !== "/finish/");
}

async function drain() {
  isSending = true;
  try {
    while (actions.length) {
      const [action] = actions;
      const answer = await deliver(action, boardFields(), () => actions[0] === action);
      if (!answer) continue;
      if (holdsBoard(answer)) await receive(action, answer);
      else {
        actions = [];
        setRemark({ text: answer.response, isLasting: true });
        update(followBoardClock);
      }
    }
  } finally {
    isSending = false;
  }
}

/** @param {Action} action @param {XMLHttpRequest} answer */
async function receive(action, answer) {
  // An auto-finish is shown move by move. Its runs leave by themselves.
  const moves = (!isCalm() && answer.getResponseHeader("Scorpion-Steps")?.match(/\w+-\d+/g)) || [];
  for (const shown of moves) {
    update(() => (confirmed.table = foresee(deck, confirmed, [{ ...action, shown }]).table));
    await new Promise((resolve) =>
      setTimeout(resolve, Math.min(STEP_MS, FINISH_MS / moves.length)),
    );
  }
  const expected = foresee(deck, confirmed, [action]);
  const { game } = board().dataset;
  update(() => {
    swapIn(answer.response);
    confirmed = readBoard();
    const note = any(".note p");
    if (note) setRemark();
    const rest = unplayed(actions, confirmed.intent);
    if (board().dataset.outcome === "behind" && rest.length === actions.length) {
      if (!isTakenOver()) reportLost(actions.filter(isPlay).length, note?.textContent);
      actions = [];
    } else if (game !== board().dataset.game) actions = [];
    else {
      confirmed.table = recall(confirmed.table, expected.table);
      actions = rest.filter((waiting) => waiting !== action);
    }
  });
  if (!actions.some(isPlay)) followBoardClock();
  tell("swapped");
}

/** @param {number} count */
export function reportLost(count, why = "This game has moved on.") {
  const text = `${why} ${count} ${count > 1 ? "moves were" : "move was"} not played.`;
  if (count) setRemark({ text, isLasting: true });
}

/**
 * Sends an action until the server gives a board or its last word, or it is no longer wanted.
 * @param {Action} action @param {Record<string, string>} fields
 */
export async function deliver(action, fields, isWanted = () => true) {
  let hasNewToken = false;
  for (let failures = 0; isWanted();) {
    const token = /** @type {HTMLInputElement} */ (one("#play [name=csrfmiddlewaretoken]"));
    let answer = await request("post", action.path, {
      ...action.values,
      ...fields,
      [token.name]: token.value,
    });
    if (answer?.status === 403 && !hasNewToken) {
      answer = await request("get", "/recover/");
      hasNewToken = /^\w+$/.test(answer?.response ?? "") && answer?.status === 200;
      if (hasNewToken) {
        token.value = answer?.response;
        continue;
      }
    }
    const status = answer?.status ?? 0;
    const isPlain = answer?.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const isFinal =
      isPlain && FINAL_STATUSES.includes(status) && !(status === 429 && isPlay(action));
    if (isFinal || holdsBoard(answer)) {
      [trouble, faults] = [undefined, 0];
      return answer;
    }
    faults += +(status === 500);
    // A question that fails is not worth holding moves up for.
    if (faults > 1 && !isPlay(action)) {
      [trouble, faults] = [undefined, 0];
      actions = actions.filter((waiting) => waiting !== action);
      say("That didn’t work. Please try again.");
      break;
    }
    if (!failures++) {
      trouble = {
        text: status >= 429 ? UNAVAILABLE : OFFLINE,
        isLasting: true,
        madeAt: performance.now(),
      };
      update();
    }
    await new Promise((resolve) => {
      cutWaitShort = () => resolve(0);
      setTimeout(resolve, Math.min(failures * failures * 250, 3000));
    });
  }
}

/** Puts an earlier page's actions before any made on this one. @param {Action[]} earlier */
export const adopt = (earlier) => update(() => actions.unshift(...earlier));

/** @param {Promise<unknown>} [goesFirst] Nothing is sent until it has ended. */
export function begin(goesFirst) {
  if (root.classList.contains("sound")) sounds = import("./lazy/sound.js");
  confirmed = readBoard();
  isSending = !!goesFirst;
  update();
  goesFirst?.finally(() => update(() => (isSending = false)));
}

on("say", ({ detail }) => say(detail));
on("online", () => cutWaitShort());
on("visibilitychange", () => {
  // A reading that overtook the waiting actions would add to the time of a win among them.
  if (document.hidden && !actions.length) reportClock();
  else cutWaitShort();
});
