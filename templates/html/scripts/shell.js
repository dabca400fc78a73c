// What every game's page has: dialogs, hints, the answer box and the finish.

import { startClock, stopClock, timeTaken } from "./clock.js";
import { opensLock } from "./lock.js";
import { $, enable, given, make, range, say, tiles } from "./page.js";
import { forgetAll, recall, remember } from "./store.js";

const spelledOut = given("spelled-out");
const hintCards = [...document.querySelectorAll(".hint")];
let hintsShown = recall("hints", 0);
let tries = recall("tries", 0);
let solved = recall("solved", "");
let checking = false;

function plainLetters(text) {
  const letters = [...text.normalize("NFKD").toUpperCase()].map((letter) => spelledOut[letter] ?? letter);
  return letters
    .join("")
    .replace(/[\s\p{Mn}\p{Cf}\p{Pd}'’′]/gu, "")
    .replace(/^5|[3*]$/g, "");
}

function showHints() {
  for (const [index, card] of hintCards.entries()) card.hidden = index >= hintsShown;
  enable("next-hint", hintsShown < hintCards.length);
}

function showVerdict(kind, text) {
  $("verdict").className = kind;
  $("verdict").textContent = text;
}

function showSolved() {
  stopClock();
  $("guess").value = solved;
  $("guess").readOnly = true;
  showVerdict("right", say("solved_in", { time: timeTaken() }));
}

function celebrate() {
  const letters = tiles(solved);
  const confetti = tiles(range(36).map((index) => "ACGT"[index % 4]));
  for (const [index, tile] of letters.entries()) tile.style.setProperty("--wait", index / letters.length);
  for (const tile of confetti) tile.style.cssText = `left: ${Math.random() * 100}%; --wait: ${Math.random()}`;
  $("found").replaceChildren(...letters, make("span", "spoken", solved));
  for (const tile of letters) tile.setAttribute("aria-hidden", true);
  $("found").classList.toggle("long", solved.length > 12);
  $("confetti").replaceChildren(...confetti);
  $("final-time").textContent = timeTaken();
  $("final-tries").textContent = tries;
  if (hintCards.length) $("final-hints").textContent = hintsShown;
  $("finish").showModal();
}

async function check(length, normalise) {
  if (checking) return;
  if (solved) return celebrate();
  const guess = normalise(plainLetters($("guess").value));
  if (guess.length !== length || /[^A-Z]/.test(guess)) {
    return showVerdict("wrong", say("wrong_length", { count: length }));
  }
  checking = true;
  showVerdict("", say("checking"));
  const right = await opensLock(guess, (share) => $("check").style.setProperty("--done", share));
  $("check").style.removeProperty("--done");
  checking = false;
  remember("tries", ++tries);
  if (!right) return showVerdict("wrong", say("wrong"));
  solved = guess;
  remember("solved", solved);
  showSolved();
  celebrate();
}

export function offerGuess(text) {
  if (solved) return;
  $("guess").value = text;
  remember("guess", text);
  showVerdict("", "");
}

// `normalise` turns each right way of writing the answer into the one that was hashed.
export function askForAnswer(length, normalise = (letters) => letters) {
  // Not a form: a sandboxed page may not submit one.
  $("check").addEventListener("click", () => check(length, normalise));
  $("guess").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    check(length, normalise);
  });
  $("guess").addEventListener("input", () => {
    startClock();
    remember("guess", $("guess").value);
    showVerdict("", "");
  });
  offerGuess(recall("guess", ""));
  if (solved) showSolved();
}

for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => $(button.dataset.opens).showModal());
}
for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
$("wipe").addEventListener("click", () => {
  stopClock();
  forgetAll();
  location.reload();
});
if (hintCards.length) {
  showHints();
  $("next-hint").addEventListener("click", () => {
    hintsShown = Math.min(hintsShown + 1, hintCards.length);
    remember("hints", hintsShown);
    showHints();
  });
}
