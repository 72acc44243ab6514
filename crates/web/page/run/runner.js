// One run of a program, in a worker of its own. `worker.js` is the other end.

/** @import { Bytes } from "../wasm.js" */
/** @import { Program } from "./program.js" */
/** @import { Report } from "./worker.js" */
import { wellFormed } from "../clipboard.js";
import { bytesOf, isSource } from "./program.js";

/** A worker that takes longer than this to stop is ended. */
const PATIENCE_MS = 2000;

/**
 * @typedef {object} Listener
 * @property {(report: Report) => void} report
 * @property {(png: Bytes) => void} picture
 * @property {(cause: string) => void} failure
 */

export class Runner {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {(() => void)[]} Who waits for the program to be over. */
  #waiting = [];
  #isOver = false;

  /**
   * Compiles the program, which then waits for "go".
   * @param {WebAssembly.Module} module
   * @param {Program} program
   * @param {Listener} listener
   */
  constructor(module, { files, dialect }, listener) {
    /** @param {string} cause */
    const fail = (cause) => {
      this.close();
      listener.failure(cause);
    };
    this.#worker.onerror = () => fail("worker.js");
    this.#worker.onmessage = ({ data: { report, png, failure } }) => {
      if (png) return listener.picture(png);
      if (!report) return fail(failure);
      listener.report(report);
      this.send("taken");
      if (!["running", "waiting", "paused"].includes(report.state)) this.#noteOver();
    };
    const given = files.map((file) => {
      const kind = isSource(file) ? "source" : file.bytes ? "bytes" : "typed";
      return { name: wellFormed(file.name), kind, bytes: bytesOf(file) };
    });
    const localTime = Math.floor(Date.now() / 1000) - 60 * new Date().getTimezoneOffset();
    this.send("start", { module, files: given, dialect, localTime });
  }

  /** @type {(name: "start" | "go" | "pause" | "stop" | "speed" | "input" | "png" | "taken", args?: object) => void} */
  send(name, args = {}) {
    this.#worker.postMessage({ name, args });
  }

  /** Lets the program's open files be saved. Returns false if the worker had to be ended. */
  async stop() {
    if (this.#isOver) return true;
    this.send("stop");
    const hasStopped = await new Promise((resolve) => {
      this.#waiting.push(() => resolve(true));
      setTimeout(resolve, PATIENCE_MS, false);
    });
    if (!hasStopped) this.close();
    return hasStopped;
  }

  close() {
    Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#noteOver();
  }

  #noteOver() {
    this.#isOver = true;
    for (const resume of this.#waiting.splice(0)) resume();
  }
}
