// The settings page keeps each change at once, and shows it.

import { all, any, near, on, one, root, site } from "../dom.js";
import {
  areSettingsNewerThanPage,
  postSettings,
  REFUSED,
  SAVED,
  saveLeftOverSettings,
} from "../saving-settings.js";
import { write } from "../storage.js";

const RETRY_MS = 2000;

/** The settings that were changed here, until the server has confirmed the last change. */
const unsaved = new Set();
let changeCount = 0;
let lastSave = saveLeftOvers();

const form = () => /** @type {HTMLFormElement} */ (one("#settings"));

/** The form, encoded, with the names of the settings to take from it. */
function changedFields() {
  const fields = new URLSearchParams(/** @type {any} */ (new FormData(form())));
  for (const name of unsaved) fields.append("changed", name);
  return `${fields}`;
}

/** This page was drawn without them. If they still fail, it shows what is true. */
async function saveLeftOvers() {
  await saveLeftOverSettings();
  write("settings");
  if (areSettingsNewerThanPage() && !changeCount) location.reload();
}

async function saveChanges() {
  if (!unsaved.size) return;
  const sentCount = changeCount;
  const status = await postSettings(changedFields());
  if (status === REFUSED) return form().submit(); // for the page that says why
  one("#settings-unsaved").hidden = status === SAVED;
  if (status !== SAVED) return void setTimeout(save, RETRY_MS);
  if (sentCount !== changeCount) return;
  if (unsaved.has("language")) showNewLanguage(sentCount).catch(() => {});
  unsaved.clear();
}

/** One request at a time, so that the last change is the one that stays. */
const save = () => (lastSave = lastSave.then(saveChanges));

/** Draws the page again in place, as a reload would lose the focus. @param {number} sentCount */
async function showNewLanguage(sentCount) {
  const html = await (await fetch(location.href)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  if (sentCount !== changeCount || !any("#settings", page)) return;
  const focused = document.activeElement?.id ?? "";
  root.lang = page.documentElement.lang;
  document.title = page.title;
  document.body.replaceWith(page.body);
  showChoices();
  document.getElementById(focused)?.focus();
}

function showChoices() {
  for (const box of /** @type {HTMLInputElement[]} */ (all("[name=theme], [name=on]")))
    root.classList.toggle(box.value, box.checked);
}

/** The next page is drawn with the changes, unless the player has been told that they wait.
 * @param {Event} event @param {string} address */
async function leaveOnceSaved(event, address) {
  event.preventDefault();
  const wasTold = !one("#settings-unsaved").hidden;
  if (!wasTold) await lastSave;
  if (wasTold || !unsaved.size) location.assign(address);
}

on("DOMContentLoaded", () => root.classList.add("saves-at-once"));
on("change", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  unsaved.add(name === "on" ? value : name);
  changeCount++;
  showChoices();
  save();
});
on("submit", (event) => leaveOnceSaved(event, site));
on("click", (event) => {
  const address = near(event, "a")?.getAttribute("href");
  if (address && unsaved.size) leaveOnceSaved(event, address);
});
on("pagehide", () => {
  if (!unsaved.size) return;
  write("settings", changedFields()); // for the next page, as this one will not hear the answer
  postSettings(changedFields());
});
