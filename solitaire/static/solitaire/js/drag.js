// A dragged group. It is known by its card's name, so a board that arrives mid-drag can take it over.

import { all, cardNamed, columnNumbered, groupOf, mark, on, one } from "./dom.js";
import { drawUncovered, rearrange, settle } from "./motion.js";
import { isPending, send } from "./queue.js";

let drag;

export function follow({ code, grip }, { clientX, clientY }) {
  drag = { code, x: clientX - grip.x, y: clientY - grip.y };
  draw();
}

function draw() {
  const card = drag && cardNamed(drag.code);
  if (!card) return;
  const column = card.parentNode.getBoundingClientRect();
  const offset = `${drag.x - column.x}px ${drag.y - column.y - card.offsetTop}px`;
  const group = groupOf(card);
  for (const member of group) {
    settle(member);
    member.style.translate = offset;
  }
  mark("dragged", group);
  drawUncovered();
  mark("legal", isPending() ? [] : [...(card.dataset.to ?? "")].map(columnNumbered));
}

// The column under the pointer, or else under the middle of the card.
function targetOf(card, { clientX, clientY }) {
  if (clientY < one(".columns").getBoundingClientRect().y - card.offsetWidth / 2) return;
  const open = all(isPending() ? ".column" : ".legal").filter((column) => column !== card.parentNode);
  const at = (x) =>
    open.find((column) => {
      const { left, right } = column.getBoundingClientRect();
      return left - 3 <= x && x <= right + 3;
    });
  return (at(clientX) ?? at(drag.x + card.offsetWidth / 2))?.dataset.column;
}

// With no event, the drag is abandoned.
export function drop(event) {
  if (!drag) return;
  const card = cardNamed(drag.code);
  const to = event && card && targetOf(card, event);
  drag = undefined;
  rearrange(() => {
    for (const member of all(".dragged")) member.style.translate = "";
    mark("dragged", []);
    mark("legal", []);
  });
  if (to) send("/move/", { card: card.dataset.card, to });
}

on("board", draw);
on("queue", draw);
on("scroll", draw);
