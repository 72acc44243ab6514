// Which frame suits the window, how large it is shown, and where the page's buttons have room.

/** @import { Call } from "./wasm.js" */
import { element } from "./dom.js";
import { scale, source } from "./picture.js";

/** In CSS pixels: the page's buttons as a row or a column, and the one that stands for them. */
const ROW = { width: 640, height: 72 };
const COLUMN = { width: 150, height: 420 };
const CORNER = 44;
/** A touch screen whose short side is less is a phone's, and so is any window that is narrower. */
const PHONE = { touch: 600, narrow: 480 };

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const coarse = matchMedia("(pointer: coarse)");

/** The settings' window size, or 0 to fill the window. */
let wanted = 0;
/** Whether a finger was used more lately than a keyboard. */
let isTouched = coarse.matches;

/** Lays the page out for what it is shown on, and returns that for the Rust code. */
export function device() {
  const isPhone =
    innerWidth < PHONE.narrow ||
    (coarse.matches && Math.min(innerWidth, innerHeight) < PHONE.touch);
  const way = innerWidth > innerHeight ? "sideways" : "upright";
  const hasPads = isPhone || isTouched;
  document.body.classList.toggle("touch", hasPads);
  document.body.classList.toggle("phone", isPhone);
  return { frame: isPhone ? way : "desk", hasPads, reducedMotion: lessMotion.matches };
}

/** @param {number} multiple */
export function fit(multiple = wanted) {
  wanted = multiple;
  const { classList } = document.body;
  const touch = classList.contains("touch");
  const room = touch
    ? element("stage").getBoundingClientRect()
    : { width: innerWidth, height: innerHeight };
  const most = Math.min(room.width / source.width, room.height / source.height);
  const factor = wanted && !touch ? Math.min(most, wanted) : most;
  scale(factor);
  const beside = touch ? 0 : (innerWidth - source.width * factor) / 2;
  const below = touch ? 0 : innerHeight - source.height * factor;
  const hasRow = innerWidth >= ROW.width && below >= ROW.height;
  const hasColumn = !hasRow && beside >= COLUMN.width && innerHeight >= COLUMN.height;
  classList.toggle("row", hasRow);
  classList.toggle("column", hasColumn);
  classList.toggle("roomy", hasRow || hasColumn);
  classList.toggle("cramped", !touch && beside < CORNER && below / 2 < CORNER);
}

export function followSize() {
  new ResizeObserver(() => requestAnimationFrame(() => fit())).observe(element("stage"));
  addEventListener("resize", () => fit());
  fit();
}

/** @param {Call} call */
export function listenToDevice(call) {
  const tell = () => call("device", device());
  /** @param {boolean} touched */
  function useTouch(touched) {
    if (touched === isTouched) return;
    isTouched = touched;
    tell();
    fit();
  }
  addEventListener("resize", tell);
  lessMotion.addEventListener("change", tell);
  addEventListener("pointerup", (event) => {
    if (event.pointerType === "touch") useTouch(true);
  });
  addEventListener("keydown", (event) => {
    if (event.target === document.body && event.code) useTouch(false);
  });
  for (const type of ["fullscreenchange", "fullscreenerror"]) {
    document.addEventListener(type, () => {
      const on = Boolean(document.fullscreenElement);
      call("fullScreen", { on });
      // Some browsers take Esc for themselves in full screen, and the player meant to pause.
      if (!on) call("turnAway");
    });
  }
}

let wishedFullScreen = false;

/** Follows changes of the setting. @param {boolean} wished */
export function followFullScreen(wished) {
  if (wished !== wishedFullScreen && wished !== Boolean(document.fullscreenElement)) {
    switchFullScreen();
  }
  wishedFullScreen = wished;
}

export function switchFullScreen() {
  const switching = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  // An iPhone has no full screen, and a page inside another page may not be allowed it.
  if (switching) switching.catch(() => {});
  else document.dispatchEvent(new Event("fullscreenerror"));
}
