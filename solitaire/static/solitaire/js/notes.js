// The note above the toolbar: the page's own, and a finishing touch to the server's.

import { all, board, on, one } from "./dom.js";
import { announce } from "./server.js";

export function say(text, kind = "") {
  one(".note")?.remove();
  const note = { className: `note ${kind}`, textContent: text };
  board().append(Object.assign(document.createElement("div"), note));
  announce(text);
}

const SUITS = { "♠": "spades", "♥": "hearts", "♣": "clubs", "♦": "diamonds" };
const drawn = (_, rank, sign) =>
  `<span class="card-name">${rank}<span class="unseen">${sign}</span>` +
  `<svg class="suit" aria-hidden="true"><use href="#${SUITS[sign]}"/></svg></span>`;

// Some phones would show these signs as emoji.
on("board", () => {
  for (const text of all(".note p, p#ending-text")) {
    text.innerHTML = text.innerHTML.replace(/(\w+)([♠♥♣♦])/g, drawn);
  }
});

on("click", (event) => {
  const note = event.target.closest(".note");
  if (!note || event.target.closest("button")) return;
  event.preventDefault();
  note.remove();
  board().focus({ preventScroll: true });
});
