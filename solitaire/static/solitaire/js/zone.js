// Tells the server the player's time zone. A page for which it guessed the wrong day loads again.

import { any } from "./dom.js";
import { startAfresh } from "./storage.js";

const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const isSet = () => document.cookie.split("; ").includes(cookie);
const [wasSet, guess] = [isSet(), any("meta[name=today]")?.getAttribute("content")];
document.cookie = `${cookie};path=/;max-age=${365 * 24 * 3600};samesite=lax`;
const today = new Date().toLocaleDateString("sv"); // which writes YYYY-MM-DD
if (guess && guess !== today && !wasSet && isSet()) startAfresh();
