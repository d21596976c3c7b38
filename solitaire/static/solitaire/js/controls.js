// The table's forms become actions, and its menu, links, notes and dialogs work in place.

import { act } from "./actions.js";
import { all, any, board, near, on, one, root, site } from "./dom.js";
import { clearServerNote } from "./notes.js";
import { say } from "./play.js";
import { state } from "./state.js";
import { read } from "./storage.js";

const variantMenu = () => /** @type {HTMLSelectElement} */ (one("select#variant"));
const resetVariantMenu = () => (variantMenu().value = state.view.game.variant);

function closeMenu() {
  const menu = any("#menu details[open]");
  menu?.removeAttribute("open");
  if (menu) one("#menu-button").focus();
}

on("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (form.method !== "post") return;
  event.preventDefault();
  const values = /** @type {Values} */ (Object.fromEntries(new FormData(form)));
  if (button?.name) values[button.name] = button.value;
  closeMenu();
  (button ?? form).closest("dialog")?.close();
  const path = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  act(path.slice(site.length, -1), values);
});

/** Leaving for a page that cannot load would cost the player the table. @param {HTMLElement} link */
function isOutOfReach(link) {
  if (state.warning) return true; // any other page would cost the waiting moves
  if (!navigator.serviceWorker?.controller) return state.isDown || !navigator.onLine;
  return state.isDown && link.getAttribute("href") !== `${site}rules/`;
}

on("click", (event) => {
  const opener = near(event, 'a[href^="#"]:not([data-share], .close)');
  const link = near(event, 'a[href^="/"]:not([data-dismiss])');
  if (opener) {
    event.preventDefault();
    closeMenu();
    const dialog = /** @type {HTMLDialogElement} */ (one(opener.getAttribute("href") ?? ""));
    dialog.querySelector("form")?.reset();
    any("#other-variants", dialog)?.removeAttribute("open");
    // Any tab may have changed the kind of deal.
    for (const kind of all("[aria-current]", dialog))
      kind.setAttribute("aria-current", `${kind.getAttribute("value") === read("deals")}`);
    dialog.showModal();
  } else if (link && isOutOfReach(link)) {
    event.preventDefault();
    closeMenu();
    link.closest("dialog")?.close();
    say(phrases.needs.page);
  } else if (link?.closest(".won")) {
    history.replaceState(null, "", one(".won").dataset.address); // for Back to return to
  } else if (near(event, "[data-fullscreen]")) {
    closeMenu();
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) root.requestFullscreen().catch(() => {});
  } else if (near(event, "[data-dismiss], .note:not(.lasting), .note.own")) {
    event.preventDefault();
    if (!near(event, ".own")) clearServerNote(true);
    say();
  } else if (near(event, "[data-share]") || !near(event, "#menu details")) closeMenu();
});

function chooseVariant() {
  const variant = variantMenu().value;
  board().focus({ preventScroll: true });
  resetVariantMenu();
  if (variant !== state.view.game.variant) act("new", { variant });
}

/** A key changes a shut list's value at each step, so that choice waits for Enter or New game.
 * @param {KeyboardEvent} event */
function browseVariants(event) {
  const { key, altKey, type } = event;
  if (event.target !== variantMenu()) return;
  if (key === "Escape") resetVariantMenu();
  else if (key === "Enter" && variantMenu().value !== state.view.game.variant) {
    event.preventDefault();
    chooseVariant();
  } else if (type === "keydown") state.focus.isBrowsing = !(altKey || /^( |Enter|F4)$/.test(key));
}

on("keydown", browseVariants);
on("keyup", browseVariants); // all that the page hears of an Enter in the open list
on("pointerdown", () => (state.focus.isBrowsing = false));
on("change", ({ target }) => {
  if (target === variantMenu() && !state.focus.isBrowsing) chooseVariant();
});
on("focusout", (event) => {
  const next = /** @type {Element | null} */ (event.relatedTarget);
  if (near(event, "#quick") && !next?.closest("#quick")) resetVariantMenu();
});

on("keydown", ({ key }) => {
  if (key !== "Escape") return;
  const stuck = /** @type {HTMLDialogElement | null} */ (any(".stuck[open]"));
  if (!any("#menu details[open], main > dialog[open]")) stuck?.close();
  closeMenu();
});
