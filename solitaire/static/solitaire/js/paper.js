// The pages away from the table. They send no moves, so they say when some are waiting.

import { all, any, on, root } from "./dom.js";
import "./share.js";
import { namesUnder, read } from "./storage.js";
import "./zone.js";

const entries = namesUnder().map((name) => read(name));
any("#unsent")?.toggleAttribute("hidden", !entries.some((it) => it?.waiting?.length && !it.goneAt));

// A setting shows before it is saved.
on("change", () => {
  for (const box of /** @type {HTMLInputElement[]} */ (all("[name=theme], [name=on]")))
    root.classList.toggle(box.value, box.checked);
});
