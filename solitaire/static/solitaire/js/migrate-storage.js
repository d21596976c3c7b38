// A migration: turns waiting actions that are stored in the legacy form, as one request each, into
// entries.

import { legalAction, viewOf, withAction } from "./game.js";
import { acceptServerEntry, noteLostMoves } from "./mount.js";
import { boardHtmlOf, parsePage, post, readEntry } from "./server.js";
import { state } from "./state.js";
import { LEGACY_PREFIX, readStored, removeStored, storedNames, tryOrUndefined } from "./storage.js";
import { update } from "./update.js";

const CARD_PATHS = /move|deal|undo|redo/;

/** Migrates every legacy backlog. That of the table's game is done at once, before any input. */
export function migrateStorage() {
  for (const name of storedNames(LEGACY_PREFIX)) migrateBacklog(name);
}

/** @param {LegacyBacklog} backlog */
const isSound = (backlog) =>
  tryOrUndefined(
    () => backlog.fields.state.length && backlog.actions.every(({ values }) => values.intent),
  );

/** @param {string} name */
async function migrateBacklog(name) {
  /** @type {LegacyBacklog} */
  const backlog = readStored(name, LEGACY_PREFIX);
  if (!isSound(backlog)) return removeStored(name, LEGACY_PREFIX);
  const { fields, actions } = backlog;
  const [key, revision] = fields.state.split(".");
  // The page's own board may be too old: the page before it went on sending during the reload.
  const isHere = state.servedState?.startsWith(key) && +revision <= state.entry.game.revision;
  const html = isHere
    ? state.tableHtml
    : boardHtmlOf(await post("play", { ...fields, aside: "1" }));
  if (!html) return; // the backlog stays for the next page
  let entry = readEntry(parsePage(html));
  const { game } = entry;
  if (game.key !== key) return;
  let playedCount = actions.findIndex(({ values }) => values.intent === game.intent) + 1;
  const isOneAhead = +revision + 1 === game.revision;
  if (!playedCount && isOneAhead) playedCount = countIfFirstPlayed(backlog, game);
  if (playedCount || +revision === game.revision) {
    for (const request of actions.slice(playedCount)) entry = withLegacyRequest(entry, request);
  } else {
    noteLostMoves(actions.filter(({ path }) => CARD_PATHS.test(path)).length);
  }
  acceptServerEntry(entry);
  removeStored(name, LEGACY_PREFIX);
  update();
}

/** Gives 1 if the game's last action is the backlog's first, whose answer was lost, or else 0.
 * @param {LegacyBacklog} backlog @param {Game} game */
function countIfFirstPlayed({ actions: [first] }, { moves, cursor }) {
  const route = first.path.slice(1, -1);
  const [card] = (moves[cursor - 1] ?? "").split("-");
  const isLastMove = card === (first.shown?.split("-")[0] ?? first.values.card ?? route);
  const isCursorMove = route === "redo" || (/undo|restart/.test(route) && cursor < moves.length);
  return isLastMove || isCursorMove ? 1 : 0;
}

/** Adds a stored request's action to a copy of the entry, if it is legal.
 * @param {Entry} entry @param {LegacyRequest} request */
function withLegacyRequest(entry, { path, values, shown }) {
  const [card, to] = shown ? shown.split("-") : [values.card, values.to];
  const route = shown || path.slice(1, -1);
  const action = legalAction(viewOf(entry.game, entry.waiting), route, { card, to });
  return action ? withAction(entry, action, +values.clock || 0) : entry;
}
