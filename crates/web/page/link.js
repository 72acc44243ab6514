// A file in an address's fragment: `#NAME=DATA`, where the data is zlib in Base64 for URLs.

/** @import { Bytes } from "./wasm.js" */
import { fromBinaryString, toBinaryString } from "./storage.js";
import { Refusal } from "./wasm.js";
import { say } from "./words.js";

/** In characters. Chromium takes addresses of twice this. */
const LINK_LIMIT = 1_000_000;
const UNPACKED_LIMIT = 16 << 20;

/** @type {(name: string, bytes: Bytes) => Promise<string>} */
export async function toFragment(name, bytes) {
  if (bytes.length > UNPACKED_LIMIT) throw new Refusal(say("tooLargeForLink"));
  const packed = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = btoa(toBinaryString(new Uint8Array(await new Response(packed).arrayBuffer())));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `#${encodeURIComponent(name)}=${data}`;
  if (fragment.length > LINK_LIMIT) throw new Refusal(say("tooLargeForLink"));
  return fragment;
}

/** @param {string} fragment With its `#`. */
export async function fromFragment(fragment) {
  if (fragment.length > LINK_LIMIT) throw new Refusal(say("linkTooLarge"));
  try {
    const [[name, data]] = new URLSearchParams(fragment.slice(1));
    const packed = fromBinaryString(atob(data.replaceAll("-", "+").replaceAll("_", "/")));
    return { name, bytes: await unpack(packed) };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(say("linkDamaged"));
  }
}

/** @param {Bytes} packed */
async function unpack(packed) {
  // The data is fed in small pieces, so that a huge file is refused before it has been unpacked.
  let at = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      if (at >= packed.length) return stream.close();
      stream.enqueue(packed.slice(at, at + 1024));
      at += 1024;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > UNPACKED_LIMIT) throw new Refusal(say("linkTooLarge"));
    parts.push(part.value);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
