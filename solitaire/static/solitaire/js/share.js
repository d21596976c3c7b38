// Links marked data-share: the share sheet on a phone that allows it, or else the clipboard.

import { any, near, on, one, tell } from "./dom.js";

on("click", async (event) => {
  const link = near(event, "[data-share], dialog a.close");
  if (!link) return;
  event.preventDefault();
  if (link.matches(".close")) return link.closest("dialog")?.close();
  const { share: url, line: text } = link.dataset;
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const refusal = await navigator.share({ text, url }).catch((error) => error);
    if (!refusal || refusal.name === "AbortError") return; // the player closed the sheet
  }
  const message = text ? `${text}\n${url}` : `${url}`;
  try {
    await navigator.clipboard.writeText(message);
    const label = any("[aria-live]", link);
    const { copied = "" } = one("#sharing").dataset;
    if (label) label.textContent = copied;
    else tell("say", copied);
  } catch {
    // Plain HTTP has no clipboard.
    const field = /** @type {HTMLTextAreaElement} */ (one("#sharing textarea"));
    field.value = message;
    field.closest("dialog")?.showModal();
    field.select();
  }
});
