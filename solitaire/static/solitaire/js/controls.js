// The table's forms become actions, and its menu, links, notes and dialogs work in place.

import { act } from "./actions.js";
import { resetSheet } from "./choosing.js";
import { closest, find, getElement, on, root, sitePath } from "./dom.js";
import { clearServerNote } from "./notes.js";
import { OVERDUE_MS } from "./questions.js";
import { isLineHanging } from "./server.js";
import { state } from "./state.js";
import { clearNote, showNote } from "./update.js";

function closeMenu() {
  const menu = find("#menu details[open]");
  if (!menu) return;
  menu.removeAttribute("open");
  getElement("#menu-button").focus();
}

/** Hands a form to `act`, in place of posting it.
 * @param {SubmitEvent} event */
function onSubmit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (form.method !== "post") return;
  event.preventDefault();
  const values = /** @type {Values} */ (Object.fromEntries(new FormData(form)));
  if (button?.name) values[button.name] = button.value;
  closeMenu();
  (button ?? form).closest("dialog")?.close();
  const path = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  act(path.slice(sitePath.length, -1), values);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const dialogLink = closest(event, 'a[href^="#"]:not([data-share], .close)');
  const pageLink = closest(event, 'a[href^="/"]:not([data-dismiss])');
  if (dialogLink) {
    event.preventDefault();
    openLinkedDialog(dialogLink);
  } else if (pageLink) {
    if (!(event.ctrlKey || event.metaKey || event.shiftKey)) followLink(pageLink, event);
  } else if (closest(event, "[data-fullscreen]")) {
    toggleFullscreen();
  } else if (closest(event, "[data-dismiss], .note:not(.lasting), .own .saying")) {
    event.preventDefault();
    if (closest(event, "#play-on")) reportEndOfReview();
    if (!closest(event, ".own")) clearServerNote({ endsReview: true });
    clearNote();
  } else if (closest(event, "[data-share]") || !closest(event, "#menu details")) {
    closeMenu();
  }
}

/** Unless the server hears of it, a reload brings the review back. */
function reportEndOfReview() {
  fetch(`${sitePath}play-on/`, { redirect: "manual" }).catch(() => {});
}

/** @param {HTMLElement} link */
function openLinkedDialog(link) {
  closeMenu();
  const dialog = /** @type {HTMLDialogElement} */ (getElement(link.getAttribute("href") ?? ""));
  dialog.showModal();
  if (dialog.id === "sheet") resetSheet();
}

/** @param {HTMLElement} link @param {MouseEvent} event */
function followLink(link, event) {
  if (link.id === "today") {
    event.preventDefault();
    act("new", { deals: "daily" });
  } else if (isOutOfReach(link)) {
    event.preventDefault();
    refuseLink(link);
  } else {
    // For Back to return to.
    if (link.closest(".won")) history.replaceState(null, "", getElement(".won").dataset.address);
    setTimeout(showWaitingForPage, OVERDUE_MS);
  }
}

/** Says that a page is on its way: an installed app has no progress bar. */
function showWaitingForPage() {
  closeMenu();
  showNote({ text: phrases.words.waiting, isLasting: true });
}

/** Tells whether following a link would cost the player the table, or the waiting moves.
 * @param {HTMLElement} link */
function isOutOfReach(link) {
  if (state.keepOpenNote) return true;
  if (!navigator.serviceWorker?.controller) return state.isOffline || !navigator.onLine;
  // Where requests fail at once, the link may lead to a proxy's sign-in. If not, the worker says so.
  const isDead = state.isOffline && (!navigator.onLine || isLineHanging());
  return isDead && link.getAttribute("href") !== `${sitePath}rules/`;
}

/** @param {HTMLElement} link */
function refuseLink(link) {
  closeMenu();
  link.closest("dialog")?.close();
  showNote(phrases.needs.page);
}

function toggleFullscreen() {
  closeMenu();
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) root.requestFullscreen().catch(() => {});
}

/** Closes the menu, or "No more moves" if nothing lies over it.
 * @param {KeyboardEvent} event */
function closeOnEscape({ key }) {
  if (key !== "Escape") return;
  const stuck = /** @type {HTMLDialogElement | null} */ (find(".stuck[open]"));
  if (!find("#menu details[open], main > dialog[open]")) stuck?.close();
  closeMenu();
}

on("submit", onSubmit);
on("click", onClick);
on("keydown", closeOnEscape);
