// The clock on the page. It runs only while the page is seen, and the server takes its readings.

import { board, boardFields, on, one } from "./dom.js";

let banked = 0;
let since; // undefined while stopped
let game;

export const clockReading = () => Math.round(banked + (since ? performance.now() - since : 0));

const isRunning = () => "running" in one(".clock").dataset;

function synchronise() {
  const own = isRunning() && game === board().dataset.game ? clockReading() : 0;
  banked = Math.max(own, one(".clock").dataset.clock);
  since = isRunning() && !document.hidden ? performance.now() : undefined;
  game = board().dataset.game;
  draw();
}

function draw() {
  const time = new Date(clockReading());
  const hours = Math.floor(time / 3600000);
  const rest = time.toISOString().slice(14, 19);
  one(".clock time").textContent = hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

function report() {
  const fields = { ...boardFields(), clock: clockReading() };
  navigator.sendBeacon("/clock/", new URLSearchParams(fields));
  withStorage((storage) => (storage.clock = `${fields.state} ${fields.clock}`));
}

function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser that refuses cookies refuses storage too.
  }
}

// A reload fetches the new page before the old one reports, so the reading is handed over here.
withStorage((storage) => {
  const [state, reading] = (storage.clock ?? "").split(" ");
  if (state === boardFields().state) [game, banked] = [board().dataset.game, +reading];
  delete storage.clock;
});

on("board", synchronise);
on("visibilitychange", () => {
  synchronise();
  if (document.hidden) report();
});
setInterval(draw, 250);
