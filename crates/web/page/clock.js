// Sixty ticks a second.

/** @import { Call } from "./wasm.js" */

const TICK_MS = 1000 / 60;
/** After a longer stall the missed ticks are dropped. */
const MOST_CAUGHT_UP_MS = 100;
const MOST_AHEAD_MS = 3 * TICK_MS;

/** When the next tick falls due. */
let due = -Infinity;

/** @type {(call: Call, eachFrame: () => void) => void} */
export function runClock(call, eachFrame) {
  /** @param {number} now */
  function frame(now) {
    // Ticks fall due halfway between frames, so that jitter never moves one to another frame.
    if (now > due + MOST_CAUGHT_UP_MS) due = now - TICK_MS / 2;
    const count = Math.max(0, Math.floor((now - due) / TICK_MS) + 1);
    due += count * TICK_MS;
    eachFrame();
    if (count > 0) call("tick", { count });
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
}

/**
 * Plays the next tick ahead of its time, while a key or a tap is still being handled. WebKit allows
 * a file dialog, the clipboard and a phone's keyboard only then.
 * @param {Call} call
 */
export function tickNow(call) {
  if (due > performance.now() + MOST_AHEAD_MS) return;
  due += TICK_MS;
  call("tick", { count: 1 });
}
