// The names of the stored files by their folders, so that listing one takes no look at the others.

export class Folders {
  /** @type {Map<string, Set<string>>} What lies right within each folder. The top one is "". */
  #within = new Map();

  /** @param {string} folder */
  list(folder) {
    return [...(this.#within.get(folder) ?? [])];
  }

  /** @param {string} name */
  add(name) {
    const [folder, last] = split(name);
    const names = this.#within.get(folder) ?? new Set();
    if (names.size === 0 && folder) this.add(folder);
    this.#within.set(folder, names.add(last));
  }

  /** A folder goes with its last file. @param {string} name */
  remove(name) {
    const [folder, last] = split(name);
    const names = this.#within.get(folder);
    if (this.#within.has(name) || !names?.delete(last) || names.size > 0) return;
    this.#within.delete(folder);
    if (folder) this.remove(folder);
  }
}

/** @param {string} name */
function split(name) {
  const slash = name.lastIndexOf("/");
  return [name.slice(0, Math.max(0, slash)), name.slice(slash + 1)];
}
