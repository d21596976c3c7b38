// The buttons that lead back to other games, for when the server cannot draw them.

import { board, find, findAll, getElement, makeElement } from "../dom.js";
import { tablesSetAside } from "../mount.js";
import { state } from "../state.js";
import { fillBlanks } from "../words.js";

/** Lists the games that can be taken up with no signal. */
export const resumableTables = () =>
  tablesSetAside().filter(({ language }) => language === phrases.language);

/** Makes a button that leads back to the game on the table. */
export function makeWayBack() {
  const deal = `${getElement("#share").dataset.title}`;
  return makeElement(fillBlanks(phrases.markup.wayBack, { key: state.view.game.key, deal }));
}

/** Makes "Back to your game" for a side trip from this table, if the player's own is under way. */
export function makeWayToOwnGame() {
  const { game, isUnderWay } = state.view;
  const isOwn = isUnderWay && !game.isSideTrip;
  const key = find("#way-back")?.dataset.key ?? (isOwn ? game.key : "");
  return key ? makeElement(fillBlanks(phrases.markup.ownGame, { key })) : undefined;
}

/** Lists the ways back in the sheet, for a change of game.
 * @param {Document} page Its sheet is the one to be shown. @param {string} comingKey */
export function listWaysBack(page, comingKey) {
  const { game, isUnderWay } = state.view;
  const buttons = findAll("#ways-back button").filter(
    (button) => ![game.key, comingKey].includes(`${button.getAttribute("value")}`),
  );
  if (isUnderWay) buttons.unshift(makeWayBack());
  const list = makeElement('<p class="actions"></p>');
  for (const button of buttons) {
    button.className = "button quiet";
    find("svg", button)?.remove();
    list.append(button);
  }
  (find("#ways-back", page) ?? find("#ways-back"))?.replaceChildren(list);
}

/** Offers the game that was set aside, when a daily deal is won with no connection. */
export function drawWayBackAfterWin() {
  const actions = find(".won:not([data-address]) .actions");
  if (!actions || !state.isOffline || !board().dataset.day || find("#won-back")) return;
  const listed = resumableTables().map(({ key }) => find(`#ways-back [value="${key}"]`));
  const button = listed.find(Boolean);
  if (!button) return;
  const copy = makeElement(button.outerHTML);
  copy.id = "won-back";
  copy.className = "button";
  actions.append(copy);
}
