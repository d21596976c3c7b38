// The pages away from the table. They send no moves, so they say when some are waiting.

import { any } from "./dom.js";
import "./share.js";
import { namesUnder, read } from "./storage.js";
import "./zone.js";

const entries = namesUnder().map((name) => read(name));
any("#unsent")?.toggleAttribute("hidden", !entries.some((it) => it?.waiting?.length && !it.goneAt));
