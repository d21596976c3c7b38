// The table page: its forms go through the queue instead of loading a page.

import { throwConfetti } from "./celebrate.js";
import { on, one } from "./dom.js";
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

on("change", ({ target }) => target.name === "variant" && target.form.requestSubmit());
on("keydown", ({ key }) => key === "Escape" && closeMenu());
on("board", () => one(".won") && throwConfetti());
on("pageshow", ({ persisted }) => persisted && location.reload());

// The link has done its work, and a reload must not open its deal over a later game.
if (!one(".won")) history.replaceState(null, "", "/");
on("queue", () => location.pathname === "/" || one(".won") || history.replaceState(null, "", "/"));

dispatchEvent(new Event("board"));
announce(one(".note p")?.textContent ?? "");
