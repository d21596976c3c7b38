// A few unplayed deals of the player's variant and level, for New game with no connection.

import { entryIn, parse } from "./boards.js";
import { all, announce, board, one, root, site } from "./dom.js";
import { stateOf } from "./game.js";
import { lay, update } from "./play.js";
import { boardIn, request } from "./server.js";
import { state } from "./state.js";
import { read, write } from "./storage.js";

const SPARES = 5;
const RECORD = ".record, .record ~ li";

/** A spare is a whole signed board, good only for its own installation, release and language. */
function shelf() {
  const { variant, deals } = board().dataset;
  const name = `spares:${variant}`;
  const kind = `${deals} ${root.dataset.cookies} ${phrases.language} ${import.meta.url}`;
  /** @type {string[]} */
  const boards = read(name)?.[kind] ?? [];
  return { variant, deals, boards, put: (next = boards) => write(name, { [kind]: next }) };
}

/** Those that would do for this request. @param {Question} question */
export function sparesFor({ route, values }) {
  const { variant, deals, boards } = shelf();
  const isAlike = (values.variant ?? variant) === variant && (values.deals ?? deals) === deals;
  return route === "new" && isAlike && !values.seed?.trim() ? boards : [];
}

/** @param {Question} question */
export function dealSpare(question) {
  const [html, ...others] = sparesFor(question);
  const page = parse(html);
  const [left, record] = [stateOf(state.view.game), all(RECORD)];
  shelf().put(others);
  update(() => {
    state.remark = undefined;
    for (const item of all(RECORD, page)) item.remove();
    one(".stats", page).append(...record);
    lay(page.head.innerHTML + page.body.innerHTML, { ...entryIn(page), isDue: true, left }, false);
  });
  announce(one("title").textContent);
}

export async function fetchSpares() {
  const { variant = "", boards } = shelf();
  if (state.isStocking || boards.length >= SPARES) return;
  state.isStocking = true;
  const html = boardIn(await request("get", `${site}spare/`, { variant }));
  const now = shelf();
  state.isStocking = false;
  const marks = [` data-deals="${now.deals}"`, ` lang="${phrases.language}"`];
  if (!marks.every((mark) => html.includes(mark)) || now.variant !== variant) return;
  now.put([...now.boards, html]);
  fetchSpares();
}
