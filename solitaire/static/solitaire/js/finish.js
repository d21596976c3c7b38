// Auto-finish, where plain play wins. Any other needs the server's search.

import { DECK, destinationsOf, isFaceDown, parentOf, positionAfter } from "./rules.js";

/** @param {Position} position */
export const isAllVisible = ({ piles }) => !piles.flat().some(isFaceDown);

/** Gives a move onto a suit, or else takes the highest card that is out of place to a space. Either
 * puts one more card in place, so the moves come to an end.
 * @param {Position} position */
function plainMove(position) {
  const { piles } = position;
  const ends = piles.map((pile) => pile.at(-1));
  const loose = piles.flatMap((pile, column) =>
    pile.filter((card, row) => !column || pile[row - 1] !== parentOf(card)),
  );
  loose.sort((one, other) => (DECK.indexOf(other) % 13) - (DECK.indexOf(one) % 13));
  const targetOf = (/** @type {Card} */ card) => destinationsOf(position, card)[0];
  const fitsSuit = (/** @type {Card} */ card) =>
    ends.includes(parentOf(card)) && ends[targetOf(card)] === parentOf(card);
  const card = loose.find(fitsSuit) ?? loose.find(targetOf);
  return card && `${card}-${targetOf(card)}`;
}

/** Lists the plain moves that win from here, if they do and the player can see every card.
 * @param {Position} position */
export function plainFinish(position) {
  if (!isAllVisible(position)) return undefined;
  const moves = [];
  for (let move = plainMove(position); move; move = plainMove(position)) {
    moves.push(move);
    position = positionAfter(position, move);
  }
  return moves.length && !position.piles.flat().length ? moves : undefined;
}
