// What is said and marked beside the cards: the server's, while it is true, and the page's own.

import { all, announce, any, board, boxOf, cardNamed, make, mark, one } from "./dom.js";
import { resumeAnimations } from "./motion.js";
import { state } from "./state.js";
import { fillIn } from "./words.js";

const SERVER_MARKS = "hinted carried target to-left to-right blamed knotted";
const MARK_MS = 2000;

/** What the server said was about the position on its board. */
export function clearServerNote() {
  for (const name of SERVER_MARKS.split(" ")) mark(name);
  delete board().dataset.hint;
  // The offer of winning moves stays, for the next press.
  if (!state.question?.values.play) any(".note:not(.own)")?.remove();
}

export function drawRemark() {
  const { remark } = state;
  if (remark !== state.said) {
    any(".note.own")?.remove();
    for (const name of ["shaken", "wanted"]) mark(name);
    if (remark) announce(remark.text);
    if (remark?.shaken) boxOf(board()); // a layout in between lets the same card shake again
    state.said = remark;
  }
  if (remark && !any(".note.own")) {
    for (const note of all(".note")) note.remove();
    const note = make(fillIn(phrases.markup.note, { html: remark.html ?? "" }));
    if (!remark.html) one("p", note).append(remark.text);
    note.classList.toggle("lasting", !!remark.isLasting);
    one(".status").appendChild(note).classList.add("own");
  }
  if (!any(".note:not(.own)"))
    board().classList.toggle("numbered", !!remark?.namesColumns || state.choosing !== undefined);
  board().classList.toggle("asking", !!any(".note.lasting"));
  if (!remark) return;
  const age = performance.now() - (remark.madeAt ??= performance.now());
  mark("shaken", [cardNamed(age < MARK_MS ? remark.shaken : "")]);
  mark("wanted", [cardNamed(age < MARK_MS ? remark.wanted : "")]);
  resumeAnimations(one("#play"), age);
}
