// Presses of a mouse, finger or pen. They are followed by hand, since the browser loses a click
// whose target is swapped away between down and up.

import { cardNamed, on, one } from "./dom.js";
import { drop, follow } from "./drag.js";
import { markKin } from "./kin.js";
import { isPending, send } from "./queue.js";

const FOLDED_PX = 12;
const HOLD_MS = 500; // a finger that stays longer is looking, not moving
const DOUBLE_MS = 350;

let press;
let lastTap = { timeStamp: -Infinity };
let releasedAt = -Infinity;

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

on("pointerdown", (event) => {
  cancel(); // a second finger means a pinch
  const button = event.target.closest("#play button");
  if (!button || event.button || !event.isPrimary) return;
  let card = button.dataset.card && button;
  const isFolded = () => card.offsetHeight < FOLDED_PX;
  const unfolds = card && isFolded() && (card.dataset.to || isPending());
  while (card && isFolded()) card = card.previousElementSibling;
  const box = card?.getBoundingClientRect();
  press = {
    start: event,
    unfolds,
    code: card?.dataset.card,
    grip: box && { x: event.clientX - box.x, y: event.clientY - box.y },
    button: button.id ? `#${button.id}` : `.slot[value="${button.value}"]`,
  };
  markKin(press.code);
});

on("pointermove", (event) => {
  if (event.pointerId !== press?.start.pointerId) return;
  press.hasMoved ||= distance(event, press.start) > (event.pointerType === "mouse" ? 5 : 12);
  if (press.code && press.hasMoved) follow(press, event);
});

on("pointerup", (event) => {
  // A double tap on a menu or dialog must not reach the card that lay under it.
  if (!press && event.target.closest(".panel, dialog, .note")) lastTap = event;
  if (event.pointerId !== press?.start.pointerId) return;
  const ended = press;
  press = undefined;
  releasedAt = event.timeStamp;
  markKin();
  if (!ended.code) document.elementFromPoint(event.clientX, event.clientY)?.closest(ended.button)?.click();
  else if (ended.hasMoved) drop(event);
  else tap(ended, event);
});

// A mouse counts its own clicks. For a finger, a second tap is one that is soon and near.
on("mousedown", ({ detail }) => press && (press.isRepeat = detail > 1));

function tap({ start, code, unfolds, isRepeat }, event) {
  const isMouse = event.pointerType === "mouse";
  const isHold = !isMouse && event.timeStamp - start.timeStamp > HOLD_MS;
  const isNear = distance(event, lastTap) < (isMouse ? 1 : 16);
  const isSecond = isRepeat || (isNear && start.timeStamp - lastTap.timeStamp < DOUBLE_MS);
  if (isHold || isSecond) return;
  lastTap = event;
  if (unfolds) cardNamed(code)?.parentNode.classList.add("unfolded");
  else send("/move/", { card: code });
}

function cancel() {
  if (!press) return;
  press = undefined;
  markKin();
  drop();
}

on("pointercancel", cancel);

// The browser's own click follows a press that has been dealt with. Those from keys have no count.
on("click", (event) => {
  const isEcho = event.detail && event.timeStamp - releasedAt < HOLD_MS;
  if (isEcho && event.target.closest("#play button")) event.preventDefault();
});

on("contextmenu", (event) => event.target.closest(".card") && event.preventDefault());

new ResizeObserver(() => {
  document.body.classList.toggle("scrolls", one(".table").offsetHeight > innerHeight + 1);
}).observe(one(".table"));
