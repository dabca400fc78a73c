// Pairing and voting.

import { make, update } from "./page.js";

const partners = { A: "T", C: "G", G: "C", T: "A" };

export const complement = (dna) => [...dna].map((base) => partners[base] ?? base).join("");
export const reverseComplement = (dna) => [...complement(dna)].reverse().join("");
export const isBase = (letter) => letter in partners;

// The bases with the most votes: several in a tie, none without votes.
export function leaders(votes) {
  const counts = [..."ACGT"].map((base) => votes.split(base).length - 1);
  const most = Math.max(1, ...counts);
  return [..."ACGT"].filter((_, index) => counts[index] === most).join("");
}

// A cell of the consensus: one base, the bases that tie, or nothing.
export function showLeaders(cell, bases, label) {
  const tie = bases.length > 1;
  if (cell.textContent !== bases) {
    cell.replaceChildren(...(tie ? [...bases].map((base) => make("small", "", base)) : [bases]));
  }
  update(cell, { "data-base": tie ? "tie" : bases || " ", role: "img", "aria-label": label });
}
