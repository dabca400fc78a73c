// The time taken: from the first move to the right answer, while the page is in view.

import { $ } from "./page.js";
import { recall, remember } from "./store.js";

let seconds = recall("seconds", 0);
let ticker = null;
let stopped = false;

export function timeTaken() {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  if (document.hidden) return;
  seconds += 1;
  remember("seconds", seconds);
  $("clock").textContent = timeTaken();
}

export function startClock() {
  if (!stopped) ticker ??= setInterval(tick, 1000);
}

export function stopClock() {
  stopped = true;
  clearInterval(ticker);
}

$("clock").textContent = timeTaken();
if (seconds) startClock();
