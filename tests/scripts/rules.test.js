// Run by test_rules.py, which plays the games by Python's rules.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { plainFinish } from "../../solitaire/static/solitaire/js/finish.js";
import { legalAction, viewOf } from "../../solitaire/static/solitaire/js/game.js";
import { destinationsOf, pileOf } from "../../solitaire/static/solitaire/js/rules.js";
import {
  describeAction,
  explainRefusal,
  pluralize,
} from "../../solitaire/static/solitaire/js/words.js";

const {
  phrases,
  games,
  counted: counts,
} = JSON.parse(readFileSync(process.env.SCORPION_TEST_CASES));
globalThis.phrases = phrases;

function snapshot(view) {
  const { piles, runs, game, can, isWon, isStuck } = view;
  const places = piles.flat().map((card) => [card, destinationsOf(view, card)]);
  return {
    piles,
    runs,
    places: Object.fromEntries(places.filter(([, columns]) => columns.length)),
    figures: [game.cursor, game.moves.length, game.revision],
    can: [can.undo, can.redo, can.deal],
    ending: [isWon, isStuck],
    isRunning: game.isRunning && !isWon,
  };
}

function spokenRefusal(view, route, { card, to }) {
  if (route === "deal") return view.variant.noDeal;
  const isExplained = route === "move" && !(to && +to === pileOf(view, card));
  return isExplained ? explainRefusal(view, card, +to).text : undefined;
}

test("every turn of every game", () => {
  assert.ok(games.length);
  for (const { variant, seed, first, turns } of games) {
    const game = { variant, seed, moves: [], cursor: 0, revision: 0, isRunning: false, earlier: 0 };
    const waiting = [];
    let view = viewOf(game, waiting);
    assert.deepEqual(snapshot(view), first, `${variant} ${seed}`);
    for (const [index, { route, values, isRefused, spoken, then }] of turns.entries()) {
      const where = `${variant} ${seed}, turn ${index}: ${route} ${JSON.stringify(values)}`;
      const before = view;
      const action = legalAction(view, route, values);
      assert.equal(!action, isRefused, where);
      if (action) waiting.push({ action, clock: 0 });
      view = viewOf(game, waiting);
      assert.deepEqual(snapshot(view), then, where);
      const said = action
        ? describeAction(before, action, view)
        : spokenRefusal(view, route, values);
      if (said !== undefined) assert.equal(said, spoken, where);
    }
  }
});

test("a plain finish is legal, wins, and is never offered with a card unseen", () => {
  let finishes = 0;
  for (const { variant, seed, turns } of games) {
    const game = { variant, seed, moves: [], cursor: 0, revision: 0, isRunning: false, earlier: 0 };
    const waiting = [];
    for (const { route, values, isAllVisible } of turns) {
      const action = legalAction(viewOf(game, waiting), route, values);
      if (action) waiting.push({ action, clock: 0 });
      const finish = plainFinish(viewOf(game, waiting));
      if (!finish) continue;
      assert.ok(isAllVisible);
      assert.ok(playedOut(game, waiting, finish).isWon, `${variant} ${seed}`);
      finishes++;
    }
  }
  assert.ok(finishes);
});

function playedOut(game, waiting, moves) {
  const played = [...waiting];
  for (const move of moves) {
    const [card, to] = move.split("-");
    assert.equal(legalAction(viewOf(game, played), "move", { card, to }), move);
    played.push({ action: move, clock: 0 });
  }
  return viewOf(game, played);
}

test("every count takes its plural", () => {
  // Browsers and Django group French and Spanish digits with different signs.
  const spaced = (text) => text.replace(/(\d)\D(\d)/, "$1 $2");
  for (const [count, text] of Object.entries(counts)) {
    assert.equal(spaced(pluralize("moves", +count)), spaced(text));
  }
});
