// Links marked data-share: the share sheet on a phone, the clipboard elsewhere.

import { on, one } from "./dom.js";
import { say } from "./notes.js";

on("click", async (event) => {
  const link = event.target.closest("[data-share]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = link.href;
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    return navigator.share({ title: document.title, url }).catch(() => {});
  }
  try {
    await navigator.clipboard.writeText(url);
    const label = one("[aria-live]", link);
    if (label) label.textContent = "Link copied";
    else say("Link copied.");
  } catch {
    prompt("Copy this link:", url); // plain HTTP has no clipboard
  }
});
