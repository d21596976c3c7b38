// The win's moment: the cards spring from the foundations and bounce off the table.

const WIN_MOMENT_MS = 1800;
const FIRST_DELAY_MS = 450; // the last run is still on its way
const GAP_MS = 32;
const SECONDS = 2.2;
const FRAMES = 66;
const BOUNCE = 0.62;

/** Works out one card's random flight.
 * @param {DOMRect} home @param {DOMRect} card @returns {Keyframe[]} */
function planFlight(home, card) {
  const tick = SECONDS / FRAMES;
  const floor = innerHeight - card.height;
  // Mostly towards the wider side, and fast enough to be off the screen at the end.
  const isLeftward = Math.random() < Math.min(Math.max(home.x / innerWidth, 0.15), 0.85);
  const distance = isLeftward ? -(home.x + 2 * card.width) : innerWidth - home.x + card.width;
  const speed = (distance / SECONDS) * (1 + Math.random() * 0.9);
  const spin = (Math.random() - 0.5) * 50;
  let y = home.y;
  let fallSpeed = -innerHeight * Math.random() * 0.7;
  return Array.from({ length: FRAMES + 1 }, (_, frame) => {
    const time = frame * tick;
    const scale = Math.min(1, home.width / card.width + time);
    const transform = `translate(${home.x + speed * time}px,${y}px) scale(${scale}) rotate(${spin * time}deg)`;
    fallSpeed += innerHeight * 3 * tick;
    y += fallSpeed * tick;
    if (y > floor) {
      y = floor;
      fallSpeed *= -BOUNCE;
    }
    return { transform, opacity: 1 };
  });
}

/** @param {HTMLElement[][]} runs */
function launchCards(runs) {
  const foundations = [...document.querySelectorAll(".foundations .pile")];
  const homes = foundations.map((foundation) => foundation.getBoundingClientRect());
  const cardBox = runs[0][0].getBoundingClientRect();
  for (const [index, run] of runs.entries()) {
    for (const [row, card] of run.entries()) {
      const delay = FIRST_DELAY_MS + (row * runs.length + index) * GAP_MS;
      const flight = planFlight(homes[index], cardBox);
      card.style.opacity = "0";
      const animation = card.animate(flight, { duration: SECONDS * 1000, delay });
      animation.onfinish = () => card.remove();
    }
  }
}

/** Launches the cards, and opens the dialog after a moment. Any press cuts that short.
 * @param {HTMLElement[][]} runs The cards of each foundation. @param {() => unknown} openDialog */
export function cascade(runs, openDialog) {
  launchCards(runs);
  const listening = new AbortController();
  const timer = setTimeout(openDialog, WIN_MOMENT_MS);
  /** @param {Event} event */
  function skip(event) {
    if (event instanceof KeyboardEvent && event.repeat) return;
    listening.abort();
    clearTimeout(timer);
    for (const card of runs.flat()) card.remove();
    // The key that opens the dialog must not press a button in it too.
    if (document.querySelector(".celebrating")) event.preventDefault();
    openDialog();
  }
  addEventListener("pointerdown", skip, { signal: listening.signal });
  addEventListener("keydown", skip, { signal: listening.signal });
}
