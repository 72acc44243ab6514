// The student's programs, in IndexedDB.
//
// No tab ever writes over what another has written. At its first change of a program, a tab stores
// it under a new key, and removes the record that it came from only if that is still as it was
// read. A tab that still shows that record then stores it anew. So two tabs leave two programs.

/** @import { Program } from "./program.js" */
import { resultOf } from "../storage.js";

/** @typedef {Program & {key: string, time: number}} Kept */

const NAME = "fangkuai-run";
const TABLE = "programs";
/** A program of more bytes is stored only once the last write is done. */
const LARGE = 1 << 20;

export class Shelf {
  /** @type {IDBDatabase | undefined} */
  #database;
  #tabs = new BroadcastChannel(NAME);
  /** @type {Map<string, Kept>} What this tab has changed, and the database has yet to take. */
  #unstored = new Map();
  /** @type {WeakSet<Kept>} The programs whose keys this tab has made. */
  #own = new WeakSet();
  /** @type {Set<Kept>} The large ones that wait for their turn. */
  #waiting = new Set();
  #writes = 0;
  /** @type {Set<string>} The keys whose last write failed. */
  #failed = new Set();
  /** @type {Kept | undefined} */
  #shown;
  /** @type {(isLosing: boolean) => void} */
  #report = () => {};

  /** @param {(isLosing: boolean) => void} report Is told after each write whether any program is not stored. */
  async open(report) {
    this.#report = report;
    try {
      const request = indexedDB.open(NAME);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "key" });
      this.#database = await resultOf(request);
    } catch {
      // The first write reports it.
    }
    this.#tabs.onmessage = ({ data: removed }) => {
      if (this.#shown && removed === this.#shown.key) this.#writeAnew(this.#shown);
    };
    addEventListener("beforeunload", (event) => {
      this.#flush();
      if (this.#failed.size > 0) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => this.#flush());
  }

  /** All programs, the latest first. @returns {Promise<Kept[]>} */
  async list() {
    const unstored = new Map(this.#unstored);
    /** @type {Kept[]} */
    let stored = [];
    try {
      stored = await resultOf(this.#table("readonly").getAll());
    } catch {
      // This tab's own are still there.
    }
    const all = [...stored.filter(({ key }) => !unstored.has(key)), ...unstored.values()];
    return all.sort((one, other) => other.time - one.time);
  }

  /** A reload comes back to the program that its tab showed. @param {Kept} program */
  show(program) {
    this.#shown = program;
    history.replaceState({ key: program.key }, "");
  }

  /** Stores a change. A program that has never been stored has the key "". @param {Kept} program */
  keep(program) {
    const before = { key: program.key, time: program.time };
    program.time = Math.max(Date.now(), program.time + 1);
    if (this.#own.has(program) && program.key) {
      const size = program.files.reduce((sum, file) => sum + (file.bytes ?? file.text).length, 0);
      if (this.#writes === 0 || size < LARGE) return this.#write(program);
      return void this.#waiting.add(program);
    }
    this.#writeAnew(program, before.key ? before : undefined);
  }

  /** @param {Kept} program */
  remove(program) {
    this.#unstored.delete(program.key);
    this.#failed.delete(program.key);
    this.#waiting.delete(program);
    if (this.#database) this.#removeIfUnchanged(this.#table("readwrite"), { ...program });
  }

  /** @param {IDBTransactionMode} mode */
  #table(mode) {
    if (!this.#database) throw new Error("no database");
    return this.#database.transaction(TABLE, mode).objectStore(TABLE);
  }

  /** @type {(program: Kept, replaced?: {key: string, time: number}) => void} */
  #writeAnew(program, replaced) {
    this.#own.add(program);
    this.#unstored.delete(program.key);
    this.#failed.delete(program.key);
    program.key = crypto.getRandomValues(new Uint32Array(3)).join("-");
    if (program === this.#shown) this.show(program);
    this.#write(program, replaced);
  }

  #flush() {
    for (const program of [...this.#waiting]) this.#write(program);
  }

  /** @type {(program: Kept, replaced?: {key: string, time: number}) => void} */
  #write(program, replaced) {
    const { key, time } = program;
    this.#waiting.delete(program);
    this.#unstored.set(key, program);
    this.#writes += 1;
    /** @param {boolean} isStored */
    const finish = (isStored) => {
      this.#writes -= 1;
      if (isStored) this.#failed.delete(key);
      else this.#failed.add(key);
      if (isStored && (program.time === time || program.key !== key)) this.#unstored.delete(key);
      this.#report(this.#failed.size > 0);
      this.#flush();
    };
    try {
      const table = this.#table("readwrite");
      table.put(program);
      table.transaction.oncomplete = () => finish(true);
      table.transaction.onabort = () => finish(false);
      // A transaction that has asked to commit outlives a tab that closes.
      table.transaction.commit();
      if (!replaced) return;
      table.transaction.addEventListener("complete", () => {
        this.#removeIfUnchanged(this.#table("readwrite"), replaced);
      });
    } catch {
      finish(false);
    }
  }

  /** @type {(table: IDBObjectStore, record: {key: string, time: number}) => void} */
  #removeIfUnchanged(table, { key, time }) {
    const request = table.get(key);
    request.onsuccess = () => {
      if (!(request.result?.time <= time)) return;
      table.delete(key);
      this.#tabs.postMessage(key);
    };
  }
}
