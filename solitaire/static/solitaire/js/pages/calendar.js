// Records draws its calendar again after midnight.

import { dayOf } from "../cookies.js";
import { find, getElement, on, OWN_ANSWER } from "../dom.js";

const CHECK_MS = 10_000;

const dayShown = (page = document) =>
  `${getElement("meta[name=today]", page).getAttribute("content")}`;

let drawnOn = dayShown();

async function followTheDay() {
  if (document.hidden || drawnOn >= dayOf()) return;
  const answer = await fetch(location.href).catch(() => {});
  if (!answer?.headers.has(OWN_ANSWER)) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const calendar = find("#daily", page);
  if (!calendar || dayShown(page) === drawnOn) return;
  drawnOn = dayShown(page);
  getElement("#daily").replaceWith(calendar);
}

setInterval(followTheDay, CHECK_MS);
on("visibilitychange", followTheDay);
