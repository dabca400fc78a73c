// Strips on a board. Each has a place: { start, lane, turned }, with a start of null in the tray.

import { isBase, leaders, reverseComplement } from "./bases.js";
import { given, range } from "./page.js";

export const sheet = given("sheet");
export const readLength = sheet.reads[0].length;
export const lastStart = sheet.length - readLength;
export const primers =
  sheet.left_primer.padEnd(sheet.length - sheet.right_primer.length) + sheet.right_primer;

export const isLaid = (place) => place.start !== null;
export const basesOf = (strip, { turned }) =>
  turned ? reverseComplement(sheet.reads[strip]) : sheet.reads[strip];

export function isSoundPlace({ start, lane }) {
  const onBoard = Number.isInteger(start) && start >= 0 && start <= lastStart;
  return (start === null || onBoard) && Number.isInteger(lane) && lane >= 0 && lane <= sheet.reads.length;
}

// The layout with one strip changed. If its lane is taken there, it gets the nearest free one.
export function withStrip(layout, strip, change) {
  const place = { ...layout[strip], ...change };
  const isInTheWay = (other, index) =>
    index !== strip && isLaid(other) && Math.abs(other.start - place.start) < readLength;
  const taken = new Set(layout.filter(isInTheWay).map((other) => other.lane));
  const free = range(layout.length).filter((lane) => !taken.has(lane));
  const [lane] = free.sort((a, b) => Math.abs(a - place.lane) - Math.abs(b - place.lane));
  return layout.with(strip, { ...place, lane: isLaid(place) ? lane : 0 });
}

// For each column: its votes, and the bases that lead. A primer is known, so no vote overrules it.
export function tally(layout) {
  const votes = range(sheet.length).map(() => "");
  for (const [strip, place] of layout.entries()) {
    for (const [offset, base] of isLaid(place) ? [...basesOf(strip, place)].entries() : []) {
      if (isBase(base)) votes[place.start + offset] += base;
    }
  }
  return votes.map((cast, column) => ({ votes: cast, best: primers[column].trim() || leaders(cast) }));
}

// How each base of a laid strip fares in its column.
export function marks(bases, start, columns) {
  return [...bases].map((base, offset) => {
    const { votes, best } = columns[start + offset];
    if (!isBase(base)) return "alone";
    if (!best.includes(base)) return "mismatch";
    if (best.length > 1) return "tie";
    return votes.length > 1 || isBase(primers[start + offset]) ? "match" : "alone";
  });
}
