// The replay page: its links swap the board instead of loading a page.

import { board, on, one } from "./dom.js";
import { holdsBoard, request, swapIn } from "./server.js";
import "./share.js";

const STEP_MS = 750;

let steps = Promise.resolve();
let timer;

// The link is read when its turn comes, so quick presses of Next each go one further.
function follow(id, suffix = "") {
  steps = steps.then(async () => {
    clearTimeout(timer);
    const address = one(`#${id}`).href + suffix;
    const answer = await request("get", address);
    if (!holdsBoard(answer)) return location.assign(address);
    swapIn(answer);
    history.replaceState(null, "", address.replace("&play", ""));
    if ("playing" in board().dataset) timer = setTimeout(follow, STEP_MS, "next", "&play");
  });
}

on("click", (event) => {
  const link = event.target.closest(".controls a");
  if (!link) return;
  event.preventDefault();
  clearTimeout(timer);
  follow(link.id);
});

on("keydown", ({ key, altKey }) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[key];
  if (id && !altKey) follow(id);
});
