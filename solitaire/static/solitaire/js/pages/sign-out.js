// Signing out sends the waiting moves first, and asks before it gives up any that would not go.

import { entryAfterAnswer, nextBatch, oldestFirst, postBatch } from "../batches.js";
import { getElement, makeElement, on } from "../dom.js";
import { countLostMoves, gameAfter, mergeEntries } from "../game.js";
import { boardHtmlOf, parsePage, readEntry } from "../server.js";
import { loadEntry, needsSending, saveEntry, storedGameKeys } from "../state.js";
import { fillBlanks, pluralize } from "../words.js";

const form = /** @type {HTMLFormElement} */ (getElement("#sign-out"));
const dialog = /** @type {HTMLDialogElement} */ (getElement("#losing"));
const progress = getElement("#sending");

const waitingEntries = () =>
  storedGameKeys()
    .flatMap((key) => loadEntry(key) ?? [])
    .filter(needsSending)
    .sort(oldestFirst);

/** Stores the answer to a batch if all of it was played, and gives whether it was.
 * @param {Entry} sent @param {string} html */
function acceptAnswer(sent, html) {
  const meant = gameAfter(sent.game, nextBatch(sent));
  const served = readEntry(parsePage(html), meant.moves);
  if (served.game.key !== meant.key || served.game.revision < meant.revision) return false;
  const known = entryAfterAnswer(sent);
  const merged = mergeEntries(known, served);
  if (countLostMoves(known, merged)) return false;
  saveEntry(merged);
  return true;
}

async function sendWaitingMoves() {
  const refused = new Set();
  for (;;) {
    const entry = waitingEntries().find(({ game }) => !refused.has(game.key));
    if (!entry) return;
    const html = boardHtmlOf(await postBatch(entry));
    if (!html) return;
    if (!acceptAnswer(entry, html)) refused.add(entry.game.key);
  }
}

/** Makes a line such as "Scorpion #4: 3 moves".
 * @param {Entry} entry */
function makeListItem({ game, waiting }) {
  const pattern = /** @type {HTMLTemplateElement} */ (getElement(`#losing-${game.variant}`));
  const item = makeElement("<li></li>");
  const blanks = { seed: game.seed, moves: pluralize("moves", waiting.length) };
  item.append(fillBlanks(pattern.content.textContent ?? "", blanks));
  return item;
}

/** Lists the games with unsent moves in the dialog, and gives whether there are any. */
function listUnsent() {
  const unsent = waitingEntries().filter(({ waiting }) => waiting.length);
  getElement("ul", dialog).replaceChildren(...unsent.map(makeListItem));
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
