// Gamepads, whose buttons press the keys that the screen names for them.

/** @import { Call } from "./wasm.js" */

/** In the standard layout: each direction's button, and the left stick's axis and sign for it. */
const DIRECTIONS = [
  { button: 12, axis: 1, sign: -1 },
  { button: 13, axis: 1, sign: 1 },
  { button: 14, axis: 0, sign: -1 },
  { button: 15, axis: 0, sign: 1 },
];
/** How far the stick must lean to press, and come back to let go. */
const LEAN = { press: 0.6, release: 0.4 };

/** @type {Set<string>} */
let held = new Set();

/**
 * @param {Call} call
 * @param {(string | null)[][]} seats For each seat, the key of each button.
 */
export function pollGamepads(call, seats) {
  const down = new Set();
  connected().forEach((pad, seat) => {
    seats[Math.min(seat, seats.length - 1)].forEach((key, button) => {
      const source = `gamepad ${pad.index} ${button}`;
      if (!pad.buttons[button]?.pressed && !leans(pad, button, held.has(source))) return;
      down.add(source);
      if (key && !held.has(source)) call("hold", { source, key });
    });
  });
  for (const source of held) if (!down.has(source)) call("release", { source });
  held = down;
}

/** @type {(pad: Gamepad, button: number, isHeld: boolean) => boolean} */
function leans(pad, button, isHeld) {
  const direction = DIRECTIONS.find((direction) => direction.button === button);
  if (!direction) return false;
  const lean = pad.axes[direction.axis] * direction.sign;
  return isHeld
    ? lean > LEAN.release
    : lean > Math.max(LEAN.press, Math.abs(pad.axes[1 - direction.axis]));
}

function connected() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null);
  } catch {
    // Plain HTTP, or a page around this one, may deny gamepads.
    return [];
  }
}
