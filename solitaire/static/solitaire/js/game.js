// A game and its waiting actions: what they come to, and how two copies of them become one.

import { dealPosition, destinationsOf, isFaceDown, positionAfter } from "./rules.js";

/** The line last played in each deal, so that a view costs the same at any depth.
 * @type {Record<string, { move?: string, position: Position }[]>} */
const cachedLines = {};

/** Names a game at one revision, as a board's hidden input `state` does.
 * @param {Game} game */
export const stateId = ({ key, revision }) => `${key}.${revision}`;

/** Plays the waiting actions on a copy of the game.
 * @param {Game} game @param {Waiting[]} waiting */
export function gameAfter(game, waiting) {
  const next = { ...game, moves: [...game.moves], revision: game.revision + waiting.length };
  for (const { action, clock } of waiting) {
    if (action === "undo") {
      next.cursor--;
    } else if (action === "restart") {
      next.cursor = 0;
      next.isRunning = false;
      next.earlier += clock;
    } else {
      if (action !== "redo") next.moves.splice(next.cursor, Infinity, action);
      next.cursor++;
      next.isRunning = true;
    }
  }
  return next;
}

/** @param {Game} game */
function positionOf({ variant, seed, moves, cursor }) {
  const name = `${variant} ${seed}`;
  cachedLines[name] ??= [{ position: dealPosition(phrases.variants[variant], seed) }];
  const line = cachedLines[name];
  for (const [step, move] of moves.slice(0, cursor).entries()) {
    if (line[step + 1]?.move === move) continue;
    line.splice(step + 1, Infinity, { move, position: positionAfter(line[step].position, move) });
  }
  return line[cursor].position;
}

/** Works out all that the page draws of a game.
 * @param {Game} confirmed @param {Waiting[]} waiting @returns {View} */
export function viewOf(confirmed, waiting) {
  const game = gameAfter(confirmed, waiting);
  const position = positionOf(game);
  const cards = position.piles.flat();
  const isWon = !cards.length;
  const canUndo = game.cursor > 0 && !isWon;
  const can = {
    undo: canUndo,
    redo: game.cursor < game.moves.length,
    restart: canUndo,
    deal: position.piles[0].some(isFaceDown),
    choose: cards.some((card) => destinationsOf(position, card).length),
    hint: !isWon,
    check: !isWon,
  };
  const isUnderWay = game.moves.length > 0 && !isWon;
  return { ...position, game, can, isWon, isUnderWay, isStuck: !(isWon || can.deal || can.choose) };
}

/** Gives the action that a route and its fields ask for, if it is legal. A card with no column goes
 * to its best one, and column 10 may come as 0.
 * @param {View} view @param {string} route @param {Values} values */
export function legalAction(view, route, { card, to }) {
  const columns = card ? destinationsOf(view, card) : [];
  const target = columns.find((column) => !to || column % 10 === +to % 10);
  if (target) return `${card}-${target}`;
  return ["deal", "undo", "redo", "restart"].find((name) => name === route && view.can[name]);
}

/** Adds a waiting action to a copy of the entry.
 * @param {Entry} entry @param {string} action @returns {Entry} */
export function withAction(entry, action, clock = entry.clock) {
  const waiting = [...entry.waiting, { action, clock, at: Date.now() }];
  return { ...entry, waiting, clock: action === "restart" ? 0 : clock };
}

/** Gives the older copy's actions that come after the newer copy's game, if they lead through that
 * game and on beyond its own actions.
 * @param {Entry} older @param {Entry} newer */
function actionsBeyond(older, newer) {
  const gap = newer.game.revision - older.game.revision;
  const { moves, cursor } = gameAfter(older.game, older.waiting.slice(0, gap));
  const rest = older.waiting.slice(gap);
  const goesFurther =
    cursor === newer.game.cursor &&
    moves.join() === newer.game.moves.join() &&
    rest.length > newer.waiting.length &&
    newer.waiting.every(({ action }, index) => action === rest[index].action);
  return goesFurther ? rest : undefined;
}

/** Tells whether both copies' clocks are running, with no restart between them.
 * @param {Entry[]} copies */
function shareRunningClock(...copies) {
  const [one, other] = copies.map(({ game, waiting }) => gameAfter(game, waiting));
  return one.isRunning && other.isRunning && one.earlier === other.earlier;
}

/** Merges two copies of an entry: this tab's, the stored one, or the server's. The newer game
 * stands, and the other's actions stay only if they lead through it, so none is played twice.
 * @param {Entry} first @param {Entry} second It wins a tie. @returns {Entry} */
export function mergeEntries(first, second) {
  const isFirstNewer = first.game.revision > second.game.revision;
  const newer = isFirstNewer ? first : second;
  const older = isFirstNewer ? second : first;
  const beyond = actionsBeyond(older, newer);
  let clock = beyond ? older.clock : newer.clock;
  if (shareRunningClock(older, newer)) clock = Math.max(older.clock, newer.clock);
  return { ...first, ...second, game: newer.game, waiting: beyond ?? newer.waiting, clock };
}

/** Counts the waiting moves of an entry that a merge has left out.
 * @param {Entry} entry @param {Entry} merged */
export function countLostMoves(entry, merged) {
  const meant = gameAfter(entry.game, entry.waiting);
  const kept = gameAfter(merged.game, merged.waiting);
  const firstDifference = meant.moves.findIndex((move, index) => move !== kept.moves[index]);
  if (firstDifference < 0) return 0;
  return Math.min(entry.waiting.length, Math.max(meant.cursor - firstDifference, 0));
}
