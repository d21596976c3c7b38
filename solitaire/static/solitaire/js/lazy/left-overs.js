// The actions that earlier pages left waiting. Loaded only when there are some.

import {
  adopt,
  any,
  board,
  boardFields,
  confirmed,
  fieldsOf,
  isPlay,
  one,
  reportLost,
  runClock,
  send,
  setClock,
  store,
  storedKeys,
  unplayed,
  withStorage,
} from "../table.js";

/** Takes a backlog out of storage. Anything else under its key is thrown away. @param {string} key */
const takeOver = (key) =>
  withStorage(() => {
    const text = localStorage[key];
    localStorage.removeItem(key);
    /** @type {Backlog} */
    const { fields, actions } = JSON.parse(text);
    const isWhole = actions.every(
      ({ path, values }) => /^\/[\w-]+\/$/.test(path) && values.intent.length,
    );
    return isWhole && fields.state.length ? [{ fields, actions }] : [];
  }) ?? [];

/** Those that follow from this board join its queue. The rest are sent without showing their boards. */
export async function sendLeftOvers() {
  /** @type {Action[]} */
  let own = [];
  /** @type {Backlog[]} */
  const others = [];
  for (const { fields, actions } of storedKeys().flatMap(takeOver)) {
    const rest = unplayed(actions, confirmed.intent);
    const follows = rest.length < actions.length || fields.state === boardFields().state;
    if (follows && !own.length) own = rest;
    else others.push({ fields, actions: rest.filter(isPlay) });
  }
  for (const [index, backlog] of others.entries()) store(backlog, `.${index}`);
  adopt(own);
  const last = own.filter(isPlay).pop();
  if (last) {
    setClock(true, +last.values.clock || 0);
    runClock(last);
  }

  let lost = 0;
  for (const [index, backlog] of others.entries()) lost += await sendUnseen(backlog, `.${index}`);
  // An action brings its own game back to the table.
  const { game = "" } = board().dataset;
  if (!any(".won") && others.some(({ fields }) => !fields.state.startsWith(game))) {
    await send({ path: "/resume/", values: { game, intent: confirmed.intent } }, boardFields());
  }
  reportLost(lost);
}

/** Gives the number that could not be played. @param {Backlog} backlog @param {string} name */
async function sendUnseen(backlog, name) {
  let lost = 0;
  while (backlog.actions.length) {
    const [action] = backlog.actions;
    const answer = await send(action, backlog.fields);
    const page = new DOMParser().parseFromString(
      typeof answer === "object" ? answer.response : "",
      "text/html",
    );
    const { outcome = "behind", foresight } = any("#board", page)?.dataset ?? {};
    const rest = unplayed(backlog.actions, foresight ? JSON.parse(foresight).intent : "");
    if (outcome === "behind" && rest[0] === action) lost = rest.splice(0).length;
    else backlog.fields = fieldsOf(one("#play", page));
    backlog.actions = rest.filter((waiting) => waiting !== action);
    store(backlog, name);
  }
  return lost;
}
