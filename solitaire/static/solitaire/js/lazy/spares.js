// Unplayed boards of the table's variant: a few for New game, and today's and tomorrow's daily.

import { dayOf } from "../cookies.js";
import { board, root, sitePath } from "../dom.js";
import { boardHtmlOf, request } from "../server.js";
import { state } from "../state.js";
import { readStored, storage, writeStored } from "../storage.js";
import { queuedEntries } from "../sync.js";

const SPARE_COUNT = 5;
const RETRY_MS = 5000;
const ALREADY_BEGUN = 204;

/** The variants and days that this page has asked for. Another device may since have begun one. */
const askedDays = new Set();
let retryAt = 0;

const tableVariant = () => `${board().dataset.variant}`;

/** Names all that a spare board is good for: one installation, language and script. */
const version = () => `${root.dataset.cookies} ${phrases.language} ${phrases.offlineModule}`;

/** @param {string} name */
const load = (name) => readStored(name)?.[version()];
/** @param {string} name @param {unknown} value */
const save = (name, value) => writeStored(name, { [version()]: value });

/** @returns {string[]} */
export const loadSpares = (variant = tableVariant()) => load(`spares:${variant}`) ?? [];

/** Gives the daily boards by day. A day that the player has begun has "".
 * @returns {Record<string, string | undefined>} */
export const loadDailies = (variant = tableVariant()) => load(`dailies:${variant}`) ?? {};

/** Gives what New game deals: a level, "winnable" or "random".
 * @returns {string} */
export const kindOfDeal = () => readStored("deals") ?? board().dataset.deals;

/** @param {string} html @param {string} kind */
const isOfKind = (html, kind) => html.includes(` data-deals="${kind}"`);

/** @param {string} kind */
export const sparesOf = (kind) => loadSpares().filter((html) => isOfKind(html, kind));

/** @param {string} html */
export function removeSpare(html) {
  const others = loadSpares().filter((other) => other !== html);
  save(`spares:${tableVariant()}`, others);
}

/** @param {string} html */
export const putSpareBack = (html) => save(`spares:${tableVariant()}`, [html, ...loadSpares()]);

/** @param {string} variant @param {string} day @param {string} html */
function saveDaily(variant, day, html) {
  const days = Object.entries({ ...loadDailies(variant), [day]: html });
  save(`dailies:${variant}`, Object.fromEntries(days.filter(([each]) => each >= dayOf())));
}

/** Drops the spare of the daily deal that is being played, since a day has only one attempt. */
export function forgetDailyIfBegun() {
  const { day = "" } = board().dataset;
  const isBegun = day >= dayOf() && state.view.game.moves.length > 0;
  if (isBegun && loadDailies()[day] !== "") saveDaily(tableVariant(), day, "");
}

/** Gives the fields that ask for the board most needed, if any is.
 * @returns {Values | undefined} */
function nextWanted() {
  const variant = tableVariant();
  const deals = kindOfDeal();
  const count = sparesOf(deals).length;
  const dailies = loadDailies();
  const today = dayOf();
  const tomorrow = dayOf(new Date(new Date().setHours(24, 30)));
  const isUnasked = (/** @type {string} */ day) => !askedDays.has(`${variant} ${day}`);
  // Until today's moves reach the server, it would hand that deal out again.
  const mayBeUnsent = dailies[today] === "" && queuedEntries().length > 0;
  if (!count) return { variant, deals };
  if (isUnasked(today) && !mayBeUnsent) return { variant, deals: "daily", date: today };
  if (count < SPARE_COUNT) return { variant, deals };
  const lacksTomorrow = isUnasked(tomorrow) && !(tomorrow in dailies);
  return lacksTomorrow ? { variant, deals: "daily", date: tomorrow } : undefined;
}

/** Stores a spare for New game, in the place of one of another level. Gives whether one came.
 * @param {Values} asked @param {XMLHttpRequest} [answer] */
function keepSpare({ variant, deals }, answer) {
  const html = boardHtmlOf(answer);
  if (!html) return false;
  const spares = [...loadSpares(variant), html];
  spares.sort((one, other) => Number(isOfKind(other, deals)) - Number(isOfKind(one, deals)));
  save(`spares:${variant}`, spares.slice(0, SPARE_COUNT));
  return true;
}

/** Stores a day's deal, or that it is begun. Gives whether the server's answer is final.
 * @param {Values} asked @param {XMLHttpRequest} [answer] */
function keepDaily({ variant, date }, answer) {
  if (!answer || answer.status >= 429) return false;
  const html = boardHtmlOf(answer);
  askedDays.add(`${variant} ${date}`); // a 400 means that this device's calendar is wrong
  if (html || answer.status === ALREADY_BEGUN) saveDaily(variant, date, html);
  forgetDailyIfBegun();
  return true;
}

/** Fetches and stores one board, and gives whether to go on to the next.
 * @param {Values} wanted */
async function fetchBoard(wanted) {
  const answer = await request("get", `${sitePath}spare/`, wanted);
  return wanted.date ? keepDaily(wanted, answer) : keepSpare(wanted, answer);
}

/** Fetches boards, one at a time, until there are enough. */
export async function fetchSpares() {
  if (state.isOffline || document.hidden || performance.now() < retryAt) return;
  retryAt = Infinity;
  let wanted = nextWanted();
  while (wanted && (await fetchBoard(wanted)) && !storage.isClosed) wanted = nextWanted();
  retryAt = wanted ? performance.now() + RETRY_MS : 0;
}
