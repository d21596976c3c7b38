// The two cookies that a page acts on as it loads: `signed_out`, and the time zone.

import { find, root, sitePath } from "./dom.js";
import {
  LEGACY_PREFIX,
  readStored,
  reloadWithoutSaving,
  removeStored,
  storedNames,
} from "./storage.js";

const YEAR_SECONDS = 365 * 24 * 3600;

/** Tells whether a cookie is set.
 * @param {string} cookie "name=value", without the site's prefix. */
const hasCookie = (cookie) => document.cookie.split("; ").includes(root.dataset.cookies + cookie);

/** @param {string} cookie @param {number} seconds */
function setCookie(cookie, seconds) {
  const path = sitePath.slice(0, -1) || "/";
  document.cookie = `${root.dataset.cookies}${cookie};path=${path};max-age=${seconds};samesite=lax`;
}

/** Removes what was stored for a player who has signed out. Waiting moves stay, unless the player
 * has given them up. */
function clearStorageAfterSignOut() {
  const isDiscarding = hasCookie("signed_out=discard");
  if (!isDiscarding && !hasCookie("signed_out=1")) return;
  for (const name of storedNames()) {
    if (isDiscarding || !readStored(name)?.waiting?.length) removeStored(name);
  }
  if (isDiscarding) {
    for (const name of storedNames(LEGACY_PREFIX)) removeStored(name, LEGACY_PREFIX);
  }
  setCookie("signed_out=", 0);
}

/** Gives a day of the player's as YYYY-MM-DD, which is how Swedish writes it. */
export const dayOf = (date = new Date()) => date.toLocaleDateString("sv");

/** Tells the server the player's time zone, and reloads if the server guessed the wrong day. */
function setTimeZoneCookie() {
  const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const wasSet = hasCookie(cookie);
  setCookie(cookie, YEAR_SECONDS);
  const guess = find("meta[name=today]")?.getAttribute("content");
  if (guess && guess !== dayOf() && !wasSet && hasCookie(cookie)) reloadWithoutSaving();
}

clearStorageAfterSignOut();
setTimeZoneCookie();
