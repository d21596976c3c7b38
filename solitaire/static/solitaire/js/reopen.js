// The worker's table comes with no game. This fills it from storage, if its address means that game.

import { dayOf } from "./cookies.js";
import { board, findAll, makeElement, on, root, sitePath } from "./dom.js";
import { viewOf } from "./game.js";
import { makeNote } from "./notes.js";
import { readStored, writeStored } from "./storage.js";

const FRAME_PARTS = "main > :not(#board, #menu, #sheet, #announcer, #flights)";

// The address that the page was opened at. Mounting a board replaces it.
const path = location.pathname.slice(sitePath.length);
const query = new URLSearchParams(location.search);

/** Tells whether the address is a link to a game, and not the table's own. */
export const isAtLink = () => !!(path || query.get("seed") || query.get("variant"));

/** Tells whether the address asks for today's daily deal. */
export const isAtDaily = () => path === "daily/" && (query.get("date") || dayOf()) === dayOf();

/** Tells whether the server would answer the address with the stored table.
 * @param {Entry} entry @param {string} html */
export function meansStoredTable({ game, waiting }, html) {
  if ((query.get("variant") || game.variant) !== game.variant) return false;
  if (!isAtLink() || isAtDaily() || path === `won/${game.key}/`) return true;
  if (viewOf(game, waiting).isWon) return false;
  if (path === "daily/") return html.includes(` data-day="${query.get("date")}"`);
  if (path === "my-game/") return !/ id="way-back"| data-day=/.test(html);
  return !path && Number(query.get("seed") || game.seed) === game.seed;
}

/** Loads the address again. The worker then waits for the server, and has no table stand in. */
export function loadFromServer() {
  const address = new URL(location.pathname + location.search, location.href);
  address.searchParams.set("again", "");
  location.replace(address);
}

/** Says that the page is waiting, for as long as it has no game to show. */
export function waitForServer() {
  board().append(makeNote({ text: phrases.words.waiting, isWaiting: true }));
  on("keydown", (event) => event.stopImmediatePropagation(), true);
  loadFromServer();
}

/** Stores the words around the board. The worker's may be in a language from before or after. */
export function saveFrame() {
  const parts = findAll(FRAME_PARTS).map((part) => part.outerHTML);
  writeStored("frame", { phrases, parts, script: import.meta.url });
}

/** Puts the words around the board into the stored table's language.
 * @param {string} language */
export function restoreFrame(language) {
  const frame = readStored("frame");
  const fits = frame?.script === import.meta.url && frame.phrases?.language === language;
  if (language === phrases.language || !fits) return;
  phrases = frame.phrases;
  root.lang = language;
  for (const [index, part] of findAll(FRAME_PARTS).entries()) {
    part.replaceWith(makeElement(frame.parts[index]));
  }
}
