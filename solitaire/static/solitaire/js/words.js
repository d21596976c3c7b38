// The server's markup and sentences, filled in. The script has none of its own.

import { isDown, parentOf, pileOf, turnedUp } from "./rules.js";

/** Blanks with no value stay, for a later filling. @type {(pattern: string, blanks: Blanks) => string} */
export const fillIn = (pattern, blanks) =>
  pattern.replace(/\{(\w+)\}/g, (whole, blank) => `${blanks[blank] ?? whole}`);

/** @param {string} pattern @param {Card} card @param {Blanks} [blanks] */
export function fillFor(pattern, card, blanks) {
  const own = { ...phrases.ranks[card[0]], ...phrases.suits[card[1]], code: card, ...blanks };
  // A name and a picture have blanks of their own.
  return fillIn(fillIn(pattern, own), own);
}

/** Fills a sentence's cards, each in the form that follows its blank, as in "{card}[object]".
 * @param {string} sentence @param {Record<string, Card[]>} cards */
export const naming = (sentence, cards, pattern = "{name}") =>
  sentence.replace(/\{(\w+)\}(?:\[(\w+)\])?/g, (whole, blank, form) => {
    const named = (card = "") => {
      const { name, [form]: inForm = name } = phrases.ranks[card[0]];
      return fillFor(pattern, card, { name: inForm });
    };
    return cards[blank]?.map(named).join(phrases.words.comma) ?? whole;
  });

/** @param {string} name @param {number} count */
export function counted(name, count) {
  const plurals = new Intl.PluralRules(phrases.language);
  const forms = Object.entries(phrases.counted[name]);
  const form = forms.find(([like]) => plurals.select(+like) === plurals.select(count)) ?? forms[0];
  return fillIn(form[1], { count: count.toLocaleString(phrases.language) });
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const hours = Math.floor(milliseconds / 3_600_000);
  const rest = new Date(milliseconds).toISOString().slice(14, 19);
  return hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

/** @param {Layout} layout @param {Card} card @param {number} to The column, or 0 for any. */
function reasonFor(layout, card, to) {
  const [parent, source] = [parentOf(card), pileOf(layout, card)];
  const isToSpace = to && !layout.piles[to].length;
  const isFirst = source && layout.piles[source][0] === card;
  if (isFirst && (isToSpace || !(parent || to))) return "first-card";
  if (isToSpace || !parent) return isToSpace ? "needs-king" : "king";
  const column = pileOf(layout, parent);
  if (column <= 0) return column ? "hidden" : "in-reserve";
  const gap = layout.piles[column].indexOf(card) - layout.piles[column].indexOf(parent);
  if (column === source && gap < 2) return gap < 0 ? "on-top" : "in-place";
  return layout.piles[column].at(-1) === parent ? "free" : "covered";
}

/** Why a card cannot move, from what can be seen. @type {(layout: Layout, card: Card, to: number) => Remark} */
export function refusalOf(layout, card, to) {
  const reason = phrases.reasons[reasonFor(layout, card, to)];
  const wanted = reason.includes("{parent}") ? parentOf(card) : "";
  const sentence = to ? reason : `${phrases.words.noPlace} ${reason}`;
  const [html, text] = [phrases.markup.name, "{name}"].map((pattern) =>
    fillIn(naming(sentence, { card: [card], parent: [wanted] }, pattern), {
      column: pileOf(layout, wanted),
    }),
  );
  const namesColumns = reason.includes("{column}");
  return { html, text, shaken: card, wanted, namesColumns, isRefusal: true };
}

/** What an action did, for a screen reader. @type {(before: View, action: string, after: View) => string} */
export function reportOf(before, action, after) {
  const { reports } = phrases;
  const { moves, cursor } = after.game;
  const about = (report = "", card = "", column = pileOf(after, card)) =>
    fillIn(naming(report, { card: [card] }), { column });
  if (action === "restart") return reports.restarted;
  const [card, to] = moves[action === "undo" ? cursor : cursor - 1].split("-");
  if (action === "undo" && !to) return reports.undealt;
  if (action === "undo") return about(reports[pileOf(after, card) ? "undone" : "reserved"], card);
  const dealt = naming(reports.dealt, { cards: before.piles[0].map(turnedUp) });
  const runs = after.runs.map((suit, at) =>
    fillIn(reports.run, { suit: phrases.suits[suit].word, count: at + 1 }),
  );
  const turned = before.piles.slice(1).flatMap((pile, index) => {
    const first = pile.filter(isDown).find((down) => !after.piles[index + 1].includes(down));
    return first ? about(reports.turned, turnedUp(first), index + 1) : [];
  });
  const columns = after.variant.dealtTo;
  const move = to ? about(reports.moved, card, +to) : fillIn(dealt, { columns });
  return [move, ...runs.slice(before.runs.length), ...turned].join(" ");
}
