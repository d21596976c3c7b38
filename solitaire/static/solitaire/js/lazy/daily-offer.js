// "Today's deal", on a board that the server did not draw today: a stored one, or after midnight.

import { dayOf } from "../cookies.js";
import { board, find, getElement, makeElement } from "../dom.js";
import { parsePage } from "../server.js";
import { fillBlanks } from "../words.js";
import { loadDailies } from "./spares.js";

export function drawDailyOffer() {
  const { today: drawnOn = "", day, variant = "" } = board().dataset;
  const today = dayOf();
  if (drawnOn >= today) return;
  board().dataset.today = today;
  find("#today")?.remove();
  const spare = loadDailies()[today];
  if (day === today || spare === "") return;
  find("#way-back")?.remove(); // the two share one place
  getElement(".foundations").before(makeElement(fillBlanks(phrases.markup.today, { variant })));
  const level = spare && getElement(".level", parsePage(spare)).textContent;
  if (!level) return;
  getElement("#today span").append(" ", makeElement('<small class="level"></small>'));
  getElement("#today .level").append(level);
}
