// The table page starts here, from the server's board or from what the browser has stored.

import { act } from "./actions.js";
import { entryIn, fieldsFor, signed } from "./boards.js";
import "./controls.js";
import { all, any, board, on, one, root, site, tell } from "./dom.js";
import { forgetOldGames } from "./forgetting.js";
import { takeOver } from "./former.js";
import { stateOf, viewOf } from "./game.js";
import "./keyboard.js";
import { drawClock, follow, lay, show, update } from "./play.js";
import "./pointer.js";
import { areSettingsNewerThanPage, saveLeftOverSettings } from "./saving-settings.js";
import "./share.js";
import { fetchSpares } from "./spares.js";
import { current, isOnTable, isWaiting, keep, state, storedEntry } from "./state.js";
import { FORMER_PREFIX, namesUnder, PREFIX, read, startAfresh, storage } from "./storage.js";
import { queue, sync } from "./sync.js";
import "./zone.js";

const TICK_MS = 1000;

const areMovesOnlyHere = () => [...storage.refused.values()].some((entry) => entry.waiting?.length);

/** Saves the clock, in case the browser is killed, and tries again whatever has failed. */
function tick() {
  follow();
  if (document.hasFocus()) keep(current());
  const oldest = queue().find(({ waiting }) => waiting.length);
  const unsaved = oldest && stateOf(oldest.game);
  one("#unsaved").hidden = !unsaved || unsaved !== state.unsaved;
  state.unsaved = unsaved;
  warnIfMovesAreOnlyHere();
  // The language was changed elsewhere, and only a part of the page has followed.
  const isMixed = all("#board, #menu").some(({ lang }) => lang !== phrases.language);
  const isBusy = queue().length || state.hand.press || any(".note, [open]");
  if ((isMixed || areSettingsNewerThanPage()) && state.served && !isBusy) startAfresh();
  catchUpOnSettings();
  sync();
  forgetOldGames();
}

async function catchUpOnSettings() {
  if (state.isSavingSettings) return;
  state.isSavingSettings = true;
  await saveLeftOverSettings();
  state.isSavingSettings = false;
}

/** iOS never asks before a page is left, so a note says that leaving would lose moves. */
function warnIfMovesAreOnlyHere() {
  const isDue = areMovesOnlyHere() && (!!state.warning || !one("#unsaved").hidden);
  if (isDue === !!state.warning) return;
  state.warning = isDue ? { text: phrases.words.keepOpen, isLasting: true } : undefined;
  if (state.remark?.text === state.trouble) state.remark = undefined; // it says to play on
  root.classList.toggle("unstored", isDue);
  update();
}

/** `/` showed another game. If that was because the server had lost the last one, it comes back.
 * @param {Entry} last */
function resumeIfRestored({ game }) {
  const shown = stateOf(state.view.game);
  on("restored", ({ detail: key }) => {
    const isUntouched = stateOf(state.view.game) === shown;
    if (key === game.key && isUntouched && !viewOf(game, []).isWon) act("resume", { game: key });
  });
}

function noteVisibility() {
  keep(current());
  const { game, waiting, clock } = state.entry;
  const form = new URLSearchParams(signed({ ...fieldsFor(game), clock: `${clock}` }));
  // A reading that overtook the waiting actions would add to the time of a win among them.
  if (document.hidden && !waiting.length) navigator.sendBeacon(`${site}clock/`, form);
}

on("start", () => {
  const { key, html, language = "en" } = read("table") ?? {};
  const [last, served] = [html && storedEntry(key), board().dataset.game];
  const isLink = location.pathname + location.search !== site;
  // The server has not heard the end of the last game, so it may have dealt another.
  const mayReturn = key !== served && !isLink && language === phrases.language;
  if (last && (!served || (mayReturn && isWaiting(last)))) update(() => lay(html, last, false));
  else if (served) show("", entryIn(document));
  else return location.replace("?again"); // which the worker gives longer, or else explains
  if (last && mayReturn && !isOnTable(key)) resumeIfRestored(last);
  namesUnder(FORMER_PREFIX).forEach(takeOver);
  sync();
  forgetOldGames();
  catchUpOnSettings();
  if (served && state.entry.game.moves.length) fetchSpares(); // a new language has none yet
  setInterval(tick, TICK_MS);
  setInterval(drawClock, TICK_MS / 4);
  on("online", sync);
  on("storage", follow);
  on("visibilitychange", noteVisibility);
  on("beforeunload", (event) => areMovesOnlyHere() && event.preventDefault());
  const registered = navigator.serviceWorker?.register(`${site}worker.js`);
  registered?.then((own) => own.update()).catch(() => {}); // else new settings wait for seconds
});

on("pageshow", ({ persisted }) => persisted && startAfresh());
// Another tab has signed out, or chosen another language.
on("storage", ({ key, newValue }) => {
  if (
    key === `${PREFIX}table` &&
    (!newValue || (JSON.parse(newValue).language ?? "en") !== phrases.language)
  )
    startAfresh();
});
if (!storage.isClosed) tell("start");
