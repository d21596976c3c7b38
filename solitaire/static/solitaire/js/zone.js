// Tells the server the player's time zone. A page for which it guessed the wrong day loads again.

import { any } from "./dom.js";
import { hasCookie, setCookie, startAfresh } from "./storage.js";

const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const [wasSet, guess] = [hasCookie(cookie), any("meta[name=today]")?.getAttribute("content")];
setCookie(cookie, 365 * 24 * 3600);
const today = new Date().toLocaleDateString("sv"); // which writes YYYY-MM-DD
if (guess && guess !== today && !wasSet && hasCookie(cookie)) startAfresh();
