// What the player asks for, by the name of its route. The page plays what the rules decide.

import { choicesOf } from "./dialogs.js";
import { announce } from "./dom.js";
import { actionOf, withAction } from "./game.js";
import { reviewFields } from "./notes.js";
import { follow, rememberTable, say, update } from "./play.js";
import { ask, isTableChanging } from "./questions.js";
import { pileOf } from "./rules.js";
import { current, keep, state } from "./state.js";
import { sync } from "./sync.js";
import { fillIn, refusalOf, reportOf } from "./words.js";

const READING_MS = 2000; // a remark that is still true stays this long, whatever is played

/** @param {string} route @param {Values} [values] */
export function act(route, values = {}) {
  if (values.play && state.question?.values.play) return void state.question.repeats++;
  if (isTableChanging()) return;
  if (state.question?.values.play) state.question = undefined; // and its move, which is overdue
  follow();
  const { view, remark } = state;
  const [action, to] = [actionOf(view, route, values), +values.to || 0];
  if (remark?.isLasting || performance.now() - (remark?.madeAt ?? 0) > READING_MS)
    state.remark = undefined;
  if (action) {
    state.question = undefined;
    update(() => keep(withAction(current(), action)));
    announce(reportOf(view, action, state.view));
    setTimeout(rememberTable);
  } else if (view.isWon && route !== "new" && route !== "resume") return;
  else if (route === "move") {
    const source = pileOf(view, values.card);
    if (source >= 0 && !(to && to === source)) say(refusalOf(view, values.card, to));
  } else if (route === "deal") say({ text: view.variant.noDeal, isRefusal: true });
  else if (route === "choose") choose(to);
  else if (view.can[route] !== false) ask(route, { ...values, ...reviewFields() });
  setTimeout(sync); // the frame comes first
}

/** @param {number} to A column, or 0 for any. */
function choose(to) {
  const text = fillIn(to ? phrases.words.noChoiceTo : phrases.words.noChoice, { column: to });
  if (!choicesOf(state.view, to).length)
    return say({ text, namesColumns: to > 0, isRefusal: true });
  update(() => ([state.choosing, state.isDismissed] = [to, false]));
}
