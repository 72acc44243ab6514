// The frame's pixels, and their way to the screen.
//
// Where a pixel of the frame is no whole number of the screen's, the frame is first enlarged by a
// whole number and then scaled down smoothly. All strokes then weigh the same, and stay sharp.

import { canvas } from "./dom.js";

/** From this many pixels of the screen for each of the frame, uneven strokes no longer show. */
const FINE = 3;

/** The frame at its own size. */
export const source = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
const [drawn, shown] = [source, canvas].map(
  (each) => /** @type {CanvasRenderingContext2D} */ (each.getContext("2d", { alpha: false })),
);
let enlargement = 1;
/** @type {[number, number] | undefined} The first row to be copied, and the one after the last. */
let uncopied;

/** @type {(width: number, height: number) => void} */
export function resize(width, height) {
  Object.assign(source, { width, height });
}

/** @type {(left: number, top: number, image: ImageData) => void} */
export function paint(left, top, image) {
  drawn.putImageData(image, left, top);
  if (enlargement === 1) {
    shown.putImageData(image, left, top);
    return;
  }
  // Each copy takes a snapshot of the whole frame, so all that a tick paints is copied at once.
  if (!uncopied) queueMicrotask(copyPainted);
  const [first, end] = uncopied ?? [Infinity, 0];
  uncopied = [Math.min(first, top), Math.max(end, top + image.height)];
}

function copyPainted() {
  if (uncopied) copy(0, uncopied[0], source.width, uncopied[1] - uncopied[0]);
  uncopied = undefined;
}

/** @type {(left: number, top: number, width: number, height: number) => void} */
function copy(left, top, width, height) {
  const [x, y, w, h] = [left, top, width, height].map((length) => length * enlargement);
  shown.imageSmoothingEnabled = false;
  shown.drawImage(source, left, top, width, height, x, y, w, h);
}

/** @param {number} factor CSS pixels for each pixel of the frame. */
export function scale(factor) {
  const ratio = factor * devicePixelRatio;
  const isSharp = ratio >= FINE || Math.abs(ratio - Math.round(ratio)) < 0.001;
  enlargement = isSharp ? 1 : Math.ceil(ratio);
  Object.assign(canvas.style, {
    width: `${source.width * factor}px`,
    height: `${source.height * factor}px`,
    imageRendering: isSharp ? "pixelated" : "auto",
  });
  const [width, height] = [source.width * enlargement, source.height * enlargement];
  if (canvas.width === width && canvas.height === height) return;
  Object.assign(canvas, { width, height });
  copy(0, 0, source.width, source.height);
}
