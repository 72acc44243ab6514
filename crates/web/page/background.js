// The page's end of a worker: one job at a time.

/** @import { Bytes } from "./wasm.js" */
import { Refusal } from "./wasm.js";
import { say } from "./words.js";

/** @type {WebAssembly.Module | undefined} The first worker fetches it, and later ones share it. */
let module;

export class Background {
  /** @type {Worker | undefined} */
  #worker;
  #busy = false;

  /**
   * Takes the place of any job that is running, whose promise then never settles.
   * @type {(name: string, args?: object, bytes?: Bytes, stored?: object) => Promise<{value: any, bytes: Bytes}>}
   */
  run(name, args, bytes, stored = {}) {
    this.cancel();
    this.#busy = true;
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), {
      type: "module",
    }));
    worker.postMessage({ module: module, name, args, bytes, stored });
    return new Promise((resolve, reject) => {
      /** @param {string} message */
      const fail = (message) => {
        this.cancel();
        reject(new Refusal(message));
      };
      worker.onerror = () => fail(say("notLoaded", "worker.js"));
      worker.onmessage = ({ data }) => {
        if (data.module) return void (module = data.module);
        if (data.error) return fail(data.refused ? data.error : say("notLoaded", data.error));
        this.#busy = false;
        resolve(data);
      };
    });
  }

  /** A busy worker hears no message, and sharing memory with it would need special headers. */
  cancel() {
    if (!this.#busy || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#busy = false;
  }
}
