// Runs jobs in a worker, one at a time. `worker.js` is the other end.

/** @import { Bytes } from "./wasm.js" */
import { Refusal, fetchModule } from "./wasm.js";
import { say } from "./words.js";

/** @type {Promise<WebAssembly.Module> | undefined} It is fetched for the first job of any worker. */
let module;

async function workersModule() {
  try {
    return await (module ??= fetchModule("worker.wasm"));
  } catch (error) {
    module = undefined;
    throw new Refusal(say("notLoaded", /** @type {Error} */ (error).message));
  }
}

export class Background {
  /** @type {Worker | undefined} */
  #worker;
  #busy = false;
  /** Rises with every job and every cancelling. */
  #job = 0;

  /**
   * Starts a job. A job that is still running is cancelled, and its promise never settles.
   * @type {(name: string, args?: object, bytes?: Bytes, stored?: object) => Promise<{value: any, bytes: Bytes}>}
   */
  run(name, args = {}, bytes, stored = {}) {
    this.cancel();
    const job = this.#job;
    return new Promise((resolve, reject) => {
      /** @param {string} message */
      const fail = (message) => {
        if (job !== this.#job) return;
        this.cancel();
        reject(new Refusal(message));
      };
      /** @param {WebAssembly.Module} module */
      const begin = (module) => {
        if (job !== this.#job) return;
        this.#busy = true;
        this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        this.#worker.postMessage({ module, name, args, bytes, stored });
        this.#worker.onerror = () => fail(say("notLoaded", "worker.js"));
        this.#worker.onmessage = ({ data }) => {
          if (data.error) return fail(data.refused ? data.error : say("notLoaded", data.error));
          this.#busy = false;
          resolve(data);
        };
      };
      workersModule().then(begin, (error) => fail(error.message));
    });
  }

  /** Ends a busy worker. It reads no messages, and a shared flag would need special headers. */
  cancel() {
    this.#job += 1;
    if (!this.#busy || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#busy = false;
  }
}
