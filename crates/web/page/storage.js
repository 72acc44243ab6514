// The data folder, as names and bytes.
//
// Every file is written to localStorage, which all tabs share and which takes a write even from a
// tab that is closing. It holds only 5 MB, so finished rounds, which never change, then move on to
// IndexedDB. IndexedDB cannot be read synchronously, so each tab has a copy of it in memory.

/** @import { Bytes } from "./wasm.js" */

const NAME = "fangkuai";
const PREFIX = `${NAME}/`;
const TABLE = "rounds";
const FINISHED_ROUND = /^(scores|replays)\/.*\.replay$/;
/** The most finished rounds that wait in localStorage. An archive's thousands would fill it. */
const MOST_MOVING = 4;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {Uint8Array} bytes One character for each. */
export function toBinaryString(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
  }
  return text;
}

/** @param {string} text */
export function fromBinaryString(text) {
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/** The stored files. Before `open`, and where the browser denies storage, they are kept in memory. */
export class Files {
  /** @type {Map<string, Bytes>} IndexedDB's files, and those that could not be stored. */
  #memory = new Map();
  /** @type {Storage | undefined} */
  #local;
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {BroadcastChannel | undefined} */
  #otherTabs;
  #moving = 0;
  #onLoss = () => {};

  /** @param {() => void} onLoss Called for the first file that could not be stored. */
  async open(onLoss) {
    this.#onLoss = () => {
      this.#onLoss = () => {};
      onLoss();
    };
    this.#otherTabs = new BroadcastChannel(NAME);
    this.#otherTabs.onmessage = ({ data: [name, bytes] }) => this.#remember(name, bytes);
    try {
      this.#local = localStorage;
      await this.#loadDatabase();
    } catch {
      // The browser denies localStorage or IndexedDB. The first write that fails gives the warning.
    }
    // A tab may have closed before its last round had moved.
    for (const name of this.#localNames().filter((name) => FINISHED_ROUND.test(name))) {
      this.#moveToDatabase(name, this.read(name));
    }
  }

  async #loadDatabase() {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    const database = await resultOf(opening);
    database.onversionchange = () => database.close();
    const table = database.transaction(TABLE).objectStore(TABLE);
    const [names, files] = await Promise.all([
      resultOf(table.getAllKeys()),
      resultOf(table.getAll()),
    ]);
    names.forEach((name, index) => this.#memory.set(String(name), files[index]));
    this.#database = database;
  }

  /** @param {string} name */
  read(name) {
    const held = this.#memory.get(name);
    if (held) return held;
    const text = this.#tryLocal((local) => local.getItem(PREFIX + name));
    return typeof text === "string" ? fromBinaryString(text) : null;
  }

  names() {
    return [...new Set([...this.#memory.keys(), ...this.#localNames()])];
  }

  /** The files and folders right within a folder. @param {string} folder */
  list(folder) {
    const prefix = folder && `${folder}/`;
    const within = this.names().filter((name) => name.startsWith(prefix));
    return [...new Set(within.map((name) => name.slice(prefix.length).split("/")[0]))];
  }

  /**
   * @param {string} name
   * @param {Bytes | null} bytes Null removes the file.
   */
  write(name, bytes) {
    const moves = FINISHED_ROUND.test(name) && this.#database;
    const skipsLocal = moves && bytes && this.#moving >= MOST_MOVING;
    const stored = !skipsLocal && this.#writeLocal(name, bytes);
    this.#remember(name, stored ? null : bytes);
    const isOnlyInMemory = bytes && !stored;
    if (!moves) {
      if (isOnlyInMemory) this.#onLoss();
      return;
    }
    this.#moving += 1;
    this.#moveToDatabase(name, bytes).then((moved) => {
      this.#moving -= 1;
      if (!moved && isOnlyInMemory) this.#onLoss();
    });
  }

  /**
   * Renames a file or a folder, unless that would take a file out of lasting storage.
   * @type {(from: string, to: string) => boolean}
   */
  rename(from, to) {
    const old = this.names().filter((name) => name === from || name.startsWith(`${from}/`));
    if (from === to) return old.length > 0;
    const renamed = old.map((name) => to + name.slice(from.length));
    old.forEach((name, index) => this.write(renamed[index], this.read(name)));
    const fails = old.some(
      (name, index) => !this.#memory.has(name) && this.#memory.has(renamed[index]),
    );
    const unwanted = fails ? renamed : old;
    for (const name of unwanted) this.write(name, null);
    return old.length > 0 && !fails;
  }

  /** @type {(name: string, bytes: Bytes | null) => boolean | undefined} */
  #writeLocal(name, bytes) {
    return this.#tryLocal((local) => {
      if (bytes) local.setItem(PREFIX + name, toBinaryString(bytes));
      else local.removeItem(PREFIX + name);
      return true;
    });
  }

  /** @type {(name: string, bytes: Bytes | null) => Promise<boolean>} */
  async #moveToDatabase(name, bytes) {
    if (!this.#database) return false;
    try {
      const change = this.#database.transaction(TABLE, "readwrite");
      if (bytes) change.objectStore(TABLE).put(bytes, name);
      else change.objectStore(TABLE).delete(name);
      await new Promise((resolve, reject) =>
        Object.assign(change, { oncomplete: resolve, onabort: reject }),
      );
    } catch {
      return false;
    }
    this.#remember(name, bytes);
    this.#otherTabs?.postMessage([name, bytes]);
    this.#writeLocal(name, null);
    return true;
  }

  /** @type {(name: string, bytes: Bytes | null) => void} */
  #remember(name, bytes) {
    if (bytes) this.#memory.set(name, bytes);
    else this.#memory.delete(name);
  }

  #localNames() {
    const keys = this.#tryLocal((local) => Object.keys(local)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  /**
   * @template T
   * @param {(local: Storage) => T} action
   * @returns {T | undefined} Nothing if the storage is full or denied.
   */
  #tryLocal(action) {
    try {
      return this.#local && action(this.#local);
    } catch {
      return undefined;
    }
  }
}
