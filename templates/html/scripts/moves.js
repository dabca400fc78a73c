// Where the pieces lie, with undo and redo. All of it survives a reload.

import { startClock } from "./clock.js";
import { $, announce, enable, say } from "./page.js";
import { recall, remember } from "./store.js";

const longestPast = 100;

// A layout is a list with one entry for each piece. `draw` shows one.
export function trackMoves(fresh, isSoundPiece, draw) {
  const isSound = (layout) => layout.length === fresh.length && layout.every(isSoundPiece);
  const past = recall("past", [], (layouts) => layouts.every(isSound));
  const future = [];
  let lastGesture = null;

  function settle(layout) {
    moves.layout = layout;
    enable("undo", past.length > 0);
    enable("redo", future.length > 0);
    draw(layout);
  }

  function save() {
    remember("layout", moves.layout);
    remember("past", past.slice(-longestPast));
  }

  function travel(from, to, message) {
    if (!from.length) return;
    lastGesture = null;
    to.push(moves.layout);
    settle(from.pop());
    save();
    announce(say(message));
  }

  const moves = {
    layout: recall("layout", fresh, isSound),
    show: () => settle(moves.layout),
    // Moves in a row with the same `gesture`, such as a slide by arrow keys, are undone as one.
    play(layout, gesture = null) {
      if (JSON.stringify(layout) === JSON.stringify(moves.layout)) return moves.show();
      if (gesture === null || gesture !== lastGesture) past.push(moves.layout);
      lastGesture = gesture;
      future.length = 0;
      startClock();
      settle(layout);
      save();
    },
  };
  const undo = () => travel(past, future, "undone");
  const redo = () => travel(future, past, "redone");
  $("undo").addEventListener("click", undo);
  $("redo").addEventListener("click", redo);
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key?.toLowerCase();
    if ((key !== "z" && key !== "y") || event.target.closest("input, textarea, dialog")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  return moves;
}
