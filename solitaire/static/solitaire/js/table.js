// The table page: its forms go through the queue instead of loading a page.

import { throwConfetti } from "./celebrate.js";
import { board, on, one } from "./dom.js";
import { send } from "./queue.js";
import { announce } from "./server.js";
import "./keyboard.js";
import "./pointer.js";
import "./share.js";

function closeMenu() {
  const menu = one("#menu [open]");
  if (!menu) return;
  menu.open = false;
  one("#menu-button").focus();
}

on("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method !== "post") return;
  event.preventDefault();
  const values = Object.fromEntries(new FormData(form));
  if (submitter?.name) values[submitter.name] = submitter.value;
  closeMenu();
  submitter?.closest("dialog")?.close();
  send(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), values);
});

on("change", ({ target }) => {
  if (target.name !== "variant") return;
  target.form.requestSubmit();
  board().focus(); // or the next arrow key would deal yet another variant
});

on("keydown", ({ key }) => key === "Escape" && closeMenu());
on("board", () => one(".won") && throwConfetti());
on("pageshow", ({ persisted }) => persisted && location.reload());

// A deal link has done its work, and a reload must not open it over a later game. A win has an
// address of its own, for Back to return to from its replay.
const showAddress = (path) => location.pathname + location.search === path || history.replaceState(null, "", path);
on("board", () => one(".won") || showAddress("/"));
on("click", ({ target }) => target.closest(".won a") && showAddress(one(".won").dataset.address));

dispatchEvent(new Event("board"));
announce(one(".note p")?.textContent ?? "");
