// Files in and out.

/** @import { Bytes, Call } from "./wasm.js" */
/** @import { Files } from "./storage.js" */
import { Background } from "./background.js";
import { noteBackup } from "./backup.js";
import { attempt, hideMessage, input, showMessage } from "./dom.js";
import { Refusal } from "./wasm.js";
import { say } from "./words.js";

/** A file's kind shows within so many bytes. */
const FIRST_BYTES = 256;

const background = new Background();
/** @type {Call} */
let call;
/** @type {Files} */
let stored;
/** Whether the file dialog was opened for files of all data. */
let wantsData = false;

/** @type {(arcade: Call, files: Files) => void} */
export function listenForFiles(arcade, files) {
  [call, stored] = [arcade, files];
  const picker = input("picker");
  picker.addEventListener("change", () => {
    const picked = [...(picker.files ?? [])];
    picker.value = "";
    attempt("cannotOpen", () => openFiles(picked, wantsData));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const dropped = [...(event.dataTransfer?.files ?? [])];
    attempt("cannotOpen", () => openFiles(dropped, false));
  });
}

/**
 * @param {string[]} extensions None allows any file.
 * @param {boolean} data Whether several files of all data are wanted.
 */
export function pick(extensions, data = false) {
  wantsData = data;
  // An iPhone greys out the files whose extension it does not know.
  const filters = !document.body.classList.contains("touch");
  const accept = filters ? extensions.map((extension) => `.${extension}`).join() : "";
  Object.assign(input("picker"), { accept, multiple: data }).click();
}

/** @type {(file: File, length?: number) => Promise<Bytes>} */
async function read(file, length = file.size) {
  const limit = call("sizeLimit", { name: file.name }).value;
  if (length > limit) throw new Refusal(say("fileTooLarge", file.name, limit >> 20));
  try {
    return new Uint8Array(await file.slice(0, length).arrayBuffer());
  } catch {
    throw new Refusal(say("unreadable", file.name));
  }
}

/** @param {File} file */
async function kindOf(file) {
  return call("kind", { name: file.name }, await read(file, FIRST_BYTES)).value;
}

/** Several files can only be files of all data. @type {(files: File[], data: boolean) => Promise<void>} */
async function openFiles(files, data) {
  if (files.length === 0) return;
  const kind = files.length > 1 ? "data" : await kindOf(files[0]);
  if (kind === "data" || (data && kind !== "replay")) return importFiles(files);
  const { name } = files[0];
  let bytes = await read(files[0]);
  if (kind === "spreadsheet") {
    showMessage(say("reading", name), { about: "work" });
    const reading = background.run("spreadsheet", {}, bytes).finally(() => hideMessage("work"));
    ({ bytes } = await reading.catch(({ message }) => {
      throw new Refusal(`${name}: ${message}`);
    }));
  }
  try {
    if (kind !== "replay" && lacksReadings(name, bytes)) await loadReadings(name);
  } finally {
    // A file whose Chinese is only meanings or comments does without them.
    call("open", { name }, bytes);
  }
}

/** Whether this may be a list of Chinese words, and their readings are not here yet. */
export function lacksReadings(/** @type {string} */ name, /** @type {Bytes} */ bytes) {
  return Boolean(call("lacksReadings", { name }, bytes).value);
}

/** @param {string} name The list that needs them. */
export async function loadReadings(name) {
  showMessage(say("reading", name), { about: "work" });
  const readings = await background.run("readings").finally(() => hideMessage("work"));
  call("provide", { file: "readings" }, readings.bytes);
}

/** A file that fails does not stop the others. @param {File[]} files */
async function importFiles(files) {
  showMessage(say("importing"), { about: "work" });
  const failures = [];
  for (const file of files) {
    try {
      if ((await kindOf(file)) !== "data") throw new Refusal(say("notData", file.name));
      const bytes = await read(file);
      const { roundsWritten } = stored;
      call("import", { name: file.name }, bytes);
      // These rounds are in a file already, so they call for no backup.
      stored.roundsWritten = roundsWritten;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failures.push(error.message);
    }
  }
  const isStored = await stored.stored();
  hideMessage("work");
  if (!isStored) throw new Refusal(say("notKept"));
  if (failures.length < files.length) call("showGains");
  // The new screen would take the message away, so it comes first.
  await Promise.resolve();
  if (failures.length > 0) throw new Refusal(failures.join("\n"));
}

/** @type {(name: string, bytes: Bytes) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The replay in view, and a name for its files that tells whose it is, and of which day. */
function replayInView() {
  const { value, bytes } = call("replay");
  const day = new Date().toLocaleDateString("sv");
  return { name: `${value.name} ${day}`, look: value.look, bytes };
}

export function saveReplay() {
  const { name, bytes } = replayInView();
  download(`${name}.replay`, bytes);
}

export async function saveGif() {
  const { name, look, bytes } = replayInView();
  showMessage(say("makingGif"), { about: "work" });
  // The GIF follows the player's settings.
  const own = stored.list("players").map((folder) => `players/${folder}/settings.toml`);
  const names = ["players.json", "settings.toml", ...own];
  const settings = Object.fromEntries(names.map((name) => [name, stored.read(name)]));
  download(`${name}.gif`, (await background.run("gif", look, bytes, settings)).bytes);
  hideMessage("work");
}

export function saveAllData() {
  const { value, bytes } = call("exportData");
  download(value, bytes);
  noteBackup(stored.roundsWritten);
}
