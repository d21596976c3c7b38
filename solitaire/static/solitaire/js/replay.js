// The replay page: its links and its slider swap the board instead of loading a page.

import {
  announce,
  board,
  cardsIn,
  closest,
  emit,
  find,
  findAll,
  getElement,
  on,
  pileElements,
} from "./dom.js";
import { animateChange } from "./motion.js";
import { boardHtmlOf, request, swapBoard } from "./server.js";
import "./share.js";

const STEP_MS = 750;

/** It holds the step that is wanted, which may be ahead of the board. */
const slider = /** @type {HTMLInputElement} */ (getElement("#slider"));

let isPlaying = false;
let isFetching = false;
let timer = 0;

/** Reads the cards off the board.
 * @returns {Layout} */
const readLayout = () => ({
  piles: pileElements().map((pile) => cardsIn(pile).map((card) => card.dataset.card ?? "-")),
  runs: findAll(".foundations .face").map((face) => face.classList[1][0].toUpperCase()),
});

const wantedQuery = () => `?move=${slider.value}${isPlaying ? "&play" : ""}`;

/** Fetches and shows a step. Of those that are asked for meanwhile, only the last is fetched.
 * @param {number} step */
async function goToStep(step, { playsOn = false } = {}) {
  clearTimeout(timer);
  slider.valueAsNumber = step;
  isPlaying = playsOn;
  if (isFetching) return;
  isFetching = true;
  let query = "";
  while (query !== wantedQuery()) {
    query = wantedQuery();
    const html = boardHtmlOf(await request("get", location.pathname + query));
    if (!html) return location.assign(query);
    showBoard(html);
  }
  isFetching = false;
  history.replaceState(null, "", `?move=${slider.value}`);
  scheduleNextStep();
}

/** @param {string} html */
function showBoard(html) {
  const focusedId = document.activeElement?.id;
  animateChange(() => {
    swapBoard(html);
    return readLayout();
  });
  announce(board().dataset.spoken);
  if (focusedId) find(`#${focusedId}`)?.focus({ preventScroll: true });
}

/** Goes on in a moment, if the board says that the replay is playing. */
function scheduleNextStep() {
  isPlaying = "playing" in board().dataset;
  if (isPlaying) timer = setTimeout(goToStep, STEP_MS, slider.valueAsNumber + 1, { playsOn: true });
}

on("click", (event) => {
  const link = closest(event, ".controls a");
  if (!link) return;
  event.preventDefault();
  const step = slider.valueAsNumber;
  const last = +slider.max;
  if (link.id === "first") goToStep(0);
  else if (link.id === "previous") goToStep(step - 1);
  else if (link.id === "next") goToStep(step + 1);
  else if (link.id !== "watch") goToStep(last);
  else if (isPlaying) goToStep(step);
  else goToStep(step < last ? step + 1 : 0, { playsOn: true });
});

on("keydown", ({ key, altKey, target }) => {
  if (altKey || target === slider) return;
  if (key === "ArrowLeft") goToStep(slider.valueAsNumber - 1);
  if (key === "ArrowRight") goToStep(slider.valueAsNumber + 1);
});

on("input", () => goToStep(slider.valueAsNumber));
on("start", () => {
  animateChange(readLayout);
  slider.value = board().dataset.step ?? "";
  scheduleNextStep();
});

emit("start");
