// Turns the presses of a mouse, finger or pen into actions. The browser loses a click whose target
// is swapped away between down and up, so this follows each press itself, and holds a card by name.

import { act } from "./actions.js";
import { boxOf, closest, find, findAll, findCard, getElement, markOnly, on, root } from "./dom.js";
import { drawUncovered, stopGlide } from "./motion.js";
import { DECK, destinationsOf, parentOf } from "./rules.js";
import { state } from "./state.js";
import { update } from "./update.js";

const HOLD_MS = 500; // a finger that keeps still for longer is looking, not moving
const RESTING_MS = 300; // the fingers of a pinch land closer together than this
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 16;
const TAP_PX = 24; // a press that never strays further is a tap, though its card may have slid
const MOUSE_SLIP_PX = 5;
const FINGER_SLIP_PX = 12;
const STRIP_MARGIN_PX = 8; // a covered card shows a strip that is lower than a finger is wide
const COLUMN_MARGIN_PX = 3;
// What the second half of a double click must not set off.
const ONCE_ONLY =
  ".card, .slot, #deal, .reserve, .ending, #offer:not([name=play]), .chooser, [action$='/new/'] button, [formaction$='/new/']";

const { pointer } = state;

/** @param {MouseEvent} a @param {MouseEvent} b */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @param {PointerEvent} event */
function onPointerDown(event) {
  pointer.isRepeat = isSecondTap(event);
  pointer.isHandled = false;
  pointer.pressedDialog = closest(event, "dialog")?.className;
  if (event.pointerType === "touch") {
    if (event.isPrimary) pointer.fingers.clear();
    pointer.fingers.set(event.pointerId, event);
  }
  const button = closest(event, "#play button");
  // Other fingers may rest anywhere. One that lands on a card takes over, unless a drag is on.
  const isBesideDrag = pointer.press?.draggedAt && !event.isPrimary;
  if (!button) watchForResting(event);
  else if (event.button === 0 && !isBesideDrag) startPress(button, event);
}

/** @param {PointerEvent} event */
function isSecondTap(event) {
  const { lastRelease } = pointer;
  if (!lastRelease || event.timeStamp - lastRelease.timeStamp >= DOUBLE_TAP_MS) return false;
  return distance(event, lastRelease) < (event.pointerType === "mouse" ? 1 : DOUBLE_TAP_PX);
}

/** Counts a finger as resting once it has lain on the felt for a moment, still and alone.
 * @param {PointerEvent} event */
function watchForResting(event) {
  setTimeout(() => {
    const { press, fingers } = pointer;
    if (!press && fingers.size === 1 && fingers.get(event.pointerId) === event) markResting();
  }, RESTING_MS);
}

/** Marks whether a finger rests. Beside one that does, another drags a card; else the two pinch. */
function markResting() {
  root.classList.toggle("resting", pointer.fingers.size > 0);
}

/** @param {HTMLElement} button @param {PointerEvent} event */
function startPress(button, event) {
  if (pointer.press) endPress();
  const { card } = button.dataset;
  const selector = button.id ? `#${button.id}` : ".slot";
  pointer.press = { start: event, latest: event, card, selector, home: boxOf(button) };
  markNeighbours(card);
  // iOS would go on aiming a finger's events at the card, even once a new board has replaced it.
  if (event.isTrusted) getElement("main").setPointerCapture(event.pointerId);
}

/** Forgets the press, and lets a card that is still dragged glide home. */
function endPress() {
  pointer.press = undefined;
  pointer.isHandled = true;
  markNeighbours(undefined);
  if (find(".dragged")) update();
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  const { press, fingers } = pointer;
  if (distance(event, fingers.get(event.pointerId) ?? event) > FINGER_SLIP_PX) {
    fingers.set(event.pointerId, event);
    if (press && isPinch(press, event)) return endPress();
  }
  if (event.pointerId === press?.start.pointerId) {
    movePress(press, event);
  } else if (!press && event.pointerType !== "touch") {
    const card = closest(event, ".card")?.dataset.card;
    if (card !== pointer.pointedCard) markNeighbours(card);
  }
}

/** Tells whether a finger that moves during a press is part of a pinch.
 * @param {Press} press @param {PointerEvent} event */
function isPinch(press, event) {
  if (event.pointerId !== press.start.pointerId) return true;
  return pointer.fingers.size > 1 && !press.draggedAt && !root.classList.contains("resting");
}

/** @param {Press} press @param {PointerEvent} event */
function movePress(press, event) {
  press.latest = event;
  const slip = event.pointerType === "mouse" ? MOUSE_SLIP_PX : FINGER_SLIP_PX;
  if (press.card && distance(event, press.start) > slip) press.draggedAt ||= event.timeStamp;
  press.hasStrayed ||= distance(event, press.start) > TAP_PX;
  if (press.draggedAt) drawDrag();
}

/** Acts on a press that ends: a drop, a tap on a card, or a tap on another button.
 * @param {PointerEvent} event */
function onPointerUp(event) {
  const { press, fingers } = pointer;
  pointer.lastRelease = event;
  pointer.releasedAt = event.timeStamp;
  fingers.delete(event.pointerId);
  if (press || !fingers.size) markResting();
  if (event.pointerId !== press?.start.pointerId) return;
  const { card } = press;
  const hasStrayed = press.hasStrayed || distance(event, press.start) > TAP_PX;
  const isAtHome = endsAtHome(press, event);
  const to = isAtHome ? undefined : findDropColumn(press, event)?.dataset.column;
  const stillMs = (press.draggedAt || event.timeStamp) - press.start.timeStamp;
  const isTap = !hasStrayed && (event.pointerType === "mouse" || stillMs <= HOLD_MS);
  if (!isTap) pointer.lastRelease = undefined;
  pointer.press = undefined;
  pointer.isHandled = false; // until `endPress`, so that the click made below gets through
  if (!card) clickButton(press, event);
  else if (to) act("move", { card, to });
  else if (isTap && !pointer.isRepeat) act("move", { card });
  endPress();
}

/** Tells whether a press ends where it began, or on the place that its card came from.
 * @param {Press} press @param {PointerEvent} event */
function endsAtHome({ home, start }, event) {
  const { clientX: x, clientY: y } = event;
  const isLevel = home.top - STRIP_MARGIN_PX <= y && y <= home.bottom + STRIP_MARGIN_PX;
  return distance(event, start) <= TAP_PX || (isLevel && home.left <= x && x <= home.right);
}

/** Finds a legal column under the pointer or the middle of the card, or else any under the pointer.
 * @param {Press} press @param {PointerEvent} event */
function findDropColumn(press, { clientX, clientY }) {
  const card = findCard(press.card);
  if (!card) return undefined;
  const { x, width } = boxOf(card);
  if (clientY < boxOf(getElement(".columns")).y - width / 2) return undefined;
  return (
    findColumnAt(".legal", clientX) ??
    findColumnAt(".legal", x + width / 2) ??
    findColumnAt(".column", clientX)
  );
}

/** @param {string} selector @param {number} x */
function findColumnAt(selector, x) {
  return findAll(selector).find((column) => {
    const { left, right } = boxOf(column);
    return left - COLUMN_MARGIN_PX <= x && x <= right + COLUMN_MARGIN_PX;
  });
}

/** Clicks the pressed button, if the press ends on it.
 * @param {Press} press @param {PointerEvent} event */
function clickButton({ selector }, { clientX, clientY }) {
  const button = document.elementFromPoint(clientX, clientY)?.closest(selector);
  if (!(button instanceof HTMLElement)) return;
  if (!pointer.isRepeat || !button.matches(ONCE_ONLY)) button.click();
}

/** Lets go of everything, since the browser has taken the fingers to scroll or to zoom. */
function onPointerCancel() {
  pointer.fingers.clear();
  markResting();
  endPress();
}

/** Drops the browser's click after a press that has been dealt with, or that was not meant for its
 * target. A click from a key, a screen reader or `clickButton` passes.
 * @param {MouseEvent} event */
function dropUnwantedClick(event) {
  if (!event.detail || event.timeStamp - pointer.releasedAt > HOLD_MS) return;
  const dialog = closest(event, "dialog");
  const hasOpenedUnderFinger = dialog && dialog.className !== pointer.pressedDialog;
  const isDoubled = pointer.isRepeat && closest(event, ONCE_ONLY);
  if (pointer.isHandled || hasOpenedUnderFinger || isDoubled) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Finds a card and every card that it carries.
 * @param {Card} [card] */
const findGroup = (card) => findAll(`[data-card="${card}"], .column [data-card="${card}"] ~ *`);

/** Draws the dragged cards under the pointer, and marks the columns that take them. */
function drawDrag() {
  const { press } = pointer;
  const group = press?.draggedAt ? findGroup(press.card) : [];
  const [held] = group;
  for (const member of [...findAll(".dragged"), ...group]) {
    stopGlide(member);
    member.style.transform = "";
  }
  if (press && held) {
    const { start, latest, home } = press;
    const x = home.x + latest.clientX - start.clientX - boxOf(held).x;
    const y = home.y + latest.clientY - start.clientY - boxOf(held).y;
    for (const member of group) member.style.transform = `translate(${x}px,${y}px)`;
  }
  const destinations = destinationsOf(state.view, held?.dataset.card ?? "");
  const legal = destinations.map((to) => findAll(".column")[to - 1]);
  markOnly("dragged", group);
  markOnly("legal", legal);
  drawUncovered();
}

/** Marks the card that this one goes on, and the one that it takes.
 * @param {Card} [card] */
function markNeighbours(card) {
  pointer.pointedCard = card;
  const isShown = card && findCard(card);
  markOnly("goes-on", isShown ? [findCard(parentOf(card))] : []);
  markOnly("takes", isShown ? [findCard(DECK.find((child) => parentOf(child) === card))] : []);
}

function markNeighboursOfFocus() {
  markNeighbours(pointer.press?.card ?? find(".card:focus-visible")?.dataset.card);
}

/** Tells the stylesheet whether the page scrolls. */
function markScrolling() {
  root.classList.toggle("scrolls", root.scrollHeight > innerHeight + 1);
}

on("pointerdown", onPointerDown);
on("pointermove", onPointerMove);
on("pointerup", onPointerUp);
on("pointercancel", onPointerCancel);
on("click", dropUnwantedClick, true);
// A mouse counts its own clicks, by the system's idea of how quick a double one is.
on("mousedown", ({ detail }) => {
  if (detail > 1 && pointer.lastRelease?.pointerType === "mouse") pointer.isRepeat = true;
});
on("contextmenu", (event) => {
  if (closest(event, ".card")) event.preventDefault();
});
on("keydown", ({ key }) => {
  if (key === "Escape" && pointer.press) endPress();
});
on("scroll", () => {
  if (pointer.press?.draggedAt) drawDrag();
});
on("focusin", (event) => {
  if (closest(event, ":focus-visible")) markNeighboursOfFocus();
});
on("drawn", drawDrag);
on("drawn", markNeighboursOfFocus);
on("start", () => {
  new ResizeObserver(markScrolling).observe(getElement("main"));
  on("resize", markScrolling);
});
