// The WebSocket of an online room. `crates/web/src/network.rs` is the other half.

/** @import { Handlers } from "./wasm.js" */

/** A hidden tab gets no frames, so it ticks as often as this, and keeps its seat. */
const HIDDEN_TICK_MS = 250;
const decoder = new TextDecoder();

/** @type {WebSocket | undefined} */
let socket;
/** @type {string[]} What has happened, each after a letter: opened, a text, or closed. */
let events = [];
/** When a room was last tried or spoken to. A tab whose line is cut must go on trying. */
let lastUsed = -Infinity;

function close() {
  socket?.close();
  socket = undefined;
  events = [];
}

/** @param {string} address */
function open(address) {
  close();
  lastUsed = performance.now();
  const own = events;
  try {
    socket = new WebSocket(address);
  } catch {
    own.push("c");
    return;
  }
  socket.onopen = () => own.push("o");
  socket.onmessage = ({ data }) => {
    own.push(`t${data}`);
    // A browser slows a hidden tab's timers to one a minute, but not its messages.
    tickIfHidden();
  };
  socket.onclose = () => own.push("c");
}

/** The tab's own secret, by which a reload comes back to the same seat. */
function secret() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    sessionStorage.fangkuaiSecret ??= fresh;
    return String(sessionStorage.fangkuaiSecret);
  } catch {
    return fresh;
  }
}

/** @type {Handlers} */
export const socketHandlers = {
  socketOpen: ({ address }) => open(address),
  socketSend(_, bytes) {
    lastUsed = performance.now();
    if (socket?.readyState === WebSocket.OPEN) socket.send(decoder.decode(bytes));
  },
  socketReceive: () => events.shift(),
  socketClose: close,
  origin: () => JSON.stringify(location.origin),
  secret: () => JSON.stringify(secret()),
};

/** @type {(count: number) => void} */
let tick = () => {};
let lastHiddenTick = 0;

function tickIfHidden() {
  const now = performance.now();
  const isInRoom = socket !== undefined || now - lastUsed < 10 * 60_000;
  if (!document.hidden || !isInRoom || now - lastHiddenTick < HIDDEN_TICK_MS) return;
  const count = Math.min(60, Math.round(((now - lastHiddenTick) * 60) / 1000));
  lastHiddenTick = now;
  tick(count);
}

/** @param {(count: number) => void} play Plays so many ticks. */
export function tickWhileHidden(play) {
  tick = play;
  setInterval(tickIfHidden, HIDDEN_TICK_MS);
}
