// Plays the samples that the Rust code makes, a few tunes at once.

/** As many as in the kit's `synth.rs`. Each uses a quarter of the range, so they never clip. */
const VOICES = 4;

/** @type {AudioContext | undefined} */
let context;
/** @type {{source: AudioBufferSourceNode, end: number}[]} The latest tunes, by their ends. */
const voices = [];

/** Browsers allow sound only once the player has pressed or touched something. */
export function allowSound() {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext({ latencyHint: "interactive" });
  if (context.state !== "running") context.resume().catch(() => {});
}

/**
 * Plays a tune along with the others. If no voice is free, it takes over the one that ends first,
 * unless that would outlast it.
 * @param {number} rate Samples a second.
 * @param {Uint8Array} bytes 16-bit samples.
 */
export function play(rate, bytes) {
  allowSound();
  if (!context) return;
  const samples = new Int16Array(bytes.slice().buffer);
  const end = performance.now() + (1000 * samples.length) / rate;
  if (voices.length === VOICES) {
    if (voices[0].end > end) return;
    voices.shift()?.source.stop();
  }
  const buffer = context.createBuffer(1, samples.length, rate);
  const channel = buffer.getChannelData(0);
  samples.forEach((sample, index) => (channel[index] = sample / 32768));
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
  voices.push({ source, end });
  voices.sort((a, b) => a.end - b.end);
}
