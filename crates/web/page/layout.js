// The frame's size, and whether the page's buttons have room beside it.

import { canvas, element } from "./dom.js";

/** In CSS pixels: the row of buttons below the frame, and the one button that stands for them. */
const TOOLS = { width: 640, height: 72 };
const CORNER = 44;

/** The settings' window size, or 0 for the largest that fits. */
let wanted = 0;

/** @param {number} scale */
export function fit(scale = wanted) {
  wanted = scale;
  const { classList } = document.body;
  const touch = classList.contains("touch");
  const room = touch
    ? element("stage").getBoundingClientRect()
    : { width: innerWidth, height: innerHeight };
  const most = Math.min(room.width / canvas.width, room.height / canvas.height);
  // The frame's pixels are all of one size only if each is a whole number of the screen's pixels.
  const whole =
    Math.floor(Math.min(most, wanted || most) * devicePixelRatio + 0.001) / devicePixelRatio;
  const even = !touch && whole >= 1;
  const factor = even ? whole : Math.min(most, touch ? most : 1);
  const width = canvas.width * factor;
  const height = canvas.height * factor;
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  classList.toggle("even", even);
  const beside = (innerWidth - width) / 2;
  const below = innerHeight - height;
  classList.toggle("roomy", !touch && innerWidth >= TOOLS.width && below >= TOOLS.height);
  classList.toggle("cramped", !touch && beside < CORNER && below / 2 < CORNER);
}

export function followSize() {
  const observer = new ResizeObserver(() => requestAnimationFrame(() => fit()));
  observer.observe(element("stage"));
  addEventListener("resize", () => fit());
  fit();
}

/** @type {boolean | undefined} */
let wishedFullScreen;

/** Follows changes of the setting. A page may not fill the screen as it opens. @param {boolean} wished */
export function followFullScreen(wished) {
  const hasChanged = wishedFullScreen !== undefined && wishedFullScreen !== wished;
  if (hasChanged && wished !== Boolean(document.fullscreenElement)) switchFullScreen();
  wishedFullScreen = wished;
}

export function switchFullScreen() {
  const switching = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  // A page inside another page may not be allowed to.
  switching.catch(() => {});
}
