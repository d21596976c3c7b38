// Signing out sends the waiting moves first, and asks before it gives up any that would not go.

import { afterAnswer, nextBatch, oldestFirst, postBatch } from "../batches.js";
import { entryIn, parse } from "../boards.js";
import { make, on, one } from "../dom.js";
import { gameAfter, lostIn, merge } from "../game.js";
import { boardIn } from "../server.js";
import { isWaiting, keep, storedEntry, storedKeys } from "../state.js";
import { counted, fillIn } from "../words.js";

const form = /** @type {HTMLFormElement} */ (one("#sign-out"));
const dialog = /** @type {HTMLDialogElement} */ (one("#losing"));
const progress = one("#sending");

const waitingEntries = () =>
  storedKeys()
    .flatMap((key) => storedEntry(key) ?? [])
    .filter(isWaiting)
    .sort(oldestFirst);

/** Stores the answer to a batch, if all of it was played. @param {Entry} sent @param {string} html */
function accept(sent, html) {
  const meant = gameAfter(sent.game, nextBatch(sent));
  const served = entryIn(parse(html), meant.moves);
  if (served.game.key !== meant.key || served.game.revision < meant.revision) return false;
  const known = afterAnswer(sent);
  const merged = merge(known, served);
  if (lostIn(known, merged)) return false;
  keep(merged);
  return true;
}

async function sendWaitingMoves() {
  const refused = new Set();
  for (;;) {
    const entry = waitingEntries().find(({ game }) => !refused.has(game.key));
    const html = entry && boardIn(await postBatch(entry));
    if (!html) return;
    if (!accept(entry, html)) refused.add(entry.game.key);
  }
}

/** As in "Scorpion #4: 3 moves". @param {Entry} entry */
function listItem({ game, waiting }) {
  const pattern = /** @type {HTMLTemplateElement} */ (one(`#losing-${game.variant}`));
  const item = make("<li></li>");
  const blanks = { seed: game.seed, moves: counted("moves", waiting.length) };
  item.append(fillIn(pattern.content.textContent ?? "", blanks));
  return item;
}

/** Gives whether there are any. */
function listUnsent() {
  const unsent = waitingEntries().filter(({ waiting }) => waiting.length);
  one("ul", dialog).replaceChildren(...unsent.map(listItem));
  return unsent.length > 0;
}

on("submit", async (event) => {
  // Without these scripts nothing is asked, and so signing out leaves the moves in the browser.
  const canSend = "htmx" in window && "phrases" in window;
  if (event.target !== form || !canSend || !waitingEntries().length) return;
  event.preventDefault();
  if (!progress.hidden) return;
  progress.hidden = false;
  await sendWaitingMoves();
  progress.hidden = true;
  if (listUnsent()) dialog.showModal();
  else form.submit();
});
on("storage", () => {
  if (!dialog.open || listUnsent()) return;
  dialog.close(); // a table in another tab has sent them
  form.submit();
});
