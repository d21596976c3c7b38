// Sends changed settings, for the settings page and for a page that comes after it too soon.

import { OWN_ANSWER, sitePath } from "./dom.js";
import { readStored, removeStored, writeStored } from "./storage.js";

export const SAVED = 204;
export const REFUSED = 403;
const TIMEOUT_MS = 10_000;
const CLOCK_ROUNDING_MS = 10; // "Play" asks for the table in the very moment after a save
const PAGE_REQUESTED_AT = Date.now() - performance.now() + CLOCK_ROUNDING_MS;

/** Tells whether any tab has saved a change since this page was requested. */
export function areSettingsNewerThanPage() {
  const savedAt = readStored("settings-saved");
  return savedAt > PAGE_REQUESTED_AT && savedAt <= Date.now(); // the clock may have been set back
}

/** Posts the settings, and gives the game's status or 0. It carries on if the page is left.
 * @param {string} fields The settings form, encoded. */
export async function postSettings(fields) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const answer = await fetch(`${sitePath}settings/`, {
    method: "post",
    body: new URLSearchParams(fields),
    headers: { "HX-Request": "true" }, // so a stale CSRF token gets a 403, and no redirect
    keepalive: true,
    signal: timeout.signal,
  }).catch(() => {});
  const status = answer?.headers.has(OWN_ANSWER) ? answer.status : 0;
  if (status === SAVED) writeStored("settings-saved", Date.now());
  return status;
}

/** Sends the changes that were still unsaved when the settings page was left. */
export async function sendStoredSettings() {
  const fields = readStored("settings");
  if (!fields) return;
  const status = await postSettings(fields);
  if (status === SAVED || status === REFUSED) removeStored("settings");
}
