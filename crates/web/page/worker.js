// Runs the whole module in a worker, for jobs that would stall the page.

/** @import { Call } from "./wasm.js" */
import { Refusal, connect, fetchBytes } from "./wasm.js";

/** @type {Call | undefined} */
let call;
/** @type {Record<string, import("./wasm.js").Bytes>} The stored files that came with the job. */
let files = {};

self.onmessage = async ({ data: { module, name, args, bytes, stored } }) => {
  files = stored;
  try {
    call ??= await connect(module, { read: ({ name }) => files[name], list: () => "[]" });
    let result = call("work", { [name]: args }, bytes);
    while (result.value?.needs) {
      call("provide", { file: result.value.needs }, await fetchBytes(result.value.needs));
      result = call("work", { [name]: args }, bytes);
    }
    self.postMessage({ value: result.value, bytes: result.bytes });
  } catch (error) {
    self.postMessage({
      error: /** @type {Error} */ (error).message,
      refused: error instanceof Refusal,
    });
  }
};
