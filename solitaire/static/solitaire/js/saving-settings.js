// Sends changed settings, for the settings page and for a page that comes after it too soon.

import { site } from "./dom.js";
import { read, write } from "./storage.js";

export const SAVED = 204;
export const REFUSED = 403;
const PATIENCE_MS = 10_000;
const CLOCK_ROUNDING_MS = 10; // "Play" asks for the table in the very moment after a save
const PAGE_ASKED_FOR_AT = Date.now() - performance.now() + CLOCK_ROUNDING_MS;

/** Whether any tab has saved a change since this page was asked for. */
export function areSettingsNewerThanPage() {
  const savedAt = read("settings-saved");
  return savedAt > PAGE_ASKED_FOR_AT && savedAt <= Date.now(); // the clock may have been set back
}

/** Gives the answer's status, or 0 if none came. It carries on if the page is left.
 * @param {string} fields The settings form, encoded. */
export async function postSettings(fields) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  const answer = await fetch(`${site}settings/`, {
    method: "post",
    body: new URLSearchParams(fields),
    keepalive: true,
    redirect: "manual",
    signal: limit.signal,
  }).catch(() => {});
  if (answer?.status === SAVED) write("settings-saved", Date.now());
  // A stale CSRF token is answered with a redirect, whose status is hidden.
  return answer?.type === "opaqueredirect" ? REFUSED : (answer?.status ?? 0);
}

/** Sends changes that the settings page was left with. */
export async function saveLeftOverSettings() {
  const fields = read("settings");
  const status = fields ? await postSettings(fields) : 0;
  if (status === SAVED || status === REFUSED) write("settings");
}
