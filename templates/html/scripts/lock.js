// The answer's slow, salted hash. The page does not know which pepper went into it, and tries each.

import { given, range } from "./page.js";
import { pbkdf2 } from "./pbkdf2.js";

const lock = given("lock");
const encode = (text) => new TextEncoder().encode(text);

async function stretch(password, salt) {
  if (!crypto.subtle) {
    await new Promise((resume) => setTimeout(resume));
    return pbkdf2(password, salt, lock.rounds);
  }
  const key = await crypto.subtle.importKey("raw", password, "PBKDF2", false, ["deriveBits"]);
  const recipe = { name: "PBKDF2", hash: "SHA-256", salt, iterations: lock.rounds };
  return [...new Uint8Array(await crypto.subtle.deriveBits(recipe, key, 256))];
}

export async function opensLock(guess, showProgress) {
  for (const pepper of range(lock.peppers)) {
    showProgress(pepper / lock.peppers);
    const bytes = await stretch(encode(guess), encode(`${lock.salt} ${pepper}`));
    if (bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("") === lock.hash) return true;
  }
  return false;
}
