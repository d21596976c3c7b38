// What every page away from the table does. Some of them say when moves are waiting.

import { any, on } from "./dom.js";
import "./share.js";
import { namesUnder, read } from "./storage.js";
import "./zone.js";

function showWhetherMovesWait() {
  const entries = namesUnder().map((name) => read(name));
  const isAnyWaiting = entries.some((entry) => entry?.waiting?.length && !entry.goneAt);
  any("#unsent")?.toggleAttribute("hidden", !isAnyWaiting);
}

showWhetherMovesWait();
on("storage", showWhetherMovesWait);
