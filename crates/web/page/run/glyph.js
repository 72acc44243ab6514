// The picture of a Chinese character, in the browser's own font.

const SIDE = 16;
const HALF = SIDE / 2;
const BASELINE = 14;
/** A pixel is set if the character covers this much of it, out of 255. Thin strokes must survive. */
const INK = 96;

/**
 * Returns the rows of its left half and then those of its right, or nothing in a browser whose
 * workers cannot draw.
 * @param {{character: string}} request
 */
export function glyph({ character }) {
  if (typeof OffscreenCanvas === "undefined") return null;
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  if (!context) return null;
  context.font = `${SIDE}px SimSun, sans-serif`;
  context.fillText(character, 0, BASELINE, SIDE);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  const rows = new Uint8Array(2 * SIDE);
  for (let y = 0; y < SIDE; y += 1) {
    for (let x = 0; x < SIDE; x += 1) {
      const alpha = data[4 * (y * SIDE + x) + 3];
      if (alpha >= INK) rows[x < HALF ? y : SIDE + y] |= 0x80 >> (x % HALF);
    }
  }
  return rows;
}
