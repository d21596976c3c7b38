// Animation: compare where the cards were with where they are, and glide across the difference.

import { all, any, board, boxOf, cardsIn, make, mark, one, pileElements } from "./dom.js";
import { isDown, runOf, turnedUp } from "./rules.js";

const GLIDE_MS = 220;
const FLIGHT_MS = 420;
const HALF_TURN_MS = 120;
const FRAME_MS = 16; // already spent at the start, so that the first frame drawn shows movement
const EASING = "cubic-bezier(.2,.7,.3,1)";
const WHOLE_CARDS = ".flight, .pile, .reserve, .sample";

/** What was last drawn, and when each finished suit reaches its foundation. The replay has it too.
 * @type {{ sights: Sight[], landings: Map<string, number>, game?: string }} */
const seen = { sights: [], landings: new Map() };

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Layout} layout @returns {Sight[]} */
const survey = ({ piles }) =>
  pileElements().flatMap((within, pile) =>
    cardsIn(within).map((element, row) => {
      return { card: piles[pile][row], pile, row, element, box: boxOf(element) };
    }),
  );

/** @param {Element} element @param {string[]} transform @param {number} duration @param {number} delay */
const slide = (element, transform, duration, delay, easing = EASING) =>
  element.animate({ transform }, { duration, delay: delay - FRAME_MS, easing, fill: "backwards" });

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
  const exposed = above.map((card) => card.previousElementSibling);
  mark("exposed", exposed);
  for (const use of all(`:is(.card:last-child, .exposed, ${WHOLE_CARDS}) use:not([href])`))
    use.setAttribute("href", use.dataset.href ?? "");
}

/** @param {() => Layout} change Redraws the board, and gives the layout that it then shows. */
export function rearrange(change) {
  const [before, game] = [seen.sights, seen.game];
  for (const sight of before) sight.box = boxOf(sight.element);
  for (const { animation } of before) animation?.cancel();
  mark("gliding");
  const layout = change();
  [seen.sights, seen.game] = [survey(layout), board().dataset.game ?? "replay"];

  const now = performance.now() - FRAME_MS;
  const isNewDeal = game !== seen.game;
  const reserve = boxOf(pileElements()[0].firstElementChild ?? pileElements()[0]);
  const happenings = /** @type {Set<Happening>} */ (new Set());
  // All is measured before anything is animated, or each card would cost a layout.
  const pasts = seen.sights.map((sight) => {
    const was = isNewDeal ? undefined : earlier(sight, before);
    const home = !was && foundationOf(sight.card[1]);
    if (!game) return; // the page has only just opened
    if (isNewDeal) planGlide(sight, reserve, now + sight.row * 45 + sight.pile * 12);
    else planGlide(sight, was?.box ?? (home ? boxOf(home) : reserve), now, was?.glide);
    if (was?.pile !== sight.pile) happenings.add("move");
    if (was?.pile !== sight.pile && sight.glide) sight.glide.isCrossing = true;
    sight.turn = was?.turn;
    if (was && isDown(was.card) !== isDown(sight.card)) {
      sight.turn = { from: (was.element.firstChild ?? was.element).cloneNode(true), startsAt: now };
      happenings.add("turn");
    }
    return was;
  });

  const finished = layout.runs.filter((suit) => !seen.landings.has(suit));
  seen.landings = new Map(
    layout.runs.map((suit) => [suit, seen.landings.get(suit) ?? (isNewDeal ? 0 : now + FLIGHT_MS)]),
  );
  if (finished.length && !isNewDeal) happenings.add("run");
  if (!isCalm() && !isNewDeal) sendOff(before, finished);
  if (!isCalm()) seen.sights.forEach((sight, index) => animate(sight, now, pasts[index]));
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
  const [isCrossing, isMoved] = [Math.abs(from.x - box.x) > 1, Math.abs(from.y - box.y) >= 1];
  if (current?.to === to && current.startsAt + GLIDE_MS > startsAt) sight.glide = current;
  else if (isCrossing || isMoved)
    sight.glide = { from: offset(from, box), to, startsAt, isCrossing };
}

/** @param {Sight} sight @param {number} now @param {Sight} [was] */
function animate(sight, now, was) {
  const { element, glide, turn } = sight;
  if (glide) {
    // Only a card that crosses the table rises above the rest; one that shifts keeps its layer.
    element.classList.toggle("gliding", glide.isCrossing);
    sight.animation = slide(element, [glide.from, "none"], GLIDE_MS, glide.startsAt - now);
    sight.animation.onfinish = () => (element.classList.remove("gliding"), drawUncovered());
  }
  const face = element.firstElementChild;
  const isTurning = turn && turn.startsAt + 2 * HALF_TURN_MS > now;
  if (!face || !isTurning || (was?.element === element && was.turn === turn)) return;
  const delay = turn.startsAt - now;
  slide(face, ["scaleX(0)", "none"], HALF_TURN_MS, delay + HALF_TURN_MS, "linear");
  if (delay - FRAME_MS <= -HALF_TURN_MS) return;
  const other = /** @type {Element} */ (element.appendChild(turn.from.cloneNode(true)));
  slide(other, ["none", "scaleX(0)"], HALF_TURN_MS, delay, "linear").onfinish = () =>
    other.remove();
}

/** The cards of a finished run have left the board, so copies of their faces make the trip.
 * @param {Sight[]} before @param {string[]} finished */
function sendOff(before, finished) {
  const homes = finished.map((suit) => boxOf(foundationOf(suit)));
  for (const [index, suit] of finished.entries()) {
    const run = runOf(suit).flatMap((card) => before.find((sight) => sight.card === card) ?? []);
    for (const [order, { element, box }] of run.reverse().entries()) {
      const flight = makeFlight(element.firstElementChild?.outerHTML);
      const path = [box, homes[index]].map((end) => offset(end, new DOMRect(0, 0, box.width)));
      flight.style.transform = path[1];
      slide(flight, path, FLIGHT_MS, order * 25).onfinish = () => flight.remove();
    }
  }
  for (const [suit, landsAt] of seen.landings) {
    const wait = landsAt - performance.now();
    if (wait > 0) foundationOf(suit).firstElementChild?.animate({ opacity: [0, 0] }, wait);
  }
}

/** A card above the table, at the screen's top left. @param {string} [face] */
export const makeFlight = (face) =>
  one("#flights").insertBefore(make(`<div class="flight">${face}</div>`), any(".flight"));
