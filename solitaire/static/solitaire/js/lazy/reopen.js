// The worker's table comes with no game. This fills it from storage, if its address means that game.

import { act } from "../actions.js";
import { dayOf } from "../cookies.js";
import { board, find, findAll, makeElement, on, root, sitePath } from "../dom.js";
import { viewOf } from "../game.js";
import { FRAME_PARTS, isAtLink, loadTable, mountBoard } from "../mount.js";
import { makeNote } from "../notes.js";
import { loadFromServer } from "../server.js";
import { readStored } from "../storage.js";
import { update } from "../update.js";
import "./offline.js";

// The address that the page was opened at. Mounting a board replaces it.
const path = location.pathname.slice(sitePath.length);
const query = new URLSearchParams(location.search);

const isAtTodaysDeal = () => path === "daily/" && (query.get("date") || dayOf()) === dayOf();

function reopen() {
  const { html, language, entry } = loadTable();
  if (!entry || !meansStoredTable(entry, html)) return waitForServer(!!entry);
  restoreFrame(language);
  update(() => mountBoard(html, entry, { isFresh: false }));
  if (path === "my-game/" && find("#way-back")) act("resume", { game: "own" });
  if (isAtTodaysDeal() && board().dataset.day !== dayOf()) act("new", { deals: "daily" });
}

/** Tells whether the address leads to the stored table, or from there to today's deal or the player's own.
 * @param {Entry} entry @param {string} html */
function meansStoredTable({ game, waiting }, html) {
  if ((query.get("variant") || game.variant) !== game.variant) return false;
  if (!isAtLink() || isAtTodaysDeal() || path === `won/${game.key}/`) return true;
  if (path === "my-game/" && html.includes(' id="way-back"')) return true;
  if (viewOf(game, waiting).isWon) return false;
  if (path === "my-game/") return !game.isSideTrip;
  if (path === "daily/") return html.includes(` data-day="${query.get("date")}"`);
  return !path && Number(query.get("seed") || game.seed) === game.seed;
}

/** Says that the page is waiting. With no game on it, keys and clicks are left to the browser.
 * @param {boolean} hasStoredTable */
function waitForServer(hasStoredTable) {
  board().append(makeNote({ text: phrases.words.waiting, isWaiting: true }));
  const link = makeElement(`<a id="to-table" class="button primary" href="${sitePath}"></a>`);
  link.append(phrases.words.toTable);
  if (hasStoredTable) board().append(link);
  on("keydown", (event) => event.stopImmediatePropagation(), true);
  on("click", (event) => event.stopImmediatePropagation(), true);
  loadFromServer();
}

/** Puts the words around the board into the stored table's language.
 * @param {string} language */
function restoreFrame(language) {
  const frame = readStored("frame");
  const isOfThisScript = frame?.phrases?.offlineModule === phrases.offlineModule;
  if (language === phrases.language || !isOfThisScript || frame.phrases.language !== language) {
    return;
  }
  phrases = frame.phrases;
  root.lang = language;
  for (const [index, part] of findAll(FRAME_PARTS).entries()) {
    part.replaceWith(makeElement(frame.parts[index]));
  }
}

on("reopen", reopen);
