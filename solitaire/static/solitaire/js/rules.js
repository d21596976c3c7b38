// The rules. Python is the referee, and tests/scripts holds these equal to its own.

const RANKS = "A23456789TJQK";
export const DECK = [..."SHCD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {Card} card */
export const isDown = (card) => card[0] === "-";
/** @param {Card} card */
export const turnedUp = (card) => card.replace("-", "");
/** The one card that this card goes on. @param {Card} card */
export const parentOf = (card) => (card[0] === "K" ? "" : DECK[DECK.indexOf(card) + 1]);
/** A suit's cards as they lie in a finished run. @param {string} suit */
export const runOf = (suit) => DECK.filter((card) => card[1] === suit).reverse();
/** -1 unless the card is face up. @param {Layout} layout @param {Card} card */
export const pileOf = ({ piles }, card) => piles.findIndex((pile) => pile.includes(card));

/** Mulberry32 drives a Fisher-Yates shuffle. @type {(variant: Variant, seed: number) => Position} */
export function deal(variant, seed) {
  const deck = [...DECK];
  for (let place = deck.length - 1; place; place--) {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    const other = Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) * (place + 1)) / 2 ** 32);
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  const length = Math.floor(deck.length / variant.faceDown.length);
  const columns = variant.faceDown.map((down) =>
    deck.splice(0, length).map((card, row) => (row < down ? `-${card}` : card)),
  );
  const reserve = deck.map((card) => (variant.isReserveOpen ? card : `-${card}`));
  return { variant, piles: [reserve, ...columns], runs: [] };
}

/** The columns that a card can go to, best first. @param {Position} position @param {Card} card */
export function placesOf(position, card) {
  const { piles, variant } = position;
  const source = isDown(card) ? -1 : pileOf(position, card);
  if (source < 0) return [];
  const columns = [...piles.keys()].filter((number) => number && number !== source).reverse();
  const takesSpace = variant.spaceRanks.includes(card[0]) && (!source || piles[source][0] !== card);
  return [
    ...columns.filter((number) => piles[number].at(-1) === parentOf(card)),
    ...columns.filter((number) => takesSpace && !piles[number].length),
  ];
}

/** The move, "2C-2" or "deal", must be legal. @type {(position: Position, move: string) => Position} */
export function positionAfter(position, move) {
  const [piles, runs] = [position.piles.map((pile) => [...pile]), [...position.runs]];
  const [card, to] = move.split("-");
  const source = pileOf(position, card);
  const changed = to ? [+to, source || +to] : piles[0].map((_, index) => index + 1);
  if (to) piles[+to].push(...piles[source].splice(piles[source].indexOf(card), source ? 52 : 1));
  else for (const number of changed) piles[number].push(piles[0].shift() ?? "");
  for (const column of changed.map((number) => piles[number])) {
    while (column.length) {
      column.push(turnedUp(column.pop() ?? ""));
      const suit = column[column.length - 1][1];
      if (`${column.slice(-RANKS.length)}` !== `${runOf(suit)}`) break;
      column.length -= RANKS.length;
      runs.push(suit);
    }
  }
  return { ...position, piles, runs };
}
