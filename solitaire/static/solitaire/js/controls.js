// The table's forms become actions, and its menu, links, notes and dialogs work in place.

import { act } from "./actions.js";
import { any, board, mark, near, on, one, root, site } from "./dom.js";
import { say } from "./play.js";
import { state } from "./state.js";
import { read } from "./storage.js";

const BROWSING_MS = 500; // a key that opens the list has no keyup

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
    any(`[name=deals][value="${read("deals")}"]`, dialog)?.click(); // any tab may have changed it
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
  } else if (near(event, ".note") && !near(event, "button, a:not([data-dismiss])")) {
    event.preventDefault();
    one(".note").remove();
    for (const name of ["blamed", "knotted"]) mark(name);
    say();
  } else if (near(event, "[data-share]") || !near(event, "#menu details")) closeMenu();
});

function chooseVariant() {
  const variant = variantMenu().value;
  board().focus({ preventScroll: true });
  resetVariantMenu();
  if (variant !== state.view.game.variant) act("new", { variant });
}

const isBrowsing = () => performance.now() < (state.focus.browsesUntil ?? 0);
on("change", (event) => event.target === variantMenu() && !isBrowsing() && chooseVariant());
on("focusout", (event) => event.target === variantMenu() && resetVariantMenu());
on("keyup", () => (state.focus.browsesUntil = 0));
on("keydown", (event) => {
  const { key } = event;
  if (key === "Escape") closeMenu();
  if (event.target !== variantMenu()) return;
  if (key === "Escape") resetVariantMenu();
  else if (key !== "Enter") state.focus.browsesUntil = performance.now() + BROWSING_MS;
  else if (variantMenu().value !== state.view.game.variant) {
    event.preventDefault();
    chooseVariant();
  }
});
