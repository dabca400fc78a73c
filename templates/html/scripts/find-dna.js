// Assemble, and give the sequence of either strand.

import { startAssembling } from "./assembling.js";
import { reverseComplement } from "./bases.js";
import { $ } from "./page.js";
import { sheet } from "./pileup.js";
import { askForAnswer, offerGuess } from "./shell.js";

let consensus = "";

startAssembling((forward) => {
  consensus = forward;
});
$("copy-consensus").addEventListener("click", () => offerGuess(consensus.replaceAll(" ", "?")));
askForAnswer(sheet.length, (letters) => {
  const dna = letters.replaceAll("U", "T");
  return [dna, reverseComplement(dna)].sort()[0];
});
