// The table page starts here, from the server's board or from what the browser has stored.

import { act } from "./actions.js";
import "./controls.js";
import "./cookies.js";
import { board, emit, find, findAll, on, sitePath } from "./dom.js";
import { stateId, viewOf } from "./game.js";
import "./keyboard.js";
import { migrateStorage } from "./migrate-storage.js";
import { isAtLink, mountBoard, showServerBoard } from "./mount.js";
import "./pointer.js";
import { removeOldGames } from "./restore.js";
import { areSettingsNewerThanPage, sendStoredSettings } from "./save-settings.js";
import { gameFields, readEntry, withToken } from "./server.js";
import "./share.js";
import { fetchSpares } from "./spares.js";
import { loadEntry, needsSending, refreshEntry, saveEntry, state } from "./state.js";
import { PREFIX, readStored, reloadWithoutSaving, storage } from "./storage.js";
import { queuedEntries, sync } from "./sync.js";
import { areMovesOnlyHere, drawKeepOpenNote, drawUnsavedLabel } from "./unsaved-warnings.js";
import { drawClock, followOtherTabs, update } from "./update.js";

const TICK_MS = 1000;

function start() {
  const hasServedGame = !!board().dataset.game;
  mountFirstBoard();
  // There is no game to show. The worker waits longer for this address, or else explains.
  if (!state.entry) return location.replace("?again");
  migrateStorage();
  sync();
  removeOldGames();
  catchUpOnSettings();
  if (hasServedGame && state.entry.game.moves.length) fetchSpares(); // a new language has none yet
  setInterval(tick, TICK_MS);
  setInterval(drawClock, TICK_MS / 4);
  on("online", sync);
  on("storage", followOtherTabs);
  on("visibilitychange", saveClock);
  on("beforeunload", (event) => {
    if (areMovesOnlyHere()) event.preventDefault();
  });
  registerWorker();
}

/** Shows the server's board, or the stored one if the page came with no game. The stored one also
 * wins while its moves wait, as the server may have dealt another for want of them. */
function mountFirstBoard() {
  const { key, html, language = "en" } = readStored("table") ?? {};
  const last = html ? loadEntry(key) : undefined;
  const servedKey = board().dataset.game;
  const mayReturn = key !== servedKey && !isAtLink() && language === phrases.language;
  if (last && (!servedKey || (mayReturn && needsSending(last)))) {
    update(() => mountBoard(html, last, { isFresh: false }));
    // Once its moves are sent, it may turn out that another device has played since.
    if (servedKey) state.outdatedTable = stateId(state.view.game);
  } else if (servedKey) {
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

/** Installs the service worker, and updates it now: else new settings would wait for seconds. */
function registerWorker() {
  navigator.serviceWorker
    ?.register(`${sitePath}worker.js`)
    .then((registration) => registration.update())
    .catch(() => {});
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
}

/** Reloads at a quiet moment, if the settings or the language have been changed elsewhere. */
function reloadIfOutdated() {
  const mixesLanguages = findAll("#board, #menu").some(({ lang }) => lang !== phrases.language);
  const isOutdated = mixesLanguages || areSettingsNewerThanPage();
  const isBusy = queuedEntries().length || state.pointer.press || find(".note, [open]");
  if (isOutdated && state.servedState && !isBusy) reloadWithoutSaving();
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
