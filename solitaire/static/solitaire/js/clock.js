// The clock on the page. It runs only while the page is seen, and the server takes its readings.

import { withStorage } from "./backlog.js";
import { board, boardFields, on, one } from "./dom.js";

let banked = 0;
let since = 0; // 0 while stopped or hidden
let isRunning = false;
let timedGame = "";

export const clockReading = () => Math.round(banked + (since && performance.now() - since));

/** @param {boolean} runs */
export function setClock(runs, reading = clockReading()) {
  [isRunning, banked] = [runs, reading];
  since = runs && !document.hidden ? performance.now() : 0;
  drawClock();
}

/** Takes the board's clock, except that a running one is behind by the answer's journey. */
export function followBoardClock() {
  const { running, clock = 0 } = one(".clock").dataset;
  const runs = running !== undefined;
  const own = runs && timedGame === board().dataset.game ? clockReading() : 0;
  timedGame = board().dataset.game ?? "";
  setClock(runs, Math.max(own, +clock));
}

function drawClock() {
  const time = new Date(clockReading());
  const hours = Math.floor(+time / 3_600_000);
  const rest = time.toISOString().slice(14, 19);
  const text = hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
  const element = one(".clock time");
  if (element.textContent !== text) element.textContent = text;
}

/** A reload fetches the new page before the old one reports, so the reading is handed over too. */
export function reportClock() {
  const fields = boardFields();
  navigator.sendBeacon("/clock/", new URLSearchParams({ ...fields, clock: `${clockReading()}` }));
  withStorage(() => (sessionStorage.clock = `${fields.state} ${clockReading()}`));
}

on("start", () => {
  withStorage(() => {
    const [state, reading] = sessionStorage.clock.split(" ");
    if (state === boardFields().state) [timedGame, banked] = [board().dataset.game ?? "", +reading];
    delete sessionStorage.clock;
  });
  followBoardClock();
  setInterval(drawClock, 250);
});
on("drawn", drawClock);
on("visibilitychange", () => setClock(isRunning));
