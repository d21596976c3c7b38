// The page's one state: the last confirmed board, and the actions that wait to be sent.
// They go one at a time and in order, each with the `state` of the board before it.

import { isTakenOver, pageName, store } from "./backlog.js";
import { clockReading, followBoardClock, reportClock, setClock } from "./clock.js";
import { deliver, isHopeless } from "./delivery.js";
import { any, board, boardFields, on, one, readTable, root, tell } from "./dom.js";
import { foresee, isPlay, recall, unplayed } from "./model.js";
import { isCalm, rearrange } from "./motion.js";
import { deck, render } from "./render.js";
import { swapIn } from "./server.js";

const CHANGES_OF_GAME = ["/new/", "/resume/"];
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
let unsavedTimer = 0;

/** @type {Promise<typeof import("./lazy/sound.js")> | undefined} */
let sounds;
/** @param {Iterable<Happening>} happenings */
export const sound = (happenings) =>
  sounds?.then(
    ({ play }) => play(happenings),
    () => {},
  );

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
  trouble = undefined;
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
  if (changesGame(action) && isHopeless()) actions = [];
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

/** @param {Action} action @param {Record<string, string>} fields @param {() => boolean} [isWanted] */
export async function send(action, fields, isWanted) {
  const answer = await deliver(action, fields, isWanted, (text) => {
    trouble = { text, madeAt: performance.now() };
    update();
  });
  trouble = undefined;
  return answer;
}

async function drain() {
  isSending = true;
  try {
    while (actions.length) {
      const [action] = actions;
      const answer = await send(action, boardFields(), () => actions[0] === action);
      if (typeof answer === "object") await receive(action, answer);
      else if (answer) {
        // Later moves were made on a table that this one would have led to.
        actions = isPlay(action) ? [] : actions.slice(1);
        setRemark({ text: answer, isLasting: true });
        update();
        if (!actions.length) followBoardClock();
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
  const { state } = boardFields();
  update(() => {
    swapIn(answer.response);
    confirmed = readBoard();
    const note = any(".note p");
    if (note) setRemark();
    const rest = unplayed(actions, confirmed.intent);
    const isSameGame = game === board().dataset.game;
    if (board().dataset.outcome !== "behind") {
      if (isSameGame) confirmed.table = recall(confirmed.table, expected.table);
      actions = isSameGame ? actions.filter((waiting) => waiting !== action) : [];
    } else if (rest.length < actions.length || isTakenOver()) {
      setRemark({ text: "This game went on in another tab." });
      actions = rest.length < actions.length ? rest : [];
    } else {
      const hasMovedOn = isSameGame && state !== boardFields().state;
      reportLost(actions.filter(isPlay).length, hasMovedOn ? undefined : note?.textContent);
      actions = [];
    }
  });
  if (!actions.some(isPlay)) followBoardClock();
  tell("swapped");
}

/** @param {number} count */
export function reportLost(count, why = "The game has moved on elsewhere.") {
  const text = `${why} ${count} ${count > 1 ? "moves were" : "move was"} not played.`;
  if (count) setRemark({ text, isLasting: true });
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
on("visibilitychange", () => {
  // A reading that overtook the waiting actions would add to the time of a win among them.
  if (document.hidden && !actions.length) reportClock();
});
