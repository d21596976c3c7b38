// Presses of a mouse, finger or pen. They are followed by hand, since the browser loses a click
// whose target is swapped away between down and up. A card is held by its name, for the same reason.

import { act } from "./actions.js";
import { all, any, boxOf, cardNamed, groupOf, mark, near, on, one, root } from "./dom.js";
import { drawUncovered, settle } from "./motion.js";
import { update } from "./play.js";
import { DECK, parentOf, placesOf } from "./rules.js";
import { state } from "./state.js";

const HOLD_MS = 500; // a finger that keeps still for longer is looking, not moving
const RESTING_MS = 300; // the fingers of a pinch land closer together than this
const DOUBLE_TAP_MS = 350;
const [MOUSE_SLIP, FINGER_SLIP] = [5, 12]; // in pixels
const STRIP_MARGIN = 8; // a covered card shows a strip that is lower than a finger is wide
// What the second half of a double click must not set off.
const ONCE_ONLY =
  ".card, .slot, #deal, .reserve, .ending, #offer:not([name=play]), .chooser, [action$='/new/'] button, [formaction$='/new/']";

const { hand } = state;

/** @param {MouseEvent} a @param {MouseEvent} b */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Marks a card's neighbours in its suit. @param {Card} [card] */
function point(card) {
  hand.pointed = card;
  const shown = (cardNamed(card) && card) || "";
  mark("goes-on", [cardNamed(shown && parentOf(shown))]);
  mark("takes", [cardNamed(shown && DECK.find((child) => parentOf(child) === shown))]);
}

function drawDrag() {
  const { press } = hand;
  const group = groupOf(press?.isDrag ? press.card : "");
  const [held] = group;
  for (const member of [...all(".dragged"), ...group]) {
    settle(member);
    member.style.transform = "";
  }
  if (press && held) {
    const { start, at, home } = press;
    const x = home.x + at.clientX - start.clientX - boxOf(held).x;
    const y = home.y + at.clientY - start.clientY - boxOf(held).y;
    for (const member of group) member.style.transform = `translate(${x}px,${y}px)`;
  }
  const legal = placesOf(state.view, held?.dataset.card ?? "").map((to) => all(".column")[to - 1]);
  mark("dragged", group);
  mark("legal", legal);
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
  return at(".legal", clientX) ?? at(".legal", x + width / 2) ?? at(".column", clientX);
}

function letGo() {
  [hand.press, hand.isHandled] = [undefined, true];
  point();
  if (any(".dragged")) update();
}

/** Beside a thumb that rests on the felt, a finger on a card drags it. Otherwise the two pinch. */
const markResting = () => root.classList.toggle("resting", hand.fingers.size > 0);

on("pointerdown", (event) => {
  const { lastRelease, press, fingers } = hand;
  const isSoon = !!lastRelease && event.timeStamp - lastRelease.timeStamp < DOUBLE_TAP_MS;
  hand.isRepeat = isSoon && distance(event, lastRelease) < (event.pointerType === "mouse" ? 1 : 16);
  [hand.isHandled, hand.opened] = [false, near(event, "dialog")?.className];
  if (event.isPrimary && event.pointerType === "touch") fingers.clear();
  if (event.pointerType === "touch") fingers.set(event.pointerId, event);
  const button = near(event, "#play button");
  const isStill = () => !hand.press && fingers.size === 1 && fingers.get(event.pointerId) === event;
  if (!button) setTimeout(() => isStill() && markResting(), RESTING_MS);
  // Other fingers may rest anywhere. One that lands on a card takes over, unless a drag is on.
  if (!button || event.button || (press?.isDrag && !event.isPrimary)) return;
  if (press) letGo();
  const { card } = button.dataset;
  const selector = button.id ? `#${button.id}` : ".slot";
  hand.press = { start: event, at: event, card, selector, home: boxOf(button) };
  point(card);
  // iOS would go on aiming a finger's events at the card, even once a new board has replaced it.
  if (event.isTrusted) one("main").setPointerCapture(event.pointerId);
});

// A mouse counts its own clicks, by the system's idea of how quick a double one is.
on("mousedown", ({ detail }) => {
  hand.isRepeat ||= detail > 1 && hand.lastRelease?.pointerType === "mouse";
});

on("pointermove", (event) => {
  const { press, fingers } = hand;
  const isOwn = event.pointerId === press?.start.pointerId;
  if (distance(event, fingers.get(event.pointerId) ?? event) > FINGER_SLIP) {
    fingers.set(event.pointerId, event);
    const isBesideThumb = isOwn && (press.isDrag || root.classList.contains("resting"));
    if (press && (!isOwn || (fingers.size > 1 && !isBesideThumb))) return letGo(); // a pinch
  }
  const card = near(event, ".card")?.dataset.card;
  if (!press && event.pointerType !== "touch" && card !== hand.pointed) point(card);
  if (!isOwn) return;
  press.at = event;
  const slip = event.pointerType === "mouse" ? MOUSE_SLIP : FINGER_SLIP;
  if (press.card && distance(event, press.start) > slip) press.isDrag ||= event.timeStamp;
  if (press.isDrag) drawDrag();
});

on("pointerup", (event) => {
  [hand.lastRelease, hand.releasedAt] = [event, event.timeStamp];
  hand.fingers.delete(event.pointerId);
  if (hand.press || !hand.fingers.size) markResting();
  if (event.pointerId !== hand.press?.start.pointerId) return;
  const { start, card, selector, home, isDrag } = hand.press;
  const { clientX: x, clientY: y } = event;
  const isLevel = home.top - STRIP_MARGIN <= y && y <= home.bottom + STRIP_MARGIN;
  const isHome = !isDrag || (isLevel && home.left <= x && x <= home.right);
  const held = cardNamed(card);
  const to = !isHome && held && targetOf(held, event)?.dataset.column;
  const stillMs = (isDrag || event.timeStamp) - start.timeStamp;
  const isTap = isHome && (event.pointerType === "mouse" || stillMs <= HOLD_MS);
  if (!isTap) hand.lastRelease = undefined;
  [hand.press, hand.isHandled] = [undefined, false];
  if (!card) {
    const pressed = document.elementFromPoint(x, y)?.closest(selector);
    if (pressed instanceof HTMLElement && !(hand.isRepeat && pressed.matches(ONCE_ONLY)))
      pressed.click();
  } else if (to) act("move", { card, to });
  else if (isTap && !hand.isRepeat) act("move", { card });
  letGo();
});

// The browser has taken the fingers, to scroll or to zoom.
on("pointercancel", () => (hand.fingers.clear(), markResting(), letGo()));

/** Only a click that follows a press is judged: not a key's, a screen reader's, or the one above.
 * @param {MouseEvent} event */
function dropEcho(event) {
  if (!event.detail || event.timeStamp - hand.releasedAt > HOLD_MS) return;
  const dialog = near(event, "dialog");
  const isEarly = dialog && dialog.className !== hand.opened; // it opened under the finger
  if (!(hand.isHandled || isEarly || (hand.isRepeat && near(event, ONCE_ONLY)))) return;
  event.preventDefault();
  event.stopPropagation();
}

const pointAtFocus = () => point(hand.press?.card ?? any(".card:focus-visible")?.dataset.card);

on("click", dropEcho, true);
on("contextmenu", (event) => near(event, ".card") && event.preventDefault());
on("keydown", ({ key }) => key === "Escape" && hand.press && letGo());
on("scroll", () => hand.press?.isDrag && drawDrag());
on("focusin", (event) => near(event, ":focus-visible") && pointAtFocus());
on("drawn", drawDrag);
on("drawn", pointAtFocus);
on("start", () => {
  const measure = () => root.classList.toggle("scrolls", root.scrollHeight > innerHeight + 1);
  new ResizeObserver(measure).observe(one("main"));
  on("resize", measure);
});
