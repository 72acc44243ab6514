// The program's screen and speaker.

/** @import { Report } from "./worker.js" */
import { element } from "../dom.js";
import { paint, resize, scale, source } from "../picture.js";

/** A square wave is loud. */
const VOLUME = 0.05;
const HIGHEST_HZ = 20_000;

/** @type {{context: AudioContext, wave: OscillatorNode, gain: GainNode} | undefined} */
let speaker;

function fit() {
  const { width, height } = element("stage").getBoundingClientRect();
  // The outline needs two pixels on each side.
  scale(Math.max(0.05, Math.min((width - 4) / source.width, (height - 4) / source.height)));
}

export function followStage() {
  new ResizeObserver(fit).observe(element("stage"));
}

/** @param {NonNullable<Report["frame"]>} frame */
export function showFrame({ width, height, bytes }) {
  if (width !== source.width || height !== source.height) {
    resize(width, height);
    fit();
  }
  paint(0, 0, new ImageData(new Uint8ClampedArray(bytes.buffer), width));
}

export function clearScreen() {
  const { width, height } = source;
  showFrame({ width, height, bytes: new Uint8Array(4 * width * height) });
}

/** @param {number} hertz Or 0 for silence. */
export function playTone(hertz) {
  if (!speaker && hertz > 0 && window.AudioContext) {
    const context = new AudioContext();
    const [wave, gain] = [new OscillatorNode(context, { type: "square" }), new GainNode(context)];
    wave.connect(gain).connect(context.destination);
    wave.start();
    speaker = { context, wave, gain };
  }
  if (!speaker) return;
  if (speaker.context.state === "suspended") speaker.context.resume().catch(() => {});
  speaker.gain.gain.value = hertz > 0 && hertz <= HIGHEST_HZ ? VOLUME : 0;
  speaker.wave.frequency.value = Math.min(hertz, HIGHEST_HZ, speaker.context.sampleRate / 2);
}
