// Runs jobs in a worker, one at a time. `worker.js` is the other end.

/** @import { Bytes } from "./wasm.js" */
import { Refusal } from "./wasm.js";
import { say } from "./words.js";

export class Background {
  #module;
  /** @type {Worker | undefined} */
  #worker;
  #busy = false;

  /** @param {WebAssembly.Module} module The page's own module, which the worker runs too. */
  constructor(module) {
    this.#module = module;
  }

  /**
   * Starts a job. A job that is still running is cancelled, and its promise never settles.
   * @type {(name: string, args?: object, bytes?: Bytes, stored?: object) => Promise<{value: any, bytes: Bytes}>}
   */
  run(name, args, bytes, stored = {}) {
    this.cancel();
    this.#busy = true;
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    worker.postMessage({ module: this.#module, name, args, bytes, stored });
    return new Promise((resolve, reject) => {
      /** @param {string} message */
      const fail = (message) => {
        this.cancel();
        reject(new Refusal(message));
      };
      worker.onerror = () => fail(say("notLoaded", "worker.js"));
      worker.onmessage = ({ data }) => {
        if (data.error) return fail(data.refused ? data.error : say("notLoaded", data.error));
        this.#busy = false;
        resolve(data);
      };
    });
  }

  /** Ends a busy worker. It reads no messages, and a shared flag would need special headers. */
  cancel() {
    if (!this.#busy || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#busy = false;
  }
}
