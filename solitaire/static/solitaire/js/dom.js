// Finds and marks things on the page. Each answer replaces the board, so no element is cached.

export const root = document.documentElement;

/** Finds an element that the page may lack.
 * @type {(selector: string, within?: ParentNode) => HTMLElement | null} */
export const find = (selector, within = document) => within.querySelector(selector);

/** Finds an element that the page always has.
 * @type {(selector: string, within?: ParentNode) => HTMLElement} */
export const getElement = (selector, within) => /** @type {HTMLElement} */ (find(selector, within));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** Finds the element that an event happened in.
 * @type {(event: Event, selector: string) => HTMLElement | null} */
export const closest = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

const manifestPath = `${getElement("[rel=manifest]").getAttribute("href")}`;
/** The path that the game is served at, with both its slashes. */
export const sitePath = manifestPath.slice(0, manifestPath.lastIndexOf("/") + 1);

/** The header that every answer of the game's has. Any other answer is no connection. */
export const OWN_ANSWER = "Scorpion-Game";

export const board = () => getElement("#board");

/** @param {Card} [card] */
export const findCard = (card) => find(`[data-card="${card}"]`);

/** Lists the reserve, then the columns. */
export const pileElements = () => [getElement("#board .reserve"), ...findAll("[data-column]")];

/** @param {HTMLElement} pile */
export const cardsIn = (pile) => findAll(":scope > .card, :scope > .back", pile);

/** @param {Element} element */
export const boxOf = (element) => element.getBoundingClientRect();

/** @param {string} html */
export function makeElement(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return /** @type {HTMLElement} */ (template.content.firstChild);
}

/** Gives the class to these elements, and takes it from all others.
 * @param {string} name @param {(Element | null)[]} elements */
export function markOnly(name, elements) {
  for (const element of findAll(`.${name}`)) {
    if (!elements.includes(element)) element.classList.remove(name);
  }
  for (const element of elements) element?.classList.add(name);
}

/** Takes the class from every element.
 * @param {string} name */
export const unmark = (name) => markOnly(name, []);

/** Has a screen reader speak. The node is new each time, so the same words are spoken again. */
export const announce = (text = "") => getElement("#announcer").replaceChildren(text);

/** Gives the browser's own bars the colour of the felt's. */
export function tintBrowser() {
  const colour = getComputedStyle(root).getPropertyValue("--bar");
  getElement("[name=theme-color]").setAttribute("content", colour);
}

/** Tells whether the plain scripts that this page needs have loaded. */
function hasLibraries() {
  if (find(".paper")) return true;
  return "htmx" in window && ("phrases" in window || !!find(".replay"));
}

// Of all that the script uses, these two came last to browsers.
const canRun = "at" in Array.prototype && "HTMLDialogElement" in window && hasLibraries();

/** Listens on the window. Where the script cannot run nothing listens, and the forms work.
 * @type {On} */
export const on = (type, listener, isCapturing) => {
  if (canRun) addEventListener(type, listener, isCapturing);
};

/** Fires one of the page's own events, which types.d.ts lists.
 * @param {keyof WindowEventMap} type */
export const emit = (type, detail = "") => dispatchEvent(new CustomEvent(type, { detail }));

on("start", () => root.classList.add("scripted"));
on("load", tintBrowser);
