// Animation: compare where the cards were with where they are, and glide across the difference.

import {
  board,
  boxOf,
  cardsIn,
  find,
  findAll,
  getElement,
  makeElement,
  markOnly,
  pileElements,
  unmark,
} from "./dom.js";
import { isFaceDown, runOf, turnedUp } from "./rules.js";

const GLIDE_MS = 220;
const FLIGHT_MS = 420;
const FLIGHT_GAP_MS = 25;
const HALF_TURN_MS = 120;
const DEAL_ROW_MS = 45;
const DEAL_COLUMN_MS = 12;
const FRAME_MS = 16; // already spent at the start, so that the first frame drawn shows movement
const EASING = "cubic-bezier(.2,.7,.3,1)";
const WHOLE_CARDS = ".flight, .pile, .reserve, .sample";
const NAMELESS = "-"; // a face-down card in a replay

/** What was last drawn, and when each finished suit reaches its foundation. It is no part of
 * `state`, because the replay animates too.
 * @type {{ cards: DrawnCard[], landings: Map<string, number>, game?: string }} */
const drawn = { cards: [], landings: new Map() };

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Changes the board, and animates each card from where it was. Gives the sounds to play.
 * @param {() => Layout} change Redraws the board, and gives the layout that it then shows. */
export function animateChange(change) {
  const { cards: before, game: gameBefore } = drawn;
  stopGlides();
  const layout = change();
  drawn.cards = measureCards(layout);
  drawn.game = board().dataset.game ?? "replay";

  // All is planned before anything is animated, or each card would cost a layout.
  const now = performance.now() - FRAME_MS;
  const isNewDeal = gameBefore !== drawn.game;
  const pasts = drawn.cards.map((card) => (isNewDeal ? undefined : findPast(card, before)));
  const cues = /** @type {Set<Cue>} */ (new Set());
  // A page that has only just opened shows its cards at rest.
  if (gameBefore) planCards(pasts, isNewDeal, now, cues);
  const newRuns = planLandings(layout.runs, isNewDeal ? 0 : now + FLIGHT_MS);
  if (newRuns.length && !isNewDeal) cues.add("run");

  if (!prefersReducedMotion()) {
    if (!isNewDeal) flyRuns(newRuns, before);
    for (const [index, card] of drawn.cards.entries()) {
      startGlide(card, now);
      startTurn(card, now, pasts[index]);
    }
  }
  drawUncovered();
  return cues;
}

/** Records where each card is now seen, and stops it there. */
function stopGlides() {
  for (const card of drawn.cards) card.box = boxOf(card.element);
  for (const { animation } of drawn.cards) animation?.cancel();
  unmark("gliding");
}

/** @param {HTMLElement} element */
export function stopGlide(element) {
  drawn.cards.find((card) => card.element === element)?.animation?.cancel();
  element.classList.remove("gliding");
}

/** @param {Layout} layout @returns {DrawnCard[]} */
function measureCards({ piles }) {
  return pileElements().flatMap((pileElement, pile) =>
    cardsIn(pileElement).map((element, row) => {
      return { card: piles[pile][row], pile, row, element, box: boxOf(element) };
    }),
  );
}

/** Finds a card in the last drawing by its name, or by its place if it has none.
 * @param {DrawnCard} card @param {DrawnCard[]} before */
function findPast({ card, pile, row }, before) {
  const byName = before.find((past) => card !== NAMELESS && turnedUp(past.card) === turnedUp(card));
  if (byName) return byName;
  return before.find(
    (past) => past.pile === pile && past.row === row && [past.card, card].includes(NAMELESS),
  );
}

/** Plans each card's glide and turn, and adds their sounds to `cues`.
 * @param {(DrawnCard | undefined)[]} pasts Each card as it was in the last drawing.
 * @param {boolean} isNewDeal @param {number} now @param {Set<Cue>} cues */
function planCards(pasts, isNewDeal, now, cues) {
  const [reserve] = pileElements();
  const reserveBox = boxOf(reserve.firstElementChild ?? reserve);
  for (const [index, card] of drawn.cards.entries()) {
    const past = pasts[index];
    if (isNewDeal) {
      planGlide(card, reserveBox, now + card.row * DEAL_ROW_MS + card.pile * DEAL_COLUMN_MS);
    } else if (past) {
      planGlide(card, past.box, now, past.glide);
    } else {
      const foundation = foundationOf(card.card[1]); // if its run has been undone
      planGlide(card, foundation ? boxOf(foundation) : reserveBox, now);
    }
    if (past?.pile !== card.pile) {
      cues.add("move");
      if (card.glide) card.glide.isCrossing = true;
    }
    card.turn = past?.turn;
    if (past && isFaceDown(past.card) !== isFaceDown(card.card)) {
      const from = (past.element.firstChild ?? past.element).cloneNode(true);
      card.turn = { from, startsAt: now };
      cues.add("turn");
    }
  }
}

/** Plans a card's glide from a box. One that is under way to the same place carries on.
 * @param {DrawnCard} card
 * @param {DOMRect} from
 * @param {number} startsAt
 * @param {Glide} [underWay] */
function planGlide(card, from, startsAt, underWay) {
  const { box } = card;
  const to = [box.x + scrollX, box.y + scrollY].map(Math.round).join();
  const isCrossing = Math.abs(from.x - box.x) > 1;
  const isShifted = Math.abs(from.y - box.y) >= 1;
  if (underWay?.to === to && underWay.startsAt + GLIDE_MS > startsAt) {
    card.glide = underWay;
  } else if (isCrossing || isShifted) {
    card.glide = { from: transformBetween(from, box), to, startsAt, isCrossing };
  }
}

/** Records when each run reaches its foundation, and gives the runs that are new.
 * @param {string[]} runs @param {number} landsAt For the new ones. */
function planLandings(runs, landsAt) {
  const { landings } = drawn;
  drawn.landings = new Map(runs.map((suit) => [suit, landings.get(suit) ?? landsAt]));
  return runs.filter((suit) => !landings.has(suit));
}

/** @param {string} suit */
const foundationOf = (suit) =>
  findAll(".foundations .pile")[[...drawn.landings.keys()].indexOf(suit)];

/** Gives the transform that shows an element at `from` when it lies at `to`.
 * @param {DOMRect} from @param {DOMRect} to */
const transformBetween = (from, to) =>
  `translate(${from.x - to.x}px,${from.y - to.y}px) scale(${from.width / to.width})`;

/** @param {Element} element
 * @param {string[]} transform
 * @param {number} duration
 * @param {number} delay */
const animateTransform = (element, transform, duration, delay, easing = EASING) =>
  element.animate({ transform }, { duration, delay: delay - FRAME_MS, easing, fill: "backwards" });

/** @param {DrawnCard} card @param {number} now */
function startGlide(card, now) {
  const { element, glide } = card;
  if (!glide) return;
  // Only a card that crosses the table rises above the rest; one that shifts keeps its layer.
  element.classList.toggle("gliding", glide.isCrossing);
  card.animation = animateTransform(element, [glide.from, "none"], GLIDE_MS, glide.startsAt - now);
  card.animation.onfinish = () => {
    element.classList.remove("gliding");
    drawUncovered();
  };
}

/** Turns a card over: a copy of its old side narrows away, and then its new side widens.
 * @param {DrawnCard} card @param {number} now @param {DrawnCard} [past] */
function startTurn({ element, turn }, now, past) {
  const newSide = element.firstElementChild;
  const isTurning = turn && turn.startsAt + 2 * HALF_TURN_MS > now;
  const isAlreadyAnimated = past?.element === element && past.turn === turn;
  if (!newSide || !isTurning || isAlreadyAnimated) return;
  const delay = turn.startsAt - now;
  animateTransform(newSide, ["scaleX(0)", "none"], HALF_TURN_MS, delay + HALF_TURN_MS, "linear");
  const isPastHalfway = delay - FRAME_MS <= -HALF_TURN_MS;
  if (isPastHalfway) return;
  const oldSide = /** @type {Element} */ (element.appendChild(turn.from.cloneNode(true)));
  const narrowing = animateTransform(oldSide, ["none", "scaleX(0)"], HALF_TURN_MS, delay, "linear");
  narrowing.onfinish = () => oldSide.remove();
}

/** Flies finished runs to their foundations. Their cards have left the board, so copies make the
 * trip.
 * @param {string[]} suits @param {DrawnCard[]} before */
function flyRuns(suits, before) {
  const homes = suits.map((suit) => boxOf(foundationOf(suit)));
  for (const [index, suit] of suits.entries()) {
    const run = runOf(suit).flatMap((card) => before.find((past) => past.card === card) ?? []);
    for (const [order, { element, box }] of run.reverse().entries()) {
      const flight = addFlyingCard(element.firstElementChild?.outerHTML);
      const corner = new DOMRect(0, 0, box.width);
      const path = [transformBetween(box, corner), transformBetween(homes[index], corner)];
      flight.style.transform = path[1];
      const animation = animateTransform(flight, path, FLIGHT_MS, order * FLIGHT_GAP_MS);
      animation.onfinish = () => flight.remove();
    }
  }
  // A foundation looks empty until its run lands.
  for (const [suit, landsAt] of drawn.landings) {
    const wait = landsAt - performance.now();
    if (wait > 0) foundationOf(suit).firstElementChild?.animate({ opacity: [0, 0] }, wait);
  }
}

/** Adds a card above the table, at the screen's top left.
 * @param {string} [face] */
export function addFlyingCard(face) {
  const flight = makeElement(`<div class="flight">${face}</div>`);
  return getElement("#flights").insertBefore(flight, find(".flight"));
}

/** Winds the stylesheets' animations on to this age, so that a new board does not play them afresh.
 * @param {Element} within @param {number} age */
export function resumeAnimations(within, age) {
  for (const animation of within.getAnimations({ subtree: true })) {
    if (animation instanceof CSSAnimation) animation.currentTime = age;
  }
}

/** Draws the pictures of cards that have come into view. The server leaves covered ones undrawn. */
export function drawUncovered() {
  const lifted = findAll(":not(.dragged) + .dragged, :not(.gliding) + .gliding");
  const exposed = lifted.map((card) => card.previousElementSibling);
  markOnly("exposed", exposed);
  for (const use of findAll(`:is(.card:last-child, .exposed, ${WHOLE_CARDS}) use:not([href])`)) {
    use.setAttribute("href", use.dataset.href ?? "");
  }
}
