// What is said and marked beside the cards: the server's, while it is true, and the page's own.

import { all, announce, any, board, boxOf, cardNamed, make, mark, one } from "./dom.js";
import { resumeAnimations } from "./motion.js";
import { state } from "./state.js";
import { fillIn } from "./words.js";

const SERVER_MARKS = "hinted carried target to-left to-right blamed knotted";
const MARK_MS = 2000;

/** What the server needs to carry on a review, if the board is in one. @returns {Values} */
export function reviewFields() {
  const shown = any(".note [name=review]")?.getAttribute("value");
  return typeof shown === "string" ? { review: shown } : {};
}

/** What the server said was about the position on its board. */
export function clearServerNote(isDismissed = false) {
  for (const name of SERVER_MARKS.split(" ")) mark(name);
  for (const name of ["hint", "blamed"]) delete board().dataset[name];
  any(".why")?.remove();
  const note = any(".note:not(.own)");
  // A review keeps its buttons, for the next press.
  if (isDismissed || state.isDown || !("review" in reviewFields())) note?.remove();
  else if (note && !any(".awaited"))
    Object.assign(one("p", note), { className: "awaited", textContent: phrases.words.asking });
}

export function drawRemark() {
  const remark = state.remark ?? state.warning;
  if (remark !== state.said) {
    any(".note.own")?.remove();
    for (const name of ["shaken", "wanted"]) mark(name);
    if (remark) announce(remark.text);
    if (remark?.shaken) boxOf(board()); // a layout in between lets the same card shake again
    state.said = remark;
  }
  if (remark && !any(".note.own")) {
    if (remark.isLasting || !("review" in reviewFields())) clearServerNote(true);
    const note = make(fillIn(phrases.markup.note, { html: remark.html ?? "" }));
    if (!remark.html) one("p", note).append(remark.text);
    note.classList.toggle("lasting", !!remark.isLasting);
    one(".status").appendChild(note).classList.add("own");
  }
  if (!any(".note:not(.own)") || remark?.namesColumns)
    board().classList.toggle("numbered", !!remark?.namesColumns || state.choosing !== undefined);
  board().classList.toggle("asking", !!any(".note.lasting"));
  if (!remark) return;
  const age = performance.now() - (remark.madeAt ??= performance.now());
  mark("shaken", [cardNamed(age < MARK_MS ? remark.shaken : "")]);
  mark("wanted", [cardNamed(age < MARK_MS ? remark.wanted : "")]);
  resumeAnimations(one("#play"), age);
}

/** Only the stylesheet knows when a column folds. */
export const foldedBand = () => all(".band").find((band) => band.offsetHeight);
