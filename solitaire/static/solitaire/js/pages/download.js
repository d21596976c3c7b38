// An app on iOS's home screen opens a download with no way back, so it uses the share sheet.

import { all, near, on, one } from "../dom.js";

const dialog = /** @type {HTMLDialogElement} */ (one("#download"));
const isHomeScreenApp = "standalone" in navigator && navigator.standalone && "share" in navigator;

/** @type {string | undefined} */
let wanted;
/** @type {File | undefined} */
let file;

/** @param {"waiting" | "ready" | "failed"} stage */
function showStage(stage) {
  for (const part of all("[data-stage]", dialog)) part.hidden = part.dataset.stage !== stage;
}

/** Gives nothing for an error, or for another site's page. @param {string} address */
async function fetchFile(address) {
  const answer = await fetch(address);
  const name = answer.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  return name ? new File([await answer.blob()], name, { type: "text/csv" }) : undefined;
}

async function share() {
  if (!file) return showStage("failed");
  const refusal = await navigator.share({ files: [file] }).catch((error) => error);
  if (!refusal || refusal.name === "AbortError") return dialog.close(); // saved, or the sheet closed
  // The sheet opens only just after a tap, so a slow download needs another.
  showStage(refusal.name === "NotAllowedError" ? "ready" : "failed");
}

on("click", async (event) => {
  if (near(event, "#download button")) return share();
  const address = near(event, `a[href^="${dialog.dataset.path}"]`)?.getAttribute("href");
  if (!address || !isHomeScreenApp) return;
  event.preventDefault();
  wanted = address;
  showStage("waiting");
  dialog.showModal();
  const fetched = await fetchFile(address).catch(() => undefined);
  if (!dialog.open || address !== wanted) return;
  file = fetched;
  await share();
});
