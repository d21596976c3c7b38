// Notes that the page shows by itself, in the place of the server's.

import { board, one } from "./dom.js";
import { announce } from "./server.js";

export function say(text, kind = "") {
  one(".note")?.remove();
  const note = { className: `note ${kind}`, textContent: text };
  board().append(Object.assign(document.createElement("div"), note));
  announce(text);
}
