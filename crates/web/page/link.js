// A file in an address's fragment: `#NAME=DATA`, where the data is zlib in Base64 for URLs. The
// file's own name and its encoding may follow, as `&name=…&encoding=…`.

/** @import { Bytes } from "./wasm.js" */
import { fromBinaryString, toBinaryString } from "./storage.js";
import { Refusal } from "./wasm.js";
import { say } from "./words.js";

/** @typedef {{flag: string, name: string | null, encoding: string | null}} LinkedFile */

/** In characters. Chromium takes addresses of twice this. */
const LINK_LIMIT = 1_000_000;
const UNPACKED_LIMIT = 16 << 20;

/** @type {(file: LinkedFile, bytes: Bytes) => Promise<string>} */
export async function toFragment({ flag, name, encoding }, bytes) {
  if (bytes.length > UNPACKED_LIMIT) throw new Refusal(say("tooLargeForLink"));
  const packed = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = btoa(toBinaryString(new Uint8Array(await new Response(packed).arrayBuffer())));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `#${new URLSearchParams({ [flag]: data, ...(name && { name }), ...(encoding && { encoding }) })}`;
  if (fragment.length > LINK_LIMIT) throw new Refusal(say("tooLargeForLink"));
  return fragment;
}

/** @param {string} fragment With its `#`. */
export async function fromFragment(fragment) {
  if (fragment.length > LINK_LIMIT) throw new Refusal(say("linkTooLarge"));
  try {
    const parts = new URLSearchParams(fragment.slice(1));
    const [[flag, data]] = parts;
    const file = { flag, name: parts.get("name"), encoding: parts.get("encoding") };
    const packed = fromBinaryString(atob(data.replaceAll("-", "+").replaceAll("_", "/")));
    return { file, bytes: await unpack(packed) };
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
