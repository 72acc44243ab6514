// Starts the arcade, drives its clock and does what it asks for. `crates/web/src` is the other half.

/** @import { Call, Handlers } from "./wasm.js" */
import { followPlace, followRound, listenToHistory, openingAddress } from "./address.js";
import { Background } from "./background.js";
import { followForBackup } from "./backup.js";
import { copy } from "./clipboard.js";
import { runClock } from "./clock.js";
import { attempt, element, hideMessage, showMessage, showRefusal } from "./dom.js";
import { download, listenForFiles, pick, saveAllData } from "./files.js";
import { pollGamepads } from "./gamepad.js";
import { followText, listenToKeys } from "./keys.js";
import { device, fit, followFullScreen, followSize, listenToDevice } from "./layout.js";
import * as picture from "./picture.js";
import { listenToPointer } from "./pointer.js";
import { socketHandlers, tickWhileHidden } from "./socket.js";
import * as sound from "./sound.js";
import { Files } from "./storage.js";
import * as tools from "./tools.js";
import { listenToTouch, showPads } from "./touch.js";
import { Refusal, connect, fetchBytes, fetchModule } from "./wasm.js";
import { say } from "./words.js";

const RETRY_MS = 5000;

/** With `?script=-`, time stands still between a script's lines and nothing is stored. */
const scripted = new URLSearchParams(location.search).has("script");
const files = new Files();
/** The worker in which the computer players think. */
const thinker = new Background();

/** @type {Call} */
let call;
/** @type {(string | null)[][]} */
let gamepadKeys = [[]];
/** @type {Map<string, Promise<unknown>>} The large files that have been asked for. */
const loads = new Map();
let retry = 0;
let screenInView = "";

/** @type {Handlers} */
const handlers = {
  ...socketHandlers,
  read: ({ name }) => files.read(name),
  write: ({ name }, bytes) => void files.write(name, bytes.slice()),
  rename: ({ from, name }) => (files.rename(from, name) ? "done" : null),
  remove: ({ name }) => void files.write(name, null),
  list: ({ folder }) => JSON.stringify(files.list(folder)),
  now: () => JSON.stringify([Date.now(), -60 * new Date().getTimezoneOffset()]),
  paint({ left, top, width }, { buffer, byteOffset, length }) {
    const pixels = new Uint8ClampedArray(buffer, byteOffset, length);
    picture.paint(left, top, new ImageData(pixels, width));
  },
  resize({ width, height }) {
    picture.resize(width, height);
    fit();
  },
  sound({ rate }, bytes) {
    if (!scripted) sound.play(rate, bytes);
  },
  // Following it calls the Rust code, and fires events that do, so it waits until that has returned.
  view: ({ view }) => queueMicrotask(() => followView(view)),
  place(news, bytes) {
    if (!scripted) followPlace(news, bytes);
  },
  think: (_, question) => think(question.slice()),
  stopThinking() {
    clearTimeout(retry);
    thinker.cancel();
    hideMessage("thinking");
  },
  need: ({ file }) => void load(file),
  pick: ({ extensions }) => pick(extensions),
  download: ({ name }, bytes) => download(name, bytes),
  copy: ({ text }) => void copy(text),
};

/** @param {any} view As `crates/web/src/view.rs` describes it. */
function followView(view) {
  document.documentElement.lang = view.lang;
  document.title = view.title;
  element("refusal").textContent = view.refusal;
  if (screenInView && view.screen !== screenInView) hideMessage("screen");
  screenInView = view.screen;
  gamepadKeys = view.gamepads;
  fit(view.scale);
  if (scripted) return;
  showPads(view);
  tools.follow(view);
  followText(view);
  followFullScreen(view.fullScreen);
  followRound(view);
  followForBackup(view.screen, files.roundsWritten, () => attempt("cannotDo", saveAllData));
}

/** @param {import("./wasm.js").Bytes} question */
function think(question) {
  clearTimeout(retry);
  thinker.run("answer", {}, question).then(
    ({ bytes }) => {
      hideMessage("thinking");
      call("answered", {}, bytes);
    },
    (error) => {
      showRefusal("cannotThink", error.message, "thinking");
      retry = window.setTimeout(() => think(question), RETRY_MS);
    },
  );
}

/** @param {string} file */
function load(file) {
  if (!loads.has(file)) {
    const loading = fetchBytes(file).then((bytes) => {
      hideMessage("loading");
      call("provide", { file }, bytes);
    });
    loads.set(
      file,
      loading.catch((error) => {
        showMessage(say("notLoaded", error.message), { about: "loading", trouble: true });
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

function listen() {
  listenToKeys(call);
  tools.listen(call);
  listenForFiles(call, files);
  listenToDevice(call);
  listenToHistory(call);
  listenToPointer(call);
  listenToTouch(call);
  for (const type of ["keydown", "pointerup"]) addEventListener(type, sound.allowSound);
  for (const type of ["blur", "pagehide"]) addEventListener(type, () => call("turnAway"));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) call("turnAway");
  });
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
      output.pictures[png] = picture.source.toDataURL();
    }
    if (left) break;
  }
  return output;
}

async function openStorage() {
  if (scripted) return;
  await files.open((isLosing) => {
    if (isLosing) showMessage(say("notKept"), { about: "storage", seconds: 20, trouble: true });
    else hideMessage("storage");
  });
}

/** Opens what the address names. If that fails, it says why, and opens the menu. */
async function openAddress() {
  const shownOn = scripted ? null : device();
  try {
    const { bytes, ...address } = await openingAddress();
    const chinese = !scripted && navigator.language.startsWith("zh");
    call("start", { ...address, chinese, device: shownOn }, bytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal("wrongAddress", error.message);
    const chinese = document.documentElement.lang.startsWith("zh");
    call("start", { query: [], chinese, device: shownOn });
  }
}

async function start() {
  document.documentElement.lang =
    new URLSearchParams(location.search).get("lang")?.toLowerCase() ?? navigator.language;
  followSize();
  // A script's computer players think on this thread, so it needs the whole module.
  const loading = fetchModule(scripted ? "worker.wasm" : "page.bin", (bytes) =>
    element("progress").setAttribute("value", String(bytes)),
  );
  const [module] = await Promise.all([loading, openStorage()]);
  call = await connect(module, handlers);
  await openAddress();
  element("loading").hidden = true;
  if (!scripted) {
    listen();
    runClock(call, () => pollGamepads(call, gamepadKeys));
    tickWhileHidden((count) => call("tick", { count }));
  }
  const [state, faults] = ["state", "faults"].map((name) => () => call(name).value);
  Object.assign(window, { fangkuai: { state, faults, script } });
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
start().catch((error) => {
  element("loading").hidden = true;
  showMessage(say("cannotStart", error.message), { trouble: true });
});
