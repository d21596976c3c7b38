// Makes the board show a view, in the markup that the server would have sent for it.

import { isAwaited, isDown } from "./cards.js";
import {
  all,
  announce,
  any,
  board,
  boxOf,
  cardNamed,
  cardsIn,
  groupOf,
  make,
  mark,
  one,
  pileElements,
} from "./dom.js";
import { deckOf, runOf } from "./model.js";

const SERVER_MARKS = "hinted carried target to-left to-right blamed knotted";
const DOWN_CARDS_PER_ROW = 3;
const MARK_MS = 2000;

/** @type {Phrases} */
const phrases = JSON.parse(one("#phrases").textContent);
const { markup } = phrases;
export const deck = deckOf(phrases);

/** The remark on the page, and its note. @type {{ remark?: Remark, note?: HTMLElement }} */
let said = {};

/** @param {string} pattern @param {Record<string, unknown>} [blanks] */
const fillIn = (pattern, blanks = {}) =>
  pattern.replace(/\{(\w+)\}/g, (_, blank) => `${blanks[blank] ?? ""}`);

/** @param {string} pattern @param {Card} card @param {Record<string, unknown>} [blanks] */
function fillFor(pattern, card, blanks) {
  const { rank, suit } = deck[card];
  const name = `${rank.name} of ${suit.name}`;
  return fillIn(pattern, {
    code: card,
    name,
    rank: rank.label,
    first: rank.label,
    suit: suit.name,
    sign: suit.sign,
    ...blanks,
  });
}

/** @param {Card} card */
export const faceOf = (card) => fillFor(deck[card].rank.face, card);

/** @param {View} view @param {Remark} [remark] */
export function render(view, remark) {
  const { table, placesOf } = view;
  const faceUp = new Map(
    all("#play [data-card]").map((element) => [element.dataset.card, element]),
  );
  for (const [number, pile] of pileElements().entries()) {
    const cards = table.piles[number];
    const spare = cardsIn(pile).filter((element) => !element.dataset.card);
    const elements = cards.map((card) => {
      const element = deck[card]
        ? (faceUp.get(card) ?? make(fillFor(markup.card, card, { face: faceOf(card) })))
        : (spare.shift() ?? make(fillIn(number ? markup.down : markup.back)));
      element.classList.toggle("turning", isAwaited(card));
      const to = placesOf(card)
        .map((place) => place % 10)
        .join("");
      if (to) element.dataset.to = to;
      else delete element.dataset.to;
      return element;
    });
    if (number) {
      fill(
        pile,
        cards.length ? elements : [any(".slot", pile) ?? make(fillIn(markup.slot, { number }))],
      );
      fold(pile, cards, elements);
    } else if (cards.length || cardsIn(pile).length) fill(pile, elements); // Auto-finish may lie here
  }
  for (const [index, pile] of all(".foundations .pile").entries()) {
    const [king] = runOf(deck, table.runs[index]);
    if (!king) pile.replaceChildren();
    else if (!any(`.${deck[king].suit.name}`, pile)) pile.innerHTML = faceOf(king);
  }
  mark("waiting", view.undecided.map(cardNamed));
  mark("lifted", view.undecided.map(cardNamed).flatMap(groupOf));
  drawControls(view);
  drawRemark(remark);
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
    (card, row) => row > 0 && row < cards.length - 1 && deck[card]?.parent === cards[row - 1],
  );
  for (const [row, element] of elements.entries()) {
    element.classList.toggle("inside", inside[row]);
    const band = any(".band", element);
    const last = !inside[row] && inside[row + 1] && cards[inside.indexOf(false, row + 1) - 1];
    const wanted = last && make(fillFor(markup.band, cards[row], { last: deck[last].rank.label }));
    if (wanted && band?.isEqualNode(wanted)) continue;
    band?.remove();
    if (wanted) element.children[0].after(wanted);
  }
  const down = cards.filter(isDown).length;
  const rows = cards.length - down + Math.ceil(down / DOWN_CARDS_PER_ROW);
  column.dataset.rows = `${rows}`.padStart(2, "0");
  column.dataset.folded = `${rows - inside.filter(Boolean).length}`.padStart(2, "0");
}

/** @param {View} view */
function drawControls({ table, canUndo, canRedo, isAhead, isWon, kept }) {
  /** @type {(button: HTMLElement | null, canAct: unknown) => unknown} */
  const enable = (button, canAct) => button?.toggleAttribute("disabled", !canAct);
  enable(any("#undo"), canUndo);
  enable(any("#redo"), canRedo);
  enable(any("#deal"), table.piles[0].length);
  enable(any("#hint"), !isWon);
  const { off = "" } = board().dataset;
  for (const button of all("[data-command]")) {
    enable(button, isAhead ? !isWon : !off.includes(button.dataset.command ?? ""));
  }
  if (!isAhead) return;
  // What the server said and marked was about an earlier table. The offer of winning moves stays.
  for (const name of SERVER_MARKS.split(" ")) mark(name);
  delete board().dataset.hint;
  any("#board dialog")?.remove();
  if (!kept.every(({ values }) => values.play))
    for (const note of all(".note")) if (note !== said.note) note.remove();
}

/** @param {Refusal} refusal */
function explain({ card, reason, column, isAimed }) {
  const [own, parent] = [card, deck[card].parent].map(
    (named) => named && fillFor(markup.name, named),
  );
  const why = fillIn(phrases.reasons[reason], { card: own, parent, column });
  return isAimed ? why : `${phrases.noPlace} ${why}`;
}

/** @param {Remark} [remark] */
function drawRemark(remark) {
  const refusal = remark?.refusal;
  const isNew = remark !== said.remark;
  if (isNew) {
    if (said.note?.isConnected) board().classList.remove("numbered");
    said.note?.remove();
    said = { remark };
    for (const name of ["shaken", "wanted"]) mark(name);
    if (refusal) boxOf(board()); // a layout in between lets the same card shake again
  }
  if (remark && !said.note?.isConnected) {
    for (const note of all(".note")) note.remove();
    said.note = make(
      `<div class="note${remark.isLasting ? " lasting" : ""}"><p>${refusal ? explain(refusal) : ""}</p></div>`,
    );
    one("p", said.note).append(remark.text ?? "");
    one(".status").append(said.note);
    if (isNew) announce(said.note.textContent);
    board().classList.toggle(
      "numbered",
      !!refusal && phrases.reasons[refusal.reason].includes("{column}"),
    );
  }
  board().classList.toggle("asking", !!any(".note.lasting"));
  if (!remark) return;
  const age = performance.now() - remark.madeAt;
  mark("shaken", [cardNamed(age < MARK_MS ? refusal?.card : "")]);
  mark("wanted", [cardNamed(age < MARK_MS ? refusal?.wanted : "")]);
  // A new board must not play the remark's animations afresh.
  for (const animation of board().getAnimations({ subtree: true })) {
    if (animation instanceof CSSAnimation) animation.currentTime = age;
  }
}
