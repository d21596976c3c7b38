// The keys, and focus: the cards are one tab stop, and no swap or dialog loses the player's place.

import { act } from "./actions.js";
import {
  board,
  closest,
  find,
  findAll,
  findCard,
  getElement,
  markOnly,
  on,
  pileElements,
  root,
} from "./dom.js";
import { state } from "./state.js";

const DOUBLE_PRESS_MS = 500;
const SHORTCUT_ROUTES = ["deal", "new", "undo", "redo", "hint"]; // each goes by its first letter
const UNDO_AND_REDO_KEYS = "uzry"; // these and the arrows repeat while they are held
const TABBABLE = "a[href], button:enabled:not(.unseen), input, select, textarea, summary";

const { focus } = state;

/** @param {number} pile */
const buttonsIn = (pile) => findAll(":scope > button", pileElements()[pile]);

/** Finds the card or space that is the cards' tab stop. */
const findTabStop = () =>
  findCard(focus.card) ?? buttonsIn(focus.pile).at(-1) ?? find(".columns button");

/** Puts the focus back, or on the cards, if a swap or a dialog has lost it. */
function restoreFocus() {
  const active = document.activeElement;
  const isLost = active === document.body || active?.matches(":disabled, dialog:not([open]) *");
  if (!isLost || find("dialog[open]")) return;
  const same = find(`${focus.selector}:not(:disabled)`);
  for (const candidate of [find("#again"), same, findTabStop(), board()]) {
    candidate?.focus({ preventScroll: true });
    if (candidate !== document.activeElement) continue;
    if (candidate !== same) focus.movedTo = focus.selector;
    if (candidate?.matches(".card:focus-visible")) candidate.scrollIntoView({ block: "nearest" });
    return;
  }
}

/** @param {FocusEvent} event */
function rememberFocus(event) {
  const target = closest(event, "*");
  if (!target || closest(event, "dialog")) return;
  const pile = pileElements().indexOf(/** @type {HTMLElement} */ (target.parentNode));
  if (pile >= 0) {
    focus.pile = pile;
    focus.card = target.dataset.card;
    focus.selector = `[data-card="${focus.card}"]`;
  } else {
    focus.selector = `#${target.id || "board"}`;
  }
  drawTabStop();
}

/** Leaves one card in the tab order, and unfolds its column if it has the focus inside a fold. */
function drawTabStop() {
  const stop = findTabStop();
  for (const button of findAll(".columns button, .reserve button.card")) {
    button.tabIndex = button === stop ? 0 : -1;
  }
  markOnly("unfolded", [find(".inside:focus-visible")?.parentElement ?? null]);
}

/** Finds the card or space that an arrow key leads to.
 * @param {HTMLElement} from @param {string} key */
function findNeighbour(from, key) {
  const step = key === "arrowup" || key === "arrowleft" ? -1 : 1;
  if (key === "arrowup" || key === "arrowdown") {
    const buttons = buttonsIn(focus.pile);
    return buttons[buttons.indexOf(from) + step];
  }
  const ends = state.view.piles.flatMap((_, pile) => buttonsIn(pile).at(-1) ?? []);
  const here = ends.findIndex((end) => end.parentNode === from.parentNode);
  return ends.at((here + step) % ends.length);
}

/** Names the pressed key, in lower case. A layout without Latin letters, or with its digits behind
 * Shift, goes by the key's place.
 * @param {KeyboardEvent} event */
function keyName({ key = "", code = "", shiftKey }) {
  const isForeign = /[^\p{sc=Latin}\p{ASCII}]|^Dead$|^Process$/u.test(key);
  if (isForeign && code === "Slash" && shiftKey) return "?";
  const isDigitBehindShift = !shiftKey && code.startsWith("Digit") && !/[\d?]/.test(key);
  const goesByPlace = isDigitBehindShift || (isForeign && code.startsWith("Key"));
  return (goesByPlace ? code.slice(-1) : key).toLowerCase();
}

/** Gives what a key does, if anything.
 * @type {(event: KeyboardEvent, key: string) => Command} */
function commandFor(event, key) {
  const isChord = key !== "?" && (event.ctrlKey || event.metaKey || event.altKey);
  return isChord ? chordCommand(event, key) : (cardCommand(event, key) ?? shortcutCommand(key));
}

/** @type {(event: KeyboardEvent, key: string) => Command} */
function chordCommand({ altKey, ctrlKey, shiftKey }, key) {
  if (altKey) return undefined;
  if (key === "z") return () => act(shiftKey ? "redo" : "undo");
  if (key === "y" && ctrlKey && !shiftKey) return () => act("redo");
  return undefined;
}

/** @type {(event: KeyboardEvent, key: string) => Command} */
function cardCommand(event, key) {
  const from = closest(event, ".card, .slot");
  const card = from?.dataset.card;
  const to = key === "0" ? "10" : key;
  if (card && /^\d$/.test(key) && state.view.piles[+to]) return () => act("move", { card, to });
  if (key.startsWith("arrow") && !closest(event, "[open]")) {
    return () => (from ? findNeighbour(from, key) : findTabStop())?.focus();
  }
  if (event.target === board() && isPressKey(key)) return () => findTabStop()?.focus();
  return undefined;
}

/** @type {(key: string) => Command} */
function shortcutCommand(key) {
  if (root.classList.contains("no-shortcuts")) return undefined;
  const route = SHORTCUT_ROUTES.find((name) => name[0] === key);
  if (route) return () => act(route);
  if (key === "f") return () => getElement("[data-fullscreen]").click();
  if (key === "?") return () => /** @type {HTMLDialogElement} */ (getElement("#keys")).showModal();
  return undefined;
}

/** Makes Tab go round within an open dialog or menu.
 * @param {KeyboardEvent} event */
function trapTab(event) {
  const popup = closest(event, "dialog") ?? find("#menu details[open]") ?? find("dialog[open]");
  const stops = popup ? findAll(TABBABLE, popup).filter((stop) => stop.offsetWidth) : [];
  if (event.shiftKey) stops.reverse();
  const index = stops.indexOf(/** @type {HTMLElement} */ (event.target));
  if (!stops.length || (index >= 0 && index < stops.length - 1)) return;
  event.preventDefault();
  stops[0].focus();
}

/** @param {string} key */
const isPressKey = (key) => key === "enter" || key === " ";

/** Tells whether an Enter or Space is held or doubled, and so would press whatever took the focus.
 * @param {KeyboardEvent} event */
function isExtraPress(event) {
  const isSoon = event.timeStamp - focus.pressedAt < DOUBLE_PRESS_MS;
  const hasFocusMoved = focus.selector === focus.movedTo || !!closest(event, ".ending");
  return event.repeat || (isSoon && hasFocusMoved);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const key = keyName(event);
  if (key === "tab") trapTab(event);
  if (closest(event, "input, select, textarea")) return;
  if (isPressKey(key)) {
    const isExtra = isExtraPress(event);
    focus.pressedAt = event.timeStamp;
    if (isExtra) return event.preventDefault();
    focus.movedTo = "";
  } else {
    focus.pressedAt = -Infinity;
  }
  if (find("dialog[open]:not(.ending)")) return;
  const command = commandFor(event, key);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow") || UNDO_AND_REDO_KEYS.includes(key)) command();
}

on("keydown", onKeyDown);
on("focusin", rememberFocus);
on("drawn", restoreFocus);
on("drawn", drawTabStop);
on("close", restoreFocus, true);
