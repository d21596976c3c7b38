// Actions that the release before `/play/` left waiting. Each was a request, with its own `intent`.

import { entryIn, parse, post } from "./boards.js";
import { actionOf, viewOf, withAction } from "./game.js";
import { confirm, noteLost, update } from "./play.js";
import { boardIn } from "./server.js";
import { state } from "./state.js";
import { attempt, FORMER_PREFIX, read, write } from "./storage.js";

/** Those of the table's game are taken over at once, before any input. @param {string} name */
export async function takeOver(name) {
  /** @type {Backlog} */
  const { fields, actions } = read(name, FORMER_PREFIX) ?? {};
  if (!attempt(() => fields.state.length && actions.every(({ values }) => values.intent)))
    return write(name, undefined, FORMER_PREFIX);
  const [key, revision] = fields.state.split(".");
  // In a reload, the old page goes on sending after the server has drawn the new one.
  const isHere = state.served?.startsWith(key) && +revision <= state.entry.game.revision;
  const html = isHere ? state.html : boardIn(await post("play", { ...fields, aside: "1" }));
  let entry = html && entryIn(parse(html));
  if (!entry || entry.game.key !== key) return; // they stay for the next page
  const { game } = entry;
  const played = actions.findIndex(({ values }) => values.intent === game.intent) + 1;
  const follows = played || +revision === game.revision;
  if (!follows) noteLost(actions.filter(({ path }) => /move|deal|do/.test(path)).length);
  for (const { path, values, shown = "" } of follows ? actions.slice(played) : []) {
    const [card, to] = shown ? shown.split("-") : [values.card, values.to];
    const action = actionOf(viewOf(game, entry.waiting), shown || path.slice(1, -1), { card, to });
    if (action) entry = withAction(entry, action, +values.clock || 0);
  }
  confirm(entry);
  write(name, undefined, FORMER_PREFIX);
  update();
}
