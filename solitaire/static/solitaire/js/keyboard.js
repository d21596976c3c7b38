// The keys, and focus: the cards are one tab stop, and no swap or dialog loses the player's place.

import { act } from "./actions.js";
import { all, any, board, cardNamed, mark, near, on, one, pileElements, root } from "./dom.js";
import { state } from "./state.js";

const DOUBLE_PRESS_MS = 500;
const ROUTES = ["deal", "new", "undo", "redo", "hint"]; // each goes by its first letter
const TABBABLE = "a[href], button:enabled:not(.unseen), input, select, textarea, summary";

const { focus } = state;

/** @param {number} number */
const endOf = (number) => all(":scope > button", pileElements()[number]).pop();
const cursor = () => cardNamed(focus.chosen) ?? endOf(focus.pile) ?? one(".columns button");

function restoreFocus() {
  const active = document.activeElement;
  const isLost = active === document.body || active?.matches(":disabled, dialog:not([open]) *");
  if (!isLost || any("dialog[open]")) return;
  const same = any(`${focus.remembered}:not(:disabled)`);
  for (const candidate of [same, cursor(), board()]) {
    candidate?.focus({ preventScroll: true });
    if (candidate !== document.activeElement) continue;
    if (candidate !== same) focus.placed = focus.remembered;
    if (candidate?.matches(".card:focus-visible")) candidate.scrollIntoView({ block: "nearest" });
    return;
  }
}

function keepOneTabStop() {
  const stop = cursor();
  for (const button of all(".columns button, .reserve button.card"))
    button.tabIndex = button === stop ? 0 : -1;
  mark("unfolded", [any(".inside:focus-visible")?.parentElement ?? null]);
}

/** @param {HTMLElement} from @param {string} key */
function neighbour(from, key) {
  const buttons = all(":scope > button", pileElements()[focus.pile]);
  if (key === "arrowup" || key === "arrowdown")
    return buttons[buttons.indexOf(from) + (key === "arrowup" ? -1 : 1)];
  const stops = state.view.piles.flatMap((_, number) => endOf(number) ?? []);
  const here = stops.findIndex((stop) => stop.parentNode === from.parentNode);
  return stops.at((here + (key === "arrowleft" ? -1 : 1)) % stops.length);
}

/** A layout without Latin letters, or with its digits behind Shift, goes by the key's place.
 * @param {KeyboardEvent} event */
function keyOf({ key = "", code = "", shiftKey }) {
  const isForeign = /[^\p{sc=Latin}\p{ASCII}]|^Dead$|^Process$/u.test(key);
  if (isForeign && code === "Slash" && shiftKey) return "?";
  const isShifted = !shiftKey && code.startsWith("Digit") && !/[\d?]/.test(key);
  return (isShifted || (isForeign && code.startsWith("Key")) ? code.slice(-1) : key).toLowerCase();
}

/** @param {KeyboardEvent} event @param {string} key @returns {(() => unknown) | false | void} */
function commandFor(event, key) {
  if (key !== "?" && (event.ctrlKey || event.metaKey || event.altKey)) {
    const isRedo = event.shiftKey ? key === "z" : key === "y" && event.ctrlKey;
    return !event.altKey && (isRedo || key === "z") && (() => act(isRedo ? "redo" : "undo"));
  }
  const from = near(event, ".card, .slot");
  const card = from?.dataset.card;
  const to = key === "0" ? "10" : key;
  if (card && /^\d$/.test(key) && state.view.piles[+to]) return () => act("move", { card, to });
  if (key.startsWith("arrow") && !near(event, "[open]"))
    return () => (from ? neighbour(from, key) : cursor())?.focus();
  if (event.target === board() && (key === "enter" || key === " ")) return () => cursor()?.focus();
  if (root.classList.contains("no-shortcuts")) return;
  for (const route of ROUTES) if (key === route[0]) return () => act(route);
  if (key === "f") return () => one("[data-fullscreen]").click();
  if (key === "?") return () => /** @type {HTMLDialogElement} */ (one("#keys")).showModal();
}

/** Tab goes round within an open dialog or menu. @param {KeyboardEvent} event */
function trapTab(event) {
  const popup = near(event, "dialog") ?? any("#menu details[open]") ?? any("dialog[open]");
  const stops = popup ? all(TABBABLE, popup).filter((stop) => stop.offsetWidth) : [];
  if (event.shiftKey) stops.reverse();
  const index = stops.indexOf(/** @type {HTMLElement} */ (event.target));
  if (!stops.length || (index >= 0 && index < stops.length - 1)) return;
  event.preventDefault();
  stops[0].focus();
}

/** A held or doubled Enter must not go on to press whatever took the focus. @param {KeyboardEvent} event */
function isOverrun(event) {
  const isSoon = event.timeStamp - focus.pressedAt < DOUBLE_PRESS_MS;
  const hasMoved = focus.remembered === focus.placed || near(event, ".ending");
  const isExtra = event.repeat || (isSoon && hasMoved);
  if (!isExtra) focus.placed = "";
  focus.pressedAt = event.timeStamp;
  return isExtra;
}

on("keydown", (event) => {
  const key = keyOf(event);
  if (key === "tab") trapTab(event);
  if (near(event, "input, select, textarea")) return;
  if (key !== "enter" && key !== " ") focus.pressedAt = -Infinity;
  else if (isOverrun(event)) return event.preventDefault();
  const command = !any("dialog[open]:not(.ending)") && commandFor(event, key);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow") || "uzry".includes(key)) command();
});

on("focusin", (event) => {
  const target = near(event, "*");
  if (!target || near(event, "dialog")) return;
  const number = pileElements().indexOf(/** @type {HTMLElement} */ (target.parentNode));
  if (number >= 0) [focus.pile, focus.chosen] = [number, target.dataset.card];
  focus.remembered = number < 0 ? `#${target.id || "board"}` : `[data-card="${focus.chosen}"]`;
  keepOneTabStop();
});

on("drawn", restoreFocus);
on("drawn", keepOneTabStop);
on("close", restoreFocus, true);
