// The table page starts here, from the server's board or from what the browser has stored.

import { act } from "./actions.js";
import "./controls.js";
import "./cookies.js";
import { board, emit, find, findAll, on, sitePath } from "./dom.js";
import { stateId, viewOf } from "./game.js";
import "./keyboard.js";
import { migrateStorage } from "./migrate-storage.js";
import { isAtLink, loadTable, mountBoard, saveFrame, showServerBoard } from "./mount.js";
import "./pointer.js";
import { registerWorker } from "./register.js";
import { removeOldGames } from "./restore.js";
import { areSettingsNewerThanPage, sendStoredSettings } from "./save-settings.js";
import { gameFields, loadFromServer, readEntry, withToken } from "./server.js";
import "./share.js";
import { needsSending, refreshEntry, saveEntry, state } from "./state.js";
import { PREFIX, reloadWithoutSaving, storage } from "./storage.js";
import { queuedEntries, sync } from "./sync.js";
import { areMovesOnlyHere, drawKeepOpenNote, drawUnsavedLabel } from "./unsaved-warnings.js";
import { drawClock, followOtherTabs, update } from "./update.js";

const TICK_MS = 1000;
const SEEN_MS = 1500; // a link preview has gone by then
const CRAWLER = /bot|crawl|spider|preview/i;

function start() {
  if (board().dataset.game) mountServedTable();
  else emit("reopen");
  if (!state.entry) return;
  migrateStorage();
  sync();
  removeOldGames();
  catchUpOnSettings();
  if (navigator.serviceWorker?.controller) loadOfflineModule();
  setInterval(tick, TICK_MS);
  setInterval(drawClock, TICK_MS / 4);
  on("online", sync);
  on("offline", noteOffline);
  on("storage", followOtherTabs);
  on("visibilitychange", saveClock);
  on("beforeunload", (event) => {
    if (areMovesOnlyHere()) event.preventDefault();
  });
  registerWorker();
}

/** Shows the server's board. The stored one wins while its moves wait, as the server may have dealt
 * another for want of them. */
function mountServedTable() {
  const { key, html, language, entry: last } = loadTable();
  const mayReturn = key !== board().dataset.game && !isAtLink() && language === phrases.language;
  saveFrame();
  if (last && mayReturn && needsSending(last)) {
    update(() => mountBoard(html, last, { isFresh: false }));
    // Once its moves are sent, it may turn out that another device has played since.
    state.outdatedTable = stateId(state.view.game);
  } else {
    showServerBoard("", readEntry(document));
    if (last && mayReturn) resumeIfRestored(last);
  }
}

/** Brings the last game back, if it turns out that the server showed another because it had lost
 * that one.
 * @param {Entry} last */
function resumeIfRestored({ game }) {
  const shownState = stateId(state.view.game);
  on("restored", ({ detail: key }) => {
    const isUntouched = stateId(state.view.game) === shownState;
    if (key === game.key && isUntouched && !viewOf(game, []).isWon) act("resume", { game: key });
  });
}

/** Loads what keeps games ready for no signal. A failed import is tried again only by a new name. */
async function loadOfflineModule() {
  if (state.standIn || state.isLoadingOfflineModule) return;
  state.isLoadingOfflineModule = true;
  await import(`${phrases.offlineModule}#${Date.now()}`).catch(() => {});
  state.isLoadingOfflineModule = false;
}

/** Tells whether a person is at the table. Nobody else should cost the server a search. */
function isPlayerHere() {
  const isSeen = !document.hidden && performance.now() > SEEN_MS;
  return state.view.game.moves.length > 0 || (isSeen && !CRAWLER.test(navigator.userAgent));
}

/** Believes the browser until a request says otherwise: the server may be on this very machine. */
function noteOffline() {
  state.isOffline = true;
  update();
  sync();
}

/** Saves the clock, in case the browser is killed, and tries again whatever has failed. */
function tick() {
  followOtherTabs();
  if (document.hasFocus()) saveEntry(refreshEntry());
  drawUnsavedLabel();
  drawKeepOpenNote();
  reloadIfOutdated();
  catchUpOnSettings();
  sync();
  removeOldGames();
  if (isPlayerHere() && !state.isOffline) loadOfflineModule();
}

/** Reloads at a quiet moment, if the settings or the language have been changed elsewhere. */
function reloadIfOutdated() {
  const mixesLanguages = findAll("#board, #menu").some(({ lang }) => lang !== phrases.language);
  const isOutdated = mixesLanguages || state.hasChosenOtherLanguage || areSettingsNewerThanPage();
  const isBusy = queuedEntries().length || state.pointer.press || find(".note, [open]");
  if (!isOutdated || isBusy || !state.servedState || state.isOffline || state.isReloading) return;
  state.isReloading = true;
  loadFromServer();
}

async function catchUpOnSettings() {
  if (state.isSavingSettings) return;
  state.isSavingSettings = true;
  await sendStoredSettings();
  state.isSavingSettings = false;
}

/** Stores the clock, and sends it to the server if the page has been hidden. */
function saveClock() {
  saveEntry(refreshEntry());
  const { game, waiting, clock } = state.entry;
  // A reading that overtook the waiting actions would add to the time of a win among them.
  if (!document.hidden || waiting.length) return;
  const fields = withToken({ ...gameFields(game), clock: `${clock}` });
  navigator.sendBeacon(`${sitePath}clock/`, new URLSearchParams(fields));
}

/** Reloads if another tab has signed out, or has chosen another language.
 * @param {StorageEvent} event */
function reloadIfTableIsForeign({ key, newValue }) {
  if (key !== `${PREFIX}table`) return;
  const hasSignedOut = !newValue;
  if (hasSignedOut || (JSON.parse(newValue).language ?? "en") !== phrases.language) {
    reloadWithoutSaving();
  }
}

on("start", start);
on("storage", reloadIfTableIsForeign);
on("pageshow", ({ persisted }) => {
  if (persisted) reloadWithoutSaving();
});
if (!storage.isClosed) emit("start");
