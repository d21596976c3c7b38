// An app on iOS's home screen opens a download with no way back, so it uses the share sheet.

import { closest, findAll, getElement, on } from "../dom.js";

const dialog = /** @type {HTMLDialogElement} */ (getElement("#download"));
const isHomeScreenApp = "standalone" in navigator && navigator.standalone && "share" in navigator;

/** @type {string | undefined} */
let wantedAddress;
/** @type {File | undefined} */
let file;

/** @param {"waiting" | "ready" | "failed"} stage */
function showStage(stage) {
  for (const part of findAll("[data-stage]", dialog)) part.hidden = part.dataset.stage !== stage;
}

/** Fetches the download. It gives undefined for an error, or for another site's page.
 * @param {string} address */
async function fetchFile(address) {
  const answer = await fetch(address);
  const name = answer.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  return name ? new File([await answer.blob()], name, { type: "text/csv" }) : undefined;
}

async function shareFile() {
  if (!file) return showStage("failed");
  const refusal = await navigator.share({ files: [file] }).catch((error) => error);
  if (!refusal || refusal.name === "AbortError") return dialog.close(); // saved, or cancelled
  // The sheet opens only just after a tap, so a slow download needs another.
  showStage(refusal.name === "NotAllowedError" ? "ready" : "failed");
}

on("click", async (event) => {
  if (closest(event, "#download button")) return shareFile();
  const address = closest(event, `a[href^="${dialog.dataset.path}"]`)?.getAttribute("href");
  if (!address || !isHomeScreenApp) return;
  event.preventDefault();
  wantedAddress = address;
  showStage("waiting");
  dialog.showModal();
  const fetched = await fetchFile(address).catch(() => undefined);
  if (!dialog.open || address !== wantedAddress) return;
  file = fetched;
  await shareFile();
});
