// The end of a game: auto-finish played out card by card, and confetti for the win.

import { all, cardNamed, columnNumbered, groupOf, one } from "./dom.js";
import { isCalm, rearrange } from "./motion.js";
import { pause } from "./server.js";

// The server names each step: a move such as 2C-2, or the King of a run that leaves.
export async function playOut(steps) {
  if (isCalm()) return;
  for (const step of steps) {
    const [code, column] = step.split("-");
    const group = groupOf(cardNamed(code));
    rearrange(() => {
      if (column) return columnNumbered(column).append(...group);
      one(".foundations .pile:empty").append(one(".face", group[0]).cloneNode(true));
      for (const card of group) card.remove();
    });
    await pause(column ? Math.min(200, 3000 / steps.length) : 300);
  }
}

export function throwConfetti() {
  if (isCalm()) return;
  const suits = all(".foundations b + svg");
  for (let count = 0; count < 60; count++) {
    const piece = suits[count % 4].cloneNode(true);
    piece.classList.add("confetti");
    piece.ariaHidden = true;
    one(".won .fan").after(piece);
    const [x, drift] = [Math.random() * 100, Math.random() * 30 - 15];
    const transform = [
      `translate(${x}vw,-5vh)`,
      `translate(${x + drift}vw,105vh) rotate(${drift * 50}deg)`,
    ];
    const timing = { duration: 1800 + count * 15, delay: count * 25, easing: "ease-in", fill: "both" };
    piece.animate({ transform }, timing).onfinish = () => piece.remove();
  }
}
