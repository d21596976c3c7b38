// Run by test_rules.py. Copies of one game, each cut from the same history at its own two places.

import assert from "node:assert/strict";
import test from "node:test";

import {
  countLostMoves,
  gameAfter,
  mergeEntries,
} from "../../solitaire/static/solitaire/js/game.js";

const DEALT = { key: "k", moves: [], cursor: 0, revision: 0, isRunning: false, earlier: 0 };
const timed = (words) => words.split(" ").map((action, at) => ({ action, clock: at * 1000 }));
const HISTORY = timed("2C-2 3C-7 undo redo undo TC-1 restart redo deal undo undo 6C-6");

const copy = (confirmed, made, history = HISTORY, clock = 0) => ({
  game: gameAfter(DEALT, history.slice(0, confirmed)),
  waiting: history.slice(confirmed, made),
  clock,
});
const cuts = [...Array(HISTORY.length + 1).keys()].flatMap((made) =>
  [...Array(made + 1).keys()].map((confirmed) => [confirmed, made]),
);

test("two copies give the later game, and every action that either has made since", () => {
  for (const one of cuts) {
    for (const other of cuts) {
      const { game, waiting } = mergeEntries(copy(...one), copy(...other));
      const expected = copy(Math.max(one[0], other[0]), Math.max(one[1], other[1]));
      assert.deepEqual([game, waiting], [expected.game, expected.waiting], `${one} and ${other}`);
    }
  }
});

test("a game that went another way drops the waiting moves, and counts them", () => {
  const own = timed("2C-2 3C-7 TC-1 6C-6");
  const elsewhere = timed("2C-2 3C-7 deal");
  const merged = mergeEntries(copy(1, 4, own), copy(3, 3, elsewhere));
  assert.deepEqual([merged.game.moves, merged.waiting], [["2C-2", "3C-7", "deal"], []]);
  assert.equal(countLostMoves(copy(1, 4, own), merged), 2);
  assert.equal(countLostMoves(copy(1, 2, own), merged), 0);
});

test("a running clock takes the later reading, unless it was restarted in between", () => {
  assert.equal(mergeEntries(copy(2, 2, HISTORY, 9000), copy(2, 2, HISTORY, 4000)).clock, 9000);
  assert.equal(mergeEntries(copy(2, 2, HISTORY, 9000), copy(8, 8, HISTORY, 500)).clock, 500);
  assert.equal(mergeEntries(copy(2, 8, HISTORY, 500), copy(2, 2, HISTORY, 9000)).clock, 500);
});
