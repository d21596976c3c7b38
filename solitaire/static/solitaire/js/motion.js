// Animation: compare where the cards were with where they are, and glide across the difference.

import { all, board, boxOf, cardsIn, make, mark, one, pileElements } from "./dom.js";
import { isDown, RANKS, turnedUp } from "./rules.js";

const GLIDE_MS = 220;
const FLIGHT_MS = 420;
const HALF_TURN_MS = 120;
const FRAME_MS = 16; // already spent at the start, so that the first frame drawn shows movement
const EASING = "cubic-bezier(.2,.7,.3,1)";

/** What was last drawn, and when each finished suit reaches its foundation. The replay has it too.
 * @type {{ sights: Sight[], landings: Map<string, number>, isBegun?: boolean }} */
const seen = { sights: [], landings: new Map() };

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Table} table @returns {Sight[]} */
const survey = ({ piles }) =>
  pileElements().flatMap((pile, number) =>
    cardsIn(pile).map((element, row) => ({
      card: piles[number][row],
      pile: number,
      row,
      element,
      box: boxOf(element),
    })),
  );

/** @param {string} suit */
const foundationOf = (suit) => all(".foundations .pile")[[...seen.landings.keys()].indexOf(suit)];

/** @param {DOMRect} from @param {DOMRect} to */
const offset = (from, to) =>
  `translate(${from.x - to.x}px,${from.y - to.y}px) scale(${from.width / to.width})`;

/** @param {HTMLElement} card */
export function settle(card) {
  seen.sights.find(({ element }) => element === card)?.animation?.cancel();
  card.classList.remove("gliding");
}

/** A new board must not play the stylesheets' animations afresh. @param {Element} within */
export function resumeAnimations(within, age = 0) {
  for (const animation of within.getAnimations({ subtree: true }))
    if (animation instanceof CSSAnimation) animation.currentTime = age;
}

/** The server leaves the pictures of covered cards undrawn, until something uncovers them. */
export function drawUncovered() {
  const above = all(":not(.dragged) + .dragged, :not(.gliding) + .gliding");
  mark(
    "exposed",
    above.map((card) => card.previousElementSibling),
  );
  for (const use of all(
    ":is(.card:last-child, .exposed, .flight, .pile, .reserve, .sample) use:not([href])",
  )) {
    use.setAttribute("href", use.dataset.href ?? "");
  }
}

/**
 * @param {() => Table} change Redraws the board, and gives the table that it then shows.
 * @returns {Set<Happening>}
 */
export function rearrange(change) {
  const before = seen.sights;
  const { game } = board().dataset;
  for (const sight of before) sight.box = boxOf(sight.element);
  for (const { animation } of before) animation?.cancel();
  mark("gliding");
  const table = change();
  seen.sights = survey(table);
  const isFirst = !seen.isBegun;
  seen.isBegun = true;

  const now = performance.now() - FRAME_MS;
  const isNewDeal = isFirst || game !== board().dataset.game;
  const reserve = boxOf(pileElements()[0].firstElementChild ?? pileElements()[0]);
  /** @type {Set<Happening>} */
  const happenings = new Set();
  // All is measured before anything is animated, or each card would cost a layout.
  const pasts = seen.sights.map((sight) => {
    const was = isNewDeal ? undefined : earlier(sight, before);
    const home = !was && foundationOf(sight.card[1]);
    if (isFirst) return;
    if (isNewDeal) planGlide(sight, reserve, now + sight.row * 45 + sight.pile * 12);
    else planGlide(sight, was?.box ?? (home ? boxOf(home) : reserve), now, was?.glide);
    if (was?.pile !== sight.pile) {
      happenings.add("move");
      if (sight.glide) sight.glide.isCrossing = true;
    }
    sight.turn = was?.turn;
    if (was && isDown(was.card) !== isDown(sight.card)) {
      sight.turn = { from: (was.element.firstChild ?? was.element).cloneNode(true), startsAt: now };
      happenings.add("turn");
    }
    return was;
  });

  const finished = table.runs.filter((suit) => !seen.landings.has(suit));
  seen.landings = new Map(
    table.runs.map((suit) => [suit, seen.landings.get(suit) ?? (isNewDeal ? 0 : now + FLIGHT_MS)]),
  );
  if (finished.length && !isNewDeal) happenings.add("run");
  if (!isCalm()) {
    if (!isNewDeal) sendOff(before, finished);
    seen.sights.forEach((sight, index) => animate(sight, now, pasts[index]));
  }
  drawUncovered();
  return happenings;
}

/** A card is known by its name, or by its place while it is face down in a replay, which has none.
 * @param {Sight} sight @param {Sight[]} before */
const earlier = ({ card, pile, row }, before) =>
  before.find((was) => card !== "-" && turnedUp(was.card) === turnedUp(card)) ??
  before.find((was) => was.pile === pile && was.row === row && [was.card, card].includes("-"));

/** @param {Sight} sight @param {DOMRect} from @param {number} startsAt @param {Sight["glide"]} [current] */
function planGlide(sight, from, startsAt, current) {
  const { box } = sight;
  const to = [box.x + scrollX, box.y + scrollY].map(Math.round).join();
  if (current?.to === to && current.startsAt + GLIDE_MS > startsAt) sight.glide = current;
  else if (Math.hypot(from.x - box.x, from.y - box.y) >= 1) {
    sight.glide = {
      from: offset(from, box),
      to,
      startsAt,
      isCrossing: Math.abs(from.x - box.x) > 1,
    };
  }
}

/** @param {Sight} sight @param {number} now @param {Sight} [was] */
function animate(sight, now, was) {
  const { element, glide, turn } = sight;
  if (glide) {
    // Only a card that crosses the table rises above the rest; one that shifts keeps its layer.
    element.classList.toggle("gliding", glide.isCrossing);
    element.style.transformOrigin = "0 0";
    sight.animation = element.animate(
      { transform: [glide.from, "none"] },
      {
        duration: GLIDE_MS,
        easing: EASING,
        fill: "backwards",
        delay: glide.startsAt - now - FRAME_MS,
      },
    );
    sight.animation.onfinish = () => element.classList.remove("gliding");
  }
  const face = element.firstElementChild;
  if (!face || !was || (was.element === element && was.turn === turn)) return;
  if (turn && turn.startsAt + 2 * HALF_TURN_MS > now) {
    const delay = turn.startsAt - now - FRAME_MS;
    const otherSide = /** @type {Element} */ (element.appendChild(turn.from.cloneNode(true)));
    /** @type {(side: Element, transform: string[], delay: number) => Animation} */
    const flip = (side, transform, delay) =>
      side.animate({ transform }, { duration: HALF_TURN_MS, fill: "backwards", delay });
    flip(otherSide, ["none", "scaleX(0)"], delay).onfinish = () => otherSide.remove();
    flip(face, ["scaleX(0)", "none"], delay + HALF_TURN_MS);
    if (delay <= -HALF_TURN_MS) otherSide.remove();
  }
}

/** The cards of a finished run have left the board, so copies of their faces make the trip.
 * @param {Sight[]} before @param {string[]} finished */
function sendOff(before, finished) {
  const homes = finished.map((suit) => boxOf(foundationOf(suit)));
  for (const [index, suit] of finished.entries()) {
    const run = before.filter((sight) => sight.card[1] === suit && !isDown(sight.card));
    run.sort((a, b) => RANKS.indexOf(a.card[0]) - RANKS.indexOf(b.card[0]));
    for (const [order, { element, box }] of run.entries()) {
      const flight = makeFlight(element.firstElementChild?.outerHTML);
      const origin = new DOMRect(0, 0, box.width);
      flight.animate(
        { transform: [offset(box, origin), offset(homes[index], origin)] },
        { duration: FLIGHT_MS, easing: EASING, fill: "both", delay: order * 25 - FRAME_MS },
      ).onfinish = () => flight.remove();
    }
  }
  for (const [suit, landsAt] of seen.landings) {
    const wait = landsAt - performance.now();
    if (wait > 0) foundationOf(suit).firstElementChild?.animate({ opacity: [0, 0] }, wait);
  }
}

/** A card above the table, at the screen's top left. @param {string} [face] */
export function makeFlight(face) {
  const flight = make(`<div class="flight">${face}</div>`);
  flight.style.transformOrigin = "0 0";
  one("#flights").prepend(flight);
  return flight;
}
