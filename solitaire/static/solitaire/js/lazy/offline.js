// Keeps the table ready for no signal. It loads once a player is there, and not with the page.

import { on } from "../dom.js";
import { registerWorker } from "../register.js";
import { state } from "../state.js";
import { drawDailyOffer } from "./daily-offer.js";
import { fetchSpares, forgetDailyIfBegun } from "./spares.js";
import { answer, canAnswer } from "./stand-in.js";
import { drawWayBackAfterWin } from "./ways-back.js";

const TICK_MS = 1000;
const WORKER_RETRY_MS = 10_000;

function tick() {
  if (!state.entry) return; // the worker's table may have no game to show
  draw();
  fetchSpares();
}

function draw() {
  forgetDailyIfBegun();
  drawDailyOffer();
  drawWayBackAfterWin();
}

/** The signal may have gone while the worker was being installed. */
async function retryWorker() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => {});
  if (!state.isOffline && !registration?.active && !registration?.installing) registerWorker();
}

/** Asks the browser not to clear what is stored. Firefox would put that question to the player. */
function askToKeepStorage() {
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
}

state.standIn = { answer, canAnswer };
on("drawn", draw);
setInterval(tick, TICK_MS);
setInterval(retryWorker, WORKER_RETRY_MS);
tick();
askToKeepStorage();
