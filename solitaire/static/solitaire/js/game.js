// A game and its waiting actions: what they come to, and how two copies of them become one.

import { deal, isDown, placesOf, positionAfter } from "./rules.js";

/** The line last walked in each deal, so that a view costs the same at any depth.
 * @type {Record<string, { move?: string, position: Position }[]>} */
const walked = {};

/** Names a position of a game, as a board's hidden input does. @param {Game} game */
export const stateOf = ({ key, revision }) => `${key}.${revision}`;

/** @param {Game} game @param {Waiting[]} waiting */
export function gameAfter(game, waiting) {
  const next = { ...game, moves: [...game.moves], revision: game.revision + waiting.length };
  for (const { action, clock } of waiting) {
    if (action === "undo") next.cursor--;
    else if (action === "restart")
      [next.cursor, next.isRunning, next.earlier] = [0, false, next.earlier + clock];
    else {
      if (action !== "redo") next.moves.splice(next.cursor, Infinity, action);
      [next.cursor, next.isRunning] = [next.cursor + 1, true];
    }
  }
  return next;
}

/** @param {Game} game */
function positionOf({ variant, seed, moves, cursor }) {
  const name = `${variant} ${seed}`;
  const line = (walked[name] ??= [{ position: deal(phrases.variants[variant], seed) }]);
  for (const [step, move] of moves.slice(0, cursor).entries())
    if (line[step + 1]?.move !== move)
      line.splice(step + 1, Infinity, { move, position: positionAfter(line[step].position, move) });
  return line[cursor].position;
}

/** @param {Game} confirmed @param {Waiting[]} waiting @returns {View} */
export function viewOf(confirmed, waiting) {
  const game = gameAfter(confirmed, waiting);
  const position = positionOf(game);
  const isWon = !position.piles.flat().length;
  const [undo, redo] = [game.cursor > 0 && !isWon, game.cursor < game.moves.length];
  const choose = position.piles.flat().some((card) => placesOf(position, card).length);
  const deal = position.piles[0].some(isDown);
  const can = { undo, redo, restart: undo, deal, choose, hint: !isWon, check: !isWon };
  return { ...position, game, can, isWon, isStuck: !(isWon || deal || choose) };
}

/** The legal action that a route and its fields ask for, if any. With no column, the best place.
 * @param {View} view @param {string} route @param {Values} values */
export function actionOf(view, route, { card, to }) {
  const target = card && placesOf(view, card).find((place) => !to || place % 10 === +to % 10);
  if (target) return `${card}-${target}`;
  return ["deal", "undo", "redo", "restart"].find((name) => name === route && view.can[name]);
}

/** @param {Entry} entry @param {string} action @returns {Entry} */
export function withAction(entry, action, clock = entry.clock) {
  const waiting = [...entry.waiting, { action, clock, at: Date.now() }];
  return { ...entry, waiting, clock: action === "restart" ? 0 : clock };
}

/** Any two copies: this tab's, the stored one, or a board from the server. The later game stands,
 * and the other's actions go on from it only if they lead through it. So none is played twice.
 * @param {Entry} first @param {Entry} second It wins a tie. @returns {Entry} */
export function merge(first, second) {
  const [old, later] =
    first.game.revision > second.game.revision ? [second, first] : [first, second];
  const gap = later.game.revision - old.game.revision;
  const { moves, cursor } = gameAfter(old.game, old.waiting.slice(0, gap));
  const rest = old.waiting.slice(gap);
  const isFurther =
    `${cursor} ${moves}` === `${later.game.cursor} ${later.game.moves}` &&
    rest.length > later.waiting.length &&
    later.waiting.every(({ action }, index) => action === rest[index].action);
  const [one, other] = [old, later].map(({ game, waiting }) => gameAfter(game, waiting));
  // A running clock that was read earlier is behind, unless it has been restarted since.
  const isOneRun = one.isRunning && other.isRunning && one.earlier === other.earlier;
  const clock = isOneRun ? Math.max(old.clock, later.clock) : (isFurther ? old : later).clock;
  const waiting = isFurther ? rest : later.waiting;
  return { ...first, ...second, game: later.game, waiting, clock };
}

/** How many waiting moves of an entry a merge has left out. @param {Entry} entry @param {Entry} merged */
export function lostIn(entry, merged) {
  const [meant, kept] = [entry, merged].map(({ game, waiting }) => gameAfter(game, waiting));
  const parting = meant.moves.findIndex((move, index) => move !== kept.moves[index]);
  return parting < 0 ? 0 : Math.min(entry.waiting.length, Math.max(meant.cursor - parting, 0));
}
