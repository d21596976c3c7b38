// Reading a `Card`, which types.d.ts describes.

/** @param {Card} card */
export const isDown = (card) => card[0] === "-";
/** @param {Card} card */
export const isUnseen = (card) => card.includes("?");
/** It has been turned up, and its face is on the way. @param {Card} [card] */
export const isAwaited = (card) => card?.[0] === "?";
/** @param {Card} card */
export const turnedUp = (card) => card.replace("-", "");
