// Makes the board show a view, in the markup that the server would have sent for it.

import { board, cardsIn, find, findAll, getElement, makeElement, pileElements } from "./dom.js";
import { isAllVisible, plainFinish } from "./finish.js";
import { destinationsOf, isFaceDown, parentOf } from "./rules.js";
import { state } from "./state.js";
import { fillBlanks, fillCard } from "./words.js";

const DOWN_CARDS_PER_ROW = 3;

/** @param {View} view */
export function render(view) {
  renderPiles(view);
  renderReserveButton(view);
  renderFoundations(view);
  renderFigures(view);
  renderButtons(view);
  board().classList.toggle("dead-end", view.isStuck);
}

/** Draws the columns, and an open reserve. A card that is already on the board keeps its element.
 * @param {View} view */
function renderPiles(view) {
  const { markup } = phrases;
  const faceUp = new Map(findAll("#play [data-card]").map((card) => [card.dataset.card, card]));
  for (const [number, pile] of pileElements().entries()) {
    const isColumn = number > 0;
    if (!isColumn && !view.variant.isReserveOpen) continue;
    const cards = view.piles[number];
    const backs = cardsIn(pile).filter((element) => !element.dataset.card);
    const elements = cards.map((card) => {
      if (isFaceDown(card)) return backs.shift() ?? makeElement(markup.down);
      const element = faceUp.get(card) ?? makeElement(fillCard(markup.card, card));
      setDestinations(element, destinationsOf(view, card));
      return element;
    });
    if (isColumn && !cards.length) {
      setChildren(pile, [find(".slot", pile) ?? makeElement(fillBlanks(markup.slot, { number }))]);
    } else {
      setChildren(pile, elements);
    }
    if (isColumn) renderFolds(pile, cards, elements);
  }
}

/** Writes a card's legal columns on it, as one digit each.
 * @param {HTMLElement} element @param {number[]} columns */
function setDestinations(element, columns) {
  if (columns.length) element.dataset.to = columns.map((column) => column % 10).join("");
  else delete element.dataset.to;
}

/** Replaces a pile's children. Those that are already right are left alone, and so keep the focus.
 * @param {HTMLElement} pile @param {HTMLElement[]} elements */
function setChildren(pile, elements) {
  const children = [...pile.children];
  let keptCount = 0;
  while (keptCount < elements.length && children[keptCount] === elements[keptCount]) keptCount++;
  for (const child of children.slice(keptCount)) child.remove();
  pile.append(...elements.slice(keptCount));
}

/** Sets the classes, bands and counts from which the stylesheet folds a column.
 * @param {HTMLElement} column @param {Card[]} cards @param {HTMLElement[]} elements */
function renderFolds(column, cards, elements) {
  const inside = cards.map(
    (card, row) => row < cards.length - 1 && !isFaceDown(card) && parentOf(card) === cards[row - 1],
  );
  for (const [row, element] of elements.entries()) {
    element.classList.toggle("inside", inside[row]);
    const startsFold = !inside[row] && inside[row + 1];
    if (startsFold) renderBand(element, cards[row], cards[inside.indexOf(false, row + 1) - 1]);
    else find(".band", element)?.remove();
  }
  const down = cards.filter(isFaceDown).length;
  const rows = cards.length - down + Math.ceil(down / DOWN_CARDS_PER_ROW);
  column.dataset.rows = `${rows}`.padStart(2, "0");
  column.dataset.folded = `${rows - inside.filter(Boolean).length}`.padStart(2, "0");
}

/** Labels the first card of a fold with the ranks that the fold spans.
 * @param {HTMLElement} element @param {Card} first @param {Card} last */
function renderBand(element, first, last) {
  const blanks = { last: phrases.ranks[last[0]].rank };
  const wanted = makeElement(fillCard(phrases.markup.band, first, blanks));
  const band = find(".band", element);
  if (band?.isEqualNode(wanted)) return;
  band?.remove();
  element.children[0].after(wanted);
}

/** Draws a closed reserve, and Auto-finish in its place or beside an open one.
 * @param {View} view */
function renderReserveButton(view) {
  const { variant, can } = view;
  const { noReserve, finish } = phrases.markup;
  const canAskServer = state.canServerFinish && !state.isOffline && !view.isWon;
  const offersFinish = isAllVisible(view) && (canAskServer || !!plainFinish(view));
  const [pile] = pileElements();
  if (variant.isReserveOpen) {
    if (!offersFinish) find("#finish")?.remove();
    else if (!find("#finish")) pile.after(makeElement(finish.replace(" reserve", "")));
  } else if (can.deal !== !!find("#reserve") || offersFinish !== !!find("#finish")) {
    const unplayable = offersFinish ? finish : noReserve;
    pile.replaceWith(makeElement(can.deal ? variant.reserve : unplayable));
  }
}

/** @param {View} view */
function renderFoundations({ runs }) {
  const { markup, suits, words } = phrases;
  const piles = findAll(".foundations .pile");
  for (const [index, pile] of piles.entries()) {
    const run = runs[index];
    if (!run) pile.replaceChildren();
    else if (!find(`.${suits[run].suit}`, pile)) pile.innerHTML = fillCard(markup.face, `K${run}`);
  }
  const names = piles.map((_, index) => suits[runs[index]]?.word ?? words.empty);
  const label = fillBlanks(words.foundations, { suits: names.join(words.comma) });
  getElement(".foundations").setAttribute("aria-label", label);
  board().dataset.runs = `${runs.length}`;
}

/** Updates the figures that are marked `data-live`.
 * @param {View} view */
function renderFigures({ runs, game }) {
  const figures = { runs: runs.length, moves: game.cursor };
  for (const [name, figure] of Object.entries(figures)) {
    for (const item of findAll(`[data-live="${name}"]`)) {
      item.textContent = item.textContent.replace(/\d+/, `${figure}`);
    }
  }
}

/** @param {View} view */
function renderButtons({ can }) {
  for (const button of findAll("#play .controls button, [data-command]")) {
    button.toggleAttribute("disabled", !can[button.dataset.command ?? button.id]);
  }
  for (const button of findAll("[data-fullscreen]")) button.hidden = !document.fullscreenEnabled;
  find("#deal span")?.replaceChildren(can.deal ? phrases.words.deal : phrases.words.dealt);
}
