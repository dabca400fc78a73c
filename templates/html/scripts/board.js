// Draws the strips, on the board and in the tray, with the consensus and the depth.

import { complement, isBase, showLeaders } from "./bases.js";
import { $, make, range, say, tiles, update } from "./page.js";
import { basesOf, isLaid, marks, primers, readLength, sheet, tally } from "./pileup.js";

const fewestLanes = matchMedia("(max-width: 700px), (max-height: 600px)").matches ? 4 : 6;
const blankRow = (length) => tiles(" ".repeat(length));
const consensusCells = blankRow(sheet.length);
const depthCells = range(sheet.length).map(() => make("span", "depth"));

function makeStrip(className, strip) {
  const element = make("button", `strip ${className}`, make("span", "tag", strip + 1));
  element.dataset.strip = strip + 1;
  const rows = [make("span", "bases", ...blankRow(readLength))];
  if (className === "loose" && sheet.promises.both_strands) {
    rows.push(make("span", "bases other", ...blankRow(readLength)));
  }
  element.append(make("span", "face", ...rows));
  return element;
}

// A strip is two elements, one of them hidden: moving one in mid-drag would cancel a touch.
export const laidStrips = sheet.reads.map((_, strip) => makeStrip("laid", strip));
export const looseStrips = sheet.reads.map((_, strip) => makeStrip("loose", strip));

function showBases(element, bases, fates = []) {
  for (const [index, row] of element.querySelectorAll(".bases").entries()) {
    for (const [offset, base] of [...(index ? complement(bases) : bases)].entries()) {
      const attributes = { "data-base": base, "data-mark": fates[offset] ?? "" };
      update(row.children[offset], attributes, isBase(base) ? base : "");
    }
  }
}

export function describe(strip, place, columns) {
  const bases = basesOf(strip, place);
  const name = say(place.turned ? "strip_turned" : "strip", { strip: strip + 1 });
  if (!isLaid(place)) return say("in_tray", { name });
  const fates = marks(bases, place.start, columns);
  const clashes = range(readLength).filter((offset) => ["mismatch", "tie"].includes(fates[offset]));
  const count = fates.filter((fate) => fate === "match").length;
  const where = say("on_board", { name, first: place.start + 1, last: place.start + readLength, count });
  const list = clashes.map((offset) => place.start + offset + 1).join(", ");
  return `${where} ${list ? say("mismatches", { columns: list }) : say("no_mismatch")}`;
}

function drawColumns(columns) {
  for (const [column, { votes, best }] of columns.entries()) {
    const bases = best.length > 1 ? say("tie_of", { bases: [...best].join(", ") }) : best || say("empty");
    showLeaders(
      consensusCells[column],
      best,
      say("column", { column: column + 1, bases, depth: votes.length }),
    );
    const thin = votes.length < sheet.promises.min_depth;
    update(depthCells[column], { style: `--depth: ${votes.length}`, "data-thin": thin }, votes.length);
  }
}

// While a strip is `dragged`, neither the tray nor the board changes size under the pointer.
export function drawBoard(layout, dragged = null) {
  const columns = tally(layout);
  drawColumns(columns);
  for (const [strip, place] of layout.entries()) {
    const bases = basesOf(strip, place);
    const element = (isLaid(place) ? laidStrips : looseStrips)[strip];
    laidStrips[strip].hidden = !isLaid(place);
    showBases(element, bases, isLaid(place) ? marks(bases, place.start, columns) : []);
    update(element, { "data-turned": place.turned });
    if (isLaid(place)) update(element, { style: `--start: ${place.start}; --lane: ${place.lane}` });
    if (dragged !== null) continue;
    looseStrips[strip].hidden = isLaid(place);
    update(element, { "aria-label": `${describe(strip, place, columns)} ${[...bases].join(" ")}` });
  }
  if (dragged === null) {
    const laid = layout.filter(isLaid);
    $("lanes").style.setProperty("--lanes", Math.max(fewestLanes, ...laid.map((place) => place.lane + 2)));
    $("invitation").hidden = laid.length > 0;
    $("all-laid").hidden = laid.length < layout.length;
    $("laid-count").textContent = `${laid.length} / ${layout.length}`;
  }
  return columns;
}

for (const [column, cell] of consensusCells.entries())
  cell.classList.toggle("primer", isBase(primers[column]));
$("consensus").append(...consensusCells);
$("depths").append(...depthCells);
$("lanes").append(...laidStrips);
$("tray").append(...looseStrips);
