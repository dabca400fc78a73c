// Moving strips: by dragging, by tapping, from the toolbar and by keyboard.

import { describe, drawBoard, laidStrips, looseStrips } from "./board.js";
import { draggable } from "./drag.js";
import { trackMoves } from "./moves.js";
import { $, announce, clamp, enable } from "./page.js";
import { isLaid, isSoundPlace, lastStart, readLength, sheet, tally, withStrip } from "./pileup.js";

const stride = 5;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const inTray = sheet.reads.map(() => ({ start: null, lane: 0, turned: false }));
const moves = trackMoves(inTray, isSoundPlace, redraw);
let onConsensus = null;
let selected = null;
let latestStart = 0;
let drag = null;

const elementOf = (strip) => (isLaid(moves.layout[strip]) ? laidStrips : looseStrips)[strip];
const cellWidth = () => $("lanes").getBoundingClientRect().width / sheet.length;

function redraw(layout) {
  const focused = document.activeElement.dataset?.strip;
  onConsensus(
    drawBoard(layout)
      .map(({ best }) => (best.length === 1 ? best : " "))
      .join(""),
  );
  if (focused) elementOf(focused - 1).focus({ preventScroll: true });
  select(selected);
}

function select(strip) {
  for (const elements of [laidStrips, looseStrips]) {
    elements[selected]?.classList.remove("selected");
    elements[strip]?.classList.add("selected");
  }
  selected = strip;
  for (const id of ["left", "right", "turn"]) enable(id, strip !== null);
  enable("put-back", strip !== null && isLaid(moves.layout[strip]));
  $("lanes").classList.toggle("inviting", strip !== null && !isLaid(moves.layout[strip]));
}

function change(what, gesture) {
  moves.play(withStrip(moves.layout, selected, what), gesture);
  const place = moves.layout[selected];
  latestStart = place.start ?? latestStart;
  announce(describe(selected, place, tally(moves.layout)));
}

function slideTo(start) {
  change({ start: clamp(start, 0, lastStart) }, `slide ${selected}`);
  elementOf(selected).scrollIntoView({ block: "nearest", inline: "nearest" });
}

// A strip from the tray arrives where the player last worked.
function slide(columns) {
  const place = moves.layout[selected];
  slideTo(isLaid(place) ? place.start + columns : latestStart);
}

function turn() {
  if (!sheet.promises.both_strands) return;
  if (drag) {
    drag.turned = !drag.turned;
    return;
  }
  change({ turned: !moves.layout[selected].turned });
  const half = isLaid(moves.layout[selected]) ? "scaleX(-1)" : "rotate(-180deg)";
  const timing = { duration: calm.matches ? 0 : 300, easing: "ease-out" };
  elementOf(selected)
    .querySelector(".face")
    .animate({ transform: [half, "none"] }, timing);
}

const putBack = () => change({ start: null });
const focusNext = (step) => elementOf((selected + step + inTray.length) % inTray.length).focus();
const keys = {
  ArrowLeft: (event) => slide(event.shiftKey ? -stride : -1),
  ArrowRight: (event) => slide(event.shiftKey ? stride : 1),
  ArrowUp: () => focusNext(-1),
  ArrowDown: () => focusNext(1),
  Home: () => slideTo(0),
  End: () => slideTo(lastStart),
  Delete: putBack,
  Backspace: putBack,
  t: turn,
  T: turn,
};

function startDrag(strip, element, { clientX }) {
  const { left, width } = element.querySelector(".face").getBoundingClientRect();
  const grip = clamp((clientX - left) / width, 0, 1);
  const shadow = element.cloneNode(true);
  shadow.className = "strip laid shadow";
  shadow.querySelector(".other")?.remove();
  shadow.style.cssText = `--cell: ${cellWidth()}px`;
  shadow.inert = true;
  document.body.append(shadow);
  looseStrips[strip].classList.add("lifted");
  element.focus({ preventScroll: true });
  select(strip);
  drag = { grip, shadow, turned: moves.layout[strip].turned, shown: null, place: null };
}

// Over the board the strip snaps to a column and votes. Elsewhere its shadow follows the pointer.
function moveDrag(x, y) {
  const board = $("lanes").getBoundingClientRect();
  const cell = board.width / sheet.length;
  const left = x - drag.grip * readLength * cell;
  const over = y >= $("scroller").getBoundingClientRect().top && y <= board.bottom + 8;
  const start = over ? clamp(Math.round((left - board.left) / cell), 0, lastStart) : null;
  drag.place = { start, lane: over ? laneAt(y) : 0, turned: drag.turned };
  drag.shadow.hidden = over;
  drag.shadow.style.translate = `${left}px ${y}px`;
  if (drag.shown === JSON.stringify(drag.place)) return;
  drag.shown = JSON.stringify(drag.place);
  drawBoard(withStrip(moves.layout, selected, drag.place), selected);
}

function endDrag(dropped) {
  const { shadow, place } = drag;
  drag = null;
  shadow.remove();
  looseStrips[selected].classList.remove("lifted");
  change(dropped ? place : {});
  elementOf(selected).focus({ preventScroll: true });
}

function laneAt(y) {
  const { top, height } = $("lanes").getBoundingClientRect();
  const lanes = Number($("lanes").style.getPropertyValue("--lanes"));
  return clamp(Math.floor(((y - top) / height) * lanes), 0, lanes - 1);
}

function wireStrip(element, strip) {
  element.addEventListener("focus", () => drag || select(strip));
  // A click without a pointer comes from Enter, the space bar or a screen reader.
  element.addEventListener("click", (event) => {
    if (event.detail > 0) return;
    select(strip);
    slide(0);
  });
  draggable(element, $("scroller"), {
    tap(event, isSecond) {
      element.focus({ preventScroll: true });
      select(strip);
      if (isSecond || event.target.matches(".loose .tag")) turn();
      else change({});
    },
    start: (event) => startDrag(strip, element, event),
    move: moveDrag,
    end: endDrag,
  });
}

// `showConsensus` gets the forward strand after each move, with a space for each open column.
export function startAssembling(showConsensus) {
  onConsensus = showConsensus;
  for (const elements of [laidStrips, looseStrips]) elements.forEach(wireStrip);
  const tools = { left: () => slide(-1), right: () => slide(1), turn, "put-back": putBack };
  for (const [id, act] of Object.entries(tools))
    $(id).addEventListener("click", () => selected !== null && act());
  $("lanes").addEventListener("click", (event) => {
    if (event.target !== $("lanes") || selected === null || isLaid(moves.layout[selected])) return;
    const column = Math.floor((event.clientX - $("lanes").getBoundingClientRect().left) / cellWidth());
    change({ start: clamp(column, 0, lastStart), lane: laneAt(event.clientY) });
    elementOf(selected).focus({ preventScroll: true });
  });
  addEventListener("keydown", (event) => {
    const act = keys[event.key];
    const isOurs = drag ? act === turn : act && event.target.matches(".strip");
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(event);
  });
  moves.show();
}
