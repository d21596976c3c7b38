// Records, History and Account say when this browser holds moves that the server lacks.

import { find, on } from "./dom.js";
import { readStored, storedNames } from "./storage.js";

function drawUnsentBanner() {
  const entries = storedNames().map((name) => readStored(name));
  const isAnyWaiting = entries.some((entry) => entry?.waiting?.length && !entry.goneAt);
  find("#unsent")?.toggleAttribute("hidden", !isAnyWaiting);
}

drawUnsentBanner();
on("storage", drawUnsentBanner);
