// Sends changed settings, for the settings page and for a page that comes after it too soon.

import { site } from "./dom.js";
import { read, write } from "./storage.js";

export const SAVED = 204;
export const REFUSED = 403;
const PATIENCE_MS = 10_000;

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
  // A stale CSRF token is answered with a redirect, whose status is hidden.
  return answer?.type === "opaqueredirect" ? REFUSED : (answer?.status ?? 0);
}

/** Sends changes that the settings page was left with. Gives whether any were saved just now. */
export async function saveLeftOverSettings() {
  const fields = read("settings");
  const status = fields ? await postSettings(fields) : 0;
  if (status === SAVED || status === REFUSED) write("settings");
  return status === SAVED;
}
