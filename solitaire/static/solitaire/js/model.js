// What to draw, as a pure function of the last confirmed board and the waiting actions.
// Which card goes where is looked up in what the server sent; the server's answer always wins.

import { isAwaited, isDown, isUnseen, turnedUp } from "./cards.js";

const RESERVE = 0;
const PLAYS = ["/move/", "/deal/", "/undo/", "/redo/", "/restart/", "/finish/"];
const QUESTIONS = ["/hint/", "/check/", "/choose/", "/winning-move/", "/tips/"];

/** One of the player's own moves, which must never be lost. @param {Action} action */
export const isPlay = ({ path, values }) => PLAYS.includes(path) || !!values.play;
/** @param {Action} action */
const movesCards = ({ path, values }) => !QUESTIONS.includes(path) || !!values.play;

/** @param {Table} table @param {Card} [card] @returns {number} -1 unless it is face up there. */
const pileOf = ({ piles }, card = "") => piles.findIndex((pile) => pile.includes(card));
/** @param {Table} table @param {Card} card */
const isFirst = ({ piles }, card) => piles.some((pile, number) => number && pile[0] === card);

/** @param {Table} table */
const copyOf = ({ piles, runs }) => ({ piles: piles.map((pile) => [...pile]), runs: [...runs] });

/** @param {Phrases} phrases @returns {Deck} */
export function deckOf({ ranks, suits, parents }) {
  const cards = suits.flatMap((suit) => ranks.map((rank) => ({ rank, suit })));
  const codes = cards.map(({ rank, suit }) => rank.code + suit.code);
  return Object.fromEntries(
    cards.map((card, index) => [
      codes[index],
      { ...card, index, parent: codes[parents[index] ?? -1], child: codes[parents.indexOf(index)] },
    ]),
  );
}

/** A suit's cards as they lie in a finished run. @param {Deck} deck @param {string} suit */
export const runOf = (deck, suit) =>
  Object.keys(deck)
    .filter((card) => card[1] === suit)
    .reverse();

/**
 * The table after the shifts. A column that may hold a run, for all that is known of its faces,
 * joins `unsure`.
 * @param {Deck} deck @param {Table} table @param {Shift[]} shifts @param {Set<number>} unsure
 */
function stepForward(deck, table, shifts, unsure) {
  const { piles, runs } = copyOf(table);
  for (const [source, cards, target] of shifts) {
    const group = source ? piles[source].splice(-cards) : piles[RESERVE].splice(cards, 1);
    piles[target].push(...group.map(turnedUp));
  }
  for (const number of shifts.flatMap(([source, , target]) => [target, source || target])) {
    const column = piles[number];
    for (let isSettled = false; !isSettled && column.length;) {
      column.push(turnedUp(column.pop() ?? ""));
      const suit =
        column
          .slice()
          .reverse()
          .find((card) => deck[card])?.[1] ?? "";
      const run = runOf(deck, suit);
      const end = column.slice(-run.length);
      const fits = run.every((card, row) => end[row] === card || isAwaited(end[row]));
      isSettled = !suit || !fits || end.some(isUnseen);
      if (!isSettled) {
        column.length -= run.length;
        runs.push(suit);
      } else if (suit && fits) unsure.add(number);
    }
  }
  return { piles, runs };
}

/** @param {Deck} deck @param {Table} table @param {Step} step @param {boolean} isDealt */
function stepBack(deck, table, [shifts, turned, finished], isDealt) {
  const { piles, runs } = copyOf(table);
  for (const number of turned) piles[number].push(`-${piles[number].pop()}`);
  for (const number of [...finished].reverse())
    piles[number].push(...runOf(deck, runs.pop() ?? ""));
  for (const [source, cards, target] of [...shifts].reverse()) {
    if (source) piles[source].push(...piles[target].splice(-cards));
    else piles[RESERVE].splice(cards, 0, (isDealt ? "-" : "") + piles[target].pop());
  }
  return { piles, runs };
}

/**
 * `places` are the columns that a face-up card can go to, best first, and `hoped` those whose
 * awaited face may be the one that it goes on.
 * @param {Deck} deck @param {string} spaces @param {Table} table @param {Card} card
 */
function optionsOf(deck, spaces, table, card) {
  const { parent, index } = deck[card];
  const source = pileOf(table, card);
  /** @param {(last: Card) => unknown} test */
  const ending = (test) =>
    table.piles.flatMap((pile, number) =>
      number && number !== source && test(pile.at(-1) ?? "") ? number : [],
    );
  const empty = spaces[index] === "1" ? ending((last) => !last).reverse() : [];
  const places = [...ending((last) => last === parent), ...(isFirst(table, card) ? [] : empty)];
  const isParentUnseen =
    parent && !table.piles.some((pile) => pile.includes(parent) || pile.includes(`-${parent}`));
  return { source, empty, places, hoped: isParentUnseen ? ending(isUnseen) : [] };
}

/** @param {Deck} deck @param {Table} table @param {Card} card @param {number} to @returns {Refusal} */
function refusalOf(deck, table, card, to) {
  const { parent } = deck[card];
  const source = pileOf(table, card);
  const column = pileOf(table, parent);
  const isToSpace = to && !table.piles[to].length;
  if (isFirst(table, card) && (isToSpace || !(parent || to))) return { card, reason: "first-card" };
  if (isToSpace) return { card, reason: "needs-king" };
  if (!parent) return { card, reason: "king" };
  if (column < 0) return { card, reason: "hidden" };
  const pile = table.piles[column];
  const gap = pile.indexOf(card) - pile.indexOf(parent);
  let reason = pile.at(-1) === parent ? "free" : "covered";
  if (column === RESERVE) reason = "in-reserve";
  else if (column === source && gap < 2) reason = gap < 0 ? "on-top" : "in-place";
  return { card, reason, wanted: parent, column };
}

/** @param {Deck} deck @param {Board} board @param {Action[]} actions @returns {View} */
export function foresee(deck, board, actions) {
  let { table, undos, redos } = board;
  // Each way holds the server's steps, under the tables that waiting actions have left.
  // Where a way runs out early, only the server knows what comes next.
  /** @type {(Table | Step)[]} */
  let past = [...board.past];
  /** @type {(Table | Shift[])[]} */
  let future = [...board.future].reverse();
  /** The piles that an undecided move may change. Play goes on in the others. @type {Set<number>} */
  const unsure = new Set();
  let isBlind = false; // an action's whole result is unknown
  /** @type {Refusal[]} */
  const refusals = [];
  /** @type {Card[]} */
  const undecided = [];
  const isWon = () => !table.piles.some((pile) => pile.length);

  /** @param {Shift[]} shifts */
  function play(shifts) {
    past.push(table);
    table = stepForward(deck, table, shifts, unsure);
    [undos, redos, future] = [undos + 1, 0, []];
    return true;
  }

  /** @param {Card} card @param {number} to The column, or 0 for the best place. */
  function move(card, to) {
    const isAbsent = pileOf(table, card) < 0;
    isBlind ||= isAbsent && table.piles.flat().some(isAwaited);
    if (isBlind) return undecided.push(card);
    if (isAbsent) return false;
    const { source, empty, places, hoped } = optionsOf(deck, board.spaces, table, card);
    if (to === source && source && !unsure.has(source)) return false;
    const { parent, index } = deck[card];
    const parentPile = pileOf(table, parent);
    const wantsSpace = board.spaces[index] === "1" && places[0] !== parentPile;
    const mayBeAnywhere = wantsSpace || (parent && parentPile < 0);
    const deciding = to ? [source, to] : [source, parentPile, ...(mayBeAnywhere ? unsure : [])];
    if (deciding.some((pile) => unsure.has(pile)) || hoped.some((pile) => !to || pile === to)) {
      for (const pile of [source, ...(to ? [to] : [parentPile, ...empty, ...hoped])])
        if (pile >= 0) unsure.add(pile);
      [past, future] = [[], []];
      undos++;
      return undecided.push(card);
    }
    const target = places.find((place) => !to || place === to);
    if (!target) return !refusals.push({ ...refusalOf(deck, table, card, to), isAimed: to > 0 });
    const row = table.piles[source].indexOf(card);
    return play([[source, source ? table.piles[source].length - row : row, target]]);
  }

  function undo() {
    const step = past.pop();
    if (!step) return (isBlind = true);
    future.push(table);
    table = Array.isArray(step) ? stepBack(deck, table, step, board.deal.length > 0) : step;
    undos--;
    return ++redos;
  }

  function redo() {
    const step = future.pop();
    if (!step || unsure.size) return (isBlind = true);
    past.push(table);
    table = Array.isArray(step) ? stepForward(deck, table, step, unsure) : step;
    redos--;
    return ++undos;
  }

  const kept = actions.filter((action, turn) => {
    const { path, values, shown } = action;
    const [card, to] = shown?.split("-") ?? [values.card, values.to];
    if (isWon() && !isBlind) return path === "/new/" || path === "/resume/";
    if (!movesCards(action)) return true;
    if (path === "/deal/" || shown === "deal") {
      if (isBlind) return true;
      // With nothing to deal, the server says why; but not to a repeated press.
      return board.deal.length && table.piles[RESERVE].length ? play(board.deal) : !turn;
    }
    if (deck[card]) return move(card, to === "0" ? 10 : +to || 0);
    if (path === "/undo/" && !isBlind) return undos && undo();
    if (path === "/redo/" && !isBlind) return redos && redo();
    return (isBlind = true);
  });

  return {
    table,
    kept,
    refusals,
    undecided,
    placesOf: (card) => (deck[card] ? optionsOf(deck, board.spaces, table, card).places : []),
    canUndo: (isBlind || undos > 0) && !isWon(),
    canRedo: isBlind || redos > 0,
    isAhead: kept.some(movesCards),
    isCertain: !isBlind && !unsure.size,
    isWon: isWon(),
  };
}

/**
 * A new board, with the faces that were seen before an Undo turned them down again.
 * @param {Table} table @param {Table} expected The table that was foreseen for the same action.
 * @returns {Table}
 */
export function recall(table, expected) {
  const piles = table.piles.map((pile, number) =>
    pile.map((card, row) => {
      const known = expected.piles[number]?.[row] ?? "";
      return isDown(card) && isDown(known) ? known : card;
    }),
  );
  return { ...table, piles };
}

/**
 * The actions after the one that the server played last. An id is its page's name and a count,
 * so a later action of the same page vouches for the earlier ones.
 * @param {Action[]} actions @param {string} intent
 */
export function unplayed(actions, intent) {
  const [page, count] = intent.split("-");
  const arePlayed = actions.map(({ values }) => {
    const [ownPage, ownCount] = values.intent.split("-");
    return ownPage === page && +ownCount <= +count;
  });
  return actions.slice(arePlayed.lastIndexOf(true) + 1);
}
