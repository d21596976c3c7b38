// The replay page: its links and its slider swap the board instead of loading a page.

import { any, board, near, on, one, readTable, tell } from "./dom.js";
import { rearrange } from "./motion.js";
import { holdsBoard, request, swapIn } from "./server.js";
import "./share.js";

const STEP_MS = 750;

const slider = /** @type {HTMLInputElement} */ (one("#slider"));

/** The slider holds the step that is wanted; only the latest wish is fetched. */
let isPlaying = false;
let isFetching = false;
let timer = 0;

const wanted = () => `?move=${slider.value}${isPlaying ? "&play" : ""}`;

/** @param {number} step */
async function goTo(step, playsOn = false) {
  clearTimeout(timer);
  [slider.valueAsNumber, isPlaying] = [step, playsOn];
  if (isFetching) return;
  isFetching = true;
  for (let shown = ""; shown !== wanted();) {
    shown = wanted();
    const answer = await request("get", location.pathname + shown);
    if (!holdsBoard(answer)) return location.assign(shown);
    const focused = document.activeElement?.id;
    rearrange(() => {
      swapIn(answer?.response);
      return readTable();
    });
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
  slider.value = board().dataset.step ?? "";
  playOn();
});

tell("start");
