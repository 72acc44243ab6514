// The connection to the Rust code. A message in either direction has a name, JSON arguments and
// bytes. `crates/web/src/messages.rs` lists the messages.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Record<string, (args: any, bytes: Bytes) => Bytes | string | null | void>} Handlers */
/** @typedef {(name: string, args?: object, bytes?: Uint8Array) => {value: any, bytes: Bytes}} Call */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox Makes room for what the page sends next.
 * @property {(jsonLength: number) => void} receive
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** An input that the Rust code refused, with its reason. */
export class Refusal extends Error {}

/**
 * @param {string} name A file of this build.
 * @param {(bytes: number) => void} onProgress Is told how much has arrived.
 */
export async function fetchBytes(name, onProgress = () => {}) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`${name}: ${response.status} ${response.statusText}`);
  }
  const [reader, parts] = [response.body.getReader(), /** @type {Bytes[]} */ ([])];
  let arrived = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    arrived += part.value.length;
    onProgress(arrived);
  }
  const bytes = new Uint8Array(arrived);
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/**
 * Downloads and then compiles, since streaming needs a MIME type that a plain server may lack.
 * `page.bin` is a module in gzip's format. With `.gz` in its name, some servers would unpack it.
 * @type {(name: "page.bin" | "worker.wasm", onProgress?: (bytes: number) => void) => Promise<WebAssembly.Module>}
 */
export async function fetchModule(name, onProgress) {
  const bytes = await fetchBytes(name, onProgress);
  if (name !== "page.bin") return WebAssembly.compile(bytes);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * The spreadsheet reader's libraries import wasm-bindgen's functions, for the clock and the random
 * numbers that only writing a file needs. Each gets a stand-in.
 * @param {WebAssembly.Module} module
 */
function unused(module) {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`${name} is not provided`);
    };
  }
  return imports;
}

/** @type {(bytes: Bytes, label: string) => [string, boolean]} With whether there were errors. */
function decodeLossy(bytes, label) {
  // The standard lists this name for encodings that nobody may decode.
  if (label === "replacement") return ["\ufffd", true];
  try {
    return [new TextDecoder(label, { fatal: true, ignoreBOM: true }).decode(bytes), false];
  } catch {
    return [new TextDecoder(label, { ignoreBOM: true }).decode(bytes), true];
  }
}

/**
 * Lends the module the browser's tables, as `crates/kit/src/unicode/browser.rs` describes it.
 * @param {(start: number, length: number) => Bytes} view
 */
function textTables(view) {
  let result = new Uint8Array();
  /** @type {(name: number, nameLength: number, bytes: number, length: number) => boolean} */
  function convert(nameStart, nameLength, start, length) {
    const [name, bytes] = [decoder.decode(view(nameStart, nameLength)), view(start, length)];
    const [text, hasErrors] = name.startsWith("NF")
      ? [decoder.decode(bytes).normalize(name), false]
      : decodeLossy(bytes, name);
    result = encoder.encode(text);
    return hasErrors;
  }
  /** @type {(start: number) => void} */
  const take = (start) => view(start, result.length).set(result);
  return { convert, length: () => result.length, take };
}

/**
 * @param {WebAssembly.Module} module
 * @param {Handlers} handlers A handler's bytes are a view of the module's memory, and are valid
 *   only until the handler returns.
 * @returns {Promise<Call>}
 */
export async function connect(module, handlers) {
  let result = { value: null, error: "", bytes: new Uint8Array() };
  /** @type {Handlers} */
  const all = {
    ...handlers,
    result: (args, bytes) => void (result = { ...args, bytes: bytes.slice() }),
    random: () => crypto.getRandomValues(new Uint8Array(8)),
    warn: ({ text }) => console.warn(text),
    panic: ({ message }) => console.error(message),
  };
  /** @type {(start: number, length: number) => Bytes} */
  const view = (start, length) => new Uint8Array(wasm.memory.buffer, start >>> 0, length);

  /** @type {(json: number, jsonLength: number, bytes: number, length: number) => boolean} */
  function tell(json, jsonLength, bytes, length) {
    const { to, ...args } = JSON.parse(decoder.decode(view(json, jsonLength)));
    const reply = all[to](args, view(bytes, length));
    const replyBytes = typeof reply === "string" ? encoder.encode(reply) : reply;
    if (replyBytes) view(wasm.inbox(replyBytes.length), replyBytes.length).set(replyBytes);
    return Boolean(replyBytes);
  }

  const imports = { ...unused(module), page: { tell }, text: textTables(view) };
  const instance = await WebAssembly.instantiate(module, imports);
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

  return (name, args = {}, bytes = new Uint8Array()) => {
    const json = encoder.encode(JSON.stringify({ [name]: args }));
    const length = json.length + bytes.length;
    const inbox = view(wasm.inbox(length), length);
    inbox.set(json);
    inbox.set(bytes, json.length);
    wasm.receive(json.length);
    if (result.error) throw new Refusal(result.error);
    return result;
  };
}
