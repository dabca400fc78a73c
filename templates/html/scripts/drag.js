// Dragging, alike for mouse, pen and finger.

import { clamp } from "./page.js";

const dragThreshold = 5;
const scrollEdge = 36;
const doubleTapTime = 350;

// How far to scroll in one frame, with the pointer at `position` in a view from `low` to `high`.
function edgePush(position, low, high) {
  const past = Math.min(0, position - low - scrollEdge) + Math.max(0, position - high + scrollEdge);
  return clamp(past / 3, -16, 16);
}

// Calls `tap(event, isSecond)`, or else `start(event)`, `move(x, y)` on each frame and `end(dropped)`.
export function draggable(element, scroller, { tap, start, move, end }) {
  let lastTap = Number.NEGATIVE_INFINITY;
  element.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    const listening = new AbortController();
    let pointer = down;
    let frame = null;

    function follow() {
      const { clientX: x, clientY: y } = pointer;
      const view = scroller.getBoundingClientRect();
      if (y > view.top && y < view.bottom) scroller.scrollLeft += edgePush(x, view.left, view.right);
      const push = edgePush(y, 0, innerHeight);
      if (push < 0 ? view.top < 0 : view.bottom > innerHeight) scrollBy(0, push);
      move(x, y);
      frame = requestAnimationFrame(follow);
    }

    function on(type, handle) {
      const listener = (event) => event.pointerId === down.pointerId && handle(event);
      addEventListener(type, listener, { signal: listening.signal });
    }

    function finish(dropped) {
      listening.abort();
      if (frame === null) return;
      cancelAnimationFrame(frame);
      if (dropped) move(pointer.clientX, pointer.clientY);
      document.body.classList.remove("dragging");
      end(dropped);
    }

    on("pointermove", (event) => {
      pointer = event;
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (frame !== null || distance < dragThreshold) return;
      document.body.classList.add("dragging");
      start(down);
      follow();
    });
    on("pointercancel", () => finish(false));
    on("pointerup", (event) => {
      finish(true);
      if (frame !== null) return;
      const isSecond = event.timeStamp - lastTap < doubleTapTime;
      lastTap = isSecond ? Number.NEGATIVE_INFINITY : event.timeStamp;
      tap(down, isSecond);
    });
  });
}
