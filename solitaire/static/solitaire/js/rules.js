// The rules. Python is the referee, and tests/scripts holds these equal to its own.

const RANKS = "A23456789TJQK";
export const DECK = [..."SHCD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {Card} card */
export const isFaceDown = (card) => card[0] === "-";
/** @param {Card} card */
export const turnedUp = (card) => card.replace("-", "");
/** Gives the one card that this card goes on, or "" for a king.
 * @param {Card} card */
export const parentOf = (card) => (card[0] === "K" ? "" : DECK[DECK.indexOf(card) + 1]);
/** Lists a suit's cards as they lie in a finished run.
 * @param {string} suit */
export const runOf = (suit) => DECK.filter((card) => card[1] === suit).reverse();
/** Gives the number of a card's pile, or -1 unless it is face up.
 * @param {Layout} layout @param {Card} card */
export const pileOf = ({ piles }, card) => piles.findIndex((pile) => pile.includes(card));

/** Shuffles the deck by Fisher-Yates, with Mulberry32 for its random numbers.
 * @param {number} seed */
function shuffledDeck(seed) {
  const deck = [...DECK];
  for (let place = deck.length - 1; place > 0; place--) {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    const other = Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) * (place + 1)) / 2 ** 32);
    const card = deck[place];
    deck[place] = deck[other];
    deck[other] = card;
  }
  return deck;
}

/** @type {(variant: Variant, seed: number) => Position} */
export function dealPosition(variant, seed) {
  const deck = shuffledDeck(seed);
  const length = Math.floor(deck.length / variant.faceDown.length);
  const columns = variant.faceDown.map((down) =>
    deck.splice(0, length).map((card, row) => (row < down ? `-${card}` : card)),
  );
  const reserve = deck.map((card) => (variant.isReserveOpen ? card : `-${card}`));
  return { variant, piles: [reserve, ...columns], runs: [] };
}

/** Lists the columns that a card can go to, best first.
 * @param {Position} position @param {Card} card */
export function destinationsOf(position, card) {
  const { piles, variant } = position;
  const source = isFaceDown(card) ? -1 : pileOf(position, card);
  if (source < 0) return [];
  const columns = [...piles.keys()].filter((number) => number > 0 && number !== source).reverse();
  const headsColumn = source > 0 && piles[source][0] === card;
  const takesSpace = variant.spaceRanks.includes(card[0]) && !headsColumn;
  return [
    ...columns.filter((number) => piles[number].at(-1) === parentOf(card)),
    ...columns.filter((number) => takesSpace && !piles[number].length),
  ];
}

/** Moves a card with all that it carries, and gives the columns that changed.
 * @param {Layout} layout @param {Card} card @param {number} to */
function moveCard(layout, card, to) {
  const { piles } = layout;
  const source = pileOf(layout, card);
  const isFromReserve = source === 0;
  const moved = piles[source].splice(piles[source].indexOf(card), isFromReserve ? 1 : Infinity);
  piles[to].push(...moved);
  return isFromReserve ? [piles[to]] : [piles[to], piles[source]];
}

/** Deals the reserve, and gives the columns that changed.
 * @param {Layout} layout */
function dealReserve({ piles }) {
  const cards = piles[0].splice(0);
  for (const [index, card] of cards.entries()) piles[index + 1].push(card);
  return piles.slice(1, cards.length + 1);
}

/** Turns up a column's last card, and takes off each finished run.
 * @param {Card[]} column @param {string[]} runs */
function settleColumn(column, runs) {
  while (column.length) {
    const last = column.length - 1;
    column[last] = turnedUp(column[last]);
    const suit = column[last][1];
    if (column.slice(-RANKS.length).join() !== runOf(suit).join()) return;
    column.length -= RANKS.length;
    runs.push(suit);
  }
}

/** Plays a move, "2C-2" or "deal", on a copy of the position. The move must be legal.
 * @type {(position: Position, move: string) => Position} */
export function positionAfter(position, move) {
  const piles = position.piles.map((pile) => [...pile]);
  const next = { ...position, piles, runs: [...position.runs] };
  const [card, to] = move.split("-");
  const changed = to ? moveCard(next, card, +to) : dealReserve(next);
  for (const column of changed) settleColumn(column, next.runs);
  return next;
}
