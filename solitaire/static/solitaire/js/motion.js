// Animation: compare where the cards were with where they are, and glide across the difference.

import { all, board, one } from "./dom.js";

const GLIDE = { duration: 220, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards" };
const FLIGHT_MS = 420;

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const boxOf = (element) => element.getBoundingClientRect();
const suitOf = (card) => one(".face", card)?.classList[1];
const placeOf = (card) =>
  `${card.parentNode.dataset.column}:${[...card.parentNode.children].indexOf(card)}`;
const nameOf = (card) => card.dataset.card ?? placeOf(card);

function survey() {
  const cards = all(".columns .card").map((card) => [nameOf(card), { card, box: boxOf(card) }]);
  const runs = all(".foundations .face").map((face) => [face.classList[1], boxOf(face)]);
  return {
    cards: new Map(cards),
    runs: new Map(runs),
    game: board().dataset.game,
    hasReserve: !!one(".reserve .back"),
  };
}

export function settle(card) {
  card.glide?.cancel();
  card.classList.remove("gliding");
}

// The server leaves the pictures of covered cards undrawn, until a drag or a glide uncovers them.
export function drawUncovered() {
  const uncovered = ":is(.card:last-child, .card:has(+ .dragged, + .gliding), .flight, .pile)";
  for (const use of all(`${uncovered} use:not([href])`)) use.setAttribute("href", use.dataset.href);
}

export function rearrange(change) {
  if (isCalm()) change();
  else animate(change);
  drawUncovered();
}

function animate(change) {
  const before = survey();
  for (const { card } of before.cards.values()) settle(card);
  change();
  const after = survey();
  const reserve = boxOf(one(".reserve"));
  const isNewDeal = before.game !== after.game;

  for (const [name, { card, box }] of after.cards) {
    const [column, row] = placeOf(card).split(":");
    const from = before.cards.get(name)?.box;
    if (isNewDeal) glide(card, reserve, box, row * 45 + column * 12);
    else if (from) glide(card, from, box);
    else if (before.cards.has(placeOf(card)) || !card.dataset.card) turn(card);
    else glide(card, before.runs.get(suitOf(card)) ?? reserve, box);
  }
  if (isNewDeal) return;

  const gone = [...before.cards].filter(([name, { card }]) => suitOf(card) && !after.cards.has(name));
  for (const [order, [, { card, box }]] of gone.reverse().entries()) {
    const foundation = after.runs.get(suitOf(card));
    if (foundation) fly(card, box, foundation, (order % 13) * 25);
    else if (after.hasReserve && !before.hasReserve) fly(card, box, reserve, 0);
  }
  for (const suit of after.runs.keys()) {
    if (!before.runs.has(suit)) one(`.foundations .${suit}`).animate({ opacity: [0, 0] }, FLIGHT_MS);
  }
}

// By default a frame of the glide is already spent, so that the first frame drawn shows movement.
function glide(card, from, to, delay = -16) {
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (Math.hypot(x, y) < 1) return;
  // Only a card that crosses the table rises above the rest; one that shifts keeps its layer.
  card.classList.toggle("gliding", Math.abs(x) > 1);
  card.glide = card.animate({ transform: [`translate(${x}px,${y}px)`, "none"] }, { ...GLIDE, delay });
  card.glide.onfinish = () => card.classList.remove("gliding");
}

function turn(card) {
  const back = Object.assign(document.createElement("span"), { className: "back" });
  const timing = { duration: 130, fill: "both" };
  card.firstChild.animate({ scale: ["0 1", "1 1"] }, { ...timing, delay: 130, easing: "ease-out" });
  if (!card.dataset.card) return;
  card.append(back);
  back.animate({ scale: ["1 1", "0 1"] }, { ...timing, easing: "ease-in" }).onfinish = () => back.remove();
}

// The card has left the board, so a copy of its face makes the trip.
function fly(card, from, to, delay) {
  const flight = Object.assign(document.createElement("div"), { className: "flight" });
  flight.append(one(".face", card).cloneNode(true));
  one("#flights").prepend(flight);
  const at = (box) => ({
    transform: `translate(${box.x}px,${box.y}px) scale(${box.width / from.width})`,
    transformOrigin: "0 0",
  });
  const timing = { ...GLIDE, duration: FLIGHT_MS, delay };
  flight.animate([at(from), at(to)], timing).onfinish = () => flight.remove();
}
