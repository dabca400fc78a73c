// Both strands of the consensus and their six reading frames, typed by the player or filled in.

import { complement, reverseComplement } from "./bases.js";
import { startClock } from "./clock.js";
import { given, make, range, say, tiles, update } from "./page.js";
import { sheet } from "./pileup.js";
import { recall, remember } from "./store.js";

const { table, starts } = sheet.code;
const { filled, mrna } = given("frames");
const typed = recall("frames", {});
const spell = (dna) => (mrna ? dna.replaceAll("T", "U") : dna);
const baseRows = [...document.querySelectorAll("[data-shows]")];
const frameRows = [...document.querySelectorAll("[data-frame]")].map(makeFrame);
let forward = "";

// The boxes of one frame, in the order in which they are read.
function makeFrame(row) {
  const { strand, frame } = row.dataset;
  const boxes = range(Math.floor((sheet.length - frame) / 3)).map((index) => {
    const offset = Number(frame) + 3 * index;
    const start = strand === "+" ? offset : sheet.length - offset - 3;
    const input = make("input", "codon");
    update(input, {
      "data-start": start + 1,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: false,
    });
    input.style.setProperty("--start", start);
    input.tabIndex = index ? -1 : 0;
    input.readOnly = filled;
    return { input, strand, start, key: strand + start };
  });
  row.append(...boxes.map((box) => box.input));
  return boxes;
}

function drawBox({ input, strand, start, key }) {
  const bases = forward.slice(start, start + 3);
  const codon = strand === "+" ? bases : reverseComplement(bases);
  input.value = (filled ? table[codon] : typed[key]) ?? "";
  const isStart = starts.includes(codon) && input.value === table[codon];
  const [first, last] = strand === "+" ? [start + 1, start + 3] : [start + 3, start + 1];
  update(input, {
    "data-kind": input.value === "*" ? "stop" : isStart ? "start" : codon in table ? "ready" : "open",
    "aria-label": say("codon", {
      first,
      last,
      bases: [...spell(codon)].map((base) => base.trim() || "?").join(" "),
    }),
  });
}

function pointOutCodon(box) {
  for (const cell of document.querySelectorAll(".reading")) cell.classList.remove("reading");
  for (const row of baseRows.filter((row) => row.dataset.strand === box?.strand)) {
    for (const offset of range(3)) row.children[box.start + offset].classList.add("reading");
  }
}

function wireBox(box, index, frame) {
  const { input, strand, key } = box;
  const boxes = frameRows[frame];
  const rightwards = strand === "+" ? 1 : -1;
  const nearestIn = (others) =>
    others?.find((other) => Math.abs(other.start - box.start) <= 1) ?? others?.[0];
  const neighbours = {
    ArrowLeft: () => boxes[index - rightwards],
    ArrowRight: () => boxes[index + rightwards],
    ArrowUp: () => nearestIn(frameRows[frame - 1]),
    ArrowDown: () => nearestIn(frameRows[frame + 1]),
    Backspace: () => (input.value ? null : boxes[index - 1]),
  };
  input.addEventListener("focus", () => {
    for (const other of boxes) other.input.tabIndex = other === box ? 0 : -1;
    input.select();
    pointOutCodon(box);
  });
  input.addEventListener("blur", () => pointOutCodon(null));
  input.addEventListener("keydown", (event) => {
    const neighbour = neighbours[event.key]?.();
    if (!neighbour) return;
    event.preventDefault();
    neighbour.input.focus();
  });
  input.addEventListener("input", (event) => {
    const letter = (event.data ?? input.value).toUpperCase().match(/[A-Z*]$/)?.[0];
    typed[key] = letter ?? (input.value && typed[key]);
    remember("frames", typed);
    startClock();
    drawBox(box);
    if (letter) boxes[index + 1]?.input.focus();
  });
}

export function showFrames(consensus) {
  if (consensus === forward) return;
  forward = consensus;
  for (const row of baseRows) {
    const dna = row.dataset.strand === "+" ? forward : complement(forward);
    for (const [column, base] of [...(row.dataset.shows === "mrna" ? spell(dna) : dna)].entries()) {
      update(row.children[column], { "data-base": base }, base.trim());
    }
  }
  for (const box of frameRows.flat()) drawBox(box);
}

for (const row of baseRows) row.append(...tiles(" ".repeat(sheet.length)));
for (const [frame, boxes] of frameRows.entries()) {
  for (const [index, box] of boxes.entries()) wireBox(box, index, frame);
}
