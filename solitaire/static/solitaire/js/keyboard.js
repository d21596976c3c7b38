// The keys.

import { on, one } from "./dom.js";
import { cursor, endOf } from "./focus.js";
import { isPending, send } from "./queue.js";

const SHORTCUTS = {
  d: () => send("/deal/"),
  n: () => send("/new/"),
  u: () => send("/undo/"),
  r: () => send("/redo/"),
  h: () => send("/hint/"),
  f: () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.(),
  "?": () => one("#keys").showModal(),
};

function neighbour(from, key) {
  const number = +from.parentNode.dataset.column;
  if (key === "arrowleft") return endOf(((number + 5) % 7) + 1);
  if (key === "arrowright") return endOf((number % 7) + 1);
  return key === "arrowup" ? from.previousElementSibling : from.nextElementSibling;
}

function actionFor({ target, ctrlKey, metaKey, shiftKey }, key) {
  if (ctrlKey || metaKey) {
    if (key === "z") return SHORTCUTS[shiftKey ? "r" : "u"];
    return key === "y" && ctrlKey && !shiftKey && SHORTCUTS.r;
  }
  const { card } = target.dataset;
  if (card && /^[1-7]$/.test(key)) return () => send("/move/", { card, to: key });
  if (key.startsWith("arrow") && !target.closest("select, [open]")) {
    return () => (target.closest(".column") ? neighbour(target, key) : cursor())?.focus();
  }
  if (target.id === "board" && (key === "enter" || key === " ")) return () => cursor().focus();
  return !one(".no-shortcuts") && SHORTCUTS[key];
}

on("keydown", (event) => {
  if (event.altKey || event.target.closest("input") || one("dialog:modal")) return;
  const key = event.key.toLowerCase();
  const action = actionFor(event, key);
  if (!action) return;
  event.preventDefault();
  // A held key may walk the cards or the moves, but never runs ahead of the server.
  const mayRepeat = key.startsWith("arrow") || ("uzry".includes(key) && !isPending());
  if (!event.repeat || mayRepeat) action();
});
