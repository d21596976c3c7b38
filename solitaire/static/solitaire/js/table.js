// The table page: its forms become actions, and its menu, notes and dialogs work in place.
// `scorpion serve` joins this module with all that it imports, so no two may share a top-level name.

import { isOutrun, storedKeys } from "./backlog.js";
import {
  all,
  announce,
  any,
  board,
  boardFields,
  fieldsOf,
  mark,
  near,
  on,
  one,
  tell,
} from "./dom.js";
import { restoreFocus, toggleFullscreen } from "./keyboard.js";
import { isCalm } from "./motion.js";
import { act, begin, say, sound, view } from "./play.js";
import "./pointer.js";
import "./share.js";

// For the modules in lazy/, which once joined can reach the others only through this one.
export * from "./backlog.js";
export * from "./clock.js";
export * from "./dom.js";
export * from "./model.js";
export * from "./motion.js";
export * from "./play.js";
export * from "./render.js";

const YEAR_SECONDS = 31_536_000;
const BROWSING_MS = 500; // a key that opens the list has no keyup

let browsing = 0; // a timer, while a key is moving through the Variant menu

/** @param {string} selector */
const dialogAt = (selector) => /** @type {HTMLDialogElement | null} */ (any(selector));
const variantMenu = () => /** @type {HTMLSelectElement} */ (one("select#variant"));
const resetVariantMenu = () => (variantMenu().value = board().dataset.variant ?? "");

function closeMenu() {
  const menu = any("#menu details[open]");
  menu?.removeAttribute("open");
  if (menu) one("#menu-button").focus();
}

on("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (form.method !== "post") return;
  event.preventDefault();
  const values = fieldsOf(form);
  for (const name of ["csrfmiddlewaretoken", "state", "ticket"]) delete values[name];
  if (button?.name) values[button.name] = button.value;
  closeMenu();
  (button ?? form).closest("dialog")?.close();
  act(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", values);
});

on("click", (event) => {
  const opener = near(event, 'a[href^="#"]:not([data-share], .close)');
  if (opener) {
    event.preventDefault();
    closeMenu();
    const dialog = dialogAt(opener.getAttribute("href") ?? "");
    dialog?.querySelector("form")?.reset();
    dialog?.showModal();
  } else if (near(event, "[data-fullscreen]")) {
    closeMenu();
    toggleFullscreen();
  } else if (near(event, "div.reserve > .back")) {
    act("/deal/"); // Undo has brought the reserve back, and its button comes with the answer
  } else if (near(event, ".note") && !near(event, "button, a:not([data-dismiss])")) {
    event.preventDefault();
    one(".note").remove();
    board().classList.remove("numbered");
    for (const name of ["blamed", "knotted"]) mark(name);
    say();
  } else if (near(event, "[data-share]") || !near(event, "#menu details")) closeMenu();
  // A win has an address of its own, for Back to return to from its replay.
  if (near(event, ".won a:not([href^='#'])")) showAddress(one(".won").dataset.address ?? "/");
});

function chooseVariant() {
  const variant = variantMenu().value;
  board().focus({ preventScroll: true });
  if (variant !== board().dataset.variant) act("/new/", { variant });
}

on("change", (event) => event.target === variantMenu() && !browsing && chooseVariant());
on("focusout", (event) => event.target === variantMenu() && resetVariantMenu());

function stopBrowsing() {
  clearTimeout(browsing);
  browsing = 0;
}

on("keyup", stopBrowsing);
on("keydown", (event) => {
  const { key } = event;
  if (key === "Escape") closeMenu();
  if (event.target !== variantMenu()) return;
  if (key === "Escape") resetVariantMenu();
  else if (key !== "Enter") {
    stopBrowsing();
    browsing = setTimeout(stopBrowsing, BROWSING_MS);
  } else if (variantMenu().value !== board().dataset.variant) {
    event.preventDefault();
    chooseVariant();
  }
});

/** @param {string} path */
const showAddress = (path) =>
  location.pathname + location.search === path || history.replaceState(null, "", path);

/** The server sends dialogs open, for browsers without JavaScript. Here they become modal. */
function present(isFreshWin = false) {
  for (const button of all("[data-fullscreen]")) button.hidden = !document.fullscreenEnabled;
  // A deal link has done its work, and a reload must not open it over a later game.
  if (!any(".won")) showAddress("/");
  const dialog = dialogAt("#board dialog[open]");
  dialog?.removeAttribute("open");
  const open = () => dialog?.isConnected && !dialog.open && dialog.showModal();
  if (isFreshWin && !isCalm())
    import("./lazy/cascade.js").then(({ celebrate }) => celebrate(open), open);
  else open();
  for (const card of all(".hinted, .blamed").reverse()) card.scrollIntoView({ block: "nearest" });
}

on("swapped", () => {
  const isWin = !!any(".won") && board().dataset.outcome === "done";
  if (isWin) sound(["win"]);
  present(isWin);
  // The solver's next step takes the focus, so that one key follows it from move to move.
  if (!view.isAhead) any(".note #offer:not([name=game])")?.focus({ preventScroll: true });
  restoreFocus();
});

on("pageshow", ({ persisted }) => persisted && location.reload());

/** What has to end before this page sends anything, if an earlier one left work behind. */
function catchUp() {
  if (isOutrun(boardFields().state)) return new Promise(() => location.reload());
  if (storedKeys().length)
    return import("./lazy/left-overs.js").then(
      ({ sendLeftOvers }) => sendLeftOvers(),
      () => {},
    );
}

on("start", () => {
  document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=${YEAR_SECONDS};samesite=lax`;
  begin(catchUp());
  present();
  announce(any(".note p")?.textContent);
});

tell("start");
