// Presses of a mouse, finger or pen. They are followed by hand, since the browser loses a click
// whose target is swapped away between down and up. A card is held by its name, for the same reason.

import {
  all,
  any,
  boxOf,
  cardNamed,
  groupOf,
  mark,
  near,
  on,
  one,
  pileElements,
  root,
} from "./dom.js";
import { drawUncovered, settle } from "./motion.js";
import { act, update, view } from "./play.js";
import { deck } from "./render.js";

const HOLD_MS = 500; // a finger that stays longer is looking, not moving
const DOUBLE_TAP_MS = 350;
// What the second half of a double click must not set off.
const ONCE_ONLY =
  ".card, .slot, #deal, .reserve, .ending, .chooser, [action='/new/'] button, [formaction='/new/']";

/** @type {{ start: PointerEvent, at: PointerEvent, card?: Card, button: string, x: number, y: number, isDrag?: boolean } | undefined} */
let press;
/** The end of the last click or tap, wherever it was. @type {PointerEvent | undefined} */
let lastRelease;
let releasedAt = -Infinity;
let isRepeat = false;
let isHandled = false;
/** @type {Element | null} */
let dialogAtPress = null;
/** The card whose neighbours in its suit are marked. @type {Card | undefined} */
let pointed;

/** @param {MouseEvent} a @param {MouseEvent} b */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @param {Card} [card] */
function point(card) {
  pointed = card;
  const { parent, child } = (card && cardNamed(card) && deck[card]) || {};
  mark("goes-on", [cardNamed(parent)]);
  mark("takes", [cardNamed(child)]);
}

function drawDrag() {
  const held = press?.isDrag ? cardNamed(press.card) : null;
  const group = groupOf(held);
  for (const member of [...all(".dragged"), ...group]) {
    settle(member);
    member.style.transform = "";
  }
  if (press && held) {
    const { x, y } = boxOf(held);
    const transform = `translate(${press.at.clientX - press.x - x}px,${press.at.clientY - press.y - y}px)`;
    for (const member of group) member.style.transform = transform;
  }
  mark("dragged", group);
  mark(
    "legal",
    view.placesOf(held?.dataset.card ?? "").map((number) => pileElements()[number]),
  );
  drawUncovered();
}

/** A legal column under the pointer or the middle of the card, or else any under the pointer.
 * @param {HTMLElement} card @param {PointerEvent} event */
function targetOf(card, { clientX, clientY }) {
  const { x, width } = boxOf(card);
  if (clientY < boxOf(one(".columns")).y - width / 2) return;
  /** @param {string} selector @param {number} x */
  const at = (selector, x) =>
    all(selector).find((column) => boxOf(column).left - 3 <= x && x <= boxOf(column).right + 3);
  return (at(".legal", clientX) ?? at(".legal", x + width / 2) ?? at(".column", clientX))?.dataset
    .column;
}

function letGo() {
  const wasDrag = press?.isDrag;
  press = undefined;
  point();
  if (wasDrag) update();
}

on("pointerdown", (event) => {
  const reach = event.pointerType === "mouse" ? 1 : 16;
  isRepeat =
    !!lastRelease &&
    event.timeStamp - lastRelease.timeStamp < DOUBLE_TAP_MS &&
    distance(event, lastRelease) < reach;
  isHandled = false;
  dialogAtPress = any("dialog[open]");
  const button = near(event, "#play button");
  // Other fingers may rest anywhere. One that lands on a card takes over, unless a drag is on.
  if (!button || event.button || (press?.isDrag && !event.isPrimary)) return;
  letGo();
  const { x, y } = boxOf(button);
  const { card } = button.dataset;
  const selector = button.id
    ? `#${button.id}`
    : `[formaction="${button.getAttribute("formaction")}"]`;
  press = {
    start: event,
    at: event,
    card,
    button: selector,
    x: event.clientX - x,
    y: event.clientY - y,
  };
  point(card);
  // iOS would go on aiming a finger's events at the card, even once a new board has replaced it.
  if (event.isTrusted) one("main").setPointerCapture(event.pointerId);
});

// A mouse counts its own clicks, by the system's idea of how quick a double one is.
on("mousedown", ({ detail }) => (isRepeat ||= detail > 1 && lastRelease?.pointerType === "mouse"));

on("pointermove", (event) => {
  if (event.pointerId !== press?.start.pointerId) {
    const card = near(event, ".card")?.dataset.card;
    if (!press && event.pointerType !== "touch" && card !== pointed) point(card);
    return;
  }
  press.at = event;
  press.isDrag ||=
    !!press.card && distance(event, press.start) > (event.pointerType === "mouse" ? 5 : 12);
  if (press.isDrag) drawDrag();
});

on("pointerup", (event) => {
  [lastRelease, releasedAt] = [event, event.timeStamp];
  if (event.pointerId !== press?.start.pointerId) return;
  const { start, card, button, isDrag } = press;
  const held = cardNamed(card);
  const to = isDrag && held && targetOf(held, event);
  const isHold = event.pointerType !== "mouse" && event.timeStamp - start.timeStamp > HOLD_MS;
  if (isDrag || isHold) lastRelease = undefined;
  press = undefined;
  point();
  if (!card) {
    const pressed = document.elementFromPoint(event.clientX, event.clientY)?.closest(button);
    if (pressed instanceof HTMLElement && !(isRepeat && pressed.matches(ONCE_ONLY)))
      pressed.click();
  } else if (to) act("/move/", { card, to });
  else if (!isDrag && !isHold && !isRepeat) act("/move/", { card });
  if (any(".dragged")) update();
  isHandled = true;
});

on("pointercancel", ({ pointerId }) => pointerId === press?.start.pointerId && letGo());

on(
  "click",
  (event) => {
    // Only a click that follows a press is judged: not a key's, a screen reader's, or the one above.
    if (!event.detail || event.timeStamp - releasedAt > HOLD_MS) return;
    const dialog = near(event, "dialog");
    const isEarly = dialog && dialog !== dialogAtPress; // it opened under the finger
    if (isHandled || isEarly || (isRepeat && near(event, ONCE_ONLY))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

on("contextmenu", (event) => near(event, ".card") && event.preventDefault());
on("scroll", () => press?.isDrag && drawDrag());
on(
  "focusin",
  (event) => near(event, ":focus-visible") && point(near(event, ".card")?.dataset.card),
);
on("drawn", () => {
  drawDrag();
  point(press?.card ?? any(".card:focus-visible")?.dataset.card);
});

on("start", () => {
  const measure = () => root.classList.toggle("scrolls", root.scrollHeight > innerHeight + 1);
  new ResizeObserver(measure).observe(one("main"));
  on("resize", measure);
});
