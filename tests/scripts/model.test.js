// The page's model against games that the real rules played. test_model.py plays them and runs this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { deckOf, foresee, recall, unplayed } from "../../solitaire/static/solitaire/js/model.js";

const { phrases, games } = JSON.parse(readFileSync(process.env.SCORPION_TEST_CASES, "utf8"));
const deck = deckOf(phrases);
const LONGEST_CHAIN = 6;

/** What the page reads from a board. */
function boardOf({ outlook, piles, runs }) {
  const hide = (pile, number) =>
    pile.map((card, row) => (card[0] === "-" ? `-?${number}.${row}` : card));
  return { ...outlook, table: { piles: piles.map(hide), runs } };
}

/** The table, with the true card wherever it admits to not knowing one that lies the same way up. */
function guessed({ piles, runs }, truth) {
  const guess = (card, real = "") =>
    card.includes("?") && (card[0] === "-") === (real[0] === "-") ? real : card;
  return {
    piles: piles.map((pile, number) =>
      pile.map((card, row) => guess(card, truth.piles[number][row])),
    ),
    runs,
  };
}

/** Each board of each game, as the page would hold it, with each chain of actions waiting on it. */
const chains = games.flatMap(({ name, boards, turns }) => {
  let held;
  return turns.flatMap((_, first) => {
    const board = boardOf(boards[first]);
    if (held)
      board.table = recall(board.table, foresee(deck, held, [turns[first - 1].action]).table);
    held = board;
    return turns.slice(first, first + LONGEST_CHAIN).map((last, index) => {
      const waiting = turns.slice(first, first + index + 1);
      const actions = waiting.map(({ action }) => action);
      const label = `${name}, after ${first}: ${JSON.stringify(actions)}`;
      return {
        label,
        board,
        waiting,
        last,
        truth: boards[first + index + 1],
        view: foresee(deck, board, actions),
      };
    });
  });
});

test("a table that is foreseen is the one that the rules give", () => {
  const certain = chains.filter(({ view }) => view.isCertain);
  for (const { label, view, truth } of certain) {
    assert.deepEqual(guessed(view.table, truth), { piles: truth.piles, runs: truth.runs }, label);
    assert.deepEqual([view.canUndo, view.canRedo], [truth.canUndo, truth.canRedo], label);
  }
  assert.ok(certain.length > chains.length * 0.7, `${certain.length} of ${chains.length}`);
});

test("one action is always foreseen, unless the deal may bring the Ace of a run", () => {
  for (const { label, view, waiting, last } of chains) {
    if (waiting.length === 1 && !view.isCertain) assert.match(last.action.path, /deal|redo/, label);
  }
});

test("with every face known, any chain is foreseen", () => {
  const open = chains.filter(({ board, waiting }) => {
    const isSeen = !board.table.piles.flat().some((card) => card.includes("?"));
    return isSeen && waiting.length > 1;
  });
  for (const { label, view } of open) assert.ok(view.isCertain, label);
  assert.ok(open.length > 500);
});

test("only an action that would do nothing is left out", () => {
  for (const { label, view, waiting } of chains) {
    for (const { action, refusal } of waiting)
      assert.ok(refusal || view.kept.includes(action), label);
  }
});

test("no card is ever lost or doubled", () => {
  for (const { label, view } of chains) {
    assert.equal(new Set(view.table.piles.flat()).size + 13 * view.table.runs.length, 52, label);
  }
});

test("play goes on beside a card that waits for a face", () => {
  const beside = chains.filter(({ view, last }) => {
    const { card } = last.action.values;
    return (
      view.undecided.length &&
      card &&
      !view.undecided.includes(card) &&
      view.kept.includes(last.action)
    );
  });
  for (const { label, last, view, truth } of beside) {
    const columnIn = ({ piles }) =>
      piles.findIndex((pile) => pile.includes(last.action.values.card));
    assert.ok(!last.refusal, label);
    if (columnIn(truth) > 0) assert.equal(columnIn(view.table), columnIn(truth), label);
  }
  assert.ok(beside.length > 20, `only ${beside.length} such chains`);
});

test("each card's places are those that the rules give", () => {
  for (const board of games.flatMap(({ boards }) => boards)) {
    const { placesOf } = foresee(deck, boardOf(board), []);
    const places = board.piles.flat().map((card) => [card, placesOf(card)]);
    assert.deepEqual(
      Object.fromEntries(places.filter(([, columns]) => columns.length)),
      board.places,
    );
  }
});

test("a refusal gives the server's reason, and every reason is met", () => {
  const met = new Set();
  const nameOf = (card) => card && deck[card].rank.label + deck[card].suit.sign;
  for (const { label, view, waiting, last } of chains) {
    if (waiting.length > 1 || !view.refusals.length) continue;
    const [{ card, reason, column, isAimed }] = view.refusals;
    const blanks = { card: nameOf(card), parent: nameOf(deck[card].parent), column };
    const why = phrases.reasons[reason].replace(/\{(\w+)\}/g, (_, blank) => blanks[blank]);
    assert.equal(isAimed ? why : `${phrases.noPlace} ${why}`, last.refusal, label);
    met.add(reason);
  }
  assert.deepEqual([...met].sort(), Object.keys(phrases.reasons).sort());
});

test("the board is left as it was", () => {
  const { boards, turns } = games[0];
  const board = boardOf(boards[0]);
  foresee(
    deck,
    board,
    turns.map(({ action }) => action),
  );
  assert.deepEqual(board, boardOf(boards[0]));
});

test("the last action played vouches for those before it", () => {
  const actions = ["a-8", "a-9", "a-10", "b-1"].map((intent) => ({ values: { intent } }));
  const left = (intent) => unplayed(actions, intent).length;
  assert.deepEqual(["", "c-9", "a-7", "a-9", "a-11", "b-1"].map(left), [4, 4, 4, 2, 1, 0]);
});
