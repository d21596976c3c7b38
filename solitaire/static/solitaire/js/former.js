// Actions that the release before `/play/` left waiting. Each was a request, with its own `intent`.

import { entryIn, parse, post } from "./boards.js";
import { one } from "./dom.js";
import { actionOf, stateOf, viewOf, withAction } from "./game.js";
import { confirm, update } from "./play.js";
import { boardIn } from "./server.js";
import { state } from "./state.js";
import { attempt, FORMER_PREFIX, read, write } from "./storage.js";

/** Those of the table's game are taken over at once, before any input. @param {string} name */
export async function takeOver(name) {
  /** @type {Backlog} */
  const { fields, actions } = read(name, FORMER_PREFIX) ?? {};
  const key = attempt(
    () => actions.every(({ values }) => values.intent) && fields.state.split(".")[0],
  );
  if (!key) return write(name, undefined, FORMER_PREFIX);
  const isHere = state.served?.startsWith(key);
  const page = isHere ? document : parse(boardIn(await post("play", { ...fields, aside: "1" })));
  const { game, intent } = one("#board", page)?.dataset ?? {};
  if (game !== key) return; // they stay for the next page
  let entry = entryIn(page);
  const played = actions.findIndex(({ values }) => values.intent === intent) + 1;
  const follows = played || fields.state === stateOf(entry.game);
  for (const { path, values, shown } of follows ? actions.slice(played) : []) {
    const [card, to] = shown?.split("-") ?? [values.card, values.to];
    const action = actionOf(viewOf(entry.game, entry.waiting), shown ?? path.slice(1, -1), {
      card,
      to,
    });
    if (action) entry = withAction(entry, action, +values.clock || 0);
  }
  update(() => confirm(entry));
  write(name, undefined, FORMER_PREFIX);
}
