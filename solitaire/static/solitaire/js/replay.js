// The replay page: its links and its slider swap the board instead of loading a page.

import { all, announce, any, board, cardsIn, near, on, one, pileElements, tell } from "./dom.js";
import { rearrange } from "./motion.js";
import { boardIn, request, swapIn } from "./server.js";
import "./share.js";

const STEP_MS = 750;

const slider = /** @type {HTMLInputElement} */ (one("#slider"));

/** The slider holds the step that is wanted; only the latest wish is fetched. */
let isPlaying = false;
let isFetching = false;
let timer = 0;

/** @returns {Layout} */
const readLayout = () => ({
  piles: pileElements().map((pile) => cardsIn(pile).map((card) => card.dataset.card ?? "-")),
  runs: all(".foundations .face").map((face) => face.classList[1][0].toUpperCase()),
});

const wanted = () => `?move=${slider.value}${isPlaying ? "&play" : ""}`;

/** @param {number} step */
async function goTo(step, playsOn = false) {
  clearTimeout(timer);
  [slider.valueAsNumber, isPlaying] = [step, playsOn];
  if (isFetching) return;
  isFetching = true;
  for (let shown = ""; shown !== wanted();) {
    shown = wanted();
    const html = boardIn(await request("get", location.pathname + shown));
    if (!html) return location.assign(shown);
    const focused = document.activeElement?.id;
    rearrange(() => (swapIn(html), readLayout()));
    announce(board().dataset.spoken);
    if (focused) any(`#${focused}`)?.focus({ preventScroll: true });
  }
  isFetching = false;
  history.replaceState(null, "", `?move=${slider.value}`);
  playOn();
}

function playOn() {
  isPlaying = "playing" in board().dataset;
  if (isPlaying) timer = setTimeout(goTo, STEP_MS, slider.valueAsNumber + 1, true);
}

on("click", (event) => {
  const link = near(event, ".controls a");
  if (!link) return;
  event.preventDefault();
  const [step, last] = [slider.valueAsNumber, +slider.max];
  if (link.id !== "watch") goTo({ first: 0, previous: step - 1, next: step + 1 }[link.id] ?? last);
  else if (isPlaying) goTo(step);
  else goTo(step < last ? step + 1 : 0, true);
});

on("keydown", ({ key, altKey, target }) => {
  const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (change && !altKey && target !== slider) goTo(slider.valueAsNumber + change);
});

on("input", () => goTo(slider.valueAsNumber));
on("start", () => {
  rearrange(readLayout);
  slider.value = board().dataset.step ?? "";
  playOn();
});

tell("start");
