// Focus: the cards are one tab stop, dialogs take focus and return it, and swaps don't lose it.

import { all, board, cardNamed, columnNumbered, on, one } from "./dom.js";

let remembered = "#board"; // a selector, because the element itself may be swapped away
let column; // the number of the column last visited
let chosenCard;

// The last card of a column, or its button if it is empty.
export const endOf = (number) => columnNumbered(number).lastElementChild;

export const cursor = () => cardNamed(chosenCard) ?? endOf(column ?? 1);

function restore() {
  if (one("dialog:modal") || document.activeElement !== document.body) return;
  const wasInColumns = remembered.startsWith("[");
  const candidates = [one(remembered), wasInColumns && cursor(), board()];
  for (const candidate of candidates) {
    if (document.activeElement === document.body && candidate) candidate.focus({ preventScroll: true });
  }
  if (document.activeElement.matches(".card:focus-visible")) {
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
}

export function keepingFocus(change) {
  change();
  restore();
}

function keepOneTabStop() {
  const stop = cursor();
  for (const button of all(".columns button")) button.tabIndex = button === stop ? 0 : -1;
}

on("focusin", ({ target }) => {
  if (!target.closest || target.closest("dialog")) return;
  const number = target.closest(".column")?.dataset.column;
  remembered = target.id ? `#${target.id}` : "#board";
  if (!number) return;
  [column, chosenCard] = [number, target.dataset.card];
  remembered = `[data-card="${chosenCard}"]`;
  keepOneTabStop();
});

on("board", () => {
  keepOneTabStop();
  // The server sends dialogs open, for browsers without JavaScript. Here they become modal.
  const dialog = one("#board dialog[open]");
  dialog?.removeAttribute("open");
  dialog?.showModal();
  restore();
});

on("close", ({ target }) => {
  if (target.contains(document.activeElement)) document.activeElement.blur();
  restore();
}, true);
