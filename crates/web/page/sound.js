// Plays the samples that the Rust code makes, one tune at a time as a PC speaker does.

/** @type {AudioContext | undefined} */
let context;
/** @type {{source: AudioBufferSourceNode, end: number} | undefined} */
let playing;

/** Browsers allow sound only once the player has pressed or touched something. */
export function allowSound() {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext({ latencyHint: "interactive" });
  if (context.state !== "running") context.resume().catch(() => {});
}

/**
 * Plays a tune in place of the current one, unless the current one would last longer.
 * @param {number} rate Samples a second.
 * @param {Uint8Array} bytes 16-bit samples.
 */
export function play(rate, bytes) {
  allowSound();
  if (!context) return;
  const samples = new Int16Array(bytes.slice().buffer);
  const end = performance.now() + (1000 * samples.length) / rate;
  if (playing && playing.end > end) return;
  playing?.source.stop();
  const buffer = context.createBuffer(1, samples.length, rate);
  const channel = buffer.getChannelData(0);
  samples.forEach((sample, index) => (channel[index] = sample / 32768));
  playing = { source: new AudioBufferSourceNode(context, { buffer }), end };
  playing.source.connect(context.destination);
  playing.source.start();
}
