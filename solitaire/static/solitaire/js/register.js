// Installs the service worker.

import { sitePath } from "./dom.js";

/** Installs the worker, and updates it now: else new settings would wait for seconds. */
export function registerWorker() {
  // Under a path, the address without its last slash is outside the usual scope.
  for (const scope of new Set([sitePath, sitePath.slice(0, -1) || "/"])) {
    navigator.serviceWorker
      ?.register(`${sitePath}worker.js`, { scope })
      .then((registration) => registration.update())
      .catch(() => {});
  }
}
