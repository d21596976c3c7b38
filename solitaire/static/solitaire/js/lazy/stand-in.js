// Stands in for the server at New game, the daily deal and going back, with a stored board.

import { dayOf } from "../cookies.js";
import { announce, board, find, findAll, getElement, makeElement } from "../dom.js";
import { stateId, viewOf } from "../game.js";
import { mountBoard } from "../mount.js";
import { removeTips } from "../notes.js";
import { parsePage, readEntry } from "../server.js";
import { loadEntry, refreshEntry, saveEntry, state } from "../state.js";
import { writeStored } from "../storage.js";
import { showNote, update } from "../update.js";
import { fillBlanks } from "../words.js";
import {
  kindOfDeal,
  loadDailies,
  loadSpares,
  putSpareBack,
  removeSpare,
  sparesOf,
} from "./spares.js";
import { listWaysBack, makeWayBack, makeWayToOwnGame, resumableTables } from "./ways-back.js";

const RECORD_ITEMS = ".record, .record ~ li";

let lastSpare = ""; // the board last dealt, to put back if the player goes back without a move

/** Tells whether a question asks for a deal of the table's variant, and for no deal number.
 * @param {Question} question */
function asksForNewDeal({ route, values }) {
  const { variant } = board().dataset;
  const isNumbered = !values.deals && !!values.seed?.trim();
  return route === "new" && (values.variant ?? variant) === variant && !isNumbered;
}

/** Gives a function that answers the question as it was asked, if the browser has that board.
 * @param {Question} question @returns {Command} */
function findAnswer(question) {
  const { game, deals = "", once } = question.values;
  if (question.route === "resume") {
    const key = game === "own" ? find("#way-back")?.dataset.key : game;
    const table = resumableTables().find((each) => each.key === key);
    return table && (() => resume(table));
  }
  if (!asksForNewDeal(question)) return undefined;
  if (deals === "daily") return findDaily();
  const [html] = sparesOf(deals || once || kindOfDeal());
  return html ? () => dealSpare(html, deals) : undefined;
}

/** Gives a function that opens today's deal: the spare, or the attempt that was set aside.
 * @returns {Command} */
function findDaily() {
  const { day, variant } = board().dataset;
  const today = dayOf();
  if (day === today && !state.view.isWon) return () => {};
  const html = loadDailies()[today];
  if (html) return () => openDaily(html);
  const attempt = resumableTables().find(
    (table) => table.entry.game.variant === variant && table.html.includes(` data-day="${today}"`),
  );
  return attempt && day !== today ? () => resume(attempt) : undefined;
}

/** @param {Question} question */
export const canAnswer = (question) => !!findAnswer(question);

/** Answers a question, or says what the browser has in its place. Gives whether it did either.
 * @param {Question} question */
export function answer(question) {
  const command = findAnswer(question);
  const wantsLevel = asksForNewDeal(question) && question.values.deals !== "daily";
  const [other] = wantsLevel ? loadSpares() : [];
  if (command) command();
  else if (other) offerOtherLevel(parsePage(other));
  else if (wantsLevel && state.isOffline) showNote(`${phrases.needs.new} ${phrases.words.noSpare}`);
  else return false;
  return true;
}

/** Offers a spare of another level, for this one game.
 * @param {Document} page */
function offerOtherLevel(page) {
  const offer = makeElement(phrases.markup.newGame);
  const level = `${getElement(".caption .level", page).textContent}`;
  offer.textContent = fillBlanks(phrases.words.dealOther, { level });
  offer.setAttribute("name", "once"); // not "deals", which would change the player's level
  offer.setAttribute("value", `${getElement("#board", page).dataset.deals}`);
  showNote({ text: phrases.words.otherLevel, offer, isLasting: true });
  offer.focus({ preventScroll: true });
}

/** @param {string} html @param {string} deals The kind of deal, if the player has just chosen it. */
function dealSpare(html, deals) {
  const page = parsePage(html);
  const left = stateId(state.view.game);
  removeSpare(html);
  lastSpare = html;
  if (deals) writeStored("deals", deals);
  const note = noteAboutLeaving(hasRunOut() ? phrases.words.ranOut : phrases.words.lost);
  changeGame(page, { ...readEntry(page), left, deals }, note);
}

/** @param {string} html */
function openDaily(html) {
  const page = parsePage(html);
  const chip = makeWayToOwnGame();
  if (chip) getElement(".foundations", page).before(chip);
  changeGame(page, readEntry(page), noteAboutLeaving(phrases.words.setAside));
}

/** Goes back to a game. Before a move in the new one, that takes an offline New game back.
 * @param {SetAside} table */
function resume({ key, html, entry }) {
  const leaving = refreshEntry();
  if (leaving.left?.startsWith(key) && !state.view.game.moves.length) {
    saveEntry({ ...leaving, isDue: false, left: "" });
    if (lastSpare.includes(leaving.game.key)) putSpareBack(lastSpare);
  }
  changeGame(parsePage(html), { ...(loadEntry(key) ?? entry), isResumed: true });
}

/** Tells whether the game on the table has ever had no move left. */
function hasRunOut() {
  const { game, waiting } = state.entry;
  const isStuckAt = (/** @type {number} */ index) =>
    viewOf(game, waiting.slice(0, index + 1)).isStuck;
  return game.ranOut || [...waiting.keys()].some(isStuckAt);
}

/** Makes the note that the server would, if the game on the table is under way.
 * @param {string} text @returns {Note | undefined} */
function noteAboutLeaving(text) {
  if (!state.view.isUnderWay) return undefined;
  const offer = makeWayBack();
  offer.id = "offer";
  offer.classList.add("primary");
  return { text, offer, isLasting: true };
}

/** Puts a stored board on the table, and queues it so that the server follows.
 * @param {Document} page @param {Entry} entry @param {Note} [note] */
function changeGame(page, entry, note) {
  update(() => {
    state.note = note;
    listWaysBack(page, entry.game.key);
    if (entry.game.variant === state.view.game.variant) carryOverRecord(page);
    // The daily deal may have been begun since this board was drawn, and the tips dismissed.
    delete getElement("#board", page).dataset.today;
    removeTips(page);
    const html = page.head.innerHTML + page.body.innerHTML;
    mountBoard(html, { ...entry, isDue: true }, { isFresh: false });
  });
  announce([getElement("title").textContent, note?.text].filter(Boolean).join(". "));
}

/** The table's Played and Won are newer than a stored board's.
 * @param {Document} page */
function carryOverRecord(page) {
  for (const item of findAll(RECORD_ITEMS, page)) item.remove();
  getElement(".stats", page).append(...findAll(RECORD_ITEMS));
}
