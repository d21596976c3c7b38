// The settings page saves each change at once, and shows it.

import "../cookies.js"; // first, as a sign-out removes the stored settings
import { closest, find, findAll, getElement, on, root, sitePath, tintBrowser } from "../dom.js";
import {
  areSettingsNewerThanPage,
  postSettings,
  REFUSED,
  SAVED,
  sendStoredSettings,
} from "../save-settings.js";
import { removeStored, writeStored } from "../storage.js";

const RETRY_MS = 2000;

/** The settings that were changed here, until the server has confirmed the last change. */
const unsaved = new Set();
let changeCount = 0;
let lastSave = saveEarlierChanges();

const form = () => /** @type {HTMLFormElement} */ (getElement("#settings"));

/** Encodes the form, with the names of the settings to take from it. */
function changedFields() {
  const fields = new URLSearchParams(/** @type {any} */ (new FormData(form())));
  for (const name of unsaved) fields.append("changed", name);
  return `${fields}`;
}

/** Sends the changes left from an earlier visit, and reloads to show them. If they fail again they
 * are dropped, so that this page shows what is true. */
async function saveEarlierChanges() {
  await sendStoredSettings();
  removeStored("settings");
  if (areSettingsNewerThanPage() && !changeCount) location.reload();
}

async function saveChanges() {
  if (!unsaved.size) return;
  const sentCount = changeCount;
  const status = await postSettings(changedFields());
  if (status === REFUSED) return form().submit(); // for the page that says why
  getElement("#settings-unsaved").hidden = status === SAVED;
  if (status !== SAVED) {
    setTimeout(queueSave, RETRY_MS);
    return;
  }
  if (sentCount !== changeCount) return;
  if (unsaved.has("language")) showNewLanguage(sentCount).catch(() => {});
  unsaved.clear();
}

/** Saves once the last request has ended, so that the last change is the one that stays. */
function queueSave() {
  lastSave = lastSave.then(saveChanges);
}

/** Draws the page again in place, as a reload would lose the focus.
 * @param {number} sentCount */
async function showNewLanguage(sentCount) {
  const html = await (await fetch(location.href)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  if (sentCount !== changeCount || !find("#settings", page)) return;
  const focusedId = document.activeElement?.id ?? "";
  root.lang = page.documentElement.lang;
  document.title = page.title;
  document.body.replaceWith(page.body);
  applyChoices();
  document.getElementById(focusedId)?.focus();
}

/** Shows the settings on this page. */
function applyChoices() {
  for (const box of /** @type {HTMLInputElement[]} */ (findAll(".options input"))) {
    root.classList.toggle(box.value, box.checked);
  }
  tintBrowser();
}

/** Goes to another page once the changes are saved, or at once if the player has been told that
 * they wait.
 * @param {Event} event @param {string} address */
async function leaveOnceSaved(event, address) {
  event.preventDefault();
  const wasTold = !getElement("#settings-unsaved").hidden;
  if (!wasTold) await lastSave;
  if (wasTold || !unsaved.size) location.assign(address);
}

on("DOMContentLoaded", () => root.classList.add("saves-at-once"));
on("change", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  unsaved.add(name === "on" ? value : name);
  changeCount++;
  applyChoices();
  queueSave();
});
on("submit", (event) => leaveOnceSaved(event, sitePath));
on("click", (event) => {
  const address = closest(event, "a")?.getAttribute("href");
  if (address && unsaved.size) leaveOnceSaved(event, address);
});
on("pagehide", () => {
  if (!unsaved.size) return;
  // For the next page, as this one will not hear the answer.
  writeStored("settings", changedFields());
  postSettings(changedFields());
});
