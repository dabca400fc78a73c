// Assemble, translate, and give the word.

import { startAssembling } from "./assembling.js";
import { showFrames } from "./frames.js";
import { sheet } from "./pileup.js";
import { askForAnswer } from "./shell.js";

const wordLength = sheet.homologue.length;

startAssembling(showFrames);
// The start codon's letter may be typed too.
askForAnswer(wordLength, (word) => (word.length > wordLength ? word.replace(/^M/, "") : word));
