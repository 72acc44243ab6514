// The WebSockets of an online room and of a class. `crates/web/src/network.rs` is the other half.

/** @import { Handlers } from "./wasm.js" */

/** A hidden tab gets no frames, so it ticks as often as this, and keeps its seat. */
const HIDDEN_TICK_MS = 250;
const decoder = new TextDecoder();

/** @typedef {"room" | "class"} Purpose */
/**
 * `events` has what has happened, each after a letter: opened, a text, or closed.
 * @type {Partial<Record<Purpose, {socket?: WebSocket, events: string[]}>>}
 */
const lines = {};
/** When a server was last tried or spoken to. A tab whose line is cut must go on trying. */
let lastUsed = -Infinity;

/** @param {{purpose: Purpose}} line */
function close({ purpose }) {
  lines[purpose]?.socket?.close();
  delete lines[purpose];
}

/** @param {{purpose: Purpose, address: string}} line */
function open({ purpose, address }) {
  close({ purpose });
  lastUsed = performance.now();
  /** @type {string[]} */
  const events = [];
  let socket;
  try {
    socket = new WebSocket(address);
  } catch {
    lines[purpose] = { events: ["c"] };
    return;
  }
  lines[purpose] = { socket, events };
  socket.onopen = () => events.push("o");
  socket.onmessage = ({ data }) => {
    events.push(`t${data}`);
    // A browser slows a hidden tab's timers to one a minute, but not its messages.
    tickIfHidden();
  };
  socket.onclose = () => events.push("c");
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
  socketOpen: open,
  socketSend(/** @type {{purpose: Purpose}} */ { purpose }, bytes) {
    const socket = lines[purpose]?.socket;
    lastUsed = performance.now();
    if (socket?.readyState === WebSocket.OPEN) socket.send(decoder.decode(bytes));
  },
  socketReceive: (/** @type {{purpose: Purpose}} */ { purpose }) => lines[purpose]?.events.shift(),
  socketClose: close,
  origin: () => JSON.stringify(location.origin),
  secret: () => JSON.stringify(secret()),
};

/** @type {(count: number) => void} */
let tick = () => {};
let lastHiddenTick = 0;

function tickIfHidden() {
  const now = performance.now();
  const isOnline = Object.keys(lines).length > 0 || now - lastUsed < 10 * 60_000;
  if (!document.hidden || !isOnline || now - lastHiddenTick < HIDDEN_TICK_MS) return;
  const count = Math.min(60, Math.round(((now - lastHiddenTick) * 60) / 1000));
  lastHiddenTick = now;
  tick(count);
}

/** @param {(count: number) => void} play Plays so many ticks. */
export function tickWhileHidden(play) {
  tick = play;
  setInterval(tickIfHidden, HIDDEN_TICK_MS);
}
