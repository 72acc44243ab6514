// The data folder, as names and bytes.
//
// Small files that change are in localStorage, which all tabs share and which takes a write even
// from a tab that is closing. It holds only 5 MB, so finished rounds, large files and whatever it
// refuses go to IndexedDB. That cannot be read synchronously, so each tab has a copy in memory.
// Where both have a name, localStorage's file is the newer.

/** @import { Bytes } from "./wasm.js" */
import { Folders } from "./folders.js";

const NAME = "fangkuai";
const PREFIX = `${NAME}/`;
const TABLE = "rounds";
const FINISHED_ROUND = /^(scores|replays)\/.*\.replay$/;
/** A signed-in pupil's rounds need no backup, since her class's server has them. */
const PUPILS_ROUND = /^class\/[^/]*\/(scores|replays)\/.*\.replay$/;
/** A larger file stays in localStorage only until IndexedDB has it. */
const LARGEST_LOCAL = 64 << 10;
/** The most files that wait there for IndexedDB. An archive's thousands would fill it. */
const MOST_MOVING = 4;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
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

/** @type {(name: string, length: number) => boolean} */
const belongsInDatabase = (name, length) =>
  FINISHED_ROUND.test(name) || PUPILS_ROUND.test(name) || length > LARGEST_LOCAL;

/**
 * A change that IndexedDB has yet to take. Null bytes remove the file.
 * @typedef {{bytes: Bytes | null, isLocal: boolean}} Change
 */

/** The stored files. Before `open`, and where the browser denies storage, they are kept in memory. */
export class Files {
  /** @type {Map<string, Bytes>} IndexedDB's files. */
  #copy = new Map();
  /** @type {Map<string, Change>} */
  #changes = new Map();
  #folders = new Folders();
  /** @type {Storage | undefined} */
  #local;
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {BroadcastChannel | undefined} */
  #otherTabs;
  /** @type {Promise<boolean>} The last of the transactions, which run one after another. */
  #storing = Promise.resolve(true);
  #isStoringDue = false;
  #isLosing = false;
  /** @type {(isLosing: boolean) => void} */
  #onTrouble = () => {};
  /** How many finished rounds this tab has written. */
  roundsWritten = 0;

  /** @param {(isLosing: boolean) => void} onTrouble Called when storing begins to fail, and ceases. */
  async open(onTrouble) {
    this.#onTrouble = onTrouble;
    this.#otherTabs = new BroadcastChannel(NAME);
    this.#otherTabs.onmessage = ({ data }) => {
      for (const [name, bytes] of data) this.#copyFile(name, bytes);
    };
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(PREFIX)) this.#index(key.slice(PREFIX.length));
    });
    try {
      this.#local = localStorage;
    } catch {
      // The browser denies it. The first write that fails gives the warning.
    }
    await this.#loadDatabase().catch(() => {});
    for (const key of this.#tryLocal((local) => Object.keys(local)) ?? []) {
      if (!key.startsWith(PREFIX)) continue;
      const name = key.slice(PREFIX.length);
      this.#folders.add(name);
      // A tab may have closed before its last files had moved.
      if (belongsInDatabase(name, this.#localText(name)?.length ?? 0)) {
        this.#change(name, { bytes: this.read(name), isLocal: true });
      }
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
    names.forEach((name, index) => {
      this.#copy.set(String(name), files[index]);
      this.#folders.add(String(name));
    });
    this.#database = database;
  }

  /** @type {(name: string) => Bytes | null} */
  read(name) {
    const change = this.#changes.get(name);
    if (change && !change.isLocal) return change.bytes;
    const text = this.#localText(name);
    if (typeof text === "string") return fromBinaryString(text);
    return change ? change.bytes : (this.#copy.get(name) ?? null);
  }

  /** The files and folders right within a folder. @param {string} folder */
  list(folder) {
    return this.#folders.list(folder);
  }

  /**
   * @param {string} name
   * @param {Bytes | null} bytes Null removes the file.
   */
  write(name, bytes) {
    const moves = bytes !== null && belongsInDatabase(name, bytes.length);
    if (bytes && FINISHED_ROUND.test(name)) this.roundsWritten += 1;
    // A file is often removed because another has taken over, so it stays until that one is safe.
    const waits = bytes ? moves && this.#changes.size >= MOST_MOVING : this.#hasUnsafeChanges();
    const isLocal = !(waits && this.#database) && this.#writeLocal(name, bytes);
    if (moves || !isLocal) this.#change(name, { bytes, isLocal });
    else if (this.#copy.has(name) || this.#changes.has(name)) {
      this.#change(name, { bytes: null, isLocal });
    }
    if (bytes) this.#folders.add(name);
    else this.#folders.remove(name);
  }

  /** Returns whether there was such a file. @type {(from: string, to: string) => boolean} */
  rename(from, to) {
    const bytes = this.read(from);
    if (bytes && from !== to) {
      this.write(to, bytes);
      this.write(from, null);
    }
    return bytes !== null;
  }

  /** Waits for all writes so far, and returns whether they will outlast the tab. */
  stored() {
    return this.#storing;
  }

  #hasUnsafeChanges() {
    for (const { bytes, isLocal } of this.#changes.values()) if (bytes && !isLocal) return true;
    return false;
  }

  /** @type {(name: string, change: Change) => void} */
  #change(name, change) {
    this.#changes.set(name, change);
    if (this.#isStoringDue) return;
    this.#isStoringDue = true;
    this.#storing = this.#storing.then(() => this.#storeChanges());
  }

  /** All changes go in one transaction. If that fails, they go with the next. */
  async #storeChanges() {
    this.#isStoringDue = false;
    const changes = [...this.#changes];
    const isStored = await this.#commit(changes).then(
      () => true,
      () => false,
    );
    if (isStored) {
      for (const [name, change] of changes) {
        if (this.#changes.get(name) === change) {
          this.#changes.delete(name);
          if (change.bytes || !change.isLocal) this.#writeLocal(name, null);
        }
        this.#copyFile(name, change.bytes);
      }
      this.#otherTabs?.postMessage(changes.map(([name, { bytes }]) => [name, bytes]));
    }
    const isLosing = !isStored && this.#hasUnsafeChanges();
    if (isLosing !== this.#isLosing) this.#onTrouble(isLosing);
    this.#isLosing = isLosing;
    return !isLosing;
  }

  /** @param {[string, Change][]} changes */
  async #commit(changes) {
    if (!this.#database) throw new Error("the browser denies IndexedDB");
    const transaction = this.#database.transaction(TABLE, "readwrite");
    const table = transaction.objectStore(TABLE);
    try {
      for (const [name, { bytes }] of changes) {
        if (bytes) table.put(bytes, name);
        else table.delete(name);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    // Otherwise the transaction would wait for this tab, which may be closing.
    transaction.commit?.();
    await new Promise((resolve, reject) =>
      Object.assign(transaction, { oncomplete: resolve, onabort: reject }),
    );
  }

  /** @type {(name: string, bytes: Bytes | null) => void} */
  #copyFile(name, bytes) {
    if (bytes) this.#copy.set(name, bytes);
    else this.#copy.delete(name);
    this.#index(name);
  }

  /** @param {string} name */
  #index(name) {
    if (this.read(name)) this.#folders.add(name);
    else this.#folders.remove(name);
  }

  /** @param {string} name */
  #localText(name) {
    return this.#tryLocal((local) => local.getItem(PREFIX + name));
  }

  /** @type {(name: string, bytes: Bytes | null) => boolean} */
  #writeLocal(name, bytes) {
    const done = this.#tryLocal((local) => {
      if (bytes) local.setItem(PREFIX + name, toBinaryString(bytes));
      else local.removeItem(PREFIX + name);
      return true;
    });
    return done ?? false;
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
