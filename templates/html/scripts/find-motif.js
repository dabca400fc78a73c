// Slide a window along each sequence until the windows agree, and give the motif.

import { leaders, showLeaders } from "./bases.js";
import { draggable } from "./drag.js";
import { trackMoves } from "./moves.js";
import { $, announce, clamp, given, range, say, tiles, update } from "./page.js";
import { askForAnswer, offerGuess } from "./shell.js";

const { sequences, width } = given("sheet");
const sliders = [...document.querySelectorAll(".slider")];
const copyRows = [...document.querySelectorAll(".copy")];
const countRows = [...document.querySelectorAll("[data-counts]")];
const lastSite = (row) => sequences[row].length - width;
const isSoundSite = (site, row) => Number.isInteger(site) && site >= 0 && site <= lastSite(row);
const moves = trackMoves(
  sequences.map(() => 0),
  isSoundSite,
  drawWindows,
);
const countOf = (base, votes) => votes.filter((vote) => vote === base).length;

function profile(sites) {
  const copies = sequences.map((sequence, row) => sequence.slice(sites[row], sites[row] + width));
  const columns = range(width).map((column) => copies.map((copy) => copy[column]));
  const best = columns.map((votes) => leaders(votes.join("")));
  const score = columns.reduce((sum, votes, column) => sum + countOf(best[column][0], votes), 0);
  return { copies, columns, best, score };
}

function drawWindows(sites) {
  const { copies, columns, best, score } = profile(sites);
  for (const [row, copy] of copies.entries()) {
    const place = { first: sites[row] + 1, last: sites[row] + width, bases: [...copy].join(" ") };
    sliders[row].style.setProperty("--start", sites[row]);
    update(sliders[row], { "aria-valuenow": place.first, "aria-valuetext": say("codon", place) });
    for (const [column, base] of [...copy].entries()) {
      const mark = best[column].includes(base) ? "" : "mismatch";
      update(copyRows[row].children[column], { "data-base": base, "data-mark": mark }, base);
    }
  }
  for (const [column, votes] of columns.entries()) {
    const counts = [..."ACGT"].map((base) => `${base} ${countOf(base, votes)}`).join(", ");
    showLeaders($("consensus").children[column], best[column], `${column + 1}: ${counts}`);
    for (const { children, dataset } of countRows) {
      const leads = best[column].includes(dataset.counts);
      const count = countOf(dataset.counts, votes);
      update(children[column], { "data-base": leads ? dataset.counts : " " }, count || "·");
    }
  }
  $("score").textContent = score;
  $("score-bar").value = score;
}

function moveWindows(sites, gesture) {
  moves.play(
    sites.map((site, row) => clamp(site, 0, lastSite(row))),
    gesture,
  );
  const { best, score } = profile(moves.layout);
  const bases = best.map((leading) => [...leading].join("/")).join(" ");
  announce(say("motif_status", { bases, score }));
}

const slideTo = (row, site, gesture) => moveWindows(moves.layout.with(row, site), gesture);
const slideAll = (step) => moveWindows(moves.layout.map((site) => site + step));

function wireSlider(slider, row) {
  const columnAt = (x) => {
    const { left, width: pixels } = slider.getBoundingClientRect();
    return ((x - left) / pixels) * sequences[row].length;
  };
  // Where the window is held: at the pointer if that is on it, and otherwise in the middle.
  const gripAt = (x) => {
    const offset = columnAt(x) - moves.layout[row];
    return offset >= 0 && offset < width ? offset : width / 2;
  };
  let grip = 0;
  let site = 0;
  draggable(slider, $("scroller"), {
    tap: ({ clientX }) => slideTo(row, Math.floor(columnAt(clientX))),
    start({ clientX }) {
      grip = gripAt(clientX);
    },
    move(x) {
      site = clamp(Math.round(columnAt(x) - grip), 0, lastSite(row));
      drawWindows(moves.layout.with(row, site));
    },
    end: (dropped) => slideTo(row, dropped ? site : moves.layout[row]),
  });
  slider.addEventListener("keydown", (event) => {
    const now = moves.layout[row];
    const target = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: lastSite(row) }[event.key];
    const neighbour = { ArrowUp: sliders[row - 1], ArrowDown: sliders[row + 1] }[event.key];
    if (event.altKey || (target === undefined && !neighbour)) return;
    event.preventDefault();
    if (neighbour) neighbour.focus();
    else slideTo(row, target, row);
  });
}

for (const row of [...copyRows, ...countRows, $("consensus")]) row.append(...tiles(" ".repeat(width)));
sliders.forEach(wireSlider);
moves.show();
$("left").addEventListener("click", () => slideAll(-1));
$("right").addEventListener("click", () => slideAll(1));
$("copy-consensus").addEventListener("click", () => {
  const { best } = profile(moves.layout);
  offerGuess(best.map((leading) => (leading.length > 1 ? "?" : leading)).join(""));
});
askForAnswer(width, (letters) => letters.replaceAll("U", "T"));
