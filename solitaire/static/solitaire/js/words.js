// Fills in the server's markup and sentences. The script has none of its own.

import { isFaceDown, parentOf, pileOf, turnedUp } from "./rules.js";

/** Fills blanks such as "{column}". Those with no value stay, for a later filling.
 * @type {(pattern: string, blanks: Blanks) => string} */
export const fillBlanks = (pattern, blanks) =>
  pattern.replace(/\{(\w+)\}/g, (whole, blank) => `${blanks[blank] ?? whole}`);

/** Fills blanks with a card's rank, suit, name and picture.
 * @param {string} pattern @param {Card} card @param {Blanks} [extraBlanks] */
export function fillCard(pattern, card, extraBlanks) {
  const blanks = {
    ...phrases.ranks[card[0]],
    ...phrases.suits[card[1]],
    code: card,
    ...extraBlanks,
  };
  // Twice, since a name and a picture have blanks of their own.
  return fillBlanks(fillBlanks(pattern, blanks), blanks);
}

/** Fills a sentence's cards, each in the form that follows its blank, as in "{card}[object]".
 * @param {string} sentence @param {Record<string, Card[]>} cards */
export function nameCards(sentence, cards, pattern = "{name}") {
  return sentence.replace(/\{(\w+)\}(?:\[(\w+)\])?/g, (whole, blank, form) => {
    const names = cards[blank]?.map((card) => {
      const rank = phrases.ranks[card[0]];
      return fillCard(pattern, card, { name: rank[form] ?? rank.name });
    });
    return names?.join(phrases.words.comma) ?? whole;
  });
}

/** Gives a sentence of `phrases.counted` in the plural form for this count.
 * @param {string} name @param {number} count */
export function pluralize(name, count) {
  const rules = new Intl.PluralRules(phrases.language);
  const samples = Object.entries(phrases.counted[name]);
  const alike = samples.find(([sample]) => rules.select(+sample) === rules.select(count));
  const [, sentence] = alike ?? samples[0];
  return fillBlanks(sentence, { count: count.toLocaleString(phrases.language) });
}

/** Writes a time as "4:05" or "1:04:05".
 * @param {number} milliseconds */
export function formatDuration(milliseconds) {
  const hours = Math.floor(milliseconds / 3_600_000);
  const rest = new Date(milliseconds).toISOString().slice(14, 19);
  return hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

/** Gives the key in `phrases.reasons` for why a card cannot move.
 * @param {Layout} layout @param {Card} card @param {number} to The column, or 0 for any. */
function refusalReason(layout, card, to) {
  const parent = parentOf(card);
  const source = pileOf(layout, card);
  const isToSpace = to > 0 && !layout.piles[to].length;
  const headsColumn = source > 0 && layout.piles[source][0] === card;
  if (headsColumn && (isToSpace || (!parent && !to))) return "first-card";
  if (isToSpace) return "needs-king";
  if (!parent) return "king";
  const parentPile = pileOf(layout, parent);
  if (parentPile < 0) return "hidden";
  if (parentPile === 0) return "in-reserve";
  const column = layout.piles[parentPile];
  const gap = column.indexOf(card) - column.indexOf(parent);
  if (parentPile === source && gap < 2) return gap < 0 ? "on-top" : "in-place";
  return column.at(-1) === parent ? "free" : "covered";
}

/** Makes the note that says why a card cannot move. It tells nothing of face-down cards.
 * @type {(layout: Layout, card: Card, to: number) => Note} */
export function explainRefusal(layout, card, to) {
  const reason = phrases.reasons[refusalReason(layout, card, to)];
  const wanted = reason.includes("{parent}") ? parentOf(card) : "";
  const sentence = to ? reason : `${phrases.words.noPlace} ${reason}`;
  const cards = { card: [card], parent: [wanted] };
  const blanks = { column: pileOf(layout, wanted) };
  return {
    html: fillBlanks(nameCards(sentence, cards, phrases.markup.name), blanks),
    text: fillBlanks(nameCards(sentence, cards), blanks),
    shaken: card,
    wanted,
    namesColumns: reason.includes("{column}"),
    isRefusal: true,
  };
}

/** Says what an action did, for a screen reader.
 * @type {(before: View, action: string, after: View) => string} */
export function describeAction(before, action, after) {
  const { moves, cursor } = after.game;
  if (action === "restart") return phrases.reports.restarted;
  if (action === "undo") return describeUndo(moves[cursor], after);
  return [
    describeMove(moves[cursor - 1], before),
    ...describeRuns(after).slice(before.runs.length),
    ...describeTurnedCards(before, after),
  ].join(" ");
}

/** @param {string} report @param {Card} card @param {number} column */
const fillReport = (report, card, column) =>
  fillBlanks(nameCards(report, { card: [card] }), { column });

/** @param {string} move @param {View} after */
function describeUndo(move, after) {
  const { reports } = phrases;
  if (move === "deal") return reports.undealt;
  const [card] = move.split("-");
  const pile = pileOf(after, card);
  return fillReport(pile === 0 ? reports.reserved : reports.undone, card, pile);
}

/** @param {string} move @param {View} before */
function describeMove(move, before) {
  const [card, to] = move.split("-");
  if (to) return fillReport(phrases.reports.moved, card, +to);
  const dealt = nameCards(phrases.reports.dealt, { cards: before.piles[0].map(turnedUp) });
  return fillBlanks(dealt, { columns: before.variant.dealtTo });
}

/** @param {View} view */
function describeRuns({ runs }) {
  return runs.map((suit, index) =>
    fillBlanks(phrases.reports.run, { suit: phrases.suits[suit].word, count: index + 1 }),
  );
}

/** @param {View} before @param {View} after */
function describeTurnedCards(before, after) {
  return before.piles.flatMap((pile, column) => {
    if (column === 0) return [];
    const turned = pile.filter(isFaceDown).find((card) => !after.piles[column].includes(card));
    return turned ? fillReport(phrases.reports.turned, turnedUp(turned), column) : [];
  });
}
