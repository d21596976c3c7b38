// Marks the card that a card goes on and the card that goes on it, as the server named them.

import { cardNamed, mark, on, one } from "./dom.js";

export function markKin(code) {
  mark("kin", [cardNamed(cardNamed(code)?.dataset.on), one(`[data-on="${code}"]`)]);
}

const codeOf = (element) => element?.closest?.(".card")?.dataset.card;
const markFocused = () => markKin(codeOf(one(".card:focus-visible")));

// A press marks its own card, and keeps the marks through a drag.
on("pointerover", ({ target, pointerType, buttons }) => {
  if (pointerType !== "touch" && !buttons) markKin(codeOf(target));
});
on("focusin", ({ target }) => target.matches?.(":focus-visible") && markFocused());
on("board", markFocused);
