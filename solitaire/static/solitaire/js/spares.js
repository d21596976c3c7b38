// A few unplayed deals of the player's variant and level, for New game with no connection.

import { announce, board, findAll, getElement, root, sitePath } from "./dom.js";
import { stateId } from "./game.js";
import { mountBoard } from "./mount.js";
import { boardHtmlOf, parsePage, readEntry, request } from "./server.js";
import { state } from "./state.js";
import { readStored, writeStored } from "./storage.js";
import { update } from "./update.js";

const SPARE_COUNT = 5;
const RECORD_ITEMS = ".record, .record ~ li";

const sparesName = () => `spares:${board().dataset.variant}`;

/** Names all that a spare board is good for: one level, installation, language and script. */
const sparesVersion = () =>
  `${board().dataset.deals} ${root.dataset.cookies} ${phrases.language} ${import.meta.url}`;

/** @returns {string[]} */
const loadSpares = () => readStored(sparesName())?.[sparesVersion()] ?? [];

/** @param {string[]} boards */
const saveSpares = (boards) => writeStored(sparesName(), { [sparesVersion()]: boards });

/** Lists the spare boards that would answer a question.
 * @param {Question} question */
export function sparesFor({ route, values }) {
  const { variant, deals } = board().dataset;
  const isAlike = (values.variant ?? variant) === variant && (values.deals ?? deals) === deals;
  return route === "new" && isAlike && !values.seed?.trim() ? loadSpares() : [];
}

/** Starts a new game from a spare board.
 * @param {Question} question */
export function dealSpare(question) {
  const [html, ...others] = sparesFor(question);
  const page = parsePage(html);
  const entry = { ...readEntry(page), isDue: true, left: stateId(state.view.game) };
  saveSpares(others);
  update(() => {
    state.note = undefined;
    // The table's Played and Won are newer than the spare's.
    for (const item of findAll(RECORD_ITEMS, page)) item.remove();
    getElement(".stats", page).append(...findAll(RECORD_ITEMS));
    mountBoard(page.head.innerHTML + page.body.innerHTML, entry, { isFresh: false });
  });
  announce(getElement("title").textContent);
}

/** Fetches spare boards, one at a time, until there are enough. */
export async function fetchSpares() {
  if (state.isFetchingSpares || loadSpares().length >= SPARE_COUNT) return;
  const { variant = "" } = board().dataset;
  state.isFetchingSpares = true;
  const html = boardHtmlOf(await request("get", `${sitePath}spare/`, { variant }));
  state.isFetchingSpares = false;
  const fitsTable =
    variant === board().dataset.variant &&
    html.includes(` data-deals="${board().dataset.deals}"`) &&
    html.includes(` lang="${phrases.language}"`);
  if (!fitsTable) return;
  saveSpares([...loadSpares(), html]);
  fetchSpares();
}
