// Makes the board show a view, in the markup that the server would have sent for it.

import { all, any, board, cardsIn, make, one, pileElements } from "./dom.js";
import { isDown, parentOf, placesOf } from "./rules.js";
import { fillFor, fillIn } from "./words.js";

const DOWN_CARDS_PER_ROW = 3;

/** @param {View} view */
export function render(view) {
  const { markup, words } = phrases;
  const { variant, piles, runs, can } = view;
  const faceUp = new Map(all("#play [data-card]").map((card) => [card.dataset.card, card]));
  for (const [number, pile] of pileElements().entries()) {
    if (!number && !variant.isReserveOpen) continue;
    const backs = cardsIn(pile).filter((element) => !element.dataset.card);
    const elements = piles[number].map((card) => {
      if (isDown(card)) return backs.shift() ?? make(markup.down);
      const element = faceUp.get(card) ?? make(fillFor(markup.card, card));
      const to = placesOf(view, card).map((place) => place % 10);
      if (to.length) element.dataset.to = to.join("");
      else delete element.dataset.to;
      return element;
    });
    const slot = () => [any(".slot", pile) ?? make(fillIn(markup.slot, { number }))];
    fill(pile, number && !elements.length ? slot() : elements);
    if (number) fold(pile, piles[number], elements);
  }
  if (view.isWon || piles.flat().some(isDown))
    any("#finish")?.replaceWith(variant.isReserveOpen ? "" : make(markup.noReserve));
  if (!variant.isReserveOpen && can.deal !== !!any("#reserve"))
    pileElements()[0].replaceWith(make(can.deal ? variant.reserve : markup.noReserve));
  const suits = all(".foundations .pile").map((pile, index) => {
    const { suit, word = words.empty } = phrases.suits[runs[index]] ?? {};
    if (!runs[index]) pile.replaceChildren();
    else if (!any(`.${suit}`, pile)) pile.innerHTML = fillFor(markup.face, `K${runs[index]}`);
    return word;
  });
  one(".foundations").setAttribute(
    "aria-label",
    fillIn(words.foundations, { suits: suits.join(words.comma) }),
  );
  board().dataset.runs = `${runs.length}`;
  for (const [name, figure] of Object.entries({ runs: runs.length, moves: view.game.cursor }))
    for (const item of all(`[data-live="${name}"]`))
      item.textContent = item.textContent.replace(/\d+/, `${figure}`);
  for (const button of all("#play .controls button, [data-command]"))
    button.toggleAttribute("disabled", !can[button.dataset.command ?? button.id]);
  for (const button of all("[data-fullscreen]")) button.hidden = !document.fullscreenEnabled;
  any("#deal span")?.replaceChildren(can.deal ? words.deal : words.dealt);
}

/** Leaves alone the children that are already right, so that they keep focus.
 * @param {HTMLElement} pile @param {HTMLElement[]} elements */
function fill(pile, elements) {
  const children = [...pile.children];
  let right = 0;
  while (right < elements.length && children[right] === elements[right]) right++;
  for (const child of children.slice(right)) child.remove();
  pile.append(...elements.slice(right));
}

/** The stylesheet folds a column from these classes, bands and counts.
 * @param {HTMLElement} column @param {Card[]} cards @param {HTMLElement[]} elements */
function fold(column, cards, elements) {
  const inside = cards.map(
    (card, row) => row < cards.length - 1 && !isDown(card) && parentOf(card) === cards[row - 1],
  );
  for (const [row, element] of elements.entries()) {
    element.classList.toggle("inside", inside[row]);
    const band = any(".band", element);
    const end = !inside[row] && inside[row + 1] && cards[inside.indexOf(false, row + 1) - 1];
    const last = end && phrases.ranks[end[0]].rank;
    const wanted = last && make(fillFor(phrases.markup.band, cards[row], { last }));
    if (wanted && band?.isEqualNode(wanted)) continue;
    band?.remove();
    if (wanted) element.children[0].after(wanted);
  }
  const down = cards.filter(isDown).length;
  const rows = cards.length - down + Math.ceil(down / DOWN_CARDS_PER_ROW);
  column.dataset.rows = `${rows}`.padStart(2, "0");
  column.dataset.folded = `${rows - inside.filter(Boolean).length}`.padStart(2, "0");
}
