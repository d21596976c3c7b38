// Puts a board that the server drew on the table, and takes in the game that it shows.

import { announce, board, find, findAll, getElement, sitePath } from "./dom.js";
import { countLostMoves, gameAfter, mergeEntries, stateId, viewOf } from "./game.js";
import { readEntry, swapBoard } from "./server.js";
import {
  isOnTable,
  latestEntry,
  loadEntry,
  refreshEntry,
  saveEntry,
  setEntry,
  state,
  storedGameKeys,
} from "./state.js";
import { readStored, writeStored } from "./storage.js";
import { update } from "./update.js";
import { pluralize } from "./words.js";

const TABLE_PARTS = ["title", "#board", "#menu", "#sheet"];
export const FRAME_PARTS = "main > :not(#board, #menu, #sheet, #announcer, #flights)";
const MOST_SET_ASIDE = 5;

/** Tells whether the page's address is a link to a game, and not the table's own. */
export const isAtLink = () =>
  !sitePath.startsWith(location.pathname) || /[?&](seed|variant)=[^&]/.test(location.search);

/** Has the next drawing say that the game has gone on without some moves.
 * @param {number} count */
export function noteLostMoves(count) {
  if (count) state.note = { text: pluralize("lost", count), isLasting: true };
}

/** Merges the server's copy of a game into this browser's, then stores and gives the result. With
 * `replaces`, the server's copy stands even if it is older.
 * @param {Entry} served */
export function acceptServerEntry(
  served,
  known = latestEntry(served.game.key) ?? served,
  { replaces = false } = {},
) {
  const entry = replaces ? served : mergeEntries(known, served);
  const lostCount = countLostMoves(known, entry);
  noteLostMoves(lostCount);
  if (lostCount) protectFromNewGame(known);
  saveEntry(entry);
  return entry;
}

/** Keeps an offline New game from losing a game that has gone on elsewhere without this entry's
 * moves. If both made as many, the state that New game left would seem to be the real one.
 * @param {Entry} overtaken */
function protectFromNewGame({ game, waiting }) {
  const leftState = stateId(gameAfter(game, waiting));
  for (const entry of storedGameKeys().map(latestEntry)) {
    if (entry?.left === leftState) saveEntry({ ...entry, left: stateId(game) });
  }
}

/** Stores the table's markup, from which it reopens with no signal. */
export function saveTable() {
  const { key } = state.entry.game;
  const last = readStored("table");
  writeStored("table", { key, html: state.tableHtml, language: phrases.language });
  if (last?.key && last.key !== key) setAside(last);
}

/** Reads the table that was last shown, with its game's entry if that is sound. */
export function loadTable() {
  const { key, html, language = "en" } = readStored("table") ?? {};
  return { key, html, language, entry: html ? loadEntry(key) : undefined };
}

/** Stores the words around the board. The worker's may be in a language from before or after. */
export function saveFrame() {
  writeStored("frame", { phrases, parts: findAll(FRAME_PARTS).map((part) => part.outerHTML) });
}

/** Lists the unfinished games that have left the table, the latest first.
 * @returns {SetAside[]} */
export const tablesSetAside = () => [readStored("aside")].flat().filter((table) => table?.entry);

/** Keeps a table that has been left, so that the player can go back to it with no signal.
 * @param {StoredTable} table */
function setAside(table) {
  const entry = loadEntry(table.key);
  if (!entry) return;
  const tables = tablesSetAside().filter(({ key }) => key !== table.key);
  if (viewOf(entry.game, entry.waiting).isUnderWay) tables.unshift({ ...table, entry });
  writeStored("aside", tables.slice(0, MOST_SET_ASIDE));
}

/** Puts a board and its game on the table. Call it within `update`.
 * @param {string} html Empty for the board that the page came with.
 * @param {Entry} entry
 * @param {{ isFresh: boolean }} options Whether the server has only just drawn the board. */
export function mountBoard(html, entry, { isFresh }) {
  if (state.entry && !isOnTable(entry.game.key)) saveEntry(refreshEntry()); // the game that leaves
  setEntry(entry);
  saveEntry(entry);
  state.skippedGames.delete(entry.game.key);
  if (html) swapBoard(html);
  if (find(".note") && !state.note?.isLasting) state.note = undefined;
  state.canServerFinish = isFresh && !!find("#finish");
  if (isFresh) {
    writeStored("deals", board().dataset.deals);
    state.servedState = stateId(readEntry(document).game);
  } else {
    for (const popup of findAll("#menu [open], #sheet[open]")) popup.removeAttribute("open");
    state.servedState = "";
  }
  state.tableHtml = TABLE_PARTS.map((part) => getElement(part).outerHTML).join("");
  saveTable();
  // A deal link has done its work, and a reload must not open it over a later game.
  const isAtTable = location.pathname + location.search === sitePath;
  if (!find(".won") && !isAtTable) history.replaceState(null, "", sitePath);
}

/** Shows the answer to a question, or with no HTML the board that the page came with.
 * @param {string} html @param {Entry} served */
export function showServerBoard(html, served, { keepsNote = false } = {}) {
  // The New game sheet has come back with an error in it, and no dialog may cover it.
  const hasInputError = html.includes(' id="mistake"');
  update(() => {
    state.question = undefined;
    state.isDialogDismissed = hasInputError;
    const isNoteOver = !isOnTable(served.game.key) || state.note?.isLasting;
    if (isNoteOver && !keepsNote) state.note = undefined;
    mountBoard(html, acceptServerEntry(served), { isFresh: true });
  });
  if (hasInputError) getElement("#mistake").closest("dialog")?.showModal();
  if (!state.note && (html || find(".note"))) announce(board().dataset.spoken);
  // If both will not fit on the screen, the card to move matters more than its place.
  for (const card of [...findAll(".target"), ...findAll(":is(.hinted, .blamed):not(.target)")]) {
    card.scrollIntoView({ block: "nearest" });
  }
  if (html) focusNextStep();
}

/** Focuses the solver's next step, so that one key follows it from move to move. */
function focusNextStep() {
  let next = find("[data-onward]");
  if (!next && find(".note #offer:not([name=game])")) next = find(".saying");
  next?.focus({ preventScroll: true });
}
