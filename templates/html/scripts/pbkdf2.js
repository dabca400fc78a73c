// PBKDF2 with SHA-256, for pages served over plain http, where browsers withhold crypto.subtle.

import { range } from "./page.js";

const primes = range(312).filter((n) => n > 1 && range(n).every((d) => d < 2 || n % d));
const fractionBits = (root) => (root % 1) * 2 ** 32;
const firstState = Int32Array.from(primes.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const roundConstants = Int32Array.from(primes, (prime) => fractionBits(Math.cbrt(prime)));
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));
const schedule = new Int32Array(64);

// Mixes the first 16 words of `schedule` into `state`, and writes the result to `out`.
function compress(state, out) {
  let a = state[0];
  let b = state[1];
  let c = state[2];
  let d = state[3];
  let e = state[4];
  let f = state[5];
  let g = state[6];
  let h = state[7];
  for (let round = 0; round < 64; round++) {
    if (round > 15) {
      const x = schedule[round - 15];
      const y = schedule[round - 2];
      const spread =
        (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      schedule[round] = schedule[round - 16] + schedule[round - 7] + spread;
    }
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = (h + choice + roundConstants[round] + schedule[round]) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + sum) | 0;
    d = c;
    c = b;
    b = a;
    a = (sum + majority) | 0;
  }
  out[0] = state[0] + a;
  out[1] = state[1] + b;
  out[2] = state[2] + c;
  out[3] = state[3] + d;
  out[4] = state[4] + e;
  out[5] = state[5] + f;
  out[6] = state[6] + g;
  out[7] = state[7] + h;
}

function absorb(state, bytes) {
  const view = new DataView(Uint8Array.from(bytes).buffer);
  const out = state.slice();
  for (let block = 0; block < bytes.length; block += 64) {
    schedule.set(range(16).map((word) => view.getInt32(block + 4 * word)));
    compress(out, out);
  }
  return out;
}

const bytesOf = (words) => [...words].flatMap((word) => [24, 16, 8, 0].map((bits) => (word >>> bits) & 255));

function sha256(bytes, state = firstState, bytesBefore = 0) {
  const zeros = new Uint8Array((59 - bytes.length) & 63);
  const spill = new Uint8Array(zeros.length < 4 ? 64 : 0);
  return absorb(state, [...bytes, 128, ...zeros, ...spill, ...bytesOf([8 * (bytesBefore + bytes.length)])]);
}

export function pbkdf2(password, salt, rounds) {
  const key = password.length > 64 ? bytesOf(sha256(password)) : password;
  const keyed = (pad) => range(64).map((index) => (key[index] ?? 0) ^ pad);
  const inner = absorb(firstState, keyed(0x36));
  const outer = absorb(firstState, keyed(0x5c));
  const link = sha256(bytesOf(sha256([...salt, 0, 0, 0, 1], inner, 64)), outer, 64);
  const total = link.slice();
  // Every later message is one digest long, so its padding stays in place.
  schedule.set([1 << 31, 0, 0, 0, 0, 0, 0, 8 * 96], 8);
  schedule.set(link);
  for (let round = 1; round < rounds; round++) {
    compress(inner, schedule);
    compress(outer, schedule);
    for (let word = 0; word < 8; word++) total[word] ^= schedule[word];
  }
  return bytesOf(total);
}
