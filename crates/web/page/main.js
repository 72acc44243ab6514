// Starts the arcade, drives its clock and does what it asks for. `crates/web/src` is the other half.

/** @import { Call, Handlers } from "./wasm.js" */
import { followView, forgetAddress, openingAddress } from "./address.js";
import { Background } from "./background.js";
import { canvas, element, showMessage, showTrouble } from "./dom.js";
import { pollGamepads } from "./gamepad.js";
import { followText, listenToKeys } from "./keys.js";
import { fit, followFullScreen, followSize } from "./layout.js";
import { listenToPointer } from "./pointer.js";
import * as sound from "./sound.js";
import { Files } from "./storage.js";
import * as tools from "./tools.js";
import { listenToTouch, showButtons } from "./touch.js";
import { Refusal, connect, fetchBytes, fetchModule } from "./wasm.js";
import { say } from "./words.js";

const TICK_MS = 1000 / 60;
/** After a longer stall the missed ticks are dropped. */
const MOST_CAUGHT_UP_MS = 100;
const RETRY_MS = 5000;

/** With `?script=-`, time stands still between a script's lines and nothing is stored. */
const scripted = new URLSearchParams(location.search).has("script");
const files = new Files();
const paint = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** @type {Call} */
let call;
/** @type {Background} The worker in which the computer players think. */
let thinker;
/** @type {(string | null)[][]} */
let gamepadKeys = [[]];
/** @type {Map<string, Promise<unknown>>} The large files that have been asked for. */
const loads = new Map();
let retry = 0;

/** @type {Handlers} */
const handlers = {
  read: ({ name }) => files.read(name),
  write: ({ name }, bytes) => void files.write(name, bytes.slice()),
  rename: ({ from, name }) => (files.rename(from, name) ? "done" : null),
  remove: ({ name }) => void files.write(name, null),
  list: ({ folder }) => JSON.stringify(files.list(folder)),
  now: () => JSON.stringify([Date.now(), -60 * new Date().getTimezoneOffset()]),
  paint({ left, top, width }, { buffer, byteOffset, length }) {
    const pixels = new Uint8ClampedArray(buffer, byteOffset, length);
    paint.putImageData(new ImageData(pixels, width), left, top);
  },
  sound({ rate }, bytes) {
    if (!scripted) sound.play(rate, bytes);
  },
  view({ view }) {
    document.documentElement.lang = view.lang;
    document.title = view.title;
    element("refusal").textContent = view.refusal;
    gamepadKeys = view.gamepads;
    showButtons(view);
    fit(view.scale);
    tools.follow(view);
    // These two fire events whose handlers call the Rust code, so they wait until it has returned.
    queueMicrotask(() => {
      followText(view);
      followFullScreen(view.fullScreen);
    });
    if (!scripted) followView(view);
  },
  think: (_, question) => think(question.slice()),
  stopThinking() {
    clearTimeout(retry);
    thinker.cancel();
  },
  need: ({ file }) => void load(file),
  pick: ({ extensions }) => tools.pick(extensions),
  download: ({ name }, bytes) => tools.download(name, bytes),
  copy: ({ text }) => void tools.copy(text),
};

/** @param {import("./wasm.js").Bytes} question */
function think(question) {
  clearTimeout(retry);
  thinker.run("answer", {}, question).then(
    ({ bytes }) => void call("answered", {}, bytes),
    (error) => {
      showTrouble(error.message);
      retry = window.setTimeout(() => think(question), RETRY_MS);
    },
  );
}

/** @param {string} file */
function load(file) {
  if (!loads.has(file)) {
    const loading = fetchBytes(file).then((bytes) => call("provide", { file }, bytes));
    loads.set(
      file,
      loading.catch((error) => {
        showTrouble(say("notLoaded", error.message));
        addEventListener("online", () => loads.delete(file) && load(file), { once: true });
      }),
    );
  }
  return loads.get(file);
}

/** A new service worker has not seen the fonts that came before it, so they are fetched through it. */
function keepFonts() {
  for (const file of loads.keys()) {
    if (file.startsWith("unifont-")) fetchBytes(file).catch(() => {});
  }
}

function runClock() {
  let due = -Infinity;
  /** @param {number} now */
  function frame(now) {
    // Ticks fall due halfway between frames, so that jitter never moves one to another frame.
    if (now > due + MOST_CAUGHT_UP_MS) due = now - TICK_MS / 2;
    const count = Math.max(0, Math.floor((now - due) / TICK_MS) + 1);
    due += count * TICK_MS;
    pollGamepads(call, gamepadKeys);
    if (count > 0) call("tick", { count });
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
}

function listen() {
  listenToKeys(call);
  tools.listen();
  listenToPointer(call);
  listenToTouch(call);
  for (const type of ["keydown", "pointerup"]) addEventListener(type, sound.allowSound);
  for (const type of ["blur", "pagehide"]) addEventListener(type, () => call("turnAway"));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) call("turnAway");
  });
  addEventListener("hashchange", () => location.reload());
}

/**
 * Runs a script of `docs/scripts.md`. Each `png` line gives a data URL.
 * @param {string} text
 */
async function script(text) {
  /** @type {{states: unknown[], pictures: Record<string, string>}} */
  const output = { states: [], pictures: {} };
  await Promise.all([load("weights.bin"), load("tetris-weights.bin")]);
  for (const line of text.split("\n")) {
    const { state, png, left } = call("scriptLine", { line }).value;
    if (state) output.states.push(state);
    if (png) {
      await Promise.all(loads.values());
      output.pictures[png] = canvas.toDataURL();
    }
    if (left) break;
  }
  return output;
}

async function openStorage() {
  if (scripted) return;
  await files.open(() => showMessage(say("notKept"), { seconds: 20, trouble: true }));
}

async function start() {
  document.documentElement.lang =
    new URLSearchParams(location.search).get("lang") ?? navigator.language;
  followSize();
  const [module] = await Promise.all([fetchModule(), openStorage()]);
  call = await connect(module, handlers);
  thinker = new Background(module);
  tools.setUp(call, new Background(module), files);

  const chinese = !scripted && navigator.language.startsWith("zh");
  try {
    const { bytes, ...address } = await openingAddress();
    call("start", { ...address, chinese }, bytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showMessage(error.message, { trouble: true });
    forgetAddress();
    call("start", { query: [], chinese: document.documentElement.lang.startsWith("zh") });
  }
  if (!scripted) {
    listen();
    runClock();
  }
  Object.assign(window, { fangkuai: { state: () => call("state").value, script } });
  // Pages on plain HTTP have no service worker, and a private window may refuse one. With the build's
  // name in its address, the browser installs a new build's service worker at once.
  const build = import.meta.url.split("/").at(-2);
  navigator.serviceWorker?.addEventListener("controllerchange", keepFonts);
  navigator.serviceWorker?.register(`service-worker.js?${build}`).catch(() => {});
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError || error instanceof Refusal)
    showMessage(say("stopped", error.message), { trouble: true });
});
start().catch((error) => showMessage(say("cannotStart", error.message), { trouble: true }));
