// Finding things on the page. The board is replaced at each answer, so nothing here is kept.

export const root = document.documentElement;

/** For what the page always has. @type {(selector: string, within?: ParentNode) => HTMLElement} */
export const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));
/** For what it may lack. @type {(selector: string, within?: ParentNode) => HTMLElement | null} */
export const any = one;
/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** What an event happened in. @type {(event: Event, selector: string) => HTMLElement | null} */
export const near = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** The path that the game is served at, with both its slashes. */
export const site = `${one("[rel=manifest]").getAttribute("href")}`.replace(/[^/]*$/, "");
export const board = () => one("#board");
/** @param {Card} [card] */
export const cardNamed = (card) => any(`[data-card="${card}"]`);
/** The reserve, then the columns. */
export const pileElements = () => [one("#board .reserve"), ...all("[data-column]")];
/** @param {HTMLElement} pile */
export const cardsIn = (pile) => all(":scope > .card, :scope > .back", pile);
/** A card and every card that it carries. @param {Card} [card] */
export const groupOf = (card) => all(`[data-card="${card}"], .column [data-card="${card}"] ~ *`);
/** @param {Element} element */
export const boxOf = (element) => element.getBoundingClientRect();

/** @param {string} html */
export function make(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return /** @type {HTMLElement} */ (template.content.firstChild);
}

/** Gives the class to these elements and takes it from all others.
 * @param {string} name @param {(Element | null)[]} [elements] */
export function mark(name, elements = []) {
  for (const element of all(`.${name}`))
    if (!elements.includes(element)) element.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}

/** A new node each time, so that the same words are spoken again. */
export const announce = (text = "") => one("#announcer").replaceChildren(text);

// Without any of these nothing listens, and the forms work. The first two came last to browsers.
const isLoaded = !!any(".paper") || ("htmx" in window && ("phrases" in window || !!any(".replay")));
const isSupported = "at" in Array.prototype && "HTMLDialogElement" in window && isLoaded;

/** The page's own events are "start", "say", "restored", and "drawn" after any change. @type {On} */
export const on = (type, listener, isCapturing) =>
  isSupported && addEventListener(type, listener, isCapturing);

/** @param {keyof WindowEventMap} type */
export const tell = (type, detail = "") => dispatchEvent(new CustomEvent(type, { detail }));

on("start", () => root.classList.add("scripted"));
