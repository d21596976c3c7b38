// Choosing a game: the New game sheet, and a desktop's Variant menu. Neither deals by accident.

import { act } from "./actions.js";
import { board, closest, find, findAll, getElement, on } from "./dom.js";
import { state } from "./state.js";
import { readStored } from "./storage.js";

const TAB_MS = 250; // all that the page hears of a Tab in the open list is its release

const variantRow = () => getElement("#other-variants summary");

/** Clears what was last typed or chosen, and puts the focus where Enter starts nothing. */
export function resetSheet() {
  find("#mistake")?.remove();
  for (const name of ["value", "aria-invalid", "aria-describedby", "autofocus"]) {
    getElement("#seed").removeAttribute(name);
  }
  for (const radio of findAll("#sheet [type=radio]")) {
    radio.toggleAttribute("checked", radio.getAttribute("value") === state.view.game.variant);
  }
  /** @type {HTMLFormElement} */ (getElement("#sheet form")).reset();
  // Any tab may have changed the kind of deal.
  for (const kind of findAll("#sheet [aria-current]")) {
    kind.setAttribute("aria-current", `${kind.getAttribute("value") === readStored("deals")}`);
  }
  closeVariantRow();
}

function nameChosenVariant() {
  const name = getElement("#sheet :checked + span").firstChild?.textContent;
  getElement("b", variantRow()).textContent = `${name}`;
}

function closeVariantRow() {
  nameChosenVariant();
  getElement("#other-variants").removeAttribute("open");
  variantRow().focus();
}

/** Has Enter on a variant choose it, where it would otherwise send the form.
 * @param {KeyboardEvent} event */
function chooseOnEnter(event) {
  if (event.key !== "Enter" || !closest(event, "#sheet [type=radio]")) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (event.target).click();
  closeVariantRow();
}

const variantMenu = () => /** @type {HTMLSelectElement} */ (getElement("select#variant"));

function resetVariantMenu() {
  variantMenu().value = state.view.game.variant;
}

function dealChosenVariant() {
  const variant = variantMenu().value;
  board().focus({ preventScroll: true });
  resetVariantMenu();
  if (variant !== state.view.game.variant) act("new", { variant });
}

/** Lets keys move through the Variant menu without dealing: that choice waits for Enter or New game.
 * @param {KeyboardEvent} event */
function browseVariants(event) {
  if (event.target !== variantMenu()) return;
  state.focus.isBrowsingVariants = true;
  if (event.key === "Escape") {
    resetVariantMenu();
  } else if (event.key === "Enter" && variantMenu().value !== state.view.game.variant) {
    event.preventDefault();
    dealChosenVariant();
  }
}

/** @param {Event} event */
function onChange(event) {
  if (closest(event, "#sheet [type=radio]")) nameChosenVariant();
  if (event.target !== variantMenu()) return;
  setTimeout(() => {
    if (!state.focus.isBrowsingVariants) dealChosenVariant();
  }, TAB_MS);
}

on("keydown", chooseOnEnter);
on("keydown", browseVariants);
on("keyup", browseVariants); // all that the page hears of an Enter in the open list
on("pointerdown", () => {
  state.focus.isBrowsingVariants = false;
});
on("change", onChange);
on("focusout", (event) => {
  const next = /** @type {Element | null} */ (event.relatedTarget);
  if (closest(event, "#quick") && !next?.closest("#quick")) resetVariantMenu();
});
