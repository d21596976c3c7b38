// The win's moment: the cards spring from the foundations and bounce off the table.

import { all, boxOf, deck, drawUncovered, faceOf, makeFlight, runOf, view } from "../table.js";

const WIN_MOMENT_MS = 1800;
const FIRST_DELAY_MS = 450; // the last run is still on its way
const GAP_MS = 32;
const SECONDS = 2.2;
const FRAMES = 66;
const BOUNCE = 0.62;

/** @param {DOMRect} home @param {DOMRect} card @returns {Keyframe[]} */
function flightFrom(home, card) {
  const tick = SECONDS / FRAMES;
  const floor = innerHeight - card.height;
  // Mostly towards the wider side, and fast enough to be off the screen at the end.
  const isLeftward = Math.random() < Math.min(Math.max(home.x / innerWidth, 0.15), 0.85);
  const way = isLeftward ? -(home.x + 2 * card.width) : innerWidth - home.x + card.width;
  const speed = (way / SECONDS) * (1 + Math.random() * 0.9);
  const spin = (Math.random() - 0.5) * 50;
  let [y, fall] = [home.y, -innerHeight * Math.random() * 0.7];
  return Array.from({ length: FRAMES + 1 }, (_, frame) => {
    const time = frame * tick;
    const scale = Math.min(1, home.width / card.width + time);
    const transform = `translate(${home.x + speed * time}px,${y}px) scale(${scale}) rotate(${spin * time}deg)`;
    fall += innerHeight * 3 * tick;
    y += fall * tick;
    if (y > floor) [y, fall] = [floor, -fall * BOUNCE];
    return { transform, opacity: 1 };
  });
}

/** Gives the function that ends it early. */
function startCascade() {
  const homes = all(".foundations .pile").map(boxOf);
  const flights = view.table.runs.flatMap((suit, index) =>
    runOf(deck, suit).map((card, row) => ({
      element: makeFlight(faceOf(card)),
      home: homes[index],
      delay: FIRST_DELAY_MS + (row * homes.length + index) * GAP_MS,
    })),
  );
  drawUncovered();
  const size = flights[0] && boxOf(flights[0].element);
  for (const { element, home, delay } of flights) {
    element.style.opacity = "0";
    element.animate(flightFrom(home, size), { duration: SECONDS * 1000, delay }).onfinish = () =>
      element.remove();
  }
  return () => flights.forEach(({ element }) => element.remove());
}

/** The cascade has the screen for a moment, which any press cuts short. @param {() => unknown} openDialog */
export function celebrate(openDialog) {
  const stopCascade = startCascade();
  const listening = new AbortController();
  const timer = setTimeout(openDialog, WIN_MOMENT_MS);
  /** @param {Event} event */
  function skip(event) {
    if (event instanceof KeyboardEvent && event.repeat) return;
    listening.abort();
    clearTimeout(timer);
    stopCascade();
    // The key that opens the dialog must not press a button in it too.
    if (!document.querySelector("dialog[open]")) event.preventDefault();
    openDialog();
  }
  for (const type of ["pointerdown", "keydown", "swapped"])
    addEventListener(type, skip, { signal: listening.signal });
}
