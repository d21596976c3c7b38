// Links marked data-share: the share sheet on a phone that allows it, or else the clipboard.

import { closest, emit, find, getElement, on } from "./dom.js";

/** @param {HTMLElement} link */
async function shareLink(link) {
  const { share: url, line: text } = link.dataset;
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const refusal = await navigator.share({ text, url }).catch((error) => error);
    if (!refusal || refusal.name === "AbortError") return; // shared, or the player closed the sheet
  }
  const message = text ? `${text}\n${url}` : `${url}`;
  try {
    await navigator.clipboard.writeText(message);
    showCopied(link);
  } catch {
    showTextToCopy(message); // plain HTTP has no clipboard
  }
}

/** Says "Copied" on the link itself, or else in a note on the table.
 * @param {HTMLElement} link */
function showCopied(link) {
  const label = find("[aria-live]", link);
  const { copied = "" } = getElement("#sharing").dataset;
  if (label) label.textContent = copied;
  else emit("shownote", copied);
}

/** @param {string} message */
function showTextToCopy(message) {
  const field = /** @type {HTMLTextAreaElement} */ (getElement("#sharing textarea"));
  field.value = message;
  field.closest("dialog")?.showModal();
  field.select();
}

// Every page that shares has the dialog above, so any dialog's Close link is handled here too.
on("click", (event) => {
  const link = closest(event, "[data-share], dialog a.close");
  if (!link) return;
  event.preventDefault();
  if (link.matches(".close")) link.closest("dialog")?.close();
  else shareLink(link);
});
