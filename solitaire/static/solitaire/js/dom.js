// Finding things on the table. The board is replaced at each move, so nothing here is kept.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const board = () => one("#board");
export const cardNamed = (code) => one(`[data-card="${code}"]`);
export const columnNumbered = (number) => one(`[data-column="${number}"]`);

// A card and every card that lies on it.
export const groupOf = (card) => (card ? [card, ...groupOf(card.nextElementSibling)] : []);

export const on = (type, listener, options) => addEventListener(type, listener, options);

// Gives the class to these elements and takes it from all others.
export function mark(name, elements) {
  for (const element of all(`.${name}`)) element.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}

export const boardFields = () => Object.fromEntries(new FormData(one("#play")));
