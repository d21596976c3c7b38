// What the player asks for, sent one request at a time and in order.

import { playOut } from "./celebrate.js";
import { clockReading } from "./clock.js";
import { all, board, boardFields, cardNamed, columnNumbered, groupOf, mark, on, one } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { rearrange } from "./motion.js";
import { say } from "./notes.js";
import { holdsBoard, pause, request, swapIn } from "./server.js";

const OFFLINE = "No connection. Your move is kept on this page, and will be sent when it returns.";
const UNAVAILABLE = "The server isn’t answering. Your move is kept while we try again.";
const RETRIED_STATUSES = [502, 503, 504];

const queue = [];
let cutWaitShort; // set while a request waits to be sent again

// While this is true, the destinations on the board may be out of date.
export const isPending = () => queue.length > 0;

export function send(path, values = {}) {
  // The id lets the server tell a repeat of this request from a second one like it.
  queue.push({ path, values: { ...values, intent: Math.random().toString(36).slice(2) } });
  if (queue.length === 1) drain();
  showWaiting();
}

async function drain() {
  while (queue.length) {
    const { game } = board().dataset;
    let went = false;
    try {
      went = await perform(queue[0]);
    } finally {
      // After a refusal or a change of game, the rest was meant for a table that never came.
      queue.splice(0, went && game === board().dataset.game ? 1 : queue.length);
      showWaiting();
    }
  }
}

function showWaiting() {
  mark("lifted", queue.slice(1).flatMap(({ values }) => groupOf(cardNamed(values.card))));
  // A pending move may be about to enable these, and a press meanwhile must not be lost.
  if (queue.length) for (const button of all("#undo, #redo")) button.disabled = false;
  dispatchEvent(new Event("queue"));
}

async function perform({ path, values }) {
  const card = cardNamed(values.card);
  const source = card?.parentNode;
  const places = card?.dataset.to ?? "";
  const to = values.to ?? places[0];
  if (card && !to) return refuse(card);
  const moveTo = (column) => rearrange(() => keepingFocus(() => column.append(...groupOf(card))));
  const isForeseen = card && places.includes(to);
  if (isForeseen) moveTo(columnNumbered(to));

  const answer = await deliver(path, values);
  if (!holdsBoard(answer)) {
    if (isForeseen) moveTo(source);
    const isPlain = answer.getResponseHeader("Content-Type")?.startsWith("text/plain");
    say(isPlain ? answer.response : `The server refused that (${answer.status}).`, "lasting");
    return false;
  }
  await playOut(answer.getResponseHeader("Scorpion-Steps")?.split(" ") ?? []);
  swapIn(answer);
  return board().dataset.outcome === "done";
}

function refuse(card) {
  mark("shaken", []);
  card.offsetWidth; // a layout in between restarts the animation
  mark("shaken", [card]);
  say(one("#no-place").innerHTML);
  return false;
}

async function deliver(path, values) {
  let hasRenewedToken = false;
  for (let failures = 0; ; ) {
    let answer = await request("post", path, { ...values, ...boardFields(), clock: clockReading() });
    if (answer?.status === 403 && !hasRenewedToken) {
      answer = await request("get", "/recover/");
      if (answer?.status === 200) {
        one("#play [name=csrfmiddlewaretoken]").value = answer.response;
        hasRenewedToken = true;
        continue;
      }
    }
    cutWaitShort = undefined;
    if (answer && !RETRIED_STATUSES.includes(answer.status)) return answer;
    if (!failures++) say(answer ? UNAVAILABLE : OFFLINE, "lasting");
    await new Promise((resolve) => {
      cutWaitShort = resolve;
      pause(Math.min(failures * 500, 3000)).then(resolve);
    });
  }
}

on("online", () => cutWaitShort?.());
on("beforeunload", (event) => cutWaitShort && event.preventDefault());
