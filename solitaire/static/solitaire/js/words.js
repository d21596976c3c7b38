// The server's markup and sentences, filled in. The script has none of its own.

import { isDown, parentOf, pileOf, turnedUp } from "./rules.js";

/** Blanks with no value stay, for a later filling. @type {(pattern: string, blanks: Blanks) => string} */
export const fillIn = (pattern, blanks) =>
  pattern.replace(/\{(\w+)\}/g, (whole, blank) => `${blanks[blank] ?? whole}`);

/** As in "3 of clubs". @param {Card} card */
export const nameOf = ([rank, suit]) =>
  fillIn(phrases.words.fullName, {
    rank: phrases.ranks[rank].name,
    suit: phrases.suits[suit].name,
  });

/** @param {string} pattern @param {Card} card @param {Blanks} [blanks] */
export function fillFor(pattern, card, blanks) {
  const [{ label, face }, { name, sign }] = [phrases.ranks[card[0]], phrases.suits[card[1]]];
  const own = { code: card, name: nameOf(card), rank: label, first: label, suit: name, sign };
  return fillIn(pattern, { ...own, face: fillIn(face, own), ...blanks });
}

/** The blanks of the four foundations, or of the Kings of a win. @param {string[]} runs */
export function kingsOf(runs) {
  const blanks = [0, 1, 2, 3].flatMap((pile) => [
    [`suit${pile}`, phrases.suits[runs[pile]]?.name ?? phrases.words.empty],
    [`face${pile}`, runs[pile] ? fillFor("{face}", `K${runs[pile]}`) : ""],
  ]);
  return Object.fromEntries(blanks);
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const hours = Math.floor(milliseconds / 3_600_000);
  const rest = new Date(milliseconds).toISOString().slice(14, 19);
  return hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

/** @param {Table} table @param {Card} card @param {number} to The column, or 0 for any. */
function reasonFor(table, card, to) {
  const [parent, source] = [parentOf(card), pileOf(table, card)];
  const isToSpace = to && !table.piles[to].length;
  const isFirst = source && table.piles[source][0] === card;
  if (isFirst && (isToSpace || !(parent || to))) return "first-card";
  if (isToSpace || !parent) return isToSpace ? "needs-king" : "king";
  const column = pileOf(table, parent);
  if (column <= 0) return column ? "hidden" : "in-reserve";
  const gap = table.piles[column].indexOf(card) - table.piles[column].indexOf(parent);
  if (column === source && gap < 2) return gap < 0 ? "on-top" : "in-place";
  return table.piles[column].at(-1) === parent ? "free" : "covered";
}

/** Why a card cannot move, from what can be seen. @type {(table: Table, card: Card, to: number) => Remark} */
export function refusalOf(table, card, to) {
  const reason = phrases.reasons[reasonFor(table, card, to)];
  const wanted = reason.includes("{parent}") ? parentOf(card) : "";
  const sentence = to ? reason : `${phrases.words.noPlace} ${reason}`;
  const [html, text] = [phrases.markup.name, "{name}"].map((naming) => {
    const [own, parent] = [card, wanted].map((named) => named && fillFor(naming, named));
    return fillIn(sentence, { card: own, parent, column: pileOf(table, wanted) });
  });
  return { html, text, shaken: card, wanted, namesColumns: reason.includes("{column}") };
}

/** What an action did, for a screen reader. @type {(before: View, action: string, after: View) => string} */
export function reportOf(before, action, after) {
  const { reports } = phrases;
  const { moves, cursor } = after.game;
  /** @type {(report: string, card: Card, column?: Blanks[0]) => string} */
  const about = (report, card, column = pileOf(after, card)) =>
    fillIn(report, { card: nameOf(card), column });
  if (action === "restart") return reports.restarted;
  const [card, to] = moves[action === "undo" ? cursor : cursor - 1].split("-");
  if (action === "undo")
    return to
      ? about(pileOf(after, card) ? reports.undone : reports.reserved, card)
      : reports.undealt;
  const cards = to ? "" : before.piles[0].map(turnedUp).map(nameOf).join(", ");
  const runs = after.runs.map((suit, index) =>
    fillIn(reports.run, { suit: phrases.suits[suit].name, count: index + 1 }),
  );
  const turned = before.piles.slice(1).flatMap((pile, index) => {
    const first = pile.filter(isDown).find((down) => !after.piles[index + 1].includes(down));
    return first ? about(reports.turned, turnedUp(first), index + 1) : [];
  });
  const columns = after.variant.dealtTo;
  const move = to ? about(reports.moved, card, to) : fillIn(reports.dealt, { cards, columns });
  return [move, ...runs.slice(before.runs.length), ...turned].join(" ");
}
